"""The tuning panel's sliders and presets, in a player's words."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from shufflepuck.table.schema import Table, keys_in, value_of

_GRAMS_PER_KILOGRAM = 1000


def _plain(value: float) -> str:
    return f"{value:.3g}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def loss_each_second(drag: float) -> str:
    return f"{-math.expm1(-drag):.0%} a second"


def grams(mass: float) -> str:
    return f"{mass * _GRAMS_PER_KILOGRAM:.0f} g"


def _speed(speed: float) -> str:
    return f"{speed:.3g} m/s"


class _Words(NamedTuple):
    label: str  # an obstacle's has a place for its number
    effect: str
    reading: Callable[[float], str] = _plain


_WORDS = {
    "surface.friction": _Words("Table grip", "More brings a slow puck to rest sooner."),
    "surface.drag": _Words("Air drag", "More takes the pace off a fast puck.", loss_each_second),
    "rails.restitution": _Words("Rail bounce", "More sends the puck off a rail faster.", percent),
    "rails.friction": _Words("Rail grip", "More slows a glancing puck, and spins it."),
    "rails.tangential_restitution": _Words(
        "Rail rubber", "More lets a rail reverse the puck's spin.", percent
    ),
    "puck.mass": _Words("Puck weight", "A heavy puck shoves your paddle.", grams),
    "puck.max_speed": _Words("Top speed", "No shot can be faster than this.", _speed),
    "paddle.restitution": _Words("Paddle bounce", "More makes hits and blocks livelier.", percent),
    "paddle.friction": _Words("Paddle grip", "More puts spin on a sliced shot."),
    "block.mass": _Words("Blocker {} weight", "A heavy blocker is harder to knock aside.", grams),
    "zone.friction": _Words("Zone {} grip", "More stops a slow puck in this zone."),
    "zone.drag": _Words("Zone {} drag", "More slows a fast puck in this zone.", loss_each_second),
    **{
        f"{kind}.kick": _Words(f"{kind.capitalize()} {{}} kick", "More fires the puck off it faster.", _speed)
        for kind in ("block", "post", "wall", "arc")
    },
}


class Slider(NamedTuple):
    key: str
    low: float
    high: float
    label: str
    effect: str
    reading: Callable[[float], str]

    @property
    def _curve(self) -> int:
        """A range that is mostly of interest near its low end gets more of the slider there."""
        is_a_share = self.high == 1
        return 1 if is_a_share else 2

    def share_of(self, value: float) -> float:
        return math.pow(max(0, (value - self.low) / (self.high - self.low)), 1 / self._curve)

    def value_at(self, share: float) -> float:
        """To three figures."""
        value = self.low + (self.high - self.low) * share**self._curve
        return float(f"{value:.3g}")


def sliders_of(table: Table) -> list[Slider]:
    """The keys that every table uses come first. Then come those of blockers, zones and bumpers."""
    sliders = []
    for name, key in sorted(keys_in(table).items(), key=lambda item: item[1].since):
        value = value_of(table, name)
        is_no_bumper = name.endswith(".kick") and not value
        if key.slider and value is not None and not is_no_bumper:
            section, *number, field = name.split(".")
            label, effect, reading = _WORDS[f"{section}.{field}"]
            sliders.append(Slider(name, *key.slider, label.format(*number), effect, reading))
    return sliders


class Preset(NamedTuple):
    name: str
    effect: str
    values: Mapping[str, float]

    def is_on(self, table: Table) -> bool:
        return all(value_of(table, key) == value for key, value in self.values.items())


PRESETS = (
    Preset("Slick", "The puck glides on and on.", {"surface.friction": 0.0005, "surface.drag": 0.01}),
    Preset(
        "Dead rails", "Bank shots die, so aim straight.", {"rails.restitution": 0.35, "rails.friction": 0.4}
    ),
    Preset(
        "Pinball",
        "Every bounce keeps its pace.",
        {"rails.restitution": 1.0, "rails.friction": 0.0, "paddle.restitution": 0.95},
    ),
)
