"""What a fit writes: a table, whose comments say how well each value is known, and the tracks that it saw."""

import textwrap

import numpy as np

from shufflepuck.fit.fitting import Fit
from shufflepuck.table import Table
from shufflepuck.table.files.writing import commented

_COMMENT_WIDTH = 100  # characters


def table_text(fit: Fit, table: Table) -> str:
    """The table already has the fitted values."""
    key_width = max(map(len, fit.estimates))
    lines = [f"Fitted to {fit.basis}. Each ± is one standard error.", ""]
    for key, estimate in fit.estimates.items():
        lines.append(f"  {key:<{key_width}}  {estimate.shown_value} {estimate.shown_error}")
    for paragraph in [fit.verdict, *fit.advice]:
        lines += ["", *textwrap.wrap(paragraph, _COMMENT_WIDTH)]
    heading = "".join(f"# {line}".rstrip() + "\n" for line in lines)
    return f"{heading}\n{commented(table)}"


def tracks_text(fit: Fit) -> str:
    """As CSV that a fit can read: in metres on the table if the scale is known, and in any pixels."""
    has_metres = fit.is_to_scale or any(run.recording.length_unit for run in fit.runs)
    has_pixels = not any(run.recording.length_unit for run in fit.runs)
    lines = [
        "run,time (s)"
        + ",table x (m),table y (m)" * has_metres
        + ",picture x (px),picture y (px)" * has_pixels
    ]
    for number, run in enumerate(fit.runs, 1):
        seen = run.tracked.positions
        rows = np.column_stack([run.tracked.times, *[run.to_table(seen)] * has_metres, *[seen] * has_pixels])
        lines += [",".join([str(number), *(f"{cell:.5f}" for cell in row)]) for row in rows.tolist()]
    return "\n".join(lines) + "\n"
