"""Tile maps: what makes rows of 1 (wall), 0 (floor) and 2 (hole) a table, and the sizes that they give it."""

import math
import re
from collections.abc import Sequence
from statistics import mode

from shufflepuck.table.errors import BadKeyError, BadTileError
from shufflepuck.table.files.map_parser import TILES, MapRow
from shufflepuck.table.files.validation import Values
from shufflepuck.table.geometry.tiles import FLOOR, HOLE, WALL, runs
from shufflepuck.table.schema import DEFAULT_MAP_LENGTH, MAX_MAP_SIDE, dotted_keys
from shufflepuck.table.value_types import Number

_FEWEST_ROWS = 3  # two ends, and some floor
_BORDER_TILES = 2  # of a row or a column, which lie outside the surface
_SPACES_BETWEEN_TILES = re.compile(r"\d {2,}\d")
_IF_NO_ROW = "If this line is no row, start it with # and a space."

DECIDED_BY_MAP = ("surface.width", "surface.length", "goal.width")


def fit_to_map(values: Values, rows: Sequence[str]) -> None:
    """Put checked rows among a table's values, with the sizes that they decide."""
    values["map"]["rows"] = "\n".join(rows)
    longer_side = max(len(rows), len(rows[0]))
    tile = values["map"].setdefault("tile", DEFAULT_MAP_LENGTH / longer_side)
    across, along = len(rows[0]) - _BORDER_TILES, len(rows) - _BORDER_TILES
    near_goal = max(right - left for left, right in runs(rows[-1], FLOOR))
    for dotted, tiles in zip(DECIDED_BY_MAP, (across, along, near_goal), strict=True):
        size = tiles * tile
        section_name, name = dotted.split(".")
        section = values.setdefault(section_name, {})
        if name in section and not math.isclose(section[name], size):
            message = f"the map decides {dotted}. Remove this key, and set map.tile to scale it."
            raise BadKeyError(message, dotted)
        value_type = dotted_keys()[dotted].value_type
        if isinstance(value_type, Number) and not value_type.allows(size):
            message = f"the map makes {dotted} {size:g} m, outside {value_type.allowed}. Change map.tile."
            raise BadTileError(message, row=len(rows), column=2)
        section[name] = size


def check_rows(rows: Sequence[MapRow]) -> None:
    if len(rows) < _FEWEST_ROWS:
        message = f"a map needs {_FEWEST_ROWS} or more rows of 1 (wall), 0 (floor) and 2 (hole)."
        raise BadTileError(message, row=len(rows) + 1, column=1)
    past_limit = MAX_MAP_SIDE + 1
    width = mode(len(row.tiles) for row in rows[:past_limit])
    if len(rows) > MAX_MAP_SIDE or width > MAX_MAP_SIDE:
        message = f"the map is past the limit of {MAX_MAP_SIDE} x {MAX_MAP_SIDE} tiles. Draw it with fewer."
        raise BadTileError(message, row=min(len(rows), past_limit), column=min(width, past_limit))
    has_spaces_for_floor = any(_SPACES_BETWEEN_TILES.search(row.text) for row in rows)
    for number, row in enumerate(rows, 1):
        _check_characters(row.tiles, number, width)
        _check_length(row.tiles, number, width, has_spaces_for_floor)
        _check_sides(row.tiles, number)
    _check_end(rows[0].tiles, 1, "far")
    _check_end(rows[-1].tiles, len(rows), "near")


def _check_characters(row: str, number: int, width: int) -> None:
    stray = row.lstrip(TILES)
    if not stray:
        return
    message = f"{stray[0]!r} is not a tile. Use 1 (wall), 0 (floor) or 2 (hole)."
    if any(right - left >= width for left, right in runs(row, TILES)):
        message += " Give each row a line of its own, and start any other text with # and a space."
    elif stray[0] != "#":
        message += f" {_IF_NO_ROW}"
    raise BadTileError(message, number, column=len(row) - len(stray) + 1)


def _check_length(row: str, number: int, width: int, has_spaces_for_floor: bool) -> None:
    if len(row) == width:
        return
    message = f"this row has {len(row)} tiles, and the others {width}. Make them all as long."
    if has_spaces_for_floor:
        message += " A space is not a tile: write 0 for floor and for a goal."
    elif len(row) <= width / 2:
        message += f" {_IF_NO_ROW}"
    raise BadTileError(message, number, column=min(len(row), width) + 1)


def _check_sides(row: str, number: int) -> None:
    for column in (1, len(row)):
        if row[column - 1] != WALL:
            raise BadTileError("there is a gap in the side. Close it with a 1.", number, column)


def _check_end(row: str, number: int, end: str) -> None:
    if HOLE in row:
        message = "an end row takes only 1 (wall) and 0 (goal)."
        raise BadTileError(message, number, column=row.index(HOLE) + 1)
    if FLOOR not in row:
        message = f"the {end} end has no goal. Leave a gap of 0s in this row."
        raise BadTileError(message, number, column=len(row) // 2 + 1)
