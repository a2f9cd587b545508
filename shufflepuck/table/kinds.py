"""The kinds of value that a key can take. Each reads a value as it was typed, and says what it allows."""

import math
import numbers
import re
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import dataclass

from shufflepuck.files import printable
from shufflepuck.physics import Vector
from shufflepuck.table.errors import BadKeyError
from shufflepuck.table.units import NO_UNIT, Unit

_LONGEST_LABEL = 300  # characters
_LONGEST_SHOWN = 40  # characters of a faulty value that a message repeats
_DECIMAL_COMMA = re.compile(r"\s*[-+]?\d{1,20},\d{1,20}\s*")
_LEAST_IN_SMALL_UNITS = 2  # nobody means 1.5 millimetres or per cent by a number that is just too large


class Kind(ABC):
    @property
    @abstractmethod
    def allowed(self) -> str:
        """The values that it takes, in a few words."""

    @abstractmethod
    def read(self, value: object, name: str) -> object:
        """The value as a `Table` holds it. Raises `BadKeyError`, which blames the key of that name."""


@dataclass(frozen=True)
class Numeric(Kind):
    """A kind that is made of numbers within limits."""

    low: float
    high: float
    unit: Unit = NO_UNIT

    @property
    def allowed(self) -> str:
        return f"{self.low:g} to {self.high:g} {self.unit.symbol}".strip()

    def allows(self, number: float) -> bool:
        return self.low <= number <= self.high

    def _read_number(self, value: object, name: str) -> float:
        number = plain_number(value, name)
        if not self.allows(number):
            message = f"{name} is {number:g}, but must be from {self.allowed}.{self._guess_unit(number)}"
            raise BadKeyError(message, name)
        return number

    def _guess_unit(self, number: float) -> str:
        """Advice for a number that would be allowed if it were in a smaller unit."""
        small = self.unit.mistaken_for
        if small is None or abs(number) < _LEAST_IN_SMALL_UNITS:
            return ""
        converted = number / small.per_unit
        return f" If that was in {small.name}, write {converted:g}." if self.allows(converted) else ""


class Number(Numeric):
    def read(self, value: object, name: str) -> float:
        return self._read_number(value, name)


class Whole(Numeric):
    def read(self, value: object, name: str) -> int:
        number = self._read_number(value, name)
        if not number.is_integer():
            raise _refusal(value, name, "a whole number")
        return int(number)


class Pair(Numeric):
    def read(self, value: object, name: str) -> Vector:
        parts = _word(value).strip("[]()").split(",") if isinstance(value, str) else value
        if not isinstance(parts, list | tuple) or len(parts) != 2:
            raise _refusal(value, name, "two numbers with decimal points, such as [0.2, 0.05]")
        x, y = parts
        return Vector(self._read_number(x, name), self._read_number(y, name))


class Choice(Kind):
    def __init__(self, *choices: str) -> None:
        self.choices = choices

    @property
    def allowed(self) -> str:
        return " or ".join(self.choices)

    def read(self, value: object, name: str) -> str:
        if _word(value) not in self.choices:
            raise _refusal(value, name, " or ".join(f'"{choice}"' for choice in self.choices))
        return _word(value)


class Colour(Kind):
    allowed = "#rrggbb"

    def read(self, value: object, name: str) -> str:
        if not re.fullmatch("#[0-9a-f]{6}", _word(value)):
            raise _refusal(value, name, 'red, green and blue in hex, such as "#2b5a86"')
        return _word(value)


class Switch(Kind):
    allowed = "true or false"

    def read(self, value: object, name: str) -> bool:
        if isinstance(value, bool):
            return value
        if _word(value) not in ("true", "false"):
            raise _refusal(value, name, self.allowed)
        return _word(value) == "true"


class Text(Kind):
    """Text that is kept just as it is."""

    allowed = "text"

    def read(self, value: object, name: str) -> str:
        if not isinstance(value, str):
            raise _refusal(value, name, "text in quotes")
        return value


class Label(Text):
    """Text that is shown on one line."""

    def read(self, value: object, name: str) -> str:
        text = super().read(value, name)
        if len(text) > _LONGEST_LABEL:
            raise _refusal(value, name, f"at most {_LONGEST_LABEL} characters long")
        one_line = " ".join(text.split())
        return printable(unicodedata.normalize("NFC", one_line))


def plain_number(value: object, name: str) -> float:
    """A finite number, which may be in quotes."""
    if isinstance(value, str) and _DECIMAL_COMMA.fullmatch(value):
        raise BadKeyError(f"{name} has a decimal comma. Write {value.strip().replace(',', '.')}.", name)
    number = _float_or_nan(value)
    if not math.isfinite(number):
        raise _refusal(value, name, "a plain number, with no unit")
    return number


def _float_or_nan(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, str | numbers.Real):
        return math.nan
    try:
        return float(value)
    except (ValueError, OverflowError):
        return math.nan


def _word(value: object) -> str:
    """Text with no capitals or outer spaces. Any other value gives no word."""
    return value.strip().lower() if isinstance(value, str) else ""


def _refusal(value: object, name: str, wanted: str) -> BadKeyError:
    return BadKeyError(f"{name} is {_shown(value)}, but must be {wanted}.", name)


def _shown(value: object) -> str:
    try:
        text = repr(value)
    except ValueError:  # an integer of thousands of digits
        return "a huge number"
    if len(text) <= _LONGEST_SHOWN:
        return text
    return text[: _LONGEST_SHOWN - len("...")] + "..."
