"""The five values that a fit finds, how well each must be known, and which shots show it."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from shufflepuck.physics.material import Material
from shufflepuck.table import Table
from shufflepuck.table.schema import dotted_keys, value_of
from shufflepuck.table.value_types import Numeric

_TOLERABLE_SHARE = 0.25  # of a value that has no upper end to speak of
_RULED_OUT = 5.0  # standard errors
_ERROR_DIGITS = 2
_MOST_DECIMALS = 6


class SurfaceValues(NamedTuple):
    friction: float
    drag: float


class Parameter(NamedTuple):
    key: str
    tolerable: float  # with a greater standard error, a value is not worth having
    advice: str
    is_open_ended: bool = False  # a large value may have a larger error

    @property
    def limits(self) -> tuple[float, float]:
        value_type = dotted_keys()[self.key].value_type
        assert isinstance(value_type, Numeric)
        return value_type.low, value_type.high

    def tolerable_error(self, value: float) -> float:
        return max(self.tolerable, _TOLERABLE_SHARE * value) if self.is_open_ended else self.tolerable

    def is_determined(self, value: float, error: float, starting_value: float) -> bool:
        """Even a rough value is better than a starting one that the shots rule out."""
        return error <= self.tolerable_error(value) or abs(value - starting_value) > _RULED_OUT * error


_LONG_GLIDES = "film long glides down the table, some fast and some slow."

# These are in the order of the first fields of `Material` and of `SurfaceValues`.
RAIL_PARAMETERS = (
    Parameter(
        "rails.restitution", 0.05, "film shots that bounce squarely off a rail, well away from the corners."
    ),
    Parameter(
        "rails.friction",
        0.04,
        "film shots that glance off a side rail at about 20° and bounce on, or track the puck's angle.",
        is_open_ended=True,
    ),
    Parameter(
        "rails.tangential_restitution",
        0.12,
        "film shots that zigzag steeply between the side rails, three bounces or more, or track the puck's "
        "angle.",
    ),
)
SURFACE_PARAMETERS = (
    Parameter("surface.friction", 0.004, _LONG_GLIDES, is_open_ended=True),
    Parameter("surface.drag", 0.05, _LONG_GLIDES, is_open_ended=True),
)
PARAMETERS = RAIL_PARAMETERS + SURFACE_PARAMETERS


class Estimate(NamedTuple):
    value: float
    error: float | None  # one standard error. None: the shots cannot tell, and the value is the starting one.
    is_unplaced: bool = False  # whether they could tell, if it were known where the table lies

    @property
    def decimals(self) -> int:
        """As many as give the error two digits."""
        if not self.error:
            return _MOST_DECIMALS
        return min(_ERROR_DIGITS - 1 - math.floor(math.log10(self.error)), _MOST_DECIMALS)

    def rounded(self) -> "Estimate":
        if self.error is None:
            return self
        decimals = self.decimals
        return Estimate(round(self.value, decimals), max(round(self.error, decimals), 10**-decimals))

    @property
    def shown_value(self) -> str:
        return f"{self.value:g}" if self.error is None else f"{self.value:.{self.decimals}f}"

    @property
    def shown_error(self) -> str:
        return "not determined" if self.error is None else f"± {self.error:.{self.decimals}f}"


def values_in(table: Table) -> dict[str, float]:
    return {parameter.key: float(value_of(table, parameter.key)) for parameter in PARAMETERS}


def values_of(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    return {key: estimate.value for key, estimate in estimates.items()}


def material_from(values: Mapping[str, float]) -> Material:
    return Material(*(values[parameter.key] for parameter in RAIL_PARAMETERS))


def surface_from(values: Mapping[str, float]) -> SurfaceValues:
    return SurfaceValues(*(values[parameter.key] for parameter in SURFACE_PARAMETERS))
