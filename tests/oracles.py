"""Answers worked out without the engine."""

import math

import numpy as np


def box_gap(point, radius, centre, size, angle=0.0):
    """The gap between a disc and a box, and the box's nearest point."""
    turn = complex(math.cos(angle), math.sin(angle))
    local = (complex(*point) - complex(*centre)) / turn
    nearest = complex(
        np.clip(local.real, -size[0] / 2, size[0] / 2), np.clip(local.imag, -size[1] / 2, size[1] / 2)
    )
    return abs(local - nearest) - radius, nearest * turn + complex(*centre)


class Audit:
    """Adds bodies to a world, remembers their shapes, and checks them by brute force."""

    def __init__(self, world):
        self.world = world
        self.specs = {}

    def add(self, **spec):
        body = (self.world.add_block if "size" in spec else self.world.add_disc)(**spec)
        self.specs[body] = spec
        return body

    def add_walls(self, scene, **material):
        return [self.add(position=position, size=size, **material) for position, size in scene.walls]

    def _radius(self, body):
        spec = self.specs[body]
        return spec["radius"] if "radius" in spec else math.hypot(*spec["size"]) / 2

    def gap(self, a, b):
        for box, other in ((a, b), (b, a)):
            spec, other_spec = self.specs[box], self.specs[other]
            if "size" in spec and "mass" in other_spec and ("mass" not in spec or "radius" in other_spec):
                return box_gap(other.position, self._radius(other), box.position, spec["size"], box.angle)[0]
        return math.dist(a.position, b.position) - self._radius(a) - self._radius(b)

    def deepest_overlap(self):
        loose = [body for body, spec in self.specs.items() if "mass" in spec]
        return max(-self.gap(a, b) for a in loose for b in self.specs if a is not b)

    def energy(self):
        total = 0.0
        for body, spec in self.specs.items():
            gyration = self._radius(body) ** 2 / (2 if "radius" in spec else 3)
            total += spec.get("mass", 0) * (math.hypot(*body.velocity) ** 2 + gyration * body.spin**2) / 2
        return total

    def momentum(self):
        return sum(spec.get("mass", 0) * complex(*body.velocity) for body, spec in self.specs.items())


def motions(world):
    return [(body.position, body.velocity, body.angle, body.spin) for body in world.bodies]
