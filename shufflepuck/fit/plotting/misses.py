"""A chart of every prediction's miss, as a row of dots before the fit and another after it."""

import math

import numpy as np
from PIL import ImageDraw

from shufflepuck.fit.judging import Miss
from shufflepuck.fit.plotting import style
from shufflepuck.render import palette
from shufflepuck.render.flat.area import Area

_TICKS = (0.1, 1, 10, 100, 1000)  # mm. A miss beyond either end is drawn there.
_MOST_DOTS = 600  # in a row
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples scatter the dots evenly

# In pixels.
_AXIS_HEIGHT = 70
_TICK_SIZE = 42
_LABEL_HEIGHT = 90
_SCATTER = 100
_DOT_RADIUS = 5
_MEDIAN_WIDTH = 9
_MEDIAN_OVERHANG = 14


def draw_misses(pen: ImageDraw.ImageDraw, area: Area, misses: list[Miss]) -> None:
    def across(miss: float) -> float:
        ends = np.log([_TICKS[0], _TICKS[-1]])
        return float(np.interp(math.log(max(miss, _TICKS[0])), ends, [area.left, area.right]))

    axis = area.bottom - _AXIS_HEIGHT
    for tick in _TICKS:
        pen.line([(across(tick), area.top), (across(tick), axis)], style.RULE, style.RULE_WIDTH)
        style.write(pen, (across(tick), area.bottom), f"{tick:g} mm", palette.MUTED, "ms", _TICK_SIZE)

    rows = {style.BEFORE: [miss.before for miss in misses], style.AFTER: [miss.after for miss in misses]}
    for number, (colour, sizes) in enumerate(rows.items()):
        row_top = area.top + number * (axis - area.top) / len(rows)
        dots_top = row_top + _LABEL_HEIGHT
        for count, size in enumerate(sizes[:: math.ceil(len(sizes) / _MOST_DOTS)]):
            pen.circle((across(size), dots_top + count * _GOLDEN % 1 * _SCATTER), _DOT_RADIUS, fill=colour)
        median = float(np.median(sizes))
        x = across(median)
        ends = [(x, dots_top - _MEDIAN_OVERHANG), (x, dots_top + _SCATTER + _MEDIAN_OVERHANG)]
        pen.line(ends, palette.INK, _MEDIAN_WIDTH)
        label_place = x, row_top + _LABEL_HEIGHT / 2 - _MEDIAN_OVERHANG / 2
        style.write(pen, label_place, f"median {median:.1f} mm", colour, "mm", bold=True)
