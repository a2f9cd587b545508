import cmath
import random

import pytest

from shufflepuck import load_table, table_world
from shufflepuck.bots.prediction import Misjudgement, Predictor
from shufflepuck.match import Motion


@pytest.mark.parametrize("name", ["classic", "pinball", "quarry", "velvet"])
def test_a_flight_with_no_error_is_what_a_world_does_whatever_was_predicted_before(name):
    table, rng = load_table(name), random.Random(1)
    predictor = Predictor(table)
    for _ in range(10):
        world, puck = table_world(table)
        velocity = cmath.rect(rng.uniform(0.1, 8), rng.uniform(-3, 3))
        puck.velocity = (velocity.real, velocity.imag)
        path = predictor.flight(Motion(puck.position, puck.velocity, 0, 0), 0, Misjudgement(rng), 0)
        for sample in path.samples:
            assert sample[:4] == pytest.approx((*puck.position, *puck.velocity), abs=1e-9)
            world.step(20)
        assert len(path.samples) == 90 or puck.velocity == (0, 0)
