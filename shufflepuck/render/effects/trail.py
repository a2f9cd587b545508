"""The streak of light behind the puck."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from shufflepuck.match.frame import Frame
from shufflepuck.render.gl.sprites import Sprites, light
from shufflepuck.render.room.stage import Stage

_DURATION = 0.13  # s
_STRENGTH_PER_SPEED = 0.2  # for each m/s
_STRONGEST = 0.75
_FADING = 1.5  # the power of its youth, which gives each point its strength
_TAIL_HALF_WIDTH = 0.5  # puck radii
_WIDENING = 0.9  # puck radii more, at the puck
_CORE = 0.1  # the share of its width that does not fade


class _Mark(NamedTuple):
    time: float  # s into the match
    x: float
    y: float


class Trail:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._marks: deque[_Mark] = deque()  # the oldest first

    def follow(self, frame: Frame) -> None:
        marks = self._marks
        if not frame.in_play:
            marks.clear()
            return
        mark = _Mark(frame.time, *self._stage.scaled((frame.puck.x, frame.puck.y)))
        if marks and self._is_a_jump(marks[-1], mark):
            marks.clear()
        if not marks or frame.time > marks[-1].time:
            marks.append(mark)
        while marks[0].time < frame.time - _DURATION:
            marks.popleft()

    def _is_a_jump(self, before: _Mark, after: _Mark) -> bool:
        """A puck that is put somewhere else, as in a drill, has not travelled there."""
        reach = self._stage.table.puck.max_speed * self._stage.scale * (after.time - before.time)
        return math.dist(before[1:], after[1:]) > reach + self._stage.puck_radius

    def draw(self, sprites: Sprites) -> None:
        if len(self._marks) < 2:
            return
        path = np.array([(mark.x, mark.y) for mark in self._marks])
        times = np.array([mark.time for mark in self._marks])
        youth = 1 - (times[-1] - times) / _DURATION
        speed = np.linalg.norm(np.diff(path, axis=0), axis=1).sum() / _DURATION
        paint = light(self._stage.table.colours.puck, min(_STRONGEST, _STRENGTH_PER_SPEED * speed))
        half_widths = self._stage.puck_radius * (_TAIL_HALF_WIDTH + _WIDENING * youth)
        sprites.ribbon(path, half_widths, paint * youth[:, None] ** _FADING, _CORE)
