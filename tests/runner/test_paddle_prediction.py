"""The paddle is drawn where the hand is, which changes no play."""

import math
import random

from pytest import approx

from shufflepuck.app.session import Session
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.physics import Vector
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from tests.app.driving import SIZE

METRES_PER_SWEEP = 1.6


def test_a_movement_that_comes_in_mid_draw_is_in_that_frame_and_is_played_once(game, gpu):
    pool = Pool(gpu)
    game.navigator.late_motion = lambda: 0.05 / METRES_PER_SWEEP
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", seed=1))
    game.update(Inputs(motion=0.1 / METRES_PER_SWEEP), 0.016, SIZE)
    game.draw(pool.target(SIZE), SIZE)
    pool.release()
    assert game.session.frame.near.x < 0.05
    assert game.display.scene.bodies.near.position[0] == approx(0.15)
    assert game.session.players.people["near"].target.real == approx(0.1)


def test_the_paddle_is_never_drawn_through_the_puck_or_a_post(table_file):
    table = table_file("[[post]]\nposition = [0.16, -1.0]\nradius = 0.04\n")
    session = Session(MatchSetup(Mode.TWO_PLAYERS, str(table), "pip", seed=1))
    session.place_puck(Vector(-0.15, -1.0), Vector(0, 0))
    rng = random.Random(1)
    drawn = [session.frame_ahead(complex(rng.gauss(0, 0.1), rng.gauss(0, 0.03))).near for _ in range(300)]
    assert 0.09 <= min(math.dist(pose[:2], (-0.15, -1.0)) for pose in drawn) < 0.1
    assert 0.075 <= min(math.dist(pose[:2], (0.16, -1.0)) for pose in drawn) < 0.1
