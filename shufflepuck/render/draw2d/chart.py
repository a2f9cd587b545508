"""Places in a Pillow image, and the grid and the axes of a chart of speed over time."""

import math
from typing import NamedTuple

from PIL import ImageDraw

from shufflepuck.render import palette
from shufflepuck.render.draw2d.fonts import font

Pixel = tuple[float, float]


class Area(NamedTuple):
    """A part of an image, in pixels from its top left."""

    left: float
    top: float
    right: float
    bottom: float


# These are in pixels.
_GRID_WIDTH = 2
_NUMBER_SIZE = 28
_NUMBER_GAP = 16
_LABEL_SIZE = 30
_TIME_LABEL_GAP = 70
_SPEED_LABEL_GAP = 24

_FEWEST_STEPS = 6  # along an axis, when a step is a power of ten
_MOST_STEPS = 8
_SHORTEST_AXIS = 1e-3  # s or m/s
_ROUNDING = 1e-9  # steps


class Chart:
    def __init__(self, pen: ImageDraw.ImageDraw, area: Area, duration: float, top_speed: float) -> None:
        self._pen = pen
        self._area = area
        self._times = _graduations(duration)
        self._speeds = _graduations(top_speed)

    def pixel(self, time: float, speed: float) -> Pixel:
        left, top, right, bottom = self._area
        x = left + (right - left) * time / self._times[-1]
        y = bottom + (top - bottom) * speed / self._speeds[-1]
        return x, y

    def draw(self) -> None:
        pen = self._pen
        left, top, right, bottom = self._area
        numbers = font(_NUMBER_SIZE)
        labels = font(_LABEL_SIZE)
        for time in self._times:
            x, _ = self.pixel(time, 0)
            pen.line([(x, bottom), (x, top)], palette.BUTTON, _GRID_WIDTH)
            pen.text((x, bottom + _NUMBER_GAP), f"{time:g}", palette.MUTED, numbers, anchor="ma")
        for speed in self._speeds:
            _, y = self.pixel(0, speed)
            pen.line([(left, y), (right, y)], palette.BUTTON, _GRID_WIDTH)
            pen.text((left - _NUMBER_GAP, y), f"{speed:g}", palette.MUTED, numbers, anchor="rm")
        pen.text(((left + right) / 2, bottom + _TIME_LABEL_GAP), "time (s)", palette.INK, labels, anchor="ma")
        pen.text((left, top - _SPEED_LABEL_GAP), "speed (m/s)", palette.INK, labels, anchor="ls")


def _graduations(highest: float) -> list[float]:
    """Round numbers from 0 to at least `highest`."""
    highest = max(highest, _SHORTEST_AXIS)
    decade = 10 ** math.floor(math.log10(highest / _FEWEST_STEPS))
    round_steps = [factor * decade for factor in (1, 2, 5, 10)]
    step = next(step for step in round_steps if highest / step <= _MOST_STEPS)
    step_count = math.ceil(highest / step - _ROUNDING)
    return [number * step for number in range(step_count + 1)]
