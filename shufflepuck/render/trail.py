"""The streak behind the puck: a faint one for a soft shot, and a flame for a hard one."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.match.highlights import power_of
from shufflepuck.render.gl.sprites import Sprites, ink, light
from shufflepuck.render.room.stage import Stage
from shufflepuck.table import Table

_LASTS = 0.13  # s
_HURRY = 2.0  # online, a puck may be drawn at this many times its speed, to catch up
_CORNERS = ("rail", "post", "bumper", "blocker")  # events at which the puck turns between two frames

_STRENGTH_PER_SPEED = 0.14  # for each m/s
_STRONGEST = 0.75
_FADING = 1.5  # the power of its youth, which gives each point its strength
_TAIL_HALF_WIDTH = 0.4  # puck radii
_WIDENING = 0.7  # puck radii more, at the puck
_CORE = 0.1  # the share of its width that does not fade


class _Flame(NamedTuple):
    """One of its layers. Each tapers to a point."""

    paint: np.ndarray
    half_width: float  # puck radii, at the puck
    least_power: float  # of a shot that shows it


_FLAMES = (
    _Flame(ink("#ff3d1f", 0.9), half_width=3.4, least_power=0.0),
    _Flame(ink("#ffa31f", 0.9), half_width=2.1, least_power=0.15),
    _Flame(ink("#fffbe6", 1.0), half_width=0.95, least_power=0.45),
)
_FLAME_CORE = 0.45
_CATCHING = 0.4  # the power over its least, at which a layer is at its fullest


class Mark(NamedTuple):
    time: float  # s into the match
    x: float
    y: float
    power: float  # of the puck on its way here


class Trail:
    def __init__(self, stage: Stage) -> None:
        self.marks: deque[Mark] = deque()  # the oldest first
        self._stage = stage

    def follow(self, frame: Frame, events: Sequence[Event], table: Table) -> None:
        marks = self.marks
        if not frame.in_play:
            marks.clear()
            return
        x, y = self._stage.scaled((frame.puck.x, frame.puck.y))
        if not marks:
            marks.append(Mark(frame.time, x, y, 0.0))
        last = marks[-1]
        elapsed = frame.time - last.time
        distance = math.dist((last.x, last.y), (x, y)) / self._stage.scale
        if distance > _HURRY * table.puck.max_speed * elapsed + table.puck.radius:  # it was put here
            marks.clear()
            marks.append(Mark(frame.time, x, y, 0.0))
        elif elapsed > 0:
            corners = [
                event for event in events if event.kind in _CORNERS and last.time < event.time < frame.time
            ]
            marks += [Mark(event.time, *self._stage.scaled(event.position), last.power) for event in corners]
            power = last.power if corners else power_of(distance / elapsed, table)
            marks.append(Mark(frame.time, x, y, power))
        while marks[0].time < frame.time - _LASTS:
            marks.popleft()

    def draw(self, sprites: Sprites, with_flames: bool) -> None:
        if len(self.marks) < 2:
            return
        marks = np.array(self.marks)
        times, path, powers = marks[:, 0], marks[:, 1:3], marks[:, 3]
        youth = 1 - (times[-1] - times) / _LASTS
        radius = self._stage.puck_radius
        speed = np.linalg.norm(np.diff(path, axis=0), axis=1).sum() / _LASTS
        paint = light(self._stage.table.colours.puck, min(_STRONGEST, _STRENGTH_PER_SPEED * speed))
        half_widths = radius * (_TAIL_HALF_WIDTH + _WIDENING * youth)
        sprites.ribbon(path, half_widths, paint * youth[:, None] ** _FADING, _CORE)
        for flame in _FLAMES:
            if with_flames and powers.max() > flame.least_power:
                heat = np.clip((powers - flame.least_power) / _CATCHING, 0, 1)
                half_widths = radius * flame.half_width * youth * (1 + powers) / 2
                sprites.ribbon(path, half_widths, flame.paint * (heat * np.sqrt(youth))[:, None], _FLAME_CORE)
