"""A character's body in a pose: where each of its parts is."""

import functools
import math

import numpy as np

from shufflepuck.render.cast.face import face_uniforms
from shufflepuck.render.cast.looks import Looks, Part
from shufflepuck.render.cast.modelling import ARM, Detail
from shufflepuck.render.cast.poses import ROOT
from shufflepuck.render.cast.wardrobe import meshes_of
from shufflepuck.render.gl.finishes import Pattern
from shufflepuck.render.gl.meshes import Group, Solid
from shufflepuck.render.gl.transforms import IDENTITY, TINY, Array, cross, move, origin_of, stretch, turn

PLAYING_HAND = "left_hand"

_LEAST_SIZE = 0.05  # a smaller part is not drawn
_ELBOW_BACK = 0.35  # which way an arm bows, for each unit outwards
_ELBOW_DOWN = 0.55
_LEAST_SAG = 0.07  # of an arm, as a share of its reach
_SAG_PER_SLACK = 0.42  # for an arm's length that is to spare, as the side of a right triangle


class Figure:
    def __init__(self, looks: Looks, pose: Array, placing: Array = IDENTITY, goals: int = 0) -> None:
        """`goals` is what its gag has counted."""
        self._looks = looks
        self._pose = pose
        self._scale = math.hypot(*placing[0, :3])
        self._placings = {ROOT: self._moved(ROOT, (0, 0, 0), size=1.0) @ placing}
        self._shown: list[Part] = []
        for part in looks.parts:
            size = part.rest_size(goals)
            if part.parent in self._placings and size + pose[looks.channels[part.name, "size"]] > _LEAST_SIZE:
                self._placings[part.name] = (
                    self._moved(part.name, part.pivot, size) @ self._placings[part.parent]
                )
                self._shown.append(part)

    def position_of(self, part: str) -> Array:
        return origin_of(self._placings[part])

    def reach(self, place: Array, share: float) -> None:
        """Move the playing hand that share of the way to a place."""
        hand = self.position_of(PLAYING_HAND)
        hand += (place - hand) * share

    def solids(self, detail: Detail) -> Group:
        looks = self._looks
        face = face_uniforms(looks, self._pose[looks.channels.of_face])
        meshes = meshes_of(looks, detail)
        [arm] = meshes[ARM]
        solids = [Solid(arm, placing, sag) for placing, sag in self._arms]
        for part in reversed(self._shown):  # the body comes last, since the rest hides some of it
            for mesh in meshes[part.name]:
                uniforms = face if mesh.pattern is Pattern.FACE else {}
                solids.append(Solid(mesh, self._placings[part.name], uniforms=uniforms))
        return solids

    def _moved(self, part: str, pivot: tuple[float, float, float], size: float) -> Array:
        """From a part's own space to its parent's."""
        x, y, z, pitch, roll, yaw, growth, tallness = self._pose[self._looks.channels.of_part(part)].tolist()
        size += growth
        girth = size / math.sqrt(1 + tallness)  # so that it keeps its bulk
        matrix = stretch(girth, girth, size * (1 + tallness))
        if pitch or roll or yaw:
            matrix = matrix @ turn("y", roll) @ turn("x", pitch) @ turn("z", yaw)
        matrix[3, :3] = pivot[0] + x, pivot[1] + y, pivot[2] + z
        return matrix

    @functools.cached_property
    def _arms(self) -> list[tuple[Array, float]]:
        return [self._arm("right_hand", side=1), self._arm("left_hand", side=-1)]

    def _arm(self, hand: str, side: int) -> tuple[Array, float]:
        """Its placing and its sag. It bows like a hose, outwards and down."""
        arms = self._looks.arms
        body = self._placings["body"]
        x, y, z = arms.shoulder
        shoulder = origin_of(move(side * x, y, z) @ body)
        span = self.position_of(hand) - shoulder
        reach = max(math.hypot(*span), TINY)
        outward = np.array([side, _ELBOW_BACK, -_ELBOW_DOWN]) @ body[:3, :3]
        outward -= span * (outward @ span) / reach**2  # now square to the span
        outward *= self._scale / max(math.hypot(*outward), TINY)

        placing = IDENTITY.copy()
        placing[:, :3] = outward, cross(span / reach, outward), span, shoulder
        slack = math.sqrt(max(0.0, (arms.length * self._scale) ** 2 - reach**2))
        sag = max(_SAG_PER_SLACK * slack, _LEAST_SAG * reach) / self._scale
        return placing, sag
