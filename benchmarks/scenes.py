"""Scenes as plain data, so that the tests and every engine in the benchmarks get the same ones."""

import math
import random
from dataclasses import dataclass, field, replace
from typing import Any

from shufflepuck import Body, World

Pair = tuple[float, float]

WIDTH, LENGTH, PUCK_RADIUS = 1.2, 2.4, 0.04


@dataclass(frozen=True)
class Disc:
    position: Pair
    velocity: Pair = (0, 0)
    radius: float = PUCK_RADIUS
    mass: float = 0.03


@dataclass(frozen=True)
class Scene:
    walls: list[tuple[Pair, Pair]]  # centre and size
    discs: list[Disc] = field(default_factory=list)
    restitution: float = 1.0
    friction: float = 0.0
    gravity: Pair = (0, 0)
    posts: list[tuple[Pair, float]] = field(default_factory=list)  # centre and radius
    ramps: list[tuple[Pair, Pair, float]] = field(default_factory=list)  # centre, size and angle

    @property
    def blocks(self) -> list[tuple[Pair, Pair, float]]:
        return [(position, size, 0.0) for position, size in self.walls] + self.ramps

    def with_discs(self, *discs: Disc) -> "Scene":
        return replace(self, discs=list(discs))

    def build(self, surface_friction: float = 0, drag: float = 0) -> tuple[World, list[Body]]:
        world = World(surface_friction, drag, self.gravity)
        material: dict[str, Any] = {"restitution": self.restitution, "friction": self.friction}
        for position, size, angle in self.blocks:
            world.add_block(position=position, size=size, angle=angle, **material)
        for position, radius in self.posts:
            world.add_disc(position=position, radius=radius, **material)
        return world, [world.add_disc(**vars(disc), **material) for disc in self.discs]


def closed_table(width: float = WIDTH, length: float = LENGTH, thickness: float = 0.05) -> Scene:
    x, y = (width + thickness) / 2, (length + thickness) / 2
    side, end = (thickness, length + 2 * thickness), (width + 2 * thickness, thickness)
    return Scene([((-x, 0), side), ((x, 0), side), ((0, -y), end), ((0, y), end)])


def lossless_position(puck: Disc, seconds: float) -> Pair:
    """The closed form in `closed_table()`: a straight line, folded at the rails."""

    def fold(distance: float, half: float) -> float:
        return abs((distance - half) % (4 * half) - 2 * half) - half

    (x, y), (vx, vy) = puck.position, puck.velocity
    return fold(x + vx * seconds, WIDTH / 2 - puck.radius), fold(y + vy * seconds, LENGTH / 2 - puck.radius)


def shot(speed: float, angle: float, position: Pair = (0.1, -0.3)) -> Disc:
    return Disc(position, (speed * math.cos(angle), speed * math.sin(angle)))


def rally() -> Scene:
    """A puck and two paddles, all loose and lossless, so that they keep moving in any engine."""
    paddles = [Disc((0.1 * side, 0.9 * side), (0.4 * side, 0.2), radius=0.05, mass=0.5) for side in (-1, 1)]
    return closed_table().with_discs(shot(3, 1.0), *paddles)


def crowd(count: int, radius: float, seed: int = 1) -> Scene:
    """Discs at 1 m/s that cover 2% of a table twice as long as it is wide."""
    rng = random.Random(seed)
    width = math.sqrt(count * math.pi * radius**2 / 0.02 / 2)
    columns = math.ceil(math.sqrt(count))
    pitch = width / columns
    discs = []
    for slot in rng.sample(range(2 * columns**2), count):
        row, column = divmod(slot, columns)
        centre = (column + 0.5) * pitch - width / 2, (row + 0.5) * pitch - width
        discs.append(replace(shot(1, rng.uniform(0, math.tau), centre), radius=radius))
    return closed_table(width, 2 * width).with_discs(*discs)


def galton_board(seed: int = 1, friction: float = 0.0, has_funnel: bool = False) -> Scene:
    """150 balls over 10 rows of 17 pegs and 18 bins. They start in a loose block, perhaps above a funnel."""
    rng = random.Random(seed)
    pitch, bin_depth, ball_radius = 0.06, 0.4, 0.01
    board = closed_table(18 * pitch, 4.0)
    floor = -2.0
    dividers = [(((slot - 8) * pitch, floor + bin_depth / 2), (0.004, bin_depth)) for slot in range(17)]
    pegs = [
        (((slot - 8 + (0.25 if row % 2 else -0.25)) * pitch, floor + 0.5 + row * 0.05), 0.006)
        for row in range(10)
        for slot in range(17)
    ]
    balls = [
        Disc(
            ((column - 4.5) * 0.025 + rng.uniform(-0.002, 0.002), floor + 1.25 + row * 0.025),
            radius=ball_radius,
            mass=0.01,
        )
        for row in range(15)
        for column in range(10)
    ]
    funnel = [((side * 0.145, floor + 1.15), (0.3, 0.01), side * math.pi / 4) for side in (-1, 1)]
    return Scene(board.walls + dividers, balls, 0.3, friction, (0, -9.81), pegs, funnel if has_funnel else [])


def ball_pit(seed: int = 1, friction: float = 0.0) -> Scene:
    """500 balls in a loose block, which fall into one pile about 20 balls deep."""
    rng = random.Random(seed)
    balls = [
        Disc(
            ((column - 9.5) * 0.024 + rng.uniform(-0.0015, 0.0015), row * 0.024 - 0.95),
            radius=0.01,
            mass=0.01,
        )
        for row in range(25)
        for column in range(20)
    ]
    return Scene(closed_table(0.5, 2.0).walls, balls, 0.3, friction, (0, -9.81))


def tiled_wall(tile: float = 0.1, tiles: int = 40) -> Scene:
    """One flat wall made of many blocks, with its face along y = 0."""
    return Scene([(((index - tiles / 2 + 0.5) * tile, -tile / 2), (tile, tile)) for index in range(tiles)])


def seam_shots(count: int = 200, seed: int = 1) -> list[Disc]:
    """Shots that land on `tiled_wall()` within 1 mm of a seam, 0.05 s after they start."""
    rng = random.Random(seed)
    shots = []
    for _ in range(count):
        vx, vy = rng.uniform(1, 8), -(10 ** rng.uniform(-1.5, 0.7))
        shots.append(Disc((rng.uniform(-1e-3, 1e-3) - 0.05 * vx, PUCK_RADIUS - 0.05 * vy), (vx, vy)))
    return shots


def galperin(mass_ratio: float) -> Scene:
    """A heavy disc sent at a light one before a wall. The impacts spell the digits of pi."""
    return Scene(
        [((-0.05, 0), (0.1, 1))], [Disc((0.2, 0), mass=1), Disc((0.4, 0), (-0.1, 0), mass=mass_ratio)]
    )
