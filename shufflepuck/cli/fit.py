"""The `fit` command. It imports the fit only when it runs, since that needs an extra."""

import contextlib
import itertools
import math
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import numpy as np

from shufflepuck.cli import console
from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.console import BadInput
from shufflepuck.cli.options import INPUT_FILE, Finite, json_option, set_option, table_option
from shufflepuck.cli.output_files import PICTURE, TABLE_FILE, TRACKS_CSV, save_picture
from shufflepuck.extras import FIT, VIDEO
from shufflepuck.files import printable
from shufflepuck.fit.parameters import values_of
from shufflepuck.fit.samples import Array, RecordingError
from shufflepuck.table import Table, load_table
from shufflepuck.table.files.library import name_of
from shufflepuck.table.files.validation import key_name

if TYPE_CHECKING:
    from shufflepuck.fit.fitting import Fit, Progress

_BETWEEN_PROGRESS_LINES = 5.0  # s, where there is no terminal for a bar
_LONGEST_NAME = 40  # characters
_MISS_DECIMALS = 2
_THINNEST = 0.1  # of the largest triangle that three of a table's corners make
_RATES = (10, 10_000)  # frames a second
_FURTHEST = 1e9  # pixels


def _corners(
    _context: click.Context, _option: click.Parameter, points: tuple[str, ...] | None
) -> Array | None:
    if not points:
        return None
    corners = [_point(text) for text in points]
    # A camera shows a rectangle as convex. Its corners then make two pairs of triangles that each cover it.
    areas = sorted(
        abs(((b - a).conjugate() * (c - a)).imag) for a, b, c in itertools.combinations(corners, 3)
    )
    if areas[0] <= _THINNEST * areas[3] or not math.isclose(areas[0] + areas[3], areas[1] + areas[2]):
        raise click.BadParameter(f"{' '.join(points)} are not the corners of a table. Check each number.")
    return np.array([(corner.real, corner.imag) for corner in corners])


def _point(text: str) -> complex:
    with contextlib.suppress(ValueError):
        x, y = map(float, text.split(","))
        if abs(x) + abs(y) < _FURTHEST:
            return complex(x, y)
    raise click.BadParameter(f"'{text}' is not a point. Write each as X,Y with no space, such as 212,87.5.")


@click.command(cls=CheckedCommand)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=INPUT_FILE)
@table_option
@set_option
@click.option(
    "--fps",
    type=Finite(*_RATES),
    metavar="N",
    help="The frames a second at which it was filmed, if its own clock is wrong.",
)
@click.option(
    "--corners",
    nargs=4,
    metavar="X,Y X,Y X,Y X,Y",
    callback=_corners,
    help="The playing surface's corners, in pixels, for when the bounces cannot place it.",
)
@click.option("--out", type=TABLE_FILE, help="Write the fitted table there. It never overwrites.")
@click.option("--plot", type=PICTURE, help="Draw what was seen, and the predicted paths.")
@click.option("--tracks", type=TRACKS_CSV, help="Write the puck's tracks there, as CSV.")
@json_option
def fit(
    files: tuple[Path, ...],
    table: str,
    overrides: dict[str, str],
    fps: float | None,
    corners: Array | None,
    out: Path | None,
    plot: Path | None,
    tracks: Path | None,
    as_json: bool,
) -> None:
    """Fit a table's rails and surface to shots on a real one.

    Each FILE is a video from a camera that stands still, or a tracker's CSV or TSV with columns for the
    time, x and y. TABLE gives the first guess, and the sizes, which must be those of the real table.
    """
    FIT.require()
    start = load_table(table, overrides)
    result = _fitted(files, start, corners, fps)
    if as_json:
        console.print_json(_document(result))
        for remark in [result.overview, *result.notes, *result.advice]:
            click.echo(printable(f"Note: {remark}"), err=True)
    else:
        _print_report(result, start)
    if out:
        _write_table(out, result, table, overrides)
        click.echo(
            printable(f"\nWrote {out}. Play it:\n  shufflepuck play --table {_quoted(out)}"), err=as_json
        )
    if tracks:
        TRACKS_CSV.write(tracks, result.tracks_text().encode())
    if plot:
        from shufflepuck.fit.figure import plot as draw

        save_picture(draw(result, start), plot)


def _fitted(files: tuple[Path, ...], table: Table, corners: Array | None, rate: float | None) -> "Fit":
    from shufflepuck.fit.reading.sources import is_video, recordings_of

    if any(map(is_video, files)):
        VIDEO.require()
    try:
        with _progress() as progress:
            recordings = recordings_of(
                files, rate, corners, lambda share: progress("Following the puck", share)
            )
        from shufflepuck.fit.fitting import fit_table  # slow to import, so a bad file is refused first

        console.load_engine()
        with _progress() as progress:
            return fit_table(recordings, table, progress)
    except RecordingError as error:
        raise BadInput(str(error)) from None


@contextlib.contextmanager
def _progress() -> Iterator["Progress"]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield _ProgressLines()
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda stage, share: bar.update(task, description=stage, advance=share)


class _ProgressLines:
    """For a log or a pipe. A short fit prints none."""

    def __init__(self) -> None:
        self._done = 0.0
        self._last_line = time.perf_counter()

    def __call__(self, stage: str, share: float) -> None:
        self._done += share
        if time.perf_counter() - self._last_line >= _BETWEEN_PROGRESS_LINES:
            click.echo(f"{self._done:4.0%} {stage}", err=True)
            self._last_line = time.perf_counter()


def _document(result: "Fit") -> dict[str, Any]:
    miss = result.miss
    return {
        "values": {
            key: {"value": estimate.value, "error": estimate.error}
            for key, estimate in result.estimates.items()
        },
        "miss_mm": {
            "before": round(miss.before, _MISS_DECIMALS) if miss else None,
            "after": round(miss.after, _MISS_DECIMALS) if miss else None,
        },
    }


def _print_report(result: "Fit", start: Table) -> None:
    console.say(result.overview)
    surface = start.surface
    console.say(f"Fitted to {result.basis}, on a table of {surface.width:g} by {surface.length:g} m.\n")
    console.print_table(["Key", "Before", "After", "Standard error"], result.report_rows(start))
    for paragraph in [result.verdict, *result.advice, *result.notes]:
        console.say(f"\n{paragraph}")


def _write_table(path: Path, result: "Fit", source: str, overrides: dict[str, str]) -> None:
    labels = {"name": name_of(path)[:_LONGEST_NAME], "description": f"Fitted to {result.basis}."}
    given = {key_name(key): value for key, value in overrides.items()}
    # It is loaded afresh, so that obstacles which are like the rails follow the rails' new values.
    table = load_table(source, labels | given | values_of(result.estimates))
    TABLE_FILE.write(path, result.table_text(table).encode())


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
