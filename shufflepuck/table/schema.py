"""Every key of a table file, declared once. Validation, the sliders, `new` and the reference read these.

A new key is one line in its section. A new section or obstacle is one class, and one line in `Table`.
"""

import dataclasses
import math
from dataclasses import MISSING, dataclass
from typing import Any

from shufflepuck.physics import Vector
from shufflepuck.table.units import (
    DEGREES,
    KILOGRAMS,
    METRES,
    METRES_PER_SECOND,
    NEWTONS,
    PER_SECOND,
    RADIANS_PER_SECOND,
    RATIO,
    SECONDS,
)
from shufflepuck.table.value_types import (
    Boolean,
    Choice,
    Colour,
    Integer,
    Label,
    Number,
    Numeric,
    Pair,
    Points,
    Segment,
    String,
    ValueType,
)

FIRST_FORMAT = 1
FORMAT = 3
MAX_FILE_BYTES = 1_000_000
MAX_OBSTACLES = 200
MAX_WALL_POINTS = 500  # of all walls together
MAX_MAP_SIDE = 320  # tiles
DEFAULT_MAP_LENGTH = 2.4  # m
FULL_TURN = 360.0  # degrees

REQUIRED: Any = MISSING  # in place of a default

Span = tuple[float, float]


@dataclass(frozen=True)
class Key:
    default: Any
    value_type: ValueType
    help: str
    slider: Span | None = None  # the part of its range that the tuning panel offers
    inherits: str | None = None  # the dotted key whose value it has, unless it is given its own
    since: int = FIRST_FORMAT  # the format that brought it. A later key is off by default.

    @property
    def is_required(self) -> bool:
        return self.default is REQUIRED

    @property
    def unit(self) -> str:
        return self.value_type.unit.symbol if isinstance(self.value_type, Numeric) else ""


def _key(default: Any, value_type: ValueType, help: str, **options: Any) -> Any:
    return dataclasses.field(default=default, metadata={"key": Key(default, value_type, help, **options)})


def _section(section: type, is_optional: bool = False) -> Any:
    """A part of the file that starts with `[name]`."""
    return dataclasses.field(default=None if is_optional else section(), metadata={"section": section})


def _obstacles(section: type) -> Any:
    """Any number of parts that each start with `[[name]]`."""
    return dataclasses.field(default=(), metadata={"obstacle": section})


_RESTITUTION = Number(0, 1, RATIO)
_FRICTION = Number(0, 2, RATIO)
_DRAG = Number(0, 20, PER_SECOND)


def _restitution(default: float) -> Any:
    return _key(default, _RESTITUTION, "share of the approach speed that a bounce keeps", slider=(0, 1))


def _friction(default: float) -> Any:
    return _key(default, _FRICTION, "trades a glancing puck's speed for spin", slider=(0, 1))


def _like_the_rails(name: str, value_type: ValueType) -> Any:
    return _key(None, value_type, "by default, that of the rails", inherits=f"rails.{name}")


def _like_the_surface(name: str, value_type: ValueType, slider: Span) -> Any:
    return _key(
        None,
        value_type,
        "by default, that of the surface",
        inherits=f"surface.{name}",
        slider=slider,
        since=2,
    )


def _kick() -> Any:
    help = "speed that it adds to a bounce; makes it a bumper"
    return _key(0.0, Number(0, 20, METRES_PER_SECOND), help, slider=(0.1, 4), since=3)


def _arc_angle(help: str) -> Any:
    return _key(REQUIRED, Number(-2 * FULL_TURN, 2 * FULL_TURN, DEGREES), help, since=3)


def _position(since: int = FIRST_FORMAT) -> Any:
    return _key(REQUIRED, Pair(-50, 50, METRES), "[x, y] of its centre, from the table's centre", since=since)


@dataclass(frozen=True)
class Surface:
    width: float = _key(1.2, Number(0.1, 100, METRES), "between the rails")
    length: float = _key(2.4, Number(0.1, 100, METRES), "from goal line to goal line")
    friction: float = _key(0.005, _FRICTION, "slows the puck by friction x 9.81 m/s²", slider=(0, 0.2))
    drag: float = _key(0.1, _DRAG, "slows the puck by drag x its speed", slider=(0, 2))

    @property
    def longer_side(self) -> float:
        """The length by which whatever should feel the same on any table is scaled."""
        return max(self.width, self.length)


@dataclass(frozen=True)
class Rails:
    restitution: float = _restitution(0.81)
    friction: float = _friction(0.17)
    corner_radius: float = _key(
        0.0, Number(0, 50, METRES), "rounds the corners; up to half the table's width", since=2
    )
    tangential_restitution: float = _key(
        0.0,
        _RESTITUTION,
        "share of a puck's slip along a rail that a bounce reverses",
        slider=(0, 1),
        since=2,
    )


@dataclass(frozen=True)
class Goal:
    width: float = _key(0.38, Number(0.01, 100, METRES), "the table's width makes the whole end a goal")
    pane: bool = _key(False, Boolean(), "a pane of glass that shatters at each goal; only for show")


@dataclass(frozen=True)
class Puck:
    radius: float = _key(0.04, Number(0.002, 0.5, METRES), "half its width")
    mass: float = _key(
        0.03, Number(0.001, 5, KILOGRAMS), "a heavy puck shoves the paddle", slider=(0.005, 0.5)
    )
    max_speed: float = _key(12.0, Number(0.5, 1000, METRES_PER_SECOND), "its top speed", slider=(2, 30))


@dataclass(frozen=True)
class Paddle:
    shape: str = _key("round", Choice("round", "block"), "a block can be turned")
    radius: float = _key(0.05, Number(0.002, 0.5, METRES), "of a round paddle")
    size: Vector = _key(Vector(0.2, 0.04), Pair(0.002, 1, METRES), "[width, depth] of a block paddle")
    mass: float = _key(0.5, Number(0.01, 20, KILOGRAMS), "with the hand that holds it")
    restitution: float = _restitution(0.8)
    friction: float = _friction(0.1)
    max_speed: float = _key(8.0, Number(0.1, 100, METRES_PER_SECOND), "the hand's top speed")
    max_force: float = _key(200.0, Number(1, 10_000, NEWTONS), "the hand's strength")


@dataclass(frozen=True)
class Rules:
    points: int = _key(7, Integer(1, 999), "the score that wins")
    serve: str = _key("conceder", Choice("conceder", "alternate"), "who serves after a goal")
    shot_clock: float = _key(7.0, Number(0, 600, SECONDS), "time to send the puck across; 0 turns it off")


@dataclass(frozen=True)
class Colours:
    surface: str = _key("#2b5a86", Colour(), "the playing surface")
    markings: str = _key("#e8f1f8", Colour(), "its lines")
    frame: str = _key("#9a5f35", Colour(), "the wood")
    puck: str = _key("#ffe92e", Colour(), "keep it bright against the surface")
    neon: str = _key("#ff3d8b", Colour(), "the sign on the wall")


@dataclass(frozen=True)
class Block:
    position: Vector = _position()
    size: Vector = _key(REQUIRED, Pair(0.002, 100, METRES), "[width, depth]")
    angle_degrees: float = _key(0.0, Number(-360, 360, DEGREES), "counter-clockwise")
    spin: float = _key(0.0, Number(-60, 60, RADIANS_PER_SECOND), "makes it a windmill")
    restitution: float = _like_the_rails("restitution", _RESTITUTION)
    friction: float = _like_the_rails("friction", _FRICTION)
    mass: float | None = _key(
        None, Number(0.001, 100, KILOGRAMS), "with a track, makes it a blocker", slider=(0.01, 2), since=2
    )
    track: tuple[Vector, Vector] | None = _key(
        None, Segment(-50, 50, METRES), "[[x, y], [x, y]] between which a blocker's centre slides", since=2
    )
    kick: float = _kick()


@dataclass(frozen=True)
class Post:
    position: Vector = _position()
    radius: float = _key(REQUIRED, Number(0.002, 2, METRES), "half its width")
    restitution: float = _like_the_rails("restitution", _RESTITUTION)
    friction: float = _like_the_rails("friction", _FRICTION)
    kick: float = _kick()


@dataclass(frozen=True)
class Wall:
    """A chain of straight walls, with round ends and joints."""

    points: tuple[Vector, ...] = _key(
        REQUIRED, Points(-50, 50, METRES), "[[x, y], [x, y], ...] that its middle runs through", since=3
    )
    thickness: float = _key(0.02, Number(0.002, 2, METRES), "from face to face", since=3)
    restitution: float = _like_the_rails("restitution", _RESTITUTION)
    friction: float = _like_the_rails("friction", _FRICTION)
    kick: float = _kick()


@dataclass(frozen=True)
class Arc:
    """A curved wall of no thickness."""

    position: Vector = _key(REQUIRED, Pair(-50, 50, METRES), "[x, y] of the centre of its circle", since=3)
    radius: float = _key(REQUIRED, Number(0.002, 10, METRES), "of its circle", since=3)
    start_degrees: float = _arc_angle("where it starts: 0 is right, and 90 is toward the far end")
    end_degrees: float = _arc_angle("where it ends, going counter-clockwise")
    restitution: float = _like_the_rails("restitution", _RESTITUTION)
    friction: float = _like_the_rails("friction", _FRICTION)
    kick: float = _kick()

    @property
    def span_degrees(self) -> float:
        """Ends that are a whole turn apart make a ring, even if rounding has moved one."""
        turned = self.end_degrees - self.start_degrees
        is_ring = math.isclose(abs(turned), FULL_TURN)
        return FULL_TURN if is_ring else turned % FULL_TURN


@dataclass(frozen=True)
class Hole:
    position: Vector = _position()
    radius: float = _key(REQUIRED, Number(0.002, 2, METRES), "a puck whose centre is within it drops")


@dataclass(frozen=True)
class Zone:
    position: Vector = _position(since=2)
    size: Vector | None = _key(
        None, Pair(0.002, 100, METRES), "[width, depth] of a rectangular zone", since=2
    )
    radius: float | None = _key(
        None, Number(0.002, 50, METRES), "of a round zone, instead of a size", since=2
    )
    friction: float = _like_the_surface("friction", _FRICTION, slider=(0, 0.5))
    drag: float = _like_the_surface("drag", _DRAG, slider=(0, 5))


Obstacle = Block | Post | Hole | Zone | Wall | Arc


@dataclass(frozen=True)
class Map:
    rows: str = _key(None, String(), "lines of 1 (wall), 0 (floor) and 2 (hole), far end first")
    file: str | None = _key(None, String(), "a file of such lines, instead of rows")
    tile: float = _key(
        None, Number(0.002, 2, METRES), f"by default the map's longer side is {DEFAULT_MAP_LENGTH} m"
    )


@dataclass(frozen=True)
class Table:
    """A validated table, from `load_table`. Its attributes are the file's keys, so twins are not listed."""

    format: int = _key(FIRST_FORMAT, Integer(FIRST_FORMAT, FORMAT), "the version of this file's format")
    name: str = _key("Classic", Label(), "shown in the menus")
    description: str = _key("", Label(), "a line shown under the name")
    surface: Surface = _section(Surface)
    rails: Rails = _section(Rails)
    goal: Goal = _section(Goal)
    puck: Puck = _section(Puck)
    paddle: Paddle = _section(Paddle)
    rules: Rules = _section(Rules)
    colours: Colours = _section(Colours)
    block: tuple[Block, ...] = _obstacles(Block)
    post: tuple[Post, ...] = _obstacles(Post)
    hole: tuple[Hole, ...] = _obstacles(Hole)
    map: Map | None = _section(Map, is_optional=True)
    zone: tuple[Zone, ...] = _obstacles(Zone)
    wall: tuple[Wall, ...] = _obstacles(Wall)
    arc: tuple[Arc, ...] = _obstacles(Arc)
    mirror: str = _key(
        "none",
        Choice("none", "turn", "flip"),
        "gives each obstacle and zone a twin",
        since=3,
    )


def _declared(section: type, what: str) -> dict[str, Any]:
    fields = dataclasses.fields(section)
    return {field.name: field.metadata[what] for field in fields if what in field.metadata}


SECTIONS: dict[str, type] = _declared(Table, "section")
OBSTACLES: dict[str, type] = _declared(Table, "obstacle")


def keys_of(section: type) -> dict[str, Key]:
    return _declared(section, "key")


def dotted_keys() -> dict[str, Key]:
    """The keys of the file's top level and of its plain sections, named as `--set` takes them."""
    keys = keys_of(Table)
    for section_name, section in SECTIONS.items():
        for name, key in keys_of(section).items():
            keys[f"{section_name}.{name}"] = key
    return keys


def keys_in(table: Table) -> dict[str, Key]:
    """Those, and the keys of each obstacle that this table has."""
    keys = dotted_keys()
    for section_name, section in OBSTACLES.items():
        for number in range(1, len(getattr(table, section_name)) + 1):
            for name, key in keys_of(section).items():
                keys[f"{section_name}.{number}.{name}"] = key
    return keys


def format_needed(table: Table) -> int:
    """The oldest format that holds the table, so that an older release reads all that it can."""
    later_keys = {dotted: key for dotted, key in keys_in(table).items() if key.since > FIRST_FORMAT}
    in_use = [key.since for dotted, key in later_keys.items() if value_of(table, dotted) != key.default]
    return max(in_use, default=FIRST_FORMAT)


def value_of(table: Table, dotted: str) -> Any:
    """None for a key of an obstacle or a map that the table does not have."""
    match dotted.split("."):
        case [section, number, name]:
            by_number = dict(enumerate(getattr(table, section), 1))
            return getattr(by_number.get(int(number)), name, None)
        case [section, name]:
            return getattr(getattr(table, section), name, None)
        case _:
            return getattr(table, dotted)


def inherited_values(table: Table, section: type) -> dict[str, Any]:
    """What an obstacle's keys take from the rest of the table, unless they are given."""
    keys = keys_of(section)
    return {name: value_of(table, key.inherits) for name, key in keys.items() if key.inherits}


def as_data(table: Table) -> dict[str, Any]:
    """The table keyed as in a file, with every default filled in and its map inline."""
    data = dataclasses.asdict(table, dict_factory=_without_unset)
    if table.map:
        data["map"].pop("file", None)
    return data


def _without_unset(items: list[tuple[str, Any]]) -> dict[str, Any]:
    """A file cannot say None."""
    return {name: value for name, value in items if value is not None}
