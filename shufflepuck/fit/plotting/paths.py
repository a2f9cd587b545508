"""Tables side by side, each with one shot as it was recorded and as it was predicted."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import ImageDraw

from shufflepuck.fit.judging import Trial
from shufflepuck.fit.plotting import style
from shufflepuck.fit.predicting import glimpses_of
from shufflepuck.fit.samples import Array, Samples
from shufflepuck.fit.surveying.placing import reach_of
from shufflepuck.physics import Vector
from shufflepuck.physics.outlines import Circle
from shufflepuck.render import palette
from shufflepuck.render.flat.area import Area, Pixel
from shufflepuck.render.flat.diagram import Diagram
from shufflepuck.table import Table
from shufflepuck.table.schema import Colours

_MOST_SHOTS = 5
_MOST_BOUNCES = 2  # in a path. After more, the smallest difference has grown too large to show anything.
_LONGEST_PATH = 1.2  # s
_BETWEEN_POINTS = 0.001  # s, along a predicted path
_BETWEEN_DOTS = 0.055  # m, at the least, along a recorded one
_MM = 1000  # in a metre

# A table's own colours might hide the paths.
_COLOURS = Colours(surface="#1c2f4a", markings="#3a5478", frame="#4a4560", neon="#6f6890")

# In pixels.
_BETWEEN_TABLES = 50
_CAPTION_HEIGHT = 130
_CAPTION_SPACING = 62
_CAPTION_SIZE = 44
_PATH_WIDTH = 8
_DOT_RADIUS = 7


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


def draw_paths(pen: ImageDraw.ImageDraw, area: Area, trials: list[Trial], table: Table) -> None:
    shown = _spread_of([_paths_of(trial) for trial in trials])
    pitch = (area.right - area.left + _BETWEEN_TABLES) / len(shown)
    for number, paths in enumerate(shown):
        left = area.left + number * pitch
        column = Area(left, area.top, left + pitch - _BETWEEN_TABLES, area.bottom - _CAPTION_HEIGHT)
        _draw_on_table(pen, column, paths, table)
        _draw_caption(pen, column, paths)


def _paths_of(trial: Trial) -> _Paths:
    passage = trial.passage
    glimpse = next(glimpses_of(passage))
    start = glimpse.motion.time
    end = min([start + _LONGEST_PATH, *passage.bounce_times[_MOST_BOUNCES:]])
    samples = passage.samples
    samples = samples[(start <= samples.times) & (samples.times <= end)]
    times = np.append(np.arange(start, samples.end, _BETWEEN_POINTS), samples.end)
    return _Paths(
        recorded=_thinned(samples),
        before=trial.before.positions(glimpse, times),
        after=trial.after.positions(glimpse, times),
        seconds=samples.end - start,
        bounces=sum(time < samples.end for time in passage.bounce_times),
        reach=passage.reach,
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
