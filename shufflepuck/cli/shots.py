"""The `shot` command."""

import csv
import io
import math
from pathlib import Path
from typing import Any

import click

from shufflepuck.cli import common
from shufflepuck.cli.common import Finite, json_option, set_option, table_option
from shufflepuck.files import write_atomically
from shufflepuck.physics import Vector
from shufflepuck.table import Table, load_table
from shufflepuck.table.shot import Moment, Shot, is_free, shoot

_MOST_VALUES = 8
_LISTED_IMPACTS = 20


def _sweep(_: click.Context, __: click.Parameter, text: str | None) -> list[dict[str, str]]:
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
    table: str, overrides: dict[str, str], sweep: list[dict[str, str]], as_json: bool, **given: Any
) -> None:
    """Follow one puck, with no paddles, until it stops, scores or drops."""
    tables = {
        "".join(f"{key}={value}" for key, value in swept.items()): load_table(table, overrides | swept)
        for swept in sweep or [{}]
    }
    (x, y), (vx, vy) = given["origin"], given["velocity"]
    start = Moment(0, x, y, vx, vy, 0, given["spin"])
    for one in tables.values():
        _check_start(one, start)
    common.load_engine()
    shots = {label: shoot(one, start, given["seconds"]) for label, one in tables.items()}
    if path := given["csv_file"]:
        _write_samples(path, shots)
    if path := given["plot"]:
        from shufflepuck.render.flat.diagram import plot

        common.save_image(
            plot(next(iter(tables.values())), {label or "Shot": one for label, one in shots.items()}), path
        )
    if as_json and sweep:
        common.print_json(
            {
                "sweep": [
                    {"set": swept, **_document(one)} for swept, one in zip(sweep, shots.values(), strict=True)
                ]
            }
        )
    elif as_json:
        common.print_json(_document(shots[""]))
    else:
        _print(shots)


def _check_start(table: Table, start: Moment) -> None:
    if not is_free(table, Vector(start.x, start.y)):
        x, y = table.surface.width / 2 - table.puck.radius, table.surface.length / 2 - table.puck.radius
        raise common.BadInput(
            f"--from {start.x:g} {start.y:g} puts the puck in a wall or an obstacle, or off the table. "
            f"Choose clear floor, within ±{x:g} m across and ±{y:g} m along."
        )
    if (speed := math.hypot(start.vx, start.vy)) > table.puck.max_speed:
        click.echo(
            f"Note: {speed:g} m/s is past puck.max_speed, so it starts at {table.puck.max_speed:g} m/s.",
            err=True,
        )


def _document(one: Shot) -> dict[str, Any]:
    end = one.path[-1]
    return {
        "outcome": one.outcome,
        "seconds": end.time,
        "position": [end.x, end.y],
        "velocity": [end.vx, end.vy],
        "spin": end.spin,
        "impacts": [{"time": hit.time, "point": hit.point, "speed": hit.speed} for hit in one.impacts],
    }


def _write_samples(path: Path, shots: dict[str, Shot]) -> None:
    """A sweep adds a first column, named after the swept key, with its values."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow([*next(iter(shots)).split("=")[:-1][:1], *Moment._fields, "speed"])
    for label, one in shots.items():
        swept = [
            f"'{value}" if value[:1] in tuple("=+@") else value for value in label.split("=", 1)[1:]
        ]  # never a formula
        writer.writerows([*swept, *now, math.hypot(now.vx, now.vy)] for now in one.path)
    with common.writing(path):
        write_atomically(path, text.getvalue().encode())


def _print(shots: dict[str, Shot]) -> None:
    rows = []
    for label, one in shots.items():
        end = one.path[-1]
        distance = sum(math.hypot(b.x - a.x, b.y - a.y) for a, b in zip(one.path, one.path[1:], strict=False))
        speed = math.hypot(end.vx, end.vy)
        rows.append(
            [
                label,
                one.outcome,
                f"{end.time:.3f}",
                f"{distance:.4f}",
                f"{end.x:.4f}, {end.y:.4f}",
                f"{speed:.3f}",
                len(one.impacts),
            ]
        )
    common.print_table(
        ["", "Outcome", "Time (s)", "Distance (m)", "Ends at (m)", "Speed (m/s)", "Impacts"], rows
    )
    if impacts := shots[""].impacts if "" in shots else []:
        common.say()
        listed = [
            (n, f"{hit.time:.4f}", f"{hit.point.x:.4f}, {hit.point.y:.4f}", f"{hit.speed:.3f}")
            for n, hit in enumerate(impacts[:_LISTED_IMPACTS], 1)
        ]
        common.print_table(["Impact", "Time (s)", "At (m)", "Approach (m/s)"], listed)
        if len(impacts) > _LISTED_IMPACTS:
            common.say(f"... and {len(impacts) - _LISTED_IMPACTS} more; --json lists them all.")
