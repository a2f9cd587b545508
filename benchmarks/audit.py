"""Checks of a world by brute force, which share no code with the engine."""

import cmath
import math
from typing import Any

import numpy as np

from shufflepuck import Body, World

_ARC_POINTS = 720


class Audit:
    """Adds bodies to a world, remembers what they are, and measures their overlaps and their energy."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.specs: dict[Body, dict[str, Any]] = {}
        self.driven: set[Body] = set()
        self.crushers: set[Body] = set()  # infinite masses that may jam a body, and then pass through it

    def add(self, **spec: Any) -> Body:
        """A block if it has a size, an arc if it has a start, and otherwise a disc."""
        if "size" in spec:
            body = self.world.add_block(**spec)
        elif "start" in spec:
            body = self.world.add_arc(**spec)
        else:
            body = self.world.add_disc(**spec)
        self.specs[body] = spec
        return body

    def add_walls(self, scene: Any, **material: float) -> list[Body]:
        return [self.add(position=position, size=size, **material) for position, size in scene.walls]

    def drive(self, body: Body, *target: Any, **motor: Any) -> None:
        body.drive(*target, **motor)
        self.driven.add(body)

    @property
    def loose(self) -> list[Body]:
        return [body for body, spec in self.specs.items() if "mass" in spec]

    def deepest_overlap(self) -> float:
        solid = [body for body in self.specs if body not in self.crushers]
        centres = {body: complex(*body.position) for body in solid}
        radii = {body: self.radius(body) for body in solid}
        near = [
            (a, b)
            for a in self.loose
            for b in solid
            if a is not b and abs(centres[a] - centres[b]) < radii[a] + radii[b]
        ]
        return max((-self.gap(a, b) for a, b in near), default=-math.inf)

    def furthest_off_track(self) -> float:
        misses = [0.0]
        for body, spec in self.specs.items():
            if "track" in spec:
                start, end = (complex(*point) for point in spec["track"])
                share = min(max(((complex(*body.position) - start) / (end - start)).real, 0), 1)
                misses.append(abs(start + share * (end - start) - complex(*body.position)))
        return max(misses)

    def sideslips(self) -> dict[Body, float]:
        """Each rider's speed across its track."""
        riders = [body for body, spec in self.specs.items() if "track" in spec]
        return {rider: abs((complex(*rider.velocity) / self._heading(rider)).imag) for rider in riders}

    def inverse_mass(self, body: Body, direction: tuple[float, float]) -> float:
        """Of a body's centre, when it is pushed that way."""
        is_on_track = "track" in self.specs[body]
        freedom = (complex(*direction) / self._heading(body)).real if is_on_track else 1.0
        return freedom**2 / body.mass

    def energy(self) -> float:
        """With gravity's potential, counted from the lowest that a body within 1 m of the origin can be."""
        total = 0.0
        gravity = self.world.gravity
        for body in self.loose:
            total += self.specs[body]["mass"] * (abs(gravity) - gravity.dot(body.position))
            gyration = self.radius(body) ** 2 / (3 if "size" in self.specs[body] else 2)
            total += (
                self.specs[body]["mass"] * (math.hypot(*body.velocity) ** 2 + gyration * body.spin**2) / 2
            )
        return total

    def momentum(self) -> complex:
        return sum((self.specs[body]["mass"] * complex(*body.velocity) for body in self.loose), 0j)

    def radius(self, body: Body) -> float:
        spec = self.specs[body]
        return float(spec["radius"]) if "radius" in spec else math.hypot(*spec["size"]) / 2

    def gap(self, loose: Body, other: Body) -> float:
        """Negative where they overlap."""
        if "start" in self.specs[other]:
            return self._gap_to_arc(loose, other)
        boxes = [a for a, b in ((loose, other), (other, loose)) if self._is_box_to(a, b)]
        if len(boxes) == 2:
            return _gap_of_polygons(self.corners(loose), self.corners(other))
        if not boxes:
            return math.dist(loose.position, other.position) - self.radius(loose) - self.radius(other)
        disc = other if boxes[0] is loose else loose
        return float(self._distances(boxes[0], complex(*disc.position))) - self.radius(disc)

    def corners(self, box: Body) -> list[complex]:
        width, depth = self.specs[box]["size"]
        local = [complex(x * width, y * depth) / 2 for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
        return [complex(*box.position) + corner * cmath.rect(1, box.angle) for corner in local]

    def _heading(self, rider: Body) -> complex:
        start, end = (complex(*point) for point in self.specs[rider]["track"])
        return (end - start) / abs(end - start)

    def _is_box_to(self, body: Body, other: Body) -> bool:
        """A driven block is a cylinder to walls and to other driven blocks."""
        is_wall_or_paddle = "mass" not in self.specs[other] or (
            other in self.driven and "size" in self.specs[other]
        )
        return "size" in self.specs[body] and not (body in self.driven and is_wall_or_paddle)

    def _distances(self, box: Body, points: Any) -> Any:
        """From a box to points, and negative inside it."""
        width, depth = self.specs[box]["size"]
        local = (points - complex(*box.position)) / cmath.rect(1, box.angle)
        x, y = abs(local.real) - width / 2, abs(local.imag) - depth / 2
        return np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0)

    def _gap_to_arc(self, loose: Body, arc: Body) -> float:
        """Among the arc's points that are tried are those toward the body's centre, corners and faces."""
        spec, centre = self.specs[arc], complex(*arc.position)
        is_box = self._is_box_to(loose, arc)
        angles = [cmath.phase(point - centre) for point in [complex(*loose.position)]]
        if is_box:
            angles += [cmath.phase(corner - centre) for corner in self.corners(loose)]
            angles += [loose.angle + quarter * math.pi / 2 for quarter in range(4)]
        span = spec["end"] - spec["start"]
        turns = [turn for angle in angles if (turn := (angle - spec["start"]) % math.tau) <= span]
        turns += np.linspace(0, span, _ARC_POINTS).tolist()
        points = centre + spec["radius"] * np.exp(1j * (spec["start"] + np.array(turns)))
        if is_box:
            return float(self._distances(loose, points).min())
        return float(abs(points - complex(*loose.position)).min()) - self.radius(loose)


def _gap_of_polygons(first: list[complex], second: list[complex]) -> float:
    """The most by which one lies wholly outside an edge of the other."""
    gaps = []
    for polygon, other in ((first, second), (second, first)):
        for start, end in zip(polygon, [*polygon[1:], polygon[0]], strict=True):
            outward = -1j * (end - start) / abs(end - start)
            gaps.append(min(((point - start) / outward).real for point in other))
    return max(gaps)
