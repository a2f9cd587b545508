"""A fitted table as a file, whose comments say how well each value is known."""

import textwrap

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
