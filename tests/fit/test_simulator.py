"""The simulator is the oracle for the fit, so it is checked against closed forms."""

import math

import numpy as np
from pytest import approx

from tests.fit.simulator import GRAVITY, RADIUS, Truth, path


def test_a_glide_slows_as_friction_and_drag_say():
    truth = Truth()
    floor = truth.friction * GRAVITY / truth.drag
    *_, (_, _, _, speed, _, _) = path([0, -1, 0, 1.5, 0, 0], np.array([0, 1.0]), truth)
    assert speed == approx((1.5 + floor) * math.exp(-truth.drag) - floor, rel=1e-5)


def test_a_rail_that_grips_reverses_a_share_of_the_slip():
    truth = Truth(friction=0, drag=0)
    *_, (_, _, vx, vy, _, spin) = path([0, 0, 2, 0.5, 0, 0], np.array([0, 0.4]), truth)
    assert vx == approx(-2 * truth.restitution)
    assert vy + spin * RADIUS == approx(-0.5 * truth.tangential_restitution)
    assert vy - spin * RADIUS / 2 == approx(0.5)  # the angular momentum about the point of contact is kept
