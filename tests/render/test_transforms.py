import math

import numpy as np
import pytest
from pytest import approx

from shufflepuck.render.figures.figure import Figure
from shufflepuck.render.figures.looks import GUEST, looks_of
from shufflepuck.render.figures.modelling import Detail
from shufflepuck.render.figures.poses import PART_CHANNELS
from shufflepuck.render.gl.camera import looking_at
from shufflepuck.render.gl.transforms import rotation, scaling, translation


@pytest.mark.parametrize(("axis", "start", "end"), [("x", 1, 2), ("y", 2, 0), ("z", 0, 1)])
def test_a_quarter_turn_follows_the_right_hand(axis, start, end):
    assert np.eye(4)[start] @ rotation(axis, math.pi / 2) == approx(np.eye(4)[end])


def test_whole_numbers_give_matrices_that_can_hold_fractions():
    assert {matrix.dtype for matrix in (translation(1, 2, 3), scaling(1, 2, 3))} == {np.dtype(float)}


def test_a_camera_sees_as_a_pinhole_does():
    camera = looking_at(np.array([0, -2, 0]), np.array([0, 0, 0]), field_of_view=90, aspect=2)
    points = np.array([(0, 0, 0, 1), (0, 0, 2, 1), (4, 0, 0, 1), (4, 2, -2, 1)])
    assert camera.to_screen(points) == approx(np.array([(0.5, 0.5), (0.5, 1), (1, 0.5), (0.75, 0.25)]))
    assert camera.lens == approx((0.25, 0.5))


@pytest.mark.parametrize("seed", range(5))
def test_a_figures_parts_are_posed_as_pyrr_would_pose_them(seed):
    looks = looks_of(GUEST)
    pose = np.random.default_rng(seed).uniform(-0.5, 0.5, len(looks.channels.names))

    def to_parent(part, pivot):
        x, y, z, pitch, roll, yaw, size, tall = (pose[looks.channels[part, way]] for way in PART_CHANNELS)
        girth = (1 + size) / math.sqrt(1 + tall)
        turning = rotation("y", roll) @ rotation("x", pitch) @ rotation("z", yaw)
        return (
            scaling(girth, girth, (1 + size) * (1 + tall)) @ turning @ translation(*np.add(pivot, (x, y, z)))
        )

    expected = {"whole": to_parent("whole", (0, 0, 0))}
    for part in looks.parts:
        expected[part.name] = to_parent(part.name, part.pivot) @ expected[part.parent]
    [head] = [solid for solid in Figure(looks, pose).solids(Detail.COARSE) if solid.uniforms]
    assert head.transform == approx(expected["head"])
