"""The units that a table's numbers are in, and the others that people write instead."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

_INCH = 0.0254  # m
_FOOT = 0.3048  # m
_MILE = 1609.344  # m
_POUND = 0.45359237  # kg
_STANDARD_GRAVITY = 9.80665  # m/s²
_MINUTE = 60  # s
_HOUR = 3600  # s

_NUMBER = r"[-+]?(?:\d{1,20}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:e[-+]?\d{1,2})?"
_LETTER = r"[^\W\d_]"
_UNIT = rf"1/s|[\"'\u2032\u2033\u2019\u201d]|(?:{_LETTER}|[°%/])(?:{_LETTER}|[°%/ .]){{0,30}}"
_QUANTITY = re.compile(rf"(?P<number>{_NUMBER})\s*(?P<unit>{_UNIT})?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")  # 1,200 is 1200 in one country and 1.2 in the next


class SmallUnit(NamedTuple):
    name: str
    per_unit: float


@dataclass(frozen=True)
class Unit:
    symbol: str
    # How many of this unit another one is, by that one's spellings, which have spaces between them.
    others: dict[str, float] = field(default_factory=dict, compare=False)
    mistaken_for: SmallUnit | None = None  # what a bare number that is far too large was likely in

    def convert(self, written: str) -> float | None:
        """A number in this unit, from one such as `3 g`. None if that cannot be told."""
        quantity = _QUANTITY.fullmatch(written.strip().lower())
        if quantity is None or _THOUSANDS.fullmatch(quantity["number"]):
            return None
        number = float(quantity["number"].replace(",", "."))
        if quantity["unit"] is None:
            return number
        size = self.size_of(quantity["unit"])
        return None if size is None else number * size

    def size_of(self, other: str) -> float | None:
        """How many of this unit another one is, by its name in lower case. None if that is not known."""
        spelling = other.replace(" ", "").removesuffix(".")
        for spellings, size in self.others.items():
            if spelling in spellings.split():
                return size
        return None


def unit_in(written: str) -> str:
    """What follows the number in text such as `3 g`, or else nothing."""
    quantity = _QUANTITY.fullmatch(written.strip().lower())
    return (quantity["unit"] or "") if quantity else ""


NO_UNIT = Unit("")
RATIO = Unit("", {"% percent": 0.01}, SmallUnit("per cent", 100))
METRES = Unit(
    "m",
    {
        "m metre metres meter meters": 1,
        "cm centimetre centimetres centimeter centimeters": 0.01,
        "mm millimetre millimetres millimeter millimeters": 0.001,
        'in inch inches " \u2033 \u201d': _INCH,
        "ft foot feet ' \u2032 \u2019": _FOOT,
    },
    SmallUnit("millimetres", 1000),
)
KILOGRAMS = Unit(
    "kg",
    {
        "kg kilo kilos kilogram kilograms": 1,
        "g gr gram grams": 0.001,
        "lb lbs pound pounds": _POUND,
        "oz ounce ounces": _POUND / 16,
    },
    SmallUnit("grams", 1000),
)
SECONDS = Unit(
    "s",
    {
        "s sec secs second seconds": 1,
        "ms msec millisecond milliseconds": 0.001,
        "us \xb5s \u03bcs microsecond microseconds": 1e-6,
        "min mins minute minutes": _MINUTE,
    },
)
PER_SECOND = Unit("1/s", {"1/s /s hz": 1, "%/s": 0.01})
METRES_PER_SECOND = Unit(
    "m/s",
    {
        "m/s mps": 1,
        "cm/s": 0.01,
        "mm/s": 0.001,
        "km/h kmh kph": 1000 / _HOUR,
        "mph": _MILE / _HOUR,
        "ft/s": _FOOT,
    },
)
NEWTONS = Unit(
    "N", {"n newton newtons": 1, "kn": 1000, "kgf": _STANDARD_GRAVITY, "lbf": _POUND * _STANDARD_GRAVITY}
)
DEGREES = Unit(
    "degrees", {"° \xba deg degree degrees": 1, "rad radian radians": 360 / math.tau, "turn turns": 360}
)
RADIANS_PER_SECOND = Unit(
    "rad/s",
    {"rad/s": 1, "°/s deg/s degrees/s": math.tau / 360, "rpm": math.tau / _MINUTE, "hz rps rev/s": math.tau},
)
