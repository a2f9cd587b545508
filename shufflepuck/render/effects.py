"""The visual effects that events set off, with the puck's trail, the ripples and the screen shake."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render.bumper_flashes import BumperFlashes
from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.sprites import Fade, Sprites, light
from shufflepuck.render.palette import SIDE_COLOURS
from shufflepuck.render.particles import GOAL_BURST, GlassPanes, Sparks, burst_of_hit
from shufflepuck.render.room.stage import Stage

_NEITHER_SIDE = "#ffe2a8"
_SPARKING_HIT = 2.5  # m/s
_SHAKING_HIT = 7.5  # m/s
_HIT_SHAKE = 0.25  # as a share of the hardest shake
_GOAL_SHAKE = 1.0
_GOAL_RIPPLE = 0.55  # m
_SMALL_RIPPLE = 4.5  # puck radii


class Effects:
    def __init__(self, stage: Stage, is_calm: bool = False) -> None:
        self.is_calm = is_calm  # no shake and no flashes
        self._stage = stage
        rng = np.random.default_rng(0)  # the same events give the same picture
        self._trail = Trail(stage)
        self._ripples = Ripples()
        self._sparks = Sparks(rng)
        self._panes = GlassPanes(stage, rng)
        self._shake = ScreenShake()
        self._bumpers = BumperFlashes(stage)

    @property
    def shake(self) -> tuple[float, float]:
        """An offset, as a share of the window's height."""
        return (0.0, 0.0) if self.is_calm else self._shake.offset

    def react(self, event: Event) -> None:
        x, y = self._stage.scaled(event.position)
        colour = SIDE_COLOURS[event.side] if event.side else _NEITHER_SIDE
        match event.kind:
            case "strike" | "rail" | "post" | "blocker":
                self._hit(x, y, event.speed, colour)
            case "bumper":
                self._bumpers.start(event.position)
                self._hit(x, y, event.speed, self._stage.table.colours.neon)
            case "goal":
                self._goal(x, end=1 if y > 0 else -1, colour=colour)
            case "serve" | "hole" | "foul" | "dead":
                self._ripples.start(x, y, _SMALL_RIPPLE * self._stage.puck_radius, colour)

    def advance(self, frame: Frame, elapsed: float) -> None:
        self._trail.follow(frame)
        for effect in (self._ripples, self._sparks, self._panes, self._shake, self._bumpers):
            effect.advance(elapsed)

    def draw_on_surface(self, sprites: Sprites) -> None:
        self._bumpers.draw_on_surface(sprites, self.is_calm)
        self._trail.draw(sprites)
        self._ripples.draw(sprites, with_flashes=not self.is_calm)

    def draw_in_air(self, sprites: Sprites, camera: Camera) -> None:
        self._bumpers.draw_in_air(sprites, self.is_calm)
        self._panes.draw(sprites)
        self._sparks.draw(sprites, camera)
        self._panes.draw_shards(sprites)

    def _hit(self, x: float, y: float, speed: float, colour: str) -> None:
        if speed > _SPARKING_HIT:
            self._sparks.spray((x, y, self._stage.puck_height), burst_of_hit(speed), colour)
        if speed > _SHAKING_HIT:
            self._shake.start(_HIT_SHAKE)

    def _goal(self, x: float, end: int, colour: str) -> None:
        goal_line = end * self._stage.half_length
        self._sparks.spray((x, goal_line, self._stage.rail_height), GOAL_BURST, colour)
        self._ripples.start(x, goal_line, _GOAL_RIPPLE, colour)
        self._shake.start(_GOAL_SHAKE)
        self._panes.shatter(x, end)


_TRAIL_TIME = 0.13  # s
_STRENGTH_PER_SPEED = 0.2  # for each m/s
_STRONGEST_TRAIL = 0.75
_TRAIL_FADING = 1.5  # the power of its youth, which gives each point its strength
_TAIL_HALF_WIDTH = 0.5  # puck radii
_WIDENING = 0.9  # puck radii more, at the puck
_TRAIL_CORE = 0.1  # the share of its width that does not fade


class _Mark(NamedTuple):
    time: float  # s into the match
    x: float
    y: float


class Trail:
    """The streak of light behind the puck."""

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
        while marks[0].time < frame.time - _TRAIL_TIME:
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
        youth = 1 - (times[-1] - times) / _TRAIL_TIME
        speed = np.linalg.norm(np.diff(path, axis=0), axis=1).sum() / _TRAIL_TIME
        paint = light(self._stage.table.colours.puck, min(_STRONGEST_TRAIL, _STRENGTH_PER_SPEED * speed))
        half_widths = self._stage.puck_radius * (_TAIL_HALF_WIDTH + _WIDENING * youth)
        sprites.ribbon(path, half_widths, paint * youth[:, None] ** _TRAIL_FADING, _TRAIL_CORE)


_MOST_RIPPLES = 6
_RIPPLE_TIME = 0.7  # s
_FIRST_RADIUS = 0.25  # as a share of the last
_RING = Fade(start=0.86, width=-0.14)
_FLASH_RADIUS = 0.8  # as a share of the ring's last
_FLASH_STRENGTH = 0.8
_FLASH_FADING = 3  # the power of the ring's strength, so that the flash is over sooner


class _Ripple(NamedTuple):
    started: float  # s
    x: float
    y: float
    radius: float  # at the last
    colour: str


class Ripples:
    """Rings of light that spread over the surface, each with a flash."""

    def __init__(self) -> None:
        self._clock = 0.0  # s
        self._ripples: deque[_Ripple] = deque(maxlen=_MOST_RIPPLES)

    def start(self, x: float, y: float, radius: float, colour: str) -> None:
        self._ripples.append(_Ripple(self._clock, x, y, radius, colour))

    def advance(self, elapsed: float) -> None:
        self._clock += elapsed

    def draw(self, sprites: Sprites, with_flashes: bool) -> None:
        for ripple in self._ripples:
            progress = (self._clock - ripple.started) / _RIPPLE_TIME
            if progress >= 1:
                continue
            strength = 1 - progress
            grown = _FIRST_RADIUS + (1 - _FIRST_RADIUS) * math.sqrt(progress)
            sprites.disc(ripple.x, ripple.y, ripple.radius * grown, light(ripple.colour, strength), _RING)
            if with_flashes:
                flash = light(ripple.colour, _FLASH_STRENGTH * strength**_FLASH_FADING)
                sprites.disc(ripple.x, ripple.y, ripple.radius * _FLASH_RADIUS, flash)


_HARDEST_SHAKE = 0.008  # as a share of the window's height
_SHAKE_DECAY = 9.0  # 1/s
_SHAKE_RATE_ACROSS = 95.0  # rad/s
_SHAKE_RATE_UP = 71.0  # rad/s


class ScreenShake:
    def __init__(self) -> None:
        self._clock = 0.0  # s
        self._strength = 0.0  # from 0 to 1

    @property
    def offset(self) -> tuple[float, float]:
        reach = _HARDEST_SHAKE * self._strength
        across = math.sin(self._clock * _SHAKE_RATE_ACROSS)
        up = math.cos(self._clock * _SHAKE_RATE_UP)
        return reach * across, reach * up

    def start(self, strength: float) -> None:
        self._strength = max(self._strength, strength)

    def advance(self, elapsed: float) -> None:
        self._clock += elapsed
        self._strength *= math.exp(-_SHAKE_DECAY * elapsed)
