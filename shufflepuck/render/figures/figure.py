"""A character's body in a pose: where each of its parts is."""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.render.figures.looks import Looks, Part, face_uniforms
from shufflepuck.render.figures.mesh_cache import meshes_of
from shufflepuck.render.figures.modelling import ARM, Detail, cue_mesh
from shufflepuck.render.figures.poses import PART_CHANNELS, ROOT
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Group, Solid
from shufflepuck.render.gl.transforms import IDENTITY, TINY, Array, clamp, cross, origin_of

PLAYING_HAND = "left_hand"

_HANDS = {"right_hand": 1, "left_hand": -1}  # the sign of each one's x
_GROWTH = PART_CHANNELS.index("size")
_LEAST_SIZE = 0.05  # a smaller part is not drawn
_ELBOW_BACK = 0.35  # which way an arm bows, for each unit outwards
_ELBOW_DOWN = 0.55
_STRAIGHTEST = 0.98  # of an arm's length, the furthest that its hand goes from the shoulder
_SHORTEST_CUE = 0.02  # m: a hand that is nearer to the paddle holds it

# An arm bows along a parabola. These are the reach and the sag of those whose length is 1, by rising reach.
_SLOPES = np.geomspace(100, 0.01, 80)  # at the ends
_REACHES = 2 / (np.hypot(1, _SLOPES) + np.arcsinh(_SLOPES) / _SLOPES)
_SAGS = _REACHES * _SLOPES / 4


class Grip(NamedTuple):
    """What the playing hand reaches for. A telescopic cue spans whatever its arm cannot."""

    hand: Array  # where the hand would hold the paddle
    tip: Array  # where the cue would
    share: float  # from 0, when it has let go, to 1


class Figure:
    def __init__(
        self, looks: Looks, pose: Array, transform: Array = IDENTITY, goals: int = 0, grip: Grip | None = None
    ) -> None:
        """`goals` is what its gag has counted."""
        self._grip = grip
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
                if part.name in _HANDS:
                    self._place_hand(part.name)

    def position_of(self, part: str) -> Array:
        return origin_of(self._transforms[part])

    def solids(self, detail: Detail) -> Group:
        looks = self._looks
        face = face_uniforms(looks, self._pose[looks.channels.of_face])
        meshes = meshes_of(looks, detail)
        [arm] = meshes[ARM]
        solids = [Solid(arm, *self._arm(hand)) for hand in _HANDS] + self._cue()
        for part in reversed(self._shown):  # the body comes last, since the rest hides some of it
            for mesh in meshes[part.name]:
                uniforms = face if mesh.pattern is Pattern.FACE else {}
                solids.append(Solid(mesh, self._transforms[part.name], uniforms=uniforms))
        return solids

    def _shoulder(self, hand: str) -> Array:
        x, y, z = self._looks.arms.shoulder
        return np.asarray(np.array([_HANDS[hand] * x, y, z, 1]) @ self._transforms["body"][:, :3])

    def _place_hand(self, hand: str) -> None:
        """It goes towards where the pose or the grip wants it, as far as its arm is long."""
        place = self.position_of(hand)
        if self._grip and hand == PLAYING_HAND:
            place += (self._grip.hand - place) * self._grip.share
        shoulder = self._shoulder(hand)
        longest = _STRAIGHTEST * self._looks.arms.length * self._scale
        place[:] = shoulder + (place - shoulder) * longest / max(math.dist(place, shoulder), longest)

    def _arm(self, hand: str) -> tuple[Array, float]:
        """Its transform and its sag. It bows outwards and down, by as much as keeps its length."""
        shoulder = self._shoulder(hand)
        span = self.position_of(hand) - shoulder
        outward = np.array([_HANDS[hand], _ELBOW_BACK, -_ELBOW_DOWN]) @ self._transforms["body"][:3, :3]
        length = self._looks.arms.length
        sag = length * float(np.interp(math.hypot(*span) / (length * self._scale), _REACHES, _SAGS))
        return self._spanning(shoulder, span, outward), sag

    def _cue(self) -> Group:
        if self._grip is None:
            return []
        hand = self.position_of(PLAYING_HAND)
        drawn_out = clamp(2 * self._grip.share - 1)  # it is put away before the hand has gone far
        if drawn_out * math.dist(hand, self._grip.hand) < _SHORTEST_CUE:
            return []
        span = (self._grip.tip - hand) * drawn_out
        return [Solid(cue_mesh(), self._spanning(hand, span, np.array([1.0, 0, 0])))]

    def _spanning(self, start: Array, span: Array, outward: Array) -> Array:
        """The transform that lays a mesh's z, from 0 to 1, along the span, with its x outward."""
        reach = max(math.hypot(*span), TINY)
        outward = outward - span * (outward @ span) / reach**2  # now square to the span
        outward *= self._scale / max(math.hypot(*outward), TINY)
        transform = IDENTITY.copy()
        transform[:, :3] = outward, cross(span / reach, outward), span, start
        return np.asarray(transform)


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
