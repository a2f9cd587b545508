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

    def with_discs(self, *discs: Disc) -> "Scene":
        return replace(self, discs=list(discs))

    def build(self, surface_friction: float = 0, drag: float = 0) -> tuple[World, list[Body]]:
        world = World(surface_friction, drag)
        material: dict[str, Any] = {"restitution": self.restitution, "friction": self.friction}
        for position, size in self.walls:
            world.add_block(position=position, size=size, **material)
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
