"""The commands that list, check and make tables."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from shufflepuck.balance import measure, verdict
from shufflepuck.bots import sparring
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.tournament import ROUNDS
from shufflepuck.cli import console
from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.options import TABLE, json_option, set_option
from shufflepuck.cli.output_files import TABLE_FILE
from shufflepuck.match.messages import SIDES
from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import Track
from shufflepuck.table import Table, TableError, load_table
from shufflepuck.table.files.library import (
    DEFAULT_TABLE,
    find_table,
    is_map,
    known_tables,
    user_tables_folder,
)
from shufflepuck.table.files.load import Loader
from shufflepuck.table.files.writing import commented
from shufflepuck.table.geometry.layout import layout_of, obstacle_counts, obstacles
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.table.geometry.zones import feel_of
from shufflepuck.table.schema import Zone, as_data
from shufflepuck.table.shot import glide, hardest_shot, speed_after_rails

_GLIDE_SPEED = 1  # m/s
_SHOT_SPEED = 5  # m/s
_TWINS = {"turn": "half a turn round the centre", "flip": "straight across the centre line"}


@click.command("list", cls=CheckedCommand)
@json_option
def list_(as_json: bool) -> None:
    """List the tables, and the opponents from the weakest up."""
    if as_json:
        rounds = [one_round._asdict() for one_round in ROUNDS]
        console.print_json({"tables": list(known_tables()), "opponents": list(ROSTER), "tournament": rounds})
        return
    console.print_table(["Table", ""], ((name, _description(name)) for name in known_tables()))
    console.say(f"\nYour own tables go in {user_tables_folder()}\n")
    rows = [(name, table, ROSTER[name].description) for name, table in ROUNDS]
    console.print_table(["Opponent", "Round's table", ""], rows)
    console.say(f"\n{sparring.NAME.lower()}: {sparring.DESCRIPTION}")


def _description(name: str) -> str:
    try:
        return load_table(name).description
    except TableError as error:
        return f"Cannot be played: {error}"


@click.command(cls=CheckedCommand)
@click.argument("table", type=TABLE)
@set_option
@json_option
def check(table: str, overrides: dict[str, str], as_json: bool) -> None:
    """Validate a table, and say what its numbers mean for play."""
    loaded = load_table(table, overrides)
    if as_json:
        console.print_json(as_data(loaded))
        return
    console.load_engine()
    words = verdict(measure(loaded))
    console.say(f"{loaded.name} can be played. {words.headline}\n")
    for label, text in (*_describe(loaded), ("Balance", words.ends)):
        console.say(f"  {label:<10} {text}")


def _describe(table: Table) -> Iterator[tuple[str, str]]:
    """The label and the words of each line."""
    yield "Surface", _describe_surface(table)
    yield "Goals", _describe_goals(table)
    if table.rails.corner_radius:
        yield "Corners", _describe_corners(table)
    yield "Obstacles", _describe_obstacles(table)
    if table.mirror != "none":
        yield "Mirror", f"each obstacle and zone has a twin, {_TWINS[table.mirror]}"
    for name, is_twin, _, (piece, *_) in obstacles(table):
        label = name.replace(".", " ").capitalize()
        if piece.track and not is_twin:
            yield label, _describe_blocker(table, piece.mass, piece.track)
        if piece.kicks and not is_twin:
            yield label, _describe_bumper(table, piece.material)
    yield "Glide", _describe_glide(table)
    for number, zone in enumerate(table.zone, 1):
        yield f"Zone {number}", _describe_zone(table, zone)
    yield "Rails", _describe_rails(table)
    if table.rails.tangential_restitution:
        yield "Slip", _describe_slip(table)
    yield "Paddle", _describe_paddle(table)
    yield "Rules", _describe_rules(table)


def _describe_surface(table: Table) -> str:
    tiles = f", in tiles of {table.map.tile:.3g} m" if table.map else ""
    return f"{table.surface.width:.4g} x {table.surface.length:.4g} m{tiles}"


def _describe_goals(table: Table) -> str:
    puck_width = 2 * table.puck.radius
    ends = []
    for side, mouths in zip(SIDES, layout_of(table).goals, strict=True):
        widths = [f"{mouth.width:.3g} m ({mouth.width / puck_width:.1f} pucks)" for mouth in mouths]
        ends.append(f"{side} {', '.join(widths)}")
    return "; ".join(ends)


def _describe_obstacles(table: Table) -> str:
    counts = obstacle_counts(table)
    counts["hole"] = len(layout_of(table).with_role(Role.HOLE))  # a map has them too
    del counts["zone"]
    phrases = [f"1 {kind}" if count == 1 else f"{count} {kind}s" for kind, count in counts.items() if count]
    return ", ".join(phrases) or "none"


def _describe_corners(table: Table) -> str:
    radius = table.rails.corner_radius
    corners = layout_of(table).corners
    if not corners:
        return "none to round, since the goals run from rail to rail"
    words = f"rounded to a radius of {radius:g} m"
    if radius <= table.puck.radius:
        words += ", which is too tight for the puck to follow"
    if any(corner.meets_goal for corner in corners):
        words += "; a curve that meets a goal ends there"
    return words


def _describe_blocker(table: Table, mass: float, track: Track) -> str:
    return (
        f"a {mass:g} kg blocker, as heavy as {mass / table.puck.mass:.3g} pucks, "
        f"that slides {2 * track.radius:.3g} m; paddles are kept out of its lane"
    )


def _describe_bumper(table: Table, material: Material) -> str:
    speed = min(_GLIDE_SPEED, table.puck.max_speed)
    leaving = min(material.restitution * speed + material.kick, table.puck.max_speed)
    return f"a bumper: a {speed:g} m/s puck that hits it squarely leaves at {leaving:.3g} m/s"


def _describe_zone(table: Table, zone: Zone) -> str:
    surface = replace(table.surface, friction=zone.friction, drag=zone.drag)
    on_it = _describe_glide(replace(table, surface=surface))
    return f"{feel_of(table, zone).name.lower()}: on enough of it, {on_it}"


def _describe_slip(table: Table) -> str:
    if not table.rails.friction:
        return "rails.tangential_restitution does nothing to a rail whose friction is 0"
    share = table.rails.tangential_restitution
    return f"a steep bounce reverses {share:.0%} of the puck's slip along the rail"


def _describe_rules(table: Table) -> str:
    rules = table.rules
    serves = "serves alternate" if rules.serve == "alternate" else "the conceder serves"
    clock = f"{rules.shot_clock:g} s to send the puck across" if rules.shot_clock else "no shot clock"
    return f"first to {rules.points}; {serves}; {clock}"


def _describe_glide(table: Table) -> str:
    speed = min(_GLIDE_SPEED, table.puck.max_speed)
    distance, seconds = glide(table, speed)
    if math.isinf(distance):
        return f"a {speed:g} m/s puck is still moving after ten minutes"
    return f"a {speed:g} m/s puck glides {distance:.3g} m, and stops after {seconds:.3g} s"


def _describe_rails(table: Table) -> str:
    speed = min(_SHOT_SPEED, table.puck.max_speed)
    left = speed_after_rails(table, speed, 3)
    fate = f"has {left:.3g} m/s left after three rails" if left else "stops before its third rail"
    return f"a {speed:g} m/s shot straight across {fate}"


def _describe_paddle(table: Table) -> str:
    paddle = table.paddle
    if paddle_of(table).turns:
        size = f"{paddle.size.x:g} x {paddle.size.y:g} m"
    else:
        size = f"{2 * paddle.radius:g} m across"
    return f"{paddle.shape}, {size}; its hardest shot leaves at {hardest_shot(table):.3g} m/s"


@click.command(cls=CheckedCommand)
@click.argument("file", type=TABLE_FILE)
@click.option(
    "--from",
    "source",
    type=TABLE,
    default=DEFAULT_TABLE,
    metavar="TABLE",
    show_default=True,
    help="The table to start from.",
)
@set_option
def new(file: Path, source: str, overrides: dict[str, str]) -> None:
    """Write a commented table to edit. It never overwrites."""
    loader = Loader(find_table(source), overrides)
    table = loader.load()
    # A bare map holds no keys. So if there are any, even a file with a map's name gets the whole table.
    is_only_a_map = loader.is_bare_map and not overrides
    text = f"{table.map.rows}\n" if table.map and is_only_a_map and is_map(file) else commented(table)
    TABLE_FILE.write(file, text.encode())
    console.say(f"Wrote {file}. Edit it while you play it:\n  shufflepuck play --table {file}")
