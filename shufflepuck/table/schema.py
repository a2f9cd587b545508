"""Every key of a table file, declared once. Validation, the sliders, `new` and the reference read these."""

import dataclasses
from dataclasses import MISSING, dataclass
from typing import Any, Literal

from shufflepuck.physics import Vector

FORMAT = 1
MAX_FILE_BYTES = 1_000_000
MAX_OBSTACLES = 200
MAX_MAP_SIDE = 320  # tiles
DEFAULT_MAP_LENGTH = 2.4  # m

Kind = Literal["number", "whole", "pair", "text", "choice", "colour", "switch"]


@dataclass(frozen=True)
class Key:
    default: Any
    help: str
    kind: Kind = "number"
    unit: str = ""
    limits: tuple[float, float] = (0, 1)
    choices: tuple[str, ...] = ()
    slider: tuple[float, float] | None = None  # the part of its range that the tuning panel offers


def _key(default: Any, help: str, **details: Any) -> Any:
    return dataclasses.field(default=default, metadata={"key": Key(default, help, **details)})


def _metres(default: Any, help: str, low: float, high: float, kind: Kind = "number") -> Any:
    return _key(default, help, unit="m", limits=(low, high), kind=kind)


def _position() -> Any:
    return _metres(MISSING, "[x, y] of its centre, from the table's centre", -50, 50, "pair")


def _restitution(default: float | None, help: str = "share of the approach speed that a bounce keeps") -> Any:
    return _key(default, help, slider=(0, 1))


def _grip(default: float | None, help: str = "grip on a glancing puck, which trades speed for spin") -> Any:
    return _key(default, help, limits=(0, 2), slider=(0, 1))


@dataclass(frozen=True)
class Surface:
    width: float = _metres(1.2, "between the rails", 0.1, 100)
    length: float = _metres(2.4, "from goal line to goal line", 0.1, 100)
    friction: float = _key(0.005, "slows the puck by friction x 9.81 m/s²", limits=(0, 2), slider=(0, 0.2))
    drag: float = _key(0.1, "slows the puck by drag x its speed", unit="1/s", limits=(0, 20), slider=(0, 2))


@dataclass(frozen=True)
class Rails:
    restitution: float = _restitution(0.81)
    friction: float = _grip(0.17)


@dataclass(frozen=True)
class Goal:
    width: float = _metres(0.38, "the table's width makes the whole end a goal", 0.01, 100)
    pane: bool = _key(False, "a pane of glass that shatters at each goal; only for show", kind="switch")


@dataclass(frozen=True)
class Puck:
    radius: float = _metres(0.04, "half its width", 0.002, 0.5)
    mass: float = _key(
        0.03, "a heavy puck shoves the paddle", unit="kg", limits=(0.001, 5), slider=(0.005, 0.5)
    )
    max_speed: float = _key(12.0, "its top speed", unit="m/s", limits=(0.5, 1000), slider=(2, 30))


@dataclass(frozen=True)
class Paddle:
    shape: str = _key("round", "a block can be turned", kind="choice", choices=("round", "block"))
    radius: float = _metres(0.05, "of a round paddle", 0.002, 0.5)
    size: Vector = _metres(Vector(0.2, 0.04), "[width, depth] of a block paddle", 0.002, 1, "pair")
    mass: float = _key(0.5, "with the hand that holds it", unit="kg", limits=(0.01, 20))
    restitution: float = _restitution(0.8)
    friction: float = _grip(0.1)
    max_speed: float = _key(8.0, "the hand's top speed", unit="m/s", limits=(0.1, 100))
    max_force: float = _key(200.0, "the hand's strength", unit="N", limits=(1, 10_000))


@dataclass(frozen=True)
class Rules:
    points: int = _key(7, "the score that wins", kind="whole", limits=(1, 999))
    serve: str = _key("conceder", "who serves after a goal", kind="choice", choices=("conceder", "alternate"))
    shot_clock: float = _key(7.0, "time to send the puck across; 0 turns it off", unit="s", limits=(0, 600))


@dataclass(frozen=True)
class Colours:
    surface: str = _key("#2b5a86", "the playing surface", kind="colour")
    markings: str = _key("#e8f1f8", "its lines", kind="colour")
    frame: str = _key("#9a5f35", "the wood", kind="colour")
    puck: str = _key("#ffe92e", "keep it bright against the surface", kind="colour")
    neon: str = _key("#ff3d8b", "the sign on the wall", kind="colour")


@dataclass(frozen=True)
class Block:
    position: Vector = _position()
    size: Vector = _metres(MISSING, "[width, depth]", 0.002, 100, "pair")
    angle_degrees: float = _key(0.0, "counter-clockwise", unit="degrees", limits=(-360, 360))
    spin: float = _key(0.0, "makes it a windmill", unit="rad/s", limits=(-60, 60))
    restitution: float = _restitution(None, "by default, that of the rails")
    friction: float = _grip(None, "by default, that of the rails")


@dataclass(frozen=True)
class Post:
    position: Vector = _position()
    radius: float = _metres(MISSING, "half its width", 0.002, 2)
    restitution: float = _restitution(None, "by default, that of the rails")
    friction: float = _grip(None, "by default, that of the rails")


@dataclass(frozen=True)
class Hole:
    position: Vector = _position()
    radius: float = _metres(MISSING, "a puck whose centre is within it drops", 0.002, 2)


@dataclass(frozen=True)
class Map:
    rows: str = _key(None, "lines of 1 (wall), 0 (floor) and 2 (hole), far end first", kind="text")
    file: str | None = _key(None, "a file of such lines, instead of rows", kind="text")
    tile: float = _metres(None, f"by default the map's longer side is {DEFAULT_MAP_LENGTH} m", 0.002, 2)


@dataclass(frozen=True)
class Table:
    """A validated table, from `load_table`. Its attributes mirror the file's keys."""

    format: int = _key(FORMAT, "the version of this file's format", kind="whole", limits=(1, FORMAT))
    name: str = _key("Classic", "shown in the menus", kind="text")
    description: str = _key("", "a line shown under the name", kind="text")
    surface: Surface = Surface()
    rails: Rails = Rails()
    goal: Goal = Goal()
    puck: Puck = Puck()
    paddle: Paddle = Paddle()
    rules: Rules = Rules()
    colours: Colours = Colours()
    block: tuple[Block, ...] = ()
    post: tuple[Post, ...] = ()
    hole: tuple[Hole, ...] = ()
    map: Map | None = None


SECTIONS: dict[str, type] = {
    kind.__name__.lower(): kind for kind in (Surface, Rails, Goal, Puck, Paddle, Rules, Colours, Map)
}
OBSTACLES: dict[str, type] = {kind.__name__.lower(): kind for kind in (Block, Post, Hole)}


def keys_of(section: type) -> dict[str, Key]:
    return {field.name: field.metadata["key"] for field in dataclasses.fields(section) if field.metadata}


def dotted_keys() -> dict[str, Key]:
    """The keys of the file's top level and of its plain sections, named as `--set` takes them."""
    nested = {
        f"{name}.{key}": value for name, kind in SECTIONS.items() for key, value in keys_of(kind).items()
    }
    return keys_of(Table) | nested


def value_of(table: Table, dotted: str) -> Any:
    value: Any = table
    for part in dotted.split("."):
        value = getattr(value, part)
    return value


def as_data(table: Table) -> dict[str, Any]:
    """The table keyed as in a file, with every default filled in and its map inline."""
    data = dataclasses.asdict(table)
    if table.map:
        del data["map"]["file"]
    else:
        del data["map"]
    return data
