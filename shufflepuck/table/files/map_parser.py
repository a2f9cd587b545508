"""The grammar of a tile map's text.

    map     = title, rows, legend       with blank lines and comments anywhere
    row     = tiles, and perhaps a note
    comment = a line that starts with #
    title, legend = any lines that could not be rows

A line that could be a row counts as one, however badly it is typed, and so does every line between two rows.
It keeps its stray characters, so that `map_checks` refuses it. To skip it would be to play another table.
"""

import re
import string
from collections import Counter
from typing import NamedTuple

from shufflepuck.table.errors import BadKeyError
from shufflepuck.table.geometry.tiles import FLOOR, HOLE, WALL
from shufflepuck.table.schema import MAX_MAP_SIDE

TILES = FLOOR + WALL + HOLE

_MOST_LINES = 10_000
_NARROWEST = 3  # tiles: two walls, and some floor
_NOTE_OPENERS = "#<(\u2190"  # these need no space before them
_CELL_BORDERS = str.maketrans(";|\t", ",,,")
_SEPARATORS = " ,;|\t\"'"
_NO_SEPARATORS = str.maketrans("", "", _SEPARATORS)
_FULL_WIDTH = str.maketrans("\uff10\uff11\uff12\uff0c", "012,")  # as East Asian keyboards type them
_LOOK_ALIKES = "OoIilZz\u041e\u043e\u0406\u0456\u039f\u03bf\u0399"  # Latin, Cyrillic and Greek
_LEAST_SHARE_ALIKE = 3 / 4  # of a run of letters: with more look-alikes, it is mistyped tiles and no word
_LONGEST_TITLE = 4  # digits of a number that stands for a title
_LONGEST_NUMBER = 7  # digits among words: more may be a row
_COLUMN_NUMBERS = ("0123", "1234")  # how a line that numbers the columns starts

_LETTERS = re.compile(r"[^\W\d_]+")
_DATE = re.compile(r"(?<!\d)(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]2\d{3})(.\d\d?:[\d:]+|(?!\d))")
_SPREADSHEET_CELL = re.compile(
    r"""(?<![\d.]) ([012\#]) (?: \.0+ | (?:\.0*)? [eE]\+?0+ ) (?![\d.eE])  # 1.0, or 1.000e+00
    | (?<![^;\t\n"]) ([012]) ,0+ (?![^;\t\n"])                            # 1,0 in a cell of its own
    | (\#) (?: N/A | NAME\? | [A-Z/0]{3,5}! )                             # an error, such as #REF!
    """,
    re.VERBOSE,
)


class MapRow(NamedTuple):
    line_number: int  # from 1
    text: str
    tiles: str  # with any stray characters


def find_rows(text: str) -> list[MapRow]:
    """Every line from the first that could be a row to the last, less blank lines and comments."""
    lines = _numbered_lines(text)
    grammar = _Grammar(list(lines.values()))
    lines = {number: line for number, line in lines.items() if not grammar.is_comment(line)}
    row_numbers = [number for number, line in lines.items() if grammar.could_be_row(line)]
    if not row_numbers:
        return []
    in_map = [(number, line) for number, line in lines.items() if row_numbers[0] <= number <= row_numbers[-1]]
    if grammar.is_short_number(in_map[0][1]):  # a title; but under the rows, it is a row that was cut short
        del in_map[0]
    return [MapRow(number, line, grammar.tiles_of(line)) for number, line in in_map]


def has_rows(text: str) -> bool:
    """Whether any line starts with enough tiles for a row."""
    lines = _plain(text).split("\n")
    return any(len(_packed(_leading_tiles(line))) >= _NARROWEST for line in lines)


def _numbered_lines(text: str) -> dict[int, str]:
    """Those that are not blank."""
    if text.count("\n") > _MOST_LINES:
        message = f"the text is past the limit of {_MOST_LINES:,} lines for a map. Is this the right file?"
        raise BadKeyError(message, "map.file", "map.rows")
    lines = enumerate(_plain(text).split("\n"), 1)
    return {number: line for number, line in lines if _packed(line).strip()}


def _plain(text: str) -> str:
    """With each of a spreadsheet's tiles as one plain character."""
    return _SPREADSHEET_CELL.sub(r"\1\2\3", text.translate(_FULL_WIDTH))


class _Grammar:
    """The rules that depend on the whole map: on its width, and on what an empty cell means."""

    def __init__(self, lines: list[str]) -> None:
        starts = [start for start in map(_leading_tiles, lines) if WALL in start]
        with_both = [start for start in starts if FLOOR in start and "" in _cells(start)]
        self._empty_cell = "" if len(with_both) > len(starts) / 2 else FLOOR
        widths = Counter(width for width in map(len, map(self._spell, starts)) if width >= _NARROWEST)
        self._width = max(widths, key=lambda width: (widths[width], width), default=_NARROWEST)
        inner = min(self._width, MAX_MAP_SIDE + 1) - 2  # a wider map is refused, and slow to search for
        self._whole_row = re.compile(f"{WALL}[{TILES}]{{{inner}}}{WALL}")
        self._nearly_a_row = re.compile(f"[{TILES}]{{{max(inner, _LONGEST_NUMBER) + 1}}}")

    def is_comment(self, line: str) -> bool:
        """A # that stands for a wall starts none."""
        line = line.strip(_SEPARATORS)
        if not line.startswith("#"):
            return False
        without_note, _, _ = line.partition(" #")
        if self._has_hash_for_wall(line) or self._has_hash_for_wall(without_note):
            return False
        return not self._is_drawn_like_an_end(line) and not self._hides_row(f" {line}")

    def is_short_number(self, line: str) -> bool:
        """Whether it is one, or two as in a size, and less than half a row."""
        numbers = line.strip().split(" ")
        is_short = len(numbers) <= 2 and len("".join(numbers)) < self._width // 2
        return is_short and all(number.isdigit() and len(number) <= _LONGEST_TITLE for number in numbers)

    def could_be_row(self, line: str) -> bool:
        if _packed(line).startswith(_COLUMN_NUMBERS):
            return False
        line = _DATE.sub("date", line)
        sketch = _look_alikes_as_tiles(line)
        has_word = _LETTERS.search(sketch) or _LETTERS.match(line)
        if not has_word and _tile_count(sketch):
            return True
        return self._starts_with_tiles(sketch) or self._is_drawn_like_an_end(line) or self._hides_row(line)

    def tiles_of(self, line: str) -> str:
        """A note that may be part of the map is kept, so that it is refused."""
        start = _leading_tiles(line)
        tiles, note = self._spell(start), line[len(start) :]
        if len(tiles) == self._width:
            is_note = not note[:1].isdigit() and not self._hides_row(start[-1] + note)
        else:
            is_note = bool(tiles) and len(_packed(note)) > 1 and not _tile_count(_look_alikes_as_tiles(note))
        return tiles if is_note else self._spell(line)

    def _spell(self, text: str) -> str:
        """Without separators, and with a tile for each empty cell if that is how floor is written."""
        return "".join(cell or self._empty_cell for cell in _cells(text))

    def _has_hash_for_wall(self, line: str) -> bool:
        if set(_packed(line)) == {"#"}:
            return False
        walls = _leading_tiles(line.replace("#", WALL))
        if line.endswith("#") and len(walls) == len(line):
            return True
        is_set_off = line.startswith("# ") and len(walls.split()) < self._width
        return not is_set_off and len(self._spell(walls)) == self._width

    def _starts_with_tiles(self, sketch: str) -> bool:
        """Whether tiles make up most of a row's length of its characters, or of its cells."""
        if _tile_count(_packed(sketch)[: self._width]) > self._width / 2:
            return True
        if sum(map(str.isalpha, _cells(sketch)[0])) > 1:  # a heading, whose empty cells are no floor
            return False
        cells = _packed_cells(sketch.rstrip(_SEPARATORS))[: self._width]
        return sum((cell or self._empty_cell) in set(TILES) for cell in cells) > self._width / 2

    def _is_drawn_like_an_end(self, line: str) -> bool:
        """Whether it has a wall at each end, or two marks of its own, as in `XXX...XXX`."""
        cells = _cells(line)
        if len(cells) > 1 and cells[0] == cells[-1] == WALL:
            return True
        drawings = [line.strip(_SEPARATORS)]
        if len(line.split()) >= self._width or len(cells) >= self._width - 1:  # one may be lost
            drawings.append(self._spell(line))
        starts = [drawing[: self._width] for drawing in drawings if len(drawing) >= self._width]
        return any(start[0] == start[-1] and (start[0] == WALL or len(set(start)) == 2) for start in starts)

    def _hides_row(self, text: str) -> bool:
        """Whether there is a row among its words, or run into the end of its comment by a lost line end."""
        words, _, comment = text.partition(" #")
        if self._whole_row.search(self._spell(words)):
            return True
        if self._nearly_a_row.search(_packed(_look_alikes_as_tiles(words))):
            return True
        return any(self._runs_into_row(part) for part in comment.split(" #"))

    def _runs_into_row(self, comment: str) -> bool:
        """A row that is quoted on purpose stands apart from the words."""
        words = comment.rstrip(string.digits + _SEPARATORS)
        ending = comment.removeprefix(words)
        tiles = self._spell(ending)
        stands_apart = words.endswith((":", "=")) or (ending.startswith(" ") and len(tiles) == self._width)
        if stands_apart or not _LETTERS.search(words):
            return False
        return self._whole_row.match(tiles[-self._width :]) is not None


def _leading_tiles(line: str) -> str:
    """With their separators. Digits that run into a word, as in `1st` or `111OOO111`, belong to that word."""
    rest = line.lstrip(TILES + _SEPARATORS)
    start = line.removesuffix(rest)
    return start.rstrip(TILES) if rest and rest[0] not in _NOTE_OPENERS else start


def _packed(text: str) -> str:
    return text.translate(_NO_SEPARATORS)


def _cells(text: str) -> list[str]:
    """A spreadsheet's cells, less the empty ones at either end, which lie outside the map."""
    text = text.strip(_SEPARATORS)
    return _packed_cells(text) if text else []


def _packed_cells(text: str) -> list[str]:
    return [_packed(cell) for cell in text.translate(_CELL_BORDERS).split(",")]


def _tile_count(text: str) -> int:
    return sum(text.count(tile) for tile in TILES)


def _look_alikes_as_tiles(text: str) -> str:
    def as_tiles(letters: re.Match[str]) -> str:
        word = letters[0]
        alike = sum(word.count(letter) for letter in _LOOK_ALIKES)
        return FLOOR * len(word) if alike > _LEAST_SHARE_ALIKE * len(word) else word

    return _LETTERS.sub(as_tiles, text)
