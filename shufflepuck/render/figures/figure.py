"""A character's body in a pose: where each of its parts is."""

import functools
import math

import numpy as np

from shufflepuck.render.figures.looks import Looks, Part, face_uniforms
from shufflepuck.render.figures.mesh_cache import meshes_of
from shufflepuck.render.figures.modelling import ARM, Detail
from shufflepuck.render.figures.poses import PART_CHANNELS, ROOT
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Group, Solid
from shufflepuck.render.gl.transforms import IDENTITY, TINY, Array, cross, origin_of

PLAYING_HAND = "left_hand"

_GROWTH = PART_CHANNELS.index("size")
_LEAST_SIZE = 0.05  # a smaller part is not drawn
_ELBOW_BACK = 0.35  # which way an arm bows, for each unit outwards
_ELBOW_DOWN = 0.55
_LEAST_SAG = 0.07  # of an arm, as a share of its reach
_SAG_PER_SLACK = 0.42  # for an arm's length that is to spare, as the side of a right triangle


class Figure:
    def __init__(self, looks: Looks, pose: Array, transform: Array = IDENTITY, goals: int = 0) -> None:
        """`goals` is what its gag has counted."""
        self._looks = looks
        self._pose = pose
        self._scale = math.hypot(*transform[0, :3])
        motions = looks.channels.of_parts(pose)
        sizes = np.array([1.0, *(part.rest_size(goals) for part in looks.parts)]) + motions[:, _GROWTH]
        root, *to_parents = _local_transforms(motions, looks.pivots, sizes)
        self._transforms = {ROOT: root @ transform}
        self._shown: list[Part] = []
        for part, to_parent, size in zip(looks.parts, to_parents, sizes[1:].tolist(), strict=True):
            if part.parent in self._transforms and size > _LEAST_SIZE:
                self._transforms[part.name] = to_parent @ self._transforms[part.parent]
                self._shown.append(part)

    def position_of(self, part: str) -> Array:
        return origin_of(self._transforms[part])

    def reach(self, place: Array, share: float) -> None:
        """Move the playing hand that share of the way to a place."""
        hand = self.position_of(PLAYING_HAND)
        hand += (place - hand) * share

    def solids(self, detail: Detail) -> Group:
        looks = self._looks
        face = face_uniforms(looks, self._pose[looks.channels.of_face])
        meshes = meshes_of(looks, detail)
        [arm] = meshes[ARM]
        solids = [Solid(arm, transform, sag) for transform, sag in self._arms]
        for part in reversed(self._shown):  # the body comes last, since the rest hides some of it
            for mesh in meshes[part.name]:
                uniforms = face if mesh.pattern is Pattern.FACE else {}
                solids.append(Solid(mesh, self._transforms[part.name], uniforms=uniforms))
        return solids

    @functools.cached_property
    def _arms(self) -> list[tuple[Array, float]]:
        return [self._arm("right_hand", side=1), self._arm("left_hand", side=-1)]

    def _arm(self, hand: str, side: int) -> tuple[Array, float]:
        """Its transform and its sag. It bows like a hose, outwards and down."""
        arms = self._looks.arms
        body = self._transforms["body"]
        x, y, z = arms.shoulder
        shoulder = np.array([side * x, y, z, 1]) @ body[:, :3]
        span = self.position_of(hand) - shoulder
        reach = max(math.hypot(*span), TINY)
        outward = np.array([side, _ELBOW_BACK, -_ELBOW_DOWN]) @ body[:3, :3]
        outward -= span * (outward @ span) / reach**2  # now square to the span
        outward *= self._scale / max(math.hypot(*outward), TINY)

        transform = IDENTITY.copy()
        transform[:, :3] = outward, cross(span / reach, outward), span, shoulder
        slack = math.sqrt(max(0.0, (arms.length * self._scale) ** 2 - reach**2))
        sag = max(_SAG_PER_SLACK * slack, _LEAST_SAG * reach) / self._scale
        return transform, sag


def _local_transforms(motions: Array, pivots: Array, sizes: Array) -> Array:
    """From each part's own space to its parent's: scale, roll about y, pitch about x, yaw about z, and move.

    All parts are done at once, since calling pyrr for each would take most of a frame's posing.
    """
    *_, pitch, roll, yaw, _, tallness = motions.T
    girths = sizes / np.sqrt(1 + tallness)  # so that a part keeps its bulk
    matrices = np.zeros((len(sizes), 4, 4))
    matrices[:, 0, 0] = matrices[:, 1, 1] = girths
    matrices[:, 2, 2] = sizes * (1 + tallness)
    for angles, first, second in ((roll, 2, 0), (pitch, 1, 2), (yaw, 0, 1)):
        # A rotation in the plane of two axes is a product of complex numbers.
        turned = (matrices[..., first] + 1j * matrices[..., second]) * np.exp(1j * angles)[:, None]
        matrices[..., first], matrices[..., second] = turned.real, turned.imag
    matrices[:, 3, :3] = pivots + motions[:, :3]
    matrices[:, 3, 3] = 1
    return matrices
