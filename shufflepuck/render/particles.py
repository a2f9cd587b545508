"""Particles, which fly, fall and fade: sparks, embers, confetti, and a goal's shattered glass."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shufflepuck.render import palette
from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.sprites import Fade, Sprites, ink, light
from shufflepuck.render.gl.transforms import Array, Coordinates, clamp, unit
from shufflepuck.render.room.stage import Stage

_MOST_PARTICLES = 300
_GRAVITY = np.array([0, 0, -4.0])  # m/s², gentler than the real one so that they can be seen
_FADING_TIME = 0.25  # s, at the end of a life

_PARTICLE = np.dtype(
    [
        ("position", float, 3),
        ("velocity", float, 3),
        ("paint", float, 4),
        ("life", float),  # s left
        ("size", float),  # m
    ]
)


class Particles:
    def __init__(self, drag: float = 0.0) -> None:
        self._drag = drag  # 1/s
        self.live: Array = np.zeros(0, _PARTICLE)

    def __len__(self) -> int:
        return len(self.live)

    @property
    def paints(self) -> Array:
        """As they have faded."""
        strengths = np.minimum(1, self.live["life"] / _FADING_TIME)
        return np.asarray(self.live["paint"] * strengths[:, None])

    def add(
        self, *, positions: Array, velocities: Array, paint: Array, lives: Array, sizes: Array | float
    ) -> None:
        """If there are too many, the oldest go."""
        added = np.zeros(len(lives), _PARTICLE)
        added["position"] = positions
        added["velocity"] = velocities
        added["paint"] = paint
        added["life"] = lives
        added["size"] = sizes
        self.live = np.concatenate([self.live, added])[-_MOST_PARTICLES:]

    def advance(self, elapsed: float) -> None:
        if not self:
            return
        live = self.live
        live["velocity"] += _GRAVITY * elapsed
        live["velocity"] *= math.exp(-self._drag * elapsed)
        live["position"] += live["velocity"] * elapsed
        live["life"] -= elapsed
        self.live = live[live["life"] > 0]


class Burst(NamedTuple):
    sparks: int
    speed: float  # m/s
    longest_life: float  # s


GOAL_BURST = Burst(sparks=30, speed=1.3, longest_life=0.7)
SAVE_BURST = Burst(sparks=40, speed=1.1, longest_life=0.45)
_SOFT_BURST = Burst(sparks=5, speed=0.45, longest_life=0.25)
_HARD_BURST = Burst(sparks=36, speed=1.5, longest_life=0.4)

_EMBER_RATE = 180  # a second
_EMBER_BURST = Burst(sparks=0, speed=0.5, longest_life=0.45)
_EMBER = "#ffb03d"

_SPARK_SCATTER = 0.55  # the standard deviation each way, as a share of a burst's speed
_LEAST_RISE = 0.5  # as a share of a burst's speed
_SHORTEST_LIFE = 0.4  # as a share of the longest

_SPARK_HALF_WIDTH = 0.008  # m
_STREAK = 0.022  # s of flight, ahead and behind, that a spark is smeared over
_SPARK_OPACITY = 0.9
_SPARK_GLOW = 0.35
_SPARK_FADE = Fade(start=0.2, width=0.8)


def burst_of_hit(power: float) -> Burst:
    sparks, speed, life = (
        soft + (hard - soft) * power for soft, hard in zip(_SOFT_BURST, _HARD_BURST, strict=True)
    )
    return Burst(round(sparks), speed, life)


class Sparks:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._particles = Particles()

    def spray(self, origin: Coordinates | Array, burst: Burst, colour: str) -> None:
        """From one origin, or from one for each spark."""
        velocities = self._rng.normal(0, _SPARK_SCATTER * burst.speed, (burst.sparks, 3))
        velocities[:, 2] = abs(velocities[:, 2]) + _LEAST_RISE * burst.speed
        self._particles.add(
            positions=np.array(origin),
            velocities=velocities,
            paint=ink(colour, _SPARK_OPACITY) + light(colour, _SPARK_GLOW),
            lives=self._rng.uniform(_SHORTEST_LIFE, 1, burst.sparks) * burst.longest_life,
            sizes=_SPARK_HALF_WIDTH,
        )

    def shed(self, start: Coordinates, end: Coordinates, elapsed: float) -> None:
        """Embers, along a stretch of the surface that the puck has crossed in that time."""
        count = self._rng.poisson(_EMBER_RATE * elapsed)
        places = np.linspace((*start, 0), (*end, 0), count)
        self.spray(places, _EMBER_BURST._replace(sparks=count), _EMBER)

    def advance(self, elapsed: float) -> None:
        self._particles.advance(elapsed)

    def draw(self, sprites: Sprites, camera: Camera) -> None:
        """Each is a streak along its flight, turned to face the camera."""
        if not self._particles:
            return
        sparks = self._particles.live
        along = sparks["velocity"] * _STREAK
        across = unit(np.cross(along, camera.eye - sparks["position"])) * sparks["size"][:, None]
        sprites.ellipses(sparks["position"], across, along, self._particles.paints, _SPARK_FADE)


_CONFETTI_COLOURS = (palette.INK, palette.GOLD, "#ff5fa2")  # among the scorer's own
_CONFETTI_DRAG = 3.2  # 1/s
_CONFETTI_SIZES = (0.016, 0.028)  # m
_FLUTTER = 9.0  # rad/s
_STRIP_CORNERS = np.array([(-1, -0.6), (1, -0.6), (1, 0.6), (-1, -0.6), (1, 0.6), (-1, 0.6)])

_CANNON_STRIPS = 45  # from each of the far corners
_CANNON_VELOCITIES = (0.6, -1.2, 1.8), (5.0, 0.6, 5.2)  # m/s: the least and the most, for the right one
_CANNON_LIVES = (0.9, 1.5)  # s

_SHOWER_TIME = 3.5  # s
_SHOWER_RATE = 110  # strips a second
_SHOWER_BOX = (-2.4, -0.9, 1.0), (2.4, 1.9, 1.5)  # m: the corners of where they start
_SHOWER_DRIFT = 0.7  # m/s, the standard deviation each way
_SHOWER_LIVES = (1.4, 2.0)  # s


class Confetti:
    def __init__(self, stage: Stage, rng: np.random.Generator) -> None:
        self._stage = stage
        self._rng = rng
        self._strips = Particles(_CONFETTI_DRAG)
        self._colour = palette.INK
        self._shower_left = 0.0  # s

    def fire(self, colour: str) -> None:
        """From the table's far corners, out into the room."""
        self._colour = colour
        stage = self._stage
        for side in (-1, 1):
            velocities = self._rng.uniform(*_CANNON_VELOCITIES, (_CANNON_STRIPS, 3)) * (side, 1, 1)
            self._add(np.array([side * stage.side_edge, stage.far_edge, 0]), velocities, _CANNON_LIVES)

    def shower(self, colour: str) -> None:
        """From the ceiling, over everything."""
        self._colour = colour
        self._shower_left = _SHOWER_TIME

    def advance(self, elapsed: float) -> None:
        self._strips.advance(elapsed)
        if self._shower_left > 0:
            shape = self._rng.poisson(_SHOWER_RATE * min(elapsed, self._shower_left)), 3
            places = self._rng.uniform(*_SHOWER_BOX, shape)
            self._add(places, self._rng.normal(0, _SHOWER_DRIFT, shape), _SHOWER_LIVES)
            self._shower_left -= elapsed

    def draw(self, sprites: Sprites) -> None:
        """Each strip spins as it falls, and flips over."""
        if not self._strips:
            return
        strips = self._strips.live
        spins = strips["size"] * _TWIST_PER_SIZE + strips["life"] * _FLUTTER / 3
        cos, sin, flips = np.cos(spins), np.sin(spins), np.cos(3 * spins)
        axes = (
            np.array([(cos, 0 * cos, sin), (-sin * flips, np.sin(3 * spins), cos * flips)]) * strips["size"]
        )
        corners = strips["position"][:, None] + _STRIP_CORNERS @ axes.transpose(2, 0, 1)
        sprites.triangles(corners, self._strips.paints[:, None])

    def _add(self, places: Array, velocities: Array, lives: tuple[float, float]) -> None:
        count = len(velocities)
        paints = np.array([ink(colour, 1) for colour in (*_CONFETTI_COLOURS, *3 * [self._colour])])
        self._strips.add(
            positions=places,
            velocities=velocities,
            paint=self._rng.choice(paints, count),
            lives=self._rng.uniform(*lives, count),
            sizes=self._rng.uniform(*_CONFETTI_SIZES, count),
        )


_PANE_HEIGHT = 0.17  # m
_NEAR_PANE_HEIGHT = _PANE_HEIGHT / 4  # the near one must not hide the paddle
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
_SHARD_SCATTER = 0.25  # m/s, the standard deviation each way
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


class GlassPanes:
    """Some tables have one over each goal. A goal shatters it, and it mends."""

    def __init__(self, stage: Stage, rng: np.random.Generator) -> None:
        self._stage = stage
        self._rng = rng
        self._shards = Particles()
        self._panes: dict[int, _Pane] = {}  # by the sign of their y
        if stage.table.goal.pane:
            self._panes = {-1: _Pane(_NEAR_PANE_HEIGHT, palette.NEAR), 1: _Pane(_PANE_HEIGHT, palette.FAR)}

    def shatter(self, x: float, end: int) -> None:
        if end not in self._panes:
            return
        self._panes[end].since_broken = 0.0
        stage = self._stage
        rng = self._rng
        in_pane = rng.uniform((-stage.half_width, 0, 0), (stage.half_width, 0, _PANE_HEIGHT), (_SHARDS, 3))
        scatter = rng.normal(0, _SHARD_SCATTER, (_SHARDS, 3))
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
