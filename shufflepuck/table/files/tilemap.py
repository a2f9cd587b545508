"""Tile maps: rows of 1 (wall), 0 (floor) and 2 (hole), as people type them."""

import re
from collections.abc import Sequence

from shufflepuck.table.errors import BadTileError
from shufflepuck.table.geometry.tiles import FLOOR, HOLE, WALL
from shufflepuck.table.schema import MAX_MAP_SIDE

_SEPARATORS = re.compile(r"[\s,;|\"']+")


def find_rows(text: str) -> list[tuple[int, str]]:
    """Each row of the grid with its line number, less titles, comments, blank lines and separators."""
    lines = [
        (number, cells)
        for number, line in enumerate(text.split("\n"), 1)
        if (cells := _SEPARATORS.sub("", line.partition("#")[0].partition("//")[0]))
    ]
    width = len(lines[-1][1]) if lines else 0
    for index, (_, cells) in enumerate(lines):
        # A first row with a typo in it must be reported, not skipped as a title.
        share = sum(map(cells.count, (FLOOR, WALL, HOLE))) / len(cells)
        if (share >= 0.75 and len(cells) > width / 2) or (share >= 0.5 and len(cells) == width):
            return lines[index:]
    return []


def check_rows(rows: Sequence[str]) -> None:
    if len(rows) < 3:
        raise BadTileError(
            "a map needs 3 or more rows of 1 (wall), 0 (floor) and 2 (hole).", len(rows) + 1, 1
        )
    lengths = [len(row) for row in rows[: MAX_MAP_SIDE + 1]]
    width = max(lengths, key=lengths.count)
    if len(rows) > MAX_MAP_SIDE or width > MAX_MAP_SIDE:
        message = f"the map is past the limit of {MAX_MAP_SIDE} x {MAX_MAP_SIDE} tiles. Draw it with fewer."
        raise BadTileError(message, min(len(rows), MAX_MAP_SIDE + 1), min(width, MAX_MAP_SIDE + 1))
    for number, row in enumerate(rows, 1):
        if stray := re.search("[^012]", row):
            message = f"{stray[0]!r} is not a tile. Use 1 (wall), 0 (floor) or 2 (hole)."
            raise BadTileError(message, number, stray.start() + 1)
        if len(row) != width:
            message = f"this row has {len(row)} tiles, and the others {width}. Make them all as long."
            raise BadTileError(message, number, min(len(row), width) + 1)
        for column in (1, width):
            if row[column - 1] != WALL:
                raise BadTileError("there is a gap in the side. Close it with a 1.", number, column)
    for number, end in ((1, "far"), (len(rows), "near")):
        row = rows[number - 1]
        if HOLE in row:
            raise BadTileError("an end row takes only 1 (wall) and 0 (goal).", number, row.index(HOLE) + 1)
        if FLOOR not in row:
            raise BadTileError(
                f"the {end} end has no goal. Leave a gap of 0s in this row.", number, width // 2 + 1
            )
