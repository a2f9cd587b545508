"""The figure of a fit: some shots as recorded and as predicted, the values, and a chart of all the misses."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from shufflepuck.fit.cross_validation import Comparison, Miss, start_windows_of
from shufflepuck.fit.fitting import Fit
from shufflepuck.fit.parameters import values_in
from shufflepuck.fit.placing.placement import reach_of
from shufflepuck.fit.plotting import style
from shufflepuck.fit.samples import Array, Samples
from shufflepuck.physics import Vector
from shufflepuck.physics.outlines import Circle
from shufflepuck.render import palette
from shufflepuck.render.draw2d.chart import Area, Pixel
from shufflepuck.render.draw2d.diagram import Diagram
from shufflepuck.table import Table
from shufflepuck.table.schema import Colours

# In pixels, before the image is reduced.
_SIZE = (1200 * style.SMOOTHING, 880 * style.SMOOTHING)
_LEFT, _RIGHT = 100, 3500
_TITLE_LINE = 125
_TITLE_SIZE = 78
_SUBTITLE_LINE = 225
_BETWEEN_LABELS = 70
_PATHS_AREA = Area(_LEFT, top=340, right=_RIGHT, bottom=1650)
_HEADINGS_LINE = 1880
_LINE_SPACING = 122
_BEFORE_RIGHT, _AFTER_RIGHT, _ERROR_LEFT, _VALUES_RIGHT = 1010, 1330, 1370, 1750
_MISSES_AREA = Area(left=2010, top=1945, right=3410, bottom=2545)

_LEGEND = {"••• recorded": style.RECORDED, "— before the fit": style.BEFORE, "— after it": style.AFTER}

_MOST_SHOTS = 5
_MOST_BOUNCES = 2  # in a path. After more, the smallest difference has grown too large to show anything.
_LONGEST_PATH = 1.2  # s
_BETWEEN_POINTS = 0.001  # s, along a predicted path
_BETWEEN_DOTS = 0.055  # m, at the least, along a recorded one
_MM = 1000  # in a metre

# A table's own colours might hide the paths.
_COLOURS = Colours(surface="#1c2f4a", markings="#3a5478", frame="#4a4560", neon="#6f6890")

# The paths, in pixels.
_BETWEEN_TABLES = 50
_CAPTION_HEIGHT = 130
_CAPTION_SPACING = 62
_CAPTION_SIZE = 44
_PATH_WIDTH = 8
_DOT_RADIUS = 7

_TICKS = (0.1, 1, 10, 100, 1000)  # mm. A miss beyond either end is drawn there.
_MOST_DOTS = 600  # in a row
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples scatter the dots evenly

# The chart of misses, in pixels.
_AXIS_HEIGHT = 70
_TICK_SIZE = 42
_MEDIAN_LABEL_HEIGHT = 90
_SCATTER = 100
_MISS_DOT_RADIUS = 5
_MEDIAN_WIDTH = 9
_MEDIAN_OVERHANG = 14


def plot(fit: Fit, table: Table) -> Image.Image:
    """The table has the starting values."""
    image = Image.new("RGB", _SIZE, style.BACKGROUND)
    pen = ImageDraw.Draw(image)
    _draw_headings(pen, fit)
    _draw_paths(pen, _PATHS_AREA, fit.comparisons, table)
    _draw_values(pen, fit, table)
    heading = (
        f"Every miss {fit.what_was_predicted}"
        if fit.misses
        else "Too little was left out to measure the miss"
    )
    middle = (_MISSES_AREA.left + _MISSES_AREA.right) / 2
    style.write(pen, (middle, _HEADINGS_LINE), heading, palette.MUTED, "mm")
    if fit.misses:
        _draw_misses(pen, _MISSES_AREA, fit.misses)
    return image.reduce(style.SMOOTHING)


def _draw_headings(pen: ImageDraw.ImageDraw, fit: Fit) -> None:
    style.write(pen, (_LEFT, _TITLE_LINE), f"Fitted to {fit.basis}", palette.INK, size=_TITLE_SIZE, bold=True)
    subtitle = "Shots from best to worst, each predicted from its start"
    subtitle += " by a fit that left it out" if fit.misses else ""
    style.write(pen, (_LEFT, _SUBTITLE_LINE), subtitle, palette.MUTED)
    right: float = _RIGHT
    for label, colour in reversed(_LEGEND.items()):
        right -= style.write(pen, (right, _SUBTITLE_LINE), label, colour, "rm") + _BETWEEN_LABELS


def _draw_values(pen: ImageDraw.ImageDraw, fit: Fit, table: Table) -> None:
    style.write(pen, (_BEFORE_RIGHT, _HEADINGS_LINE), "Before", palette.MUTED, "rm")
    style.write(pen, (_AFTER_RIGHT, _HEADINGS_LINE), "After", palette.MUTED, "rm")
    style.write(pen, (_ERROR_LEFT, _HEADINGS_LINE), "± standard error", palette.MUTED)
    starting = values_in(table)
    for number, (key, estimate) in enumerate(fit.estimates.items(), 1):
        line = _HEADINGS_LINE + number * _LINE_SPACING
        above = line - _LINE_SPACING / 2
        pen.line([(_LEFT, above), (_VALUES_RIGHT, above)], style.RULE, style.RULE_WIDTH)
        colour = palette.MUTED if estimate.error is None else style.AFTER
        style.write(pen, (_LEFT, line), key, palette.INK)
        style.write(pen, (_BEFORE_RIGHT, line), f"{starting[key]:g}", style.BEFORE, "rm")
        style.write(pen, (_AFTER_RIGHT, line), estimate.shown_value, colour, "rm", bold=True)
        style.write(pen, (_ERROR_LEFT, line), estimate.shown_error, colour)


class _Paths(NamedTuple):
    """Each has a row of x and y for each time, and they all end at the same time."""

    recorded: Array
    before: Array
    after: Array
    seconds: float
    bounces: int
    reach: Array

    def miss_of(self, predicted: Array) -> float:
        return _MM * math.dist(predicted[-1], self.recorded[-1])


def _draw_paths(pen: ImageDraw.ImageDraw, area: Area, comparisons: list[Comparison], table: Table) -> None:
    """Tables side by side, each with one shot as it was recorded and as it was predicted."""
    shown = _spread_of([_paths_of(comparison) for comparison in comparisons])
    pitch = (area.right - area.left + _BETWEEN_TABLES) / len(shown)
    for number, paths in enumerate(shown):
        left = area.left + number * pitch
        column = Area(left, area.top, left + pitch - _BETWEEN_TABLES, area.bottom - _CAPTION_HEIGHT)
        _draw_on_table(pen, column, paths, table)
        _draw_caption(pen, column, paths)


def _paths_of(comparison: Comparison) -> _Paths:
    trajectory = comparison.trajectory
    window = next(start_windows_of(trajectory))
    start = window.motion.time
    end = min([start + _LONGEST_PATH, *trajectory.bounce_times[_MOST_BOUNCES:]])
    samples = trajectory.samples
    samples = samples[(start <= samples.times) & (samples.times <= end)]
    times = np.append(np.arange(start, samples.end, _BETWEEN_POINTS), samples.end)
    return _Paths(
        recorded=_thinned(samples),
        before=comparison.before.positions(window, times),
        after=comparison.after.positions(window, times),
        seconds=samples.end - start,
        bounces=sum(time < samples.end for time in trajectory.bounce_times),
        reach=trajectory.placement.reach,
    )


def _thinned(samples: Samples) -> Array:
    """So that the dots do not run together. It keeps the last."""
    kept = [samples.positions[-1]]
    for position in samples.positions[::-1]:
        if math.dist(position, kept[-1]) >= _BETWEEN_DOTS:
            kept.append(position)
    return np.array(kept[::-1])


def _spread_of(everything: list[_Paths]) -> list[_Paths]:
    """A fair sample of the paths with the most bounces: the middle one of each fifth, from best to worst."""
    richest = sorted(everything, key=lambda paths: -paths.bounces)
    fewest_bounces = richest[:_MOST_SHOTS][-1].bounces
    ranked = sorted(
        (paths for paths in richest if paths.bounces >= fewest_bounces),
        key=lambda paths: paths.miss_of(paths.after),
    )
    parts = np.array_split(np.arange(len(ranked)), min(_MOST_SHOTS, len(ranked)))
    return [ranked[part[len(part) // 2]] for part in parts]


def _draw_on_table(pen: ImageDraw.ImageDraw, area: Area, paths: _Paths, table: Table) -> None:
    diagram = Diagram(pen, replace(table, colours=_COLOURS), area)
    diagram.draw()
    stretch = reach_of(table) / paths.reach  # puts the rails that were found on those that are drawn
    radius = table.puck.radius

    def pixels(positions: Array) -> list[Pixel]:
        return [diagram.pixel(x, y) for x, y in (positions * stretch).tolist()]

    for predicted, colour in ((paths.before, style.BEFORE), (paths.after, style.AFTER)):
        pen.line(pixels(predicted), colour, _PATH_WIDTH, joint="curve")
        diagram.fill(Circle(Vector(*predicted[-1] * stretch), radius), colour)
    for dot in pixels(paths.recorded):
        pen.circle(dot, _DOT_RADIUS, fill=style.RECORDED)
    diagram.ring(Vector(*paths.recorded[-1] * stretch), radius, style.RECORDED)


def _draw_caption(pen: ImageDraw.ImageDraw, table_area: Area, paths: _Paths) -> None:
    middle = (table_area.left + table_area.right) / 2
    first_line = table_area.bottom + _CAPTION_HEIGHT - _CAPTION_SPACING
    second_line = first_line + _CAPTION_SPACING
    heading = f"Miss after {paths.seconds:.1f} s"
    style.write(pen, (middle, first_line), heading, palette.MUTED, "mm", _CAPTION_SIZE)
    before, after = (f"{paths.miss_of(predicted):.0f} mm" for predicted in (paths.before, paths.after))
    style.write(pen, (middle, second_line), f"{before}  ", style.BEFORE, "rm", _CAPTION_SIZE, bold=True)
    style.write(pen, (middle, second_line), f"  {after}", style.AFTER, "lm", _CAPTION_SIZE, bold=True)


def _draw_misses(pen: ImageDraw.ImageDraw, area: Area, misses: list[Miss]) -> None:
    """Each is a dot, in one row before the fit and in another after it."""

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
        dots_top = row_top + _MEDIAN_LABEL_HEIGHT
        for count, size in enumerate(sizes[:: math.ceil(len(sizes) / _MOST_DOTS)]):
            pen.circle(
                (across(size), dots_top + count * _GOLDEN % 1 * _SCATTER), _MISS_DOT_RADIUS, fill=colour
            )
        median = float(np.median(sizes))
        x = across(median)
        ends = [(x, dots_top - _MEDIAN_OVERHANG), (x, dots_top + _SCATTER + _MEDIAN_OVERHANG)]
        pen.line(ends, palette.INK, _MEDIAN_WIDTH)
        label_place = x, row_top + _MEDIAN_LABEL_HEIGHT / 2 - _MEDIAN_OVERHANG / 2
        style.write(pen, label_place, f"median {median:.1f} mm", colour, "mm", bold=True)
