"""Finding a map's rows among the titles, notes and comments that people put round them.

A line that could be a row counts as one, however badly it is typed. It is then refused by its number,
where to skip it would be to play another table.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.table.files.mapline import (
    ERROR_CELL,
    RUN_OF_TILES,
    TILES,
    Line,
    has_blank_cell,
    head_of,
    is_evenly_spaced,
    split_line,
    with_blanks_as_floor,
    without_separators,
    words_of,
)
from shufflepuck.table.geometry.tiles import FLOOR, WALL
from shufflepuck.table.schema import MAX_MAP_SIDE

_NARROWEST = 3  # tiles: two walls, and some floor
_LONGEST_NUMBER = 4  # 0s and 1s that may be a title, such as 101; more are part of a row
_MOST_TYPOS = 1 / 4  # of a row's tiles
_DATE = re.compile(r"\s*(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]2\d{3})(?!\d)")
_MISTYPED_GOAL = re.compile(r"\s*1(?:\W?1)*(\D)\1+1")  # such as 111OOO11, or 1 1     1
_WORD_BETWEEN_WALLS = re.compile(r"1[01 ]*+[^\d\s]*[01 ]*(?<=1)")  # such as 111 GOAL 111
_PHRASE = re.compile(r"\s*1 [a-z]{1,2} 1")  # such as 1 vs 1
_INTRODUCTION = re.compile(r"(?:[:=]|\s#+|\s//+)[^\w#/:=]*$")  # what leads up to a row in a comment


class Row(NamedTuple):
    line: Line
    tiles: str  # with any stray characters


def find_rows(text: str) -> list[Row]:
    """Every line from the first that could be a row to the last, less blank lines and comments."""
    numbered = enumerate(text.split("\n"), 1)
    lines = [split_line(number, line) for number, line in numbered if line.strip()]
    rows = _Grid(lines, without_separators).rows()
    if _is_complete(rows) or not _leaves_floor_blank(lines):
        return rows
    return _GridWithBlanks(lines, with_blanks_as_floor).rows()


def _is_complete(rows: list[Row]) -> bool:
    """If rows are even and have both goals without their empty cells, those cells only space them out."""
    is_even = len({len(row.tiles) for row in rows}) == 1
    return is_even and FLOOR in rows[0].tiles and FLOOR in rows[-1].tiles


def _leaves_floor_blank(lines: list[Line]) -> bool:
    """Where most rows have both 0s and empty cells, the empty ones may mean something else."""
    heads = [line.head for line in lines if WALL in line.head]
    with_blanks = [head for head in heads if has_blank_cell(head)]
    with_both = [head for head in with_blanks if FLOOR in head]
    return bool(with_blanks) and len(with_both) <= len(heads) / 2


class _Grid:
    """A map's lines, judged against the width that most of them have."""

    def __init__(self, lines: list[Line], spell: Callable[[str], str]) -> None:
        """`spell` gives the tiles that some text stands for, with any other characters among them."""
        self._lines = lines
        self._spell = spell
        self._width = self._usual_width()
        self._has_decimals = len([line for line in lines if line.had_decimals]) > len(lines) / 2
        inner = min(self._width, MAX_MAP_SIDE + 1) - 2  # a wider map is refused, and slow to search for
        self._whole_row = re.compile(f"{WALL}[{TILES}]{{{inner}}}{WALL}")
        self._end_row = re.compile(f"{WALL}[{FLOOR}{WALL}]{{{inner}}}{WALL}")

    def rows(self) -> list[Row]:
        indices = range(len(self._lines))
        first = next(filter(self._could_be_first, indices), None)
        if first is None:
            return []
        last = next(filter(self._could_be_last, reversed(indices)), first)
        rows = [Row(line, self._tiles_of(line)) for line in self._lines[first : last + 1]]
        return [row for row in rows if row.tiles]

    def _usual_width(self) -> int:
        starts = [self._spell(line.head) or self._spell(line.note) for line in self._lines]
        widths = Counter(len(start) for start in starts if len(start) >= _NARROWEST and start[0] in TILES)
        return max(widths, key=lambda width: (widths[width], width), default=_NARROWEST)

    def _tiles_of(self, line: Line) -> str:
        """Text that may hold some of the map is kept, so that it is refused."""
        if self._comment_hides_tiles(line):
            return self._spell(line.text)
        if self._has_harmless_note(line):
            return self._spell(line.head)
        return self._spell(line.uncommented)

    def _has_harmless_note(self, line: Line) -> bool:
        head = self._spell(line.head)
        note = self._spell(line.note)
        if len(head) < _NARROWEST or not note or note[0].isdigit():
            return False
        if len(head) == self._width:
            return not self._whole_row.search(note)
        is_one_bad_tile = len(note) == 1
        return not is_one_bad_tile and set(note).isdisjoint(TILES)

    def _could_be_first(self, index: int) -> bool:
        return self._could_be_row(self._lines[index]) or self._is_broken_in_two(index)

    def _could_be_last(self, index: int) -> bool:
        line = self._lines[index]
        return self._could_be_row(line) or _is_walls_and_floor(self._spell(line.uncommented))

    def _could_be_row(self, line: Line) -> bool:
        if set(line.text).isdisjoint(TILES) or _DATE.match(line.text):
            return False
        tiles = self._spell(line.uncommented)
        return (
            self._is_mostly_tiles(tiles)
            or self._has_one_bad_cell(line.uncommented)
            or self._is_only_decimals(line)
            or (ERROR_CELL.search(tiles) is not None and WALL in tiles)
            or self._starts_like_an_end(tiles)
            or self._is_part_of_an_end(line.head)
            or self._has_mistyped_goal(line)
            or self._end_row.search(tiles) is not None
            or self._comment_hides_tiles(line)
        )

    def _is_mostly_tiles(self, text: str) -> bool:
        typos = len(text) - sum(text.count(tile) for tile in TILES)
        if len(text) == self._width:
            return typos <= len(text) / 2
        return len(text) > self._width / 2 and typos <= len(text) * _MOST_TYPOS

    def _has_one_bad_cell(self, text: str) -> bool:
        """Whether it is a row of separate cells, however long its one faulty cell may be."""
        cells = words_of(text)
        tiles = [cell for cell in cells if len(cell) == 1 and cell in TILES]
        if len(cells) - len(tiles) != 1:
            return False
        has_lost_a_separator = len(cells) == self._width - 1 and len(tiles) >= _NARROWEST
        return len(cells) == self._width or has_lost_a_separator

    def _is_only_decimals(self, line: Line) -> bool:
        """A slip can join two cells such as 1.0 into one that looks nothing like tiles."""
        has_letters = any(character.isalpha() for character in line.uncommented)
        return self._has_decimals and line.had_decimals and bool(line.uncommented.strip()) and not has_letters

    def _starts_like_an_end(self, text: str) -> bool:
        """This finds a row that has both a typo and a note."""
        start = text[: self._width]
        typos = self._width - start.count(WALL) - start.count(FLOOR)
        return len(text) >= self._width and typos <= max(1, self._width * _MOST_TYPOS)

    def _is_part_of_an_end(self, head: str) -> bool:
        tiles = self._spell(head)
        return len(tiles) > _LONGEST_NUMBER and _is_walls_and_floor(tiles) and is_evenly_spaced(head)

    def _has_mistyped_goal(self, line: Line) -> bool:
        """Whether it has walls with spaces, letters or one word between them."""
        if _MISTYPED_GOAL.match(line.uncommented):
            return True
        if _PHRASE.match(line.uncommented):
            return False
        spellings = [line.uncommented.strip()]
        if is_evenly_spaced(line.uncommented):
            spellings += [without_separators(line.uncommented), with_blanks_as_floor(line.uncommented)]
        starts = [text[: self._width] for text in spellings if len(text) >= self._width]
        return any(_WORD_BETWEEN_WALLS.fullmatch(start) for start in starts)

    def _is_broken_in_two(self, index: int) -> bool:
        """Whether a line and the next are the halves of one row."""
        halves = self._lines[index : index + 2]
        if halves[0].note or not self._spell(halves[0].head) or self._could_be_row(halves[-1]):
            return False
        joined = self._spell("".join(half.head for half in halves))
        return _is_walls_and_floor(joined) and len(joined) in (self._width - 1, self._width)

    def _comment_hides_tiles(self, line: Line) -> bool:
        """A row that is put in a comment on purpose is whole, and stands apart from any words."""
        return bool(line.comment) and (self._has_mark_in_row(line) or self._has_row_run_into_comment(line))

    def _has_mark_in_row(self, line: Line) -> bool:
        """Whether a # stands in place of a tile, or between two."""
        if not line.comment.startswith("#") or self._is_whole_row(line.head):
            return False
        if self._spell(line.uncommented) and self._has_one_bad_cell(line.text):
            return True
        if line.note:
            return False
        after_mark = head_of(line.comment.removeprefix("#"))
        with_wall = line.head + WALL + after_mark
        if self._spell(line.head):
            return self._is_whole_row(with_wall) or self._is_whole_row(line.head + after_mark)
        return self._is_whole_row(with_wall) and is_evenly_spaced(with_wall)

    def _has_row_run_into_comment(self, line: Line) -> bool:
        """This is what a lost line end leaves."""
        for run in RUN_OF_TILES.finditer(line.text, len(line.uncommented)):
            tiles = self._spell(run[0])
            if not self._whole_row.fullmatch(tiles[-self._width :]):
                continue
            before = line.text[: run.start()]
            is_introduced = _INTRODUCTION.search(f" {before}") is not None
            is_a_word_of_its_own = len(tiles) == self._width and not without_separators(before[-1])
            return not is_introduced and not is_a_word_of_its_own
        return False

    def _is_whole_row(self, text: str) -> bool:
        return self._whole_row.fullmatch(self._spell(text)) is not None


class _GridWithBlanks(_Grid):
    """Here an end row may be just two walls, so one that has lost a wall looks like very little."""

    def _could_be_row(self, line: Line) -> bool:
        if super()._could_be_row(line):
            return True
        if not _is_walls_and_floor(self._spell(line.head)):
            return False
        if not line.note or self._spell(line.note).endswith(WALL):
            return True
        starts_with_blank = not line.head.startswith(WALL)
        return starts_with_blank and self._starts_like_an_end(self._spell(WALL + line.uncommented))


def _is_walls_and_floor(text: str) -> bool:
    return bool(text) and set(text) <= {WALL, FLOOR}
