import cmath
import random

import pytest

from shufflepuck import Command, Match, load_table, table_world
from shufflepuck.bots.prediction import PredictionError, PuckPredictor
from shufflepuck.match import Motion
from tests.sequential import SEED


@pytest.mark.parametrize("name", ["classic", "pinball", "quarry", "velvet", "regulation", "thaw"])
def test_a_flight_with_no_error_is_what_a_world_does_whatever_was_predicted_before(name):
    table, rng = load_table(name), random.Random(SEED)
    predictor = PuckPredictor(table)
    for _ in range(10):
        world, puck = table_world(table)
        velocity = cmath.rect(rng.uniform(0.1, 8), rng.uniform(-3, 3))
        puck.velocity = (velocity.real, velocity.imag)
        path = predictor.flight(Motion(puck.position, puck.velocity, 0, 0), 0, PredictionError(rng), 0)
        for sample in path.samples:
            assert sample[:4] == pytest.approx((*puck.position, *puck.velocity), abs=1e-9)
            world.step(20)
        assert len(path.samples) == 90 or puck.velocity == (0, 0)


def test_the_error_grows_with_each_bounce(classic):
    predictor, rng = PuckPredictor(classic), random.Random(SEED)
    puck = Motion((0, 1), (4, -1), 0, 0)
    truth = predictor.flight(puck, 0, PredictionError(rng), 0)
    guesses = [predictor.flight(puck, 0, PredictionError(rng), 0.02) for _ in range(500)]
    errors = [
        sum(abs(guess.velocity_at(time) / truth.velocity_at(time) - 1) for guess in guesses)
        for time in (0.06, 0.3, 0.75)
    ]
    assert errors[2] > 1.3 * errors[1] > 1.3**2 * errors[0] > 0


def test_a_flight_meets_a_sliding_blocker_where_the_match_does():
    table = load_table("saloon")
    match, wide = Match(table), Command((9, -9))

    def play(ticks):
        for _ in range(ticks):
            match.tick(wide, wide)

    play(50)
    match.place_puck((-0.3, 0), (0.8, 0))  # along the track, into the blocker's end
    play(100)
    match.place_puck((0.22, 0.5), (0, -2))
    view = match.view("far")
    assert abs(view.blocks[0].velocity.x) > 0.1

    def guess(blocks):
        path = PuckPredictor(view.table).flight(view.puck, 0, PredictionError(random.Random()), 0, blocks)
        return path.position_at(0.4)

    play(100)
    truth = complex(*match.view("far").puck.position)
    assert guess(view.blocks) == pytest.approx(truth, abs=1e-6)
    assert abs(guess(()) - truth) > 0.1
