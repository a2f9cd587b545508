"""Validating parsed TOML: each key by itself, and then those that need each other or rule each other out."""

import itertools
import re
from collections.abc import Iterable, Mapping
from typing import Any

from shufflepuck.physics.maths import length
from shufflepuck.physics.outlines import Track
from shufflepuck.table.errors import LONGEST_QUOTE, BadKeyError, suggestion
from shufflepuck.table.schema import (
    FORMAT,
    MAX_OBSTACLES,
    MAX_WALL_POINTS,
    OBSTACLES,
    SECTIONS,
    Arc,
    Block,
    Table,
    Wall,
    Zone,
    dotted_keys,
    keys_of,
    value_of,
)
from shufflepuck.table.value_types import plain_number

Values = dict[str, Any]

_SIZE_KEYS = {"round": "paddle.radius", "block": "paddle.size"}
_SHORTEST_TRACK = 0.002  # m
_SHORTEST_WALL = 0.001  # m
_OFF_TRACK = 0.001  # m: a position on a slanted track is typed to only so many figures


def key_name(written: object) -> str:
    """A key as the schema spells it, so that `Max Speed` and `max-speed` are both `max_speed`."""
    return re.sub(r"[- ]", "_", str(written).strip().lower())


def read_values(data: Mapping[str, Any], overrides: Mapping[str, Any]) -> Values:
    """The keys that were given, checked: a dict per section, and a list of dicts per kind of obstacle."""
    given = _by_name(data, "")
    _refuse_newer_format(plain_number(given.get("format", FORMAT), "format"))
    for name in SECTIONS:
        if name in given:
            given[name] = _one_section(name, given[name])
    for name in OBSTACLES:
        given[name] = _obstacle_sections(name, given.get(name, []))
    _refuse_too_many_obstacles(given)
    for dotted, value in _by_name(overrides, "").items():
        _override(given, dotted, value)
    return _read_table(given)


def written_values(data: Mapping[str, Any], prefix: str = "") -> Values:
    """What sound data gives, by dotted key and just as it was written."""
    written: Values = {}
    for name, value in _by_name(data, prefix).items():
        if isinstance(value, Mapping):
            written |= written_values(value, f"{prefix}{name}.")
        elif name in OBSTACLES and not prefix:
            written |= written_values({str(number): one for number, one in enumerate(value, 1)}, f"{name}.")
        else:
            written[prefix + name] = value
    return written


def _by_name(section: Mapping[str, Any], prefix: str) -> Values:
    named: Values = {}
    for written, value in section.items():
        name = key_name(written)
        if name in named:
            message = f"{prefix}{name[:LONGEST_QUOTE]} is given twice, in two spellings. Use one."
            raise BadKeyError(message, prefix + name)
        named[name] = value
    return named


def _refuse_newer_format(version: float) -> None:
    """This comes first, since a newer file's other keys may be unknown here."""
    if version > FORMAT:
        raise BadKeyError(
            f"format {version:g} is newer than the format {FORMAT} that this release reads. "
            "Update ShufflePuck.",
            "format",
        )


def _one_section(name: str, given: object) -> Values:
    if not isinstance(given, Mapping):
        raise BadKeyError(f"{name} is a section. Write [{name}] on a line, with its keys below it.", name)
    return _by_name(given, f"{name}.")


def _obstacle_sections(name: str, given: object) -> list[Values]:
    if not isinstance(given, list | tuple) or not all(isinstance(obstacle, Mapping) for obstacle in given):
        raise BadKeyError(f"each {name} starts with [[{name}]], in double brackets.", name)
    return [_by_name(obstacle, f"{name}.{number}.") for number, obstacle in enumerate(given, 1)]


def _refuse_too_many_obstacles(given: Values) -> None:
    count = sum(len(given[name]) for name in OBSTACLES)
    if count > MAX_OBSTACLES:
        raise BadKeyError(
            f"{count} obstacles are more than the limit of {MAX_OBSTACLES}. Remove some, or use a tile map.",
            *OBSTACLES,
        )


def _override(given: Values, dotted: str, value: object) -> None:
    match dotted.split("."):
        case [name] if name in keys_of(Table):
            given[name] = value
        case [section, name] if section in SECTIONS:
            given.setdefault(section, {})[name] = value
        case [section, number, name] if section in OBSTACLES:
            by_number = {str(count): obstacle for count, obstacle in enumerate(given[section], 1)}
            if number not in by_number:
                message = f"there is no {section} {number}. The table has {len(by_number)}, from 1."
                raise BadKeyError(message, dotted)
            by_number[number][name] = value
        case _:
            raise _unknown_key("", dotted, dotted_keys())


def _read_table(given: Values) -> Values:
    nested = SECTIONS | OBSTACLES
    top_level = {name: value for name, value in given.items() if name not in nested}
    values = _read_section(top_level, Table, "", other_names=nested)
    for name, section in SECTIONS.items():
        if name in given:
            values[name] = _read_section(given[name], section, f"{name}.")
    for name, section in OBSTACLES.items():
        values[name] = [
            _read_section(obstacle, section, f"{name}.{number}.")
            for number, obstacle in enumerate(given[name], 1)
        ]
    return values


def _read_section(given: Values, section: type, prefix: str, other_names: Iterable[str] = ()) -> Values:
    """`other_names` are what an unknown key may have been meant as, besides the section's own keys."""
    keys = keys_of(section)
    for name in given:
        if name not in keys:
            raise _unknown_key(prefix, name, [*keys, *other_names])
    for name, key in keys.items():
        if key.is_required and name not in given:
            raise BadKeyError(f"{prefix}{name} is missing. Add it: {key.help}, in {key.unit}.", prefix + name)
    return {name: keys[name].value_type.read(value, prefix + name) for name, value in given.items()}


def _unknown_key(prefix: str, name: str, choices: Iterable[str]) -> BadKeyError:
    elsewhere = [dotted for dotted in dotted_keys() if dotted.endswith(f".{name}")]
    if elsewhere:
        hint = f"It belongs in another section: did you mean {' or '.join(elsewhere)}?"
    elif name in keys_of(Table):
        hint = "It belongs at the top of the file, above the first section."
    else:
        hint = suggestion(name, choices)
    return BadKeyError(f"unknown key '{prefix}{name[:LONGEST_QUOTE]}'. {hint}", prefix + name)


def check_key_combinations(table: Table) -> None:
    for number, block in enumerate(table.block, 1):
        _check_block(f"block.{number}", block)
    for number, zone in enumerate(table.zone, 1):
        _check_zone(f"zone.{number}", zone)
    _check_walls(table.wall)
    for number, arc in enumerate(table.arc, 1):
        _check_arc(f"arc.{number}", arc)


def check_paddle_size(table: Table, written: Values, overrides: Mapping[str, Any]) -> None:
    """The other shape's size would do nothing. It may stand only beside this one's, as in `new`."""
    shape = table.paddle.shape
    other_shape = "block" if shape == "round" else "round"
    used, unused = _SIZE_KEYS[shape], _SIZE_KEYS[other_shape]
    if value_of(table, unused) == value_of(Table(), unused):
        return
    given = {key_name(key) for key in overrides}
    if unused not in given:
        if "paddle.shape" in given:  # which is meant to set the file's paddle aside
            return
        given |= written.keys()
    if used not in given:
        raise BadKeyError(
            f"{unused} does nothing, since the paddle's shape is {shape}. "
            f'Set {used} instead, or set paddle.shape to "{other_shape}".',
            unused,
        )


def _check_block(name: str, block: Block) -> None:
    if block.track is None:
        if block.mass is not None:
            raise BadKeyError(
                f"{name} has a mass but no track, so it could be knocked anywhere. "
                "Add one, such as track = [[-0.3, 0], [0.3, 0]], or remove the mass.",
                f"{name}.mass",
            )
        return
    if block.mass is None:
        message = f"{name} has a track but no mass, so nothing could move it. Add one, such as mass = 0.1."
        raise BadKeyError(message, f"{name}.track")
    if block.spin:
        message = f"{name} has both spin and a track, but a block on a track cannot turn. Remove one."
        raise BadKeyError(message, f"{name}.spin", f"{name}.track")
    if block.kick:
        message = f"{name} has both a kick and a track, but only a block that stays put can kick. Remove one."
        raise BadKeyError(message, f"{name}.kick", f"{name}.track")
    _check_is_on_track(name, block, Track(*block.track))


def _check_is_on_track(name: str, block: Block, track: Track) -> None:
    if 2 * track.radius < _SHORTEST_TRACK:
        message = f"{name}.track is too short. Put its ends at least {_SHORTEST_TRACK:g} m apart."
        raise BadKeyError(message, f"{name}.track")
    x, y = track.nearest(block.position)
    if length(x - block.position.x, y - block.position.y) > _OFF_TRACK:
        raise BadKeyError(
            f"{name}.position is not on its track, which is where its centre runs. "
            f"The nearest place on it is [{round(x, 4):g}, {round(y, 4):g}].",
            f"{name}.position",
            f"{name}.track",
        )


def _check_walls(walls: tuple[Wall, ...]) -> None:
    count = 0
    for number, wall in enumerate(walls, 1):
        key = f"wall.{number}.points"
        count += len(wall.points)
        if count > MAX_WALL_POINTS:
            message = f"with {key}, the walls are past the limit of {MAX_WALL_POINTS} points. Remove some."
            raise BadKeyError(message, key)
        for start, end in itertools.pairwise(wall.points):
            if abs(end - start) < _SHORTEST_WALL:
                raise BadKeyError(f"{key} has [{end.x:g}, {end.y:g}] twice in a row. Remove one.", key)


def _check_arc(name: str, arc: Arc) -> None:
    if arc.span_degrees == 0:
        raise BadKeyError(
            f"{name} ends where it starts. Change end_degrees, or use 0 and 360 for a ring.",
            f"{name}.end_degrees",
        )


def _check_zone(name: str, zone: Zone) -> None:
    if zone.size is None and zone.radius is None:
        message = f"{name} has no shape. Add size = [width, depth] for a rectangle, or a radius for a circle."
        raise BadKeyError(message, f"{name}.size")
    if zone.size is not None and zone.radius is not None:
        message = f"{name} has both a size and a radius. Remove one."
        raise BadKeyError(message, f"{name}.radius", f"{name}.size")
