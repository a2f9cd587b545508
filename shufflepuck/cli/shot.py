"""The `shot` command."""

import csv
import io
import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from shufflepuck.cli import console
from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.options import (
    Finite,
    combinations,
    json_option,
    parse_assignments,
    set_option,
    table_option,
)
from shufflepuck.cli.output_files import PICTURE, SHOT_COLUMNS, SHOT_CSV, save_picture
from shufflepuck.extras import PLOT
from shufflepuck.physics import Vector
from shufflepuck.table import Table, load_table
from shufflepuck.table.geometry.transforms import geometry_of
from shufflepuck.table.shot import Moment, Shot, is_free, shoot

_MOST_VALUES = 8  # of one sweep, since a plot has as many colours
_MOST_SHOTS = 64
_MOST_SECONDS = 4800  # of all the shots together, since every millisecond is held in memory
_LISTED_IMPACTS = 20
_FORMULA_SIGNS = ("=", "+", "@")  # a spreadsheet would run a cell that starts with one


class SweptShot(NamedTuple):
    swept: dict[str, str]  # each swept key, with this shot's value; empty if there is no sweep
    table: Table
    shot: Shot


def _label(swept: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{key}={value}" for key, value in swept)


def _parse_sweeps(
    context: click.Context, option: click.Parameter, texts: Sequence[str]
) -> dict[str, list[str]]:
    sweeps = {}
    for key, listed in parse_assignments(context, option, texts).items():
        values = sweeps[key] = [value.strip() for value in listed.split(",")]
        if len(values) > _MOST_VALUES:
            raise click.BadParameter(f"{len(values)} values are more than the limit of {_MOST_VALUES}.")
        if len(set(values)) < len(values):
            raise click.BadParameter(f"{key} has the same value twice. Keep one.")
    count = math.prod(map(len, sweeps.values()))
    if count > _MOST_SHOTS:
        raise click.BadParameter(
            f"{count} combinations are more than the limit of {_MOST_SHOTS}. Sweep fewer values."
        )
    return sweeps


@click.command(cls=CheckedCommand)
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
@click.option(
    "--sweep",
    "sweeps",
    multiple=True,
    metavar="KEY=A,B,C",
    callback=_parse_sweeps,
    help="Compare several values of a key. Repeat it for every combination.",
)
@click.option("--csv", "csv_file", type=SHOT_CSV, help="Write a sample for every millisecond.")
@click.option("--plot", type=PICTURE, help="Draw the path, the impacts and the speed.")
@json_option
def shot(
    origin: tuple[float, float],
    velocity: tuple[float, float],
    spin: float,
    seconds: float,
    table: str,
    overrides: dict[str, str],
    sweeps: dict[str, list[str]],
    csv_file: Path | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Follow one puck, with no paddles, until it stops, scores or drops."""
    variants = [(swept, load_table(table, overrides | swept)) for swept in combinations(sweeps)]
    if len(variants) * seconds > _MOST_SECONDS:
        raise console.BadInput(
            f"{len(variants)} shots of {seconds:g} s are more than the limit of {_MOST_SECONDS} s in all. "
            f"Give --seconds {_MOST_SECONDS // len(variants)} or less."
        )
    start = Moment(0, *origin, *velocity, 0, spin)
    for _, variant in variants:
        _check_start(variant, start)
    for limit in sorted({variant.puck.max_speed for _, variant in variants}):
        if _speed(start) > limit:
            note = f"Note: {_speed(start):g} m/s is past puck.max_speed, so it starts at {limit:g} m/s."
            click.echo(note, err=True)
    if plot:
        PLOT.require()
    console.load_engine()
    results = [SweptShot(swept, variant, shoot(variant, start, seconds)) for swept, variant in variants]
    if csv_file:
        _write_samples(csv_file, results)
    if plot:
        _write_plot(plot, results)
    if as_json and sweeps:
        console.print_json({"sweep": [{"set": result.swept, **_document(result.shot)} for result in results]})
    elif as_json:
        console.print_json(_document(results[0].shot))
    else:
        _print_outcomes(results)
        if not sweeps:
            _print_impacts(results[0].shot)


def _check_start(table: Table, start: Moment) -> None:
    if not is_free(table, Vector(start.x, start.y)):
        across = table.surface.width / 2 - table.puck.radius
        along = table.surface.length / 2 - table.puck.radius
        raise console.BadInput(
            f"--from {start.x:g} {start.y:g} puts the puck in a wall or an obstacle, or off the table. "
            f"Choose clear floor, within ±{across:g} m across and ±{along:g} m along."
        )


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


def _write_samples(path: Path, results: list[SweptShot]) -> None:
    """Each sweep adds a column in front, named after its key."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*results[0].swept, *SHOT_COLUMNS])
    for result in results:
        swept = [
            f"'{value}" if value.startswith(_FORMULA_SIGNS) else value for value in result.swept.values()
        ]
        writer.writerows([*swept, *moment, _speed(moment)] for moment in result.shot.path)
    SHOT_CSV.write(path, text.getvalue().encode())


def _write_plot(path: Path, results: list[SweptShot]) -> None:
    """A grid of panels. Each compares the last sweep's values, for one combination of the other sweeps'."""
    from shufflepuck.plot.shots import picture

    panels = []
    for panel in _panels(results):
        table = panel[0].table
        shared = list(panel[0].swept.items())[:-1]
        shots = {_label(list(result.swept.items())[-1:]) or "Shot": result.shot for result in panel}
        panels.append((replace(table, name=_label(shared) or table.name), shots))
    save_picture(picture(panels), path)


def _panels(results: list[SweptShot]) -> list[list[SweptShot]]:
    """A panel draws one table, so a value that changes the table's shapes gets a panel of its own."""

    def shared(result: SweptShot) -> tuple[object, ...]:
        return list(result.swept.values())[:-1], geometry_of(result.table)

    return [list(panel) for _, panel in itertools.groupby(results, shared)]


def _print_outcomes(results: list[SweptShot]) -> None:
    header = ["", "Outcome", "Time (s)", "Distance (m)", "Ends at (m)", "Speed (m/s)", "Impacts"]
    rows = []
    for result in results:
        end = result.shot.path[-1]
        row = [
            _label(result.swept.items()),
            result.shot.outcome,
            f"{end.time:.3f}",
            f"{_distance(result.shot.path):.4f}",
            f"{end.x:.4f}, {end.y:.4f}",
            f"{_speed(end):.3f}",
            len(result.shot.impacts),
        ]
        rows.append(row)
    console.print_table(header, rows)


def _print_impacts(shot: Shot) -> None:
    if not shot.impacts:
        return
    rows = [
        (number, f"{hit.time:.4f}", f"{hit.point.x:.4f}, {hit.point.y:.4f}", f"{hit.speed:.3f}")
        for number, hit in enumerate(shot.impacts[:_LISTED_IMPACTS], 1)
    ]
    console.say()
    console.print_table(["Impact", "Time (s)", "At (m)", "Approach (m/s)"], rows)
    unlisted = len(shot.impacts) - len(rows)
    if unlisted > 0:
        console.say(f"... and {unlisted} more; --json lists them all.")
