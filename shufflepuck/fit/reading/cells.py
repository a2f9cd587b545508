"""The numbers in a recording's cells, as trackers and spreadsheets write them."""

import math
import re
from collections.abc import Iterable

_LOST = {"", "-", "--", "?", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "\u2013", "\u2014", "\ufffd"}
_LARGEST = 1e20  # a clock may count nanoseconds since 1970, but nothing is larger
_LONGEST = 60  # characters
_GROUPING = re.compile(r"(?<=\d)[ '\u2019](?=\d{3})")
_NUMBER_AND_UNIT = re.compile(r"(?P<number>[-+]?[\d.,]*\d(?:e[-+]?\d+)?) ?(?P<unit>[a-z°]*)")
_GROUPED = {
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?"),
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?"),
}
_OTHER_MARK = {",": ".", ".": ","}
_DECIMALS = re.compile(r"([.,])\d+(?:e[-+]?\d+)? ?[a-z°]*$")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 1,200 is 1200 in one country and 1.2 in the next
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):(\d+(?:[.,]\d+)?)")
_KINOVEA_CLOCK = re.compile(r"(\d+:\d\d:\d\d):(\d{2,3})")  # with a colon before the fraction of a second
_PIECE = re.compile(r"[-+\u2212]?\d+(?:E[-+\u2212]?\d+)?|NaN", re.IGNORECASE)  # of a number with no point
_SPLIT_SCIENTIFIC = re.compile(r"(?<![^,])([-\u2212]?\d),(\d+E[-+\u2212]?\d+)", re.IGNORECASE)
_SECONDS_IN = (3600, 60, 1)  # an hour, a minute and a second


def decimal_mark(cells: Iterable[str]) -> str:
    """The mark of the first number that can be read in only one way."""
    for cell in cells:
        text = _plain(cell)
        decimals = _DECIMALS.search(text)
        if decimals and not _EITHER_WAY.fullmatch(text):
            return decimals[1]
    return "."


def rejoined(cells: list[str], headers: int) -> list[str]:
    """A row whose decimal commas were taken for separators, put together again. Raises `ValueError`.

    Tracker writes such rows where the comma is the decimal mark, as in `1,000000E-2,-1,250000E1,`.
    """
    filled = [cell for cell in cells if cell]
    if len(cells) <= headers or not all(map(_PIECE.fullmatch, filled)):
        return cells
    whole = _SPLIT_SCIENTIFIC.sub(r"\1.\2", ",".join(cells)).split(",")
    if not any(whole[headers:]):
        return whole
    if len(filled) == 2 * headers:
        return [f"{first}.{second}" for first, second in zip(filled[::2], filled[1::2], strict=True)]
    raise ValueError(cells)


def read_cell(cell: str, mark: str) -> tuple[float, str]:
    """Its number, which is NaN for a lost frame, and any unit of its own. Raises `ValueError`."""
    text = _plain(cell)
    if text in _LOST:
        return math.nan, ""
    if ":" in text:
        return _seconds_on_clock(text), "s"
    quantity = _NUMBER_AND_UNIT.fullmatch(text)
    if quantity is None or len(text) > _LONGEST:
        raise ValueError(cell)
    digits = quantity["number"]
    grouping = _OTHER_MARK[mark]
    if _GROUPED[grouping].fullmatch(digits):
        digits = digits.replace(grouping, "")
    number = float(digits.replace(",", "."))
    if abs(number) > _LARGEST:
        raise ValueError(cell)
    return number, quantity["unit"]


def _plain(cell: str) -> str:
    text = cell[: 2 * _LONGEST].strip().lower().replace("\u2212", "-").removeprefix("'")
    return _GROUPING.sub("", text)


def _seconds_on_clock(text: str) -> float:
    """From a time such as 1:02.5 or 0:01:02.5."""
    clock = _CLOCK.fullmatch(_KINOVEA_CLOCK.sub(r"\1.\2", text))
    if clock is None:
        raise ValueError(text)
    parts = (float(part.replace(",", ".")) for part in clock.groups("0"))
    return sum(part * size for part, size in zip(parts, _SECONDS_IN, strict=True))
