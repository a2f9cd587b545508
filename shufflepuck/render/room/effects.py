"""The trail, sparks, shattering glass and shake. None of it touches the game."""

import math
from collections import deque

import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render.gl.meshes import Array, Point
from shufflepuck.render.gl.sprites import Sprites, ink, light
from shufflepuck.render.palette import FAR, NEAR, SIDE_COLOURS
from shufflepuck.render.room.camera import Camera
from shufflepuck.render.room.stage import Stage

_TRAIL = 0.13  # s
_HARD_HIT = 2.5  # m/s
_MOST_PARTICLES = 300
_PANE_HEIGHT = 0.17
_PANE_MENDS = 1.3  # s
_GRAVITY = np.array([0, 0, -4.0])


class Particles:
    """Rows of position, velocity, paint, life left and size."""

    def __init__(self) -> None:
        self.rows = np.zeros((0, 12))

    def add(
        self, positions: Array, velocities: Array, paint: Point, lives: Array, sizes: Array | float
    ) -> None:
        rows = np.empty((len(lives), 12))
        rows[:, :3], rows[:, 3:6], rows[:, 6:10], rows[:, 10], rows[:, 11] = (
            positions,
            velocities,
            paint,
            lives,
            sizes,
        )
        self.rows = np.concatenate([self.rows, rows])[-_MOST_PARTICLES:]

    def advance(self, elapsed: float) -> None:
        if len(rows := self.rows):
            rows[:, 3:6] += _GRAVITY * elapsed
            rows[:, :3] += rows[:, 3:6] * elapsed
            rows[:, 10] -= elapsed
            self.rows = rows[rows[:, 10] > 0]

    @property
    def paints(self) -> Array:
        return self.rows[:, 6:10] * np.minimum(1, 4 * self.rows[:, 10:11])


class Effects:
    def __init__(self, stage: Stage) -> None:
        self.is_calm = False  # no shake and no flashes
        self._stage = stage
        self._rng = np.random.default_rng(0)
        self._clock = self._shake = 0.0
        self._trail: deque[tuple[float, float, float]] = deque()  # match time, x, y
        self._sparks, self._shards = Particles(), Particles()
        self._ripples: deque[tuple[float, float, float, str, float]] = deque(
            maxlen=6
        )  # start, x, y, colour, size
        self._broken = {-1: -math.inf, 1: -math.inf}  # when each end's pane last broke

    def react(self, event: Event) -> None:
        stage = self._stage
        x, y = event.position.x * stage.scale, event.position.y * stage.scale
        colour = SIDE_COLOURS.get(event.side or "", "#ffe2a8")
        if event.kind in ("strike", "rail", "post") and event.speed > _HARD_HIT:
            self._spray(
                (x, y, stage.puck_height),
                min(int(2.5 * event.speed), 24),
                0.3 + 0.07 * min(event.speed, 12),
                colour,
                0.3,
            )
            self._shake = max(self._shake, 0.25 * (event.speed > 3 * _HARD_HIT))
        elif event.kind == "goal":
            end = 1 if y > 0 else -1
            self._spray((x, end * stage.half_length, stage.rail_height), 70, 1.25, colour, 1.0)
            self._ripples.append((self._clock, x, end * stage.half_length, colour, 0.55))
            self._shake = 1.0
            if stage.table.goal.pane:
                self._shatter(x, end)
        elif event.kind in ("serve", "hole", "foul", "dead"):
            self._ripples.append((self._clock, x, y, colour, 4.5 * stage.puck_radius))

    def _spray(self, origin: Point, count: int, speed: float, colour: str, life: float) -> None:
        velocities = self._rng.normal(0, 0.55 * speed, (count, 3))
        velocities[:, 2] = abs(velocities[:, 2]) + 0.5 * speed
        paint = np.add(ink(colour, 0.9), light(colour, 0.35)).tolist()
        self._sparks.add(np.array(origin), velocities, paint, self._rng.uniform(0.4, 1, count) * life, 0.006)

    def _shatter(self, x: float, end: int) -> None:
        stage, rng, count = self._stage, self._rng, 80
        self._broken[end] = self._clock
        positions = rng.uniform((-stage.half_width, 0, 0), (stage.half_width, 0, _PANE_HEIGHT), (count, 3))
        velocities = (
            rng.normal(0, 0.25, (count, 3)) + (positions - (x, 0, -0.3)) * (0.8, 0, 2.2) - (0, 0.45 * end, 0)
        )
        positions += (0, end * stage.half_length, stage.rail_height)
        self._shards.add(
            positions,
            velocities,
            (0.5, 0.62, 0.7, 0.35),
            rng.uniform(0.6, 1.1, count),
            rng.uniform(0.012, 0.04, count),
        )

    def advance(self, frame: Frame, elapsed: float) -> None:
        self._clock += elapsed
        self._shake *= math.exp(-9 * elapsed)
        self._sparks.advance(elapsed)
        self._shards.advance(elapsed)
        trail = self._trail
        if not frame.in_play or (trail and frame.time < trail[-1][0]):
            trail.clear()
        if frame.in_play and (not trail or frame.time > trail[-1][0]):
            trail.append((frame.time, frame.puck[0] * self._stage.scale, frame.puck[1] * self._stage.scale))
        while trail and trail[0][0] < frame.time - _TRAIL:
            trail.popleft()

    @property
    def shake(self) -> tuple[float, float]:
        """An offset, as a share of the window's height."""
        size = 0.0 if self.is_calm else 0.008 * self._shake
        return size * math.sin(self._clock * 95), size * math.cos(self._clock * 71)

    def draw_below(self, sprites: Sprites) -> None:
        stage = self._stage
        if len(self._trail) > 1:
            trail = np.array(self._trail)
            youth = 1 - (trail[-1, 0] - trail[:, 0]) / _TRAIL
            speed = np.hypot(*np.diff(trail[:, 1:], axis=0).T).sum() / _TRAIL
            paints = np.array(light(stage.table.colours.puck, min(0.75, 0.2 * speed))) * youth[:, None] ** 1.5
            sprites.ribbon(trail[:, 1:].tolist(), stage.puck_radius * (0.5 + 0.9 * youth), paints, core=0.1)
        for start, x, y, colour, size in self._ripples:
            if (age := (self._clock - start) / 0.7) < 1:
                sprites.disc(
                    x, y, size * (0.25 + 0.75 * math.sqrt(age)), light(colour, 1 - age), (0.86, -0.14)
                )
                if not self.is_calm:
                    sprites.disc(x, y, size * 0.8, light(colour, 0.8 * (1 - age) ** 3))

    def draw_above(self, sprites: Sprites, camera: Camera) -> None:
        if self._stage.table.goal.pane:
            self._draw_panes(sprites)
        if len(rows := self._sparks.rows):
            along = rows[:, 3:6] * 0.022
            across = np.cross(along, camera.eye - rows[:, :3])
            across *= rows[:, 11:] / np.maximum(np.linalg.norm(across, axis=1, keepdims=True), 1e-9)
            sprites.quads(rows[:, :3], across, along, self._sparks.paints, (0.2, 0.8))
        if len(rows := self._shards.rows):
            angles = rows[:, 11:] * 900 + rows[:, 10:11] * 7 + (0, 1.7, 3.9)
            corners = (
                np.stack([np.cos(angles), np.sin(2 * angles) / 2, np.sin(angles)], axis=-1)
                * rows[:, 11:, None]
            )
            glint = 0.5 + abs(np.sin(angles))[..., None]
            sprites.triangles(
                rows[:, None, :3] + corners, np.zeros(2), self._shards.paints[:, None] * glint, (1, 1)
            )

    def _draw_panes(self, sprites: Sprites) -> None:
        stage = self._stage
        for end, colour in ((-1, NEAR), (1, FAR)):
            whole = min(1.0, max(0.0, 3 * (self._clock - self._broken[end] - _PANE_MENDS)))
            height = _PANE_HEIGHT if end > 0 else _PANE_HEIGHT / 4  # the near one must not hide the paddle
            for low, high, bottom, top in ((0, height, 0.2, 0.05), (height - 0.004, height, 0.6, 0.6)):
                corners = [
                    (-1, low, bottom),
                    (1, low, bottom),
                    (1, high, top),
                    (-1, low, bottom),
                    (1, high, top),
                    (-1, high, top),
                ]
                points = [
                    (x * stage.half_width, end * stage.half_length, stage.rail_height + z)
                    for x, z, _ in corners
                ]
                paints = [
                    np.add(ink("#cfeaff", alpha * whole), light(colour, alpha * whole / 2))
                    for _, _, alpha in corners
                ]
                sprites.triangles(np.array([points]), np.zeros(2), np.array([paints]), (1, 1))
