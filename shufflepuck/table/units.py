"""The units that a table's numbers are in."""

from typing import NamedTuple


class SmallUnit(NamedTuple):
    name: str
    per_unit: float


class Unit(NamedTuple):
    symbol: str
    mistaken_for: SmallUnit | None = None  # what a bare number that is far too large was likely in


NO_UNIT = Unit("")
RATIO = Unit("", SmallUnit("per cent", 100))
METRES = Unit("m", SmallUnit("millimetres", 1000))
KILOGRAMS = Unit("kg", SmallUnit("grams", 1000))
SECONDS = Unit("s")
PER_SECOND = Unit("1/s")
METRES_PER_SECOND = Unit("m/s")
NEWTONS = Unit("N")
DEGREES = Unit("degrees")
RADIANS_PER_SECOND = Unit("rad/s")
