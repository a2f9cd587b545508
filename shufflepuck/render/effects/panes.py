"""The panes of glass that some tables have over their goals. A goal shatters one, and it mends."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shufflepuck.render import palette
from shufflepuck.render.effects.particles import Particles
from shufflepuck.render.gl.sprites import Sprites, ink, light
from shufflepuck.render.gl.transforms import clamp
from shufflepuck.render.room.stage import Stage

_HEIGHT = 0.17  # m
_NEAR_HEIGHT = _HEIGHT / 4  # the near one must not hide the paddle
_EDGE_HEIGHT = 0.004  # m
_GLASS = "#cfeaff"
_FOOT_OPACITY = 0.2
_TOP_OPACITY = 0.05
_EDGE_OPACITY = 0.6
_TINT = 0.5  # the glow of its side's colour, as a share of its opacity
_BROKEN_TIME = 1.3  # s
_MENDING_TIME = 1 / 3  # s

_SHARDS = 80
_SHARD_PAINT = np.array([0.5, 0.62, 0.7, 0.35])
_SHARD_LIVES = (0.6, 1.1)  # s
_SHARD_SIZES = (0.012, 0.04)  # m
_SCATTER = 0.25  # m/s, the standard deviation each way
_BLAST_DEPTH = 0.3  # m: shards fly away from a point this far under where the puck struck
_BLAST = (0.8, 0, 2.2)  # m/s in x, y and z, for each metre from that point
_REBOUND = 0.45  # m/s, back over the table

_SHARD_CORNERS = (0, 1.7, 3.9)  # rad
_TUMBLE = 7.0  # rad/s
_TWIST_PER_SIZE = 900.0  # rad/m, so that no two shards lie alike
_LEAST_GLINT = 0.5


@dataclass
class _Pane:
    height: float
    colour: str
    since_broken: float = math.inf  # s

    @property
    def wholeness(self) -> float:
        return clamp((self.since_broken - _BROKEN_TIME) / _MENDING_TIME)


class _Level(NamedTuple):
    height: float  # m above the rail
    opacity: float


class Panes:
    def __init__(self, stage: Stage, rng: np.random.Generator) -> None:
        self._stage = stage
        self._rng = rng
        self._shards = Particles()
        self._panes: dict[int, _Pane] = {}  # by the sign of their y
        if stage.table.goal.pane:
            self._panes = {-1: _Pane(_NEAR_HEIGHT, palette.NEAR), 1: _Pane(_HEIGHT, palette.FAR)}

    def shatter(self, x: float, end: int) -> None:
        if end not in self._panes:
            return
        self._panes[end].since_broken = 0.0
        stage = self._stage
        rng = self._rng
        in_pane = rng.uniform((-stage.half_width, 0, 0), (stage.half_width, 0, _HEIGHT), (_SHARDS, 3))
        scatter = rng.normal(0, _SCATTER, (_SHARDS, 3))
        blast = (in_pane - (x, 0, -_BLAST_DEPTH)) * _BLAST
        self._shards.add(
            positions=in_pane + np.array([0, end * stage.half_length, stage.rail_height]),
            velocities=scatter + blast - (0, _REBOUND * end, 0),
            paint=_SHARD_PAINT,
            lives=rng.uniform(*_SHARD_LIVES, _SHARDS),
            sizes=rng.uniform(*_SHARD_SIZES, _SHARDS),
        )

    def advance(self, elapsed: float) -> None:
        self._shards.advance(elapsed)
        for pane in self._panes.values():
            pane.since_broken += elapsed

    def draw(self, sprites: Sprites) -> None:
        for end, pane in self._panes.items():
            sheet = _Level(0, _FOOT_OPACITY), _Level(pane.height, _TOP_OPACITY)
            edge = _Level(pane.height - _EDGE_HEIGHT, _EDGE_OPACITY), _Level(pane.height, _EDGE_OPACITY)
            self._draw_band(sprites, end, *sheet)
            self._draw_band(sprites, end, *edge)

    def draw_shards(self, sprites: Sprites) -> None:
        """Each is a triangle whose corners chase each other round a bent ring."""
        if not self._shards:
            return
        shards = self._shards.live
        phases = shards["size"] * _TWIST_PER_SIZE + shards["life"] * _TUMBLE
        angles = phases[:, None] + _SHARD_CORNERS
        on_ring = np.stack([np.cos(angles), np.sin(2 * angles) / 2, np.sin(angles)], axis=-1)
        corners = shards["position"][:, None] + on_ring * shards["size"][:, None, None]
        glints = _LEAST_GLINT + abs(np.sin(angles))
        sprites.triangles(corners, self._shards.paints[:, None] * glints[..., None])

    def _draw_band(self, sprites: Sprites, end: int, low: _Level, high: _Level) -> None:
        stage = self._stage
        pane = self._panes[end]
        paint = ink(_GLASS, pane.wholeness) + light(pane.colour, _TINT * pane.wholeness)
        corners = []
        paints = []
        for side, level in ((-1, low), (1, low), (1, high), (-1, low), (1, high), (-1, high)):
            corners.append(
                (side * stage.half_width, end * stage.half_length, stage.rail_height + level.height)
            )
            paints.append(paint * level.opacity)
        sprites.triangles(np.array([corners]), np.array([paints]))
