"""The types of value that a key can take. Each reads a value as it was typed, and says what it allows."""

import math
import numbers
import re
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from shufflepuck.files import printable
from shufflepuck.physics import Vector
from shufflepuck.table.errors import BadKeyError
from shufflepuck.table.units import NO_UNIT, Unit, unit_in

_LONGEST_LABEL = 300  # characters
_LONGEST_SHOWN = 40  # characters of a faulty value that a message repeats
_DECIMAL_COMMA = re.compile(r"\s*[-+]?\d{1,20},\d{1,20}\s*")
_LEAST_IN_SMALL_UNITS = 2  # nobody means 1.5 millimetres or per cent by a number that is just too large
_OUTER_UNIT = re.compile(r"[\[(](?P<numbers>[^\])]*)[\])](?P<unit>.*)")  # as in [20, 2] cm
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")  # each end of [[0, 0], [1, 0]]
_BETWEEN_ENDS = "[](), "
_TIMES = re.compile("[x\u00d7]")  # as in 20 x 2 cm


class ValueType(ABC):
    @property
    @abstractmethod
    def allowed(self) -> str:
        """The values that it takes, in a few words."""

    @abstractmethod
    def read(self, value: object, name: str) -> object:
        """The value as a `Table` holds it. Raises `BadKeyError`, which blames the key of that name."""

    def unit_advice(self, written: str) -> str | None:
        """What to write instead, if a value was written with a unit."""
        return None


@dataclass(frozen=True)
class Numeric(ValueType):
    """A type that is made of numbers within limits."""

    low: float
    high: float
    unit: Unit = NO_UNIT

    @property
    def allowed(self) -> str:
        return f"{self.low:g} to {self.high:g} {self.unit.symbol}".strip()

    def allows(self, number: float) -> bool:
        return self.low <= number <= self.high

    def unit_advice(self, written: str) -> str | None:
        quantities = self._quantities(written)
        if not any(unit_in(quantity) for quantity in quantities):
            return None
        advice = "leave the unit out"
        if self.unit.symbol:
            advice += f", and give it in {self.unit.symbol}"
        converted = [self.unit.convert(quantity) for quantity in quantities]
        known = [number for number in converted if number is not None]
        if len(known) < len(converted):
            return f"{advice}. It must be a plain number from {self.allowed}"
        if not all(self.allows(number) for number in known):
            return f"{advice}. That is {_as_toml(known)}, but it must be from {self.allowed}"
        return f"{advice}. Write {_as_toml(known)}"

    def _quantities(self, written: str) -> list[str]:
        """Each number of a value, with its unit."""
        return [written]

    def _refuse_units(self, value: object, name: str) -> None:
        parts = value if isinstance(value, list | tuple) else [value]
        if not any(isinstance(part, str) and math.isnan(_float_or_nan(part)) for part in parts):
            return
        advice = self.unit_advice(", ".join(_as_written(part) for part in parts))
        if advice:
            raise BadKeyError(f"{name} is {_shown(value)}: {advice}.", name)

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
        self._refuse_units(value, name)
        return self._read_number(value, name)


class Integer(Numeric):
    def read(self, value: object, name: str) -> int:
        self._refuse_units(value, name)
        number = self._read_number(value, name)
        if not number.is_integer():
            raise _refusal(value, name, "a whole number")
        return int(number)


class Pair(Numeric):
    def read(self, value: object, name: str) -> Vector:
        self._refuse_units(value, name)
        parts = _word(value).strip("[]()").split(",") if isinstance(value, str) else value
        if not isinstance(parts, list | tuple) or len(parts) != 2:
            raise _refusal(value, name, "two numbers with decimal points, such as [0.2, 0.05]")
        x, y = parts
        return Vector(self._read_number(x, name), self._read_number(y, name))

    def _quantities(self, written: str) -> list[str]:
        text = _word(written)
        shared_unit = ""
        bracketed = _OUTER_UNIT.fullmatch(text)
        if bracketed:
            text = bracketed["numbers"].strip()
            shared_unit = bracketed["unit"]
        if _TIMES.search(text):
            parts = _TIMES.split(text)
            shared_unit = shared_unit or unit_in(parts[-1])
        else:
            parts = text.removesuffix(",").split(",")
        if len(parts) != 2:  # there are decimal commas too
            parts = re.split(r";|,\s", text)
        if len(parts) != 2:
            return []
        return [part if unit_in(part) else part + shared_unit for part in parts]


class Points(Numeric):
    """Two points or more."""

    _most: ClassVar[float] = math.inf
    _wanted: ClassVar[str] = "two points or more, such as [[-0.6, -0.3], [-0.4, 0], [-0.6, 0.3]]"

    def read(self, value: object, name: str) -> tuple[Vector, ...]:
        points = value
        if isinstance(value, str) and not _BRACKETED.sub("", value).strip(_BETWEEN_ENDS):
            points = _BRACKETED.findall(value)
        if (
            not isinstance(points, list | tuple)
            or not 2 <= len(points) <= self._most
            or not all(isinstance(point, list | tuple | str) for point in points)
        ):
            raise _refusal(value, name, self._wanted)
        pair = Pair(self.low, self.high, self.unit)
        return tuple(pair.read(point, name) for point in points)

    def _quantities(self, written: str) -> list[str]:
        return []  # each point gives its own advice


class Segment(Points):
    _most = 2
    _wanted = "two points, such as [[-0.3, 0], [0.3, 0]]"


class Choice(ValueType):
    def __init__(self, *choices: str) -> None:
        self.choices = choices

    @property
    def allowed(self) -> str:
        return " or ".join(self.choices)

    def read(self, value: object, name: str) -> str:
        if _word(value) not in self.choices:
            raise _refusal(value, name, " or ".join(f'"{choice}"' for choice in self.choices))
        return _word(value)


class Colour(ValueType):
    allowed = "#rrggbb"

    def read(self, value: object, name: str) -> str:
        if not re.fullmatch("#[0-9a-f]{6}", _word(value)):
            raise _refusal(value, name, 'red, green and blue in hex, such as "#2b5a86"')
        return _word(value)


class Boolean(ValueType):
    allowed = "true or false"

    def read(self, value: object, name: str) -> bool:
        if isinstance(value, bool):
            return value
        if _word(value) not in ("true", "false"):
            raise _refusal(value, name, self.allowed)
        return _word(value) == "true"


class String(ValueType):
    """Text that is kept just as it is."""

    allowed = "text"

    def read(self, value: object, name: str) -> str:
        if not isinstance(value, str):
            raise _refusal(value, name, "text in quotes")
        return value


class Label(String):
    """Text that is shown on one line."""

    def read(self, value: object, name: str) -> str:
        text = super().read(value, name)
        if len(text) <= _LONGEST_LABEL:  # a vast text is slow to normalise, and a few letters grow by it
            text = unicodedata.normalize("NFC", " ".join(text.split()))
        if len(text) > _LONGEST_LABEL:
            raise _refusal(value, name, f"at most {_LONGEST_LABEL} characters long")
        return printable(text)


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


def _as_written(value: object) -> str:
    return value if isinstance(value, str) else _shown(value)


def _as_toml(values: list[float]) -> str:
    text = ", ".join(f"{value:g}" for value in values)
    return text if len(values) == 1 else f"[{text}]"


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
    except RecursionError:
        return "too deeply nested"
    if len(text) <= _LONGEST_SHOWN:
        return text
    return text[: _LONGEST_SHOWN - len("...")] + "..."
