"""The `shot` command."""

import csv
import io
import itertools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from shufflepuck.cli import common
from shufflepuck.cli.common import Finite, json_option, set_option, table_option
from shufflepuck.files import write_atomically
from shufflepuck.physics import Vector
from shufflepuck.table import Table, load_table
from shufflepuck.table.shot import Moment, Shot, is_free, shoot

_MOST_VALUES = 8
_LISTED_IMPACTS = 20
_FORMULA_SIGNS = ("=", "+", "@")  # a spreadsheet would run a cell that starts with one


class Trial(NamedTuple):
    swept: dict[str, str]  # the key of the sweep, with this trial's value; empty if there is no sweep
    table: Table
    shot: Shot

    @property
    def label(self) -> str:
        return "".join(f"{key}={value}" for key, value in self.swept.items())


def _sweep(_context: click.Context, _option: click.Parameter, text: str | None) -> list[dict[str, str]]:
    if text is None:
        return []
    key, listed = common.split_setting(text)
    values = list(dict.fromkeys(value.strip() for value in listed.split(",")))
    if len(values) > _MOST_VALUES:
        raise click.BadParameter(f"{len(values)} values are more than the limit of {_MOST_VALUES}.")
    return [{key: value} for value in values]


@click.command()
@click.option("--from", "origin", required=True, nargs=2, type=Finite(-100, 100), metavar="X Y", help="In m.")
@click.option("--velocity", required=True, nargs=2, type=Finite(-1000, 1000), metavar="VX VY", help="In m/s.")
@click.option(
    "--spin", default=0.0, type=Finite(-10_000, 10_000), metavar="W", help="In rad/s, counter-clockwise."
)
@click.option(
    "--seconds", default=60.0, type=Finite(0, 600), metavar="S", show_default=True, help="When to give up."
)
@table_option
@set_option
@click.option("--sweep", metavar="KEY=A,B,C", callback=_sweep, help="Compare several values of a key.")
@click.option("--csv", "csv_file", type=common.OUTPUT_FILE, help="Write a sample for every millisecond.")
@click.option("--plot", type=common.OUTPUT_FILE, help="Draw the path, the impacts and the speed.")
@json_option
def shot(
    origin: tuple[float, float],
    velocity: tuple[float, float],
    spin: float,
    seconds: float,
    table: str,
    overrides: dict[str, str],
    sweep: list[dict[str, str]],
    csv_file: Path | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Follow one puck, with no paddles, until it stops, scores or drops."""
    variants = [(swept, load_table(table, overrides | swept)) for swept in sweep or [{}]]
    start = Moment(0, *origin, *velocity, 0, spin)
    for _, variant in variants:
        _check_start(variant, start)
    common.load_engine()
    trials = [Trial(swept, variant, shoot(variant, start, seconds)) for swept, variant in variants]
    if csv_file:
        _write_samples(csv_file, trials)
    if plot:
        _write_plot(plot, trials)
    if as_json and sweep:
        common.print_json({"sweep": [{"set": trial.swept, **_document(trial.shot)} for trial in trials]})
    elif as_json:
        common.print_json(_document(trials[0].shot))
    else:
        _print_outcomes(trials)
        if not sweep:
            _print_impacts(trials[0].shot)


def _check_start(table: Table, start: Moment) -> None:
    if not is_free(table, Vector(start.x, start.y)):
        across = table.surface.width / 2 - table.puck.radius
        along = table.surface.length / 2 - table.puck.radius
        raise common.BadInput(
            f"--from {start.x:g} {start.y:g} puts the puck in a wall or an obstacle, or off the table. "
            f"Choose clear floor, within ±{across:g} m across and ±{along:g} m along."
        )
    limit = table.puck.max_speed
    if _speed(start) > limit:
        note = f"Note: {_speed(start):g} m/s is past puck.max_speed, so it starts at {limit:g} m/s."
        click.echo(note, err=True)


def _speed(moment: Moment) -> float:
    return math.hypot(moment.vx, moment.vy)


def _distance(path: Sequence[Moment]) -> float:
    return sum(math.hypot(end.x - start.x, end.y - start.y) for start, end in itertools.pairwise(path))


def _document(shot: Shot) -> dict[str, Any]:
    end = shot.path[-1]
    return {
        "outcome": shot.outcome,
        "seconds": end.time,
        "position": [end.x, end.y],
        "velocity": [end.vx, end.vy],
        "spin": end.spin,
        "impacts": [{"time": hit.time, "point": hit.point, "speed": hit.speed} for hit in shot.impacts],
    }


def _write_samples(path: Path, trials: list[Trial]) -> None:
    """A sweep adds a first column, named after the swept key, with its values."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*trials[0].swept, *Moment._fields, "speed"])
    for trial in trials:
        swept = [f"'{value}" if value.startswith(_FORMULA_SIGNS) else value for value in trial.swept.values()]
        writer.writerows([*swept, *moment, _speed(moment)] for moment in trial.shot.path)
    with common.writing(path):
        write_atomically(path, text.getvalue().encode())


def _write_plot(path: Path, trials: list[Trial]) -> None:
    from shufflepuck.render.flat.diagram import plot

    shots = {trial.label or "Shot": trial.shot for trial in trials}
    common.save_image(plot(trials[0].table, shots), path)


def _print_outcomes(trials: list[Trial]) -> None:
    header = ["", "Outcome", "Time (s)", "Distance (m)", "Ends at (m)", "Speed (m/s)", "Impacts"]
    rows = []
    for trial in trials:
        end = trial.shot.path[-1]
        row = [
            trial.label,
            trial.shot.outcome,
            f"{end.time:.3f}",
            f"{_distance(trial.shot.path):.4f}",
            f"{end.x:.4f}, {end.y:.4f}",
            f"{_speed(end):.3f}",
            len(trial.shot.impacts),
        ]
        rows.append(row)
    common.print_table(header, rows)


def _print_impacts(shot: Shot) -> None:
    if not shot.impacts:
        return
    rows = [
        (number, f"{hit.time:.4f}", f"{hit.point.x:.4f}, {hit.point.y:.4f}", f"{hit.speed:.3f}")
        for number, hit in enumerate(shot.impacts[:_LISTED_IMPACTS], 1)
    ]
    common.say()
    common.print_table(["Impact", "Time (s)", "At (m)", "Approach (m/s)"], rows)
    unlisted = len(shot.impacts) - len(rows)
    if unlisted > 0:
        common.say(f"... and {unlisted} more; --json lists them all.")
