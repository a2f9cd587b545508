"""The match options change the table as they say, or are left out where it has no room."""

import pytest
from pytest import approx

from shufflepuck import load_table
from shufflepuck.app.session import Session
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.physics import Vector
from shufflepuck.replay import first_difference, read_replay
from shufflepuck.runner.match_options import MatchOptions, apply_options
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup

EVERYTHING = MatchOptions(points=3, shot_clock=0, paddle_size="large", blocker=True, rounded_corners=True)


def test_options_are_overrides_of_the_table(classic):
    outcome = apply_options(EVERYTHING, classic)
    table = outcome.table
    [blocker] = table.block
    assert (table.rules.points, table.rules.shot_clock) == (3, 0)
    assert (table.paddle.radius, table.rails.corner_radius) == approx((0.065, 0.24))
    assert [end.x for end in blocker.track] == approx([-0.36, 0.36])
    assert (table.surface, table.puck, table.goal) == (classic.surface, classic.puck, classic.goal)
    assert len(outcome.changed) == 5 and not outcome.misfits


def test_a_table_can_lose_its_own_blocker_and_corners():
    neither = MatchOptions(blocker=False, rounded_corners=False)
    assert apply_options(neither, load_table("saloon")).table.block == ()
    assert apply_options(neither, load_table("regulation")).table.rails.corner_radius == 0
    assert apply_options(neither, load_table("windmill")) == (load_table("windmill"), (), ())


@pytest.mark.parametrize(("name", "misfit"), [("cafe", "rounded_corners"), ("windmill", "blocker")])
def test_an_option_with_no_room_is_left_out_and_the_others_apply(name, misfit):
    outcome = apply_options(EVERYTHING, load_table(name))
    assert misfit in outcome.misfits
    assert outcome.table.rules.points == 3


def test_a_match_with_options_has_a_replay_that_verifies(tmp_path):
    session = Session(
        MatchSetup(Mode.DEMO, "classic", "echo", seed=1, record=tmp_path / "r.puck", options=EVERYTHING)
    )
    session.advance(Inputs(), 1, 3.0)
    session.close()
    replay = read_replay(tmp_path / "r.puck")
    assert replay.playback.table_at(0).block and first_difference(replay) is None


def test_a_chosen_sparring_level_stays_put():
    session = Session(MatchSetup(Mode.SINGLE, "classic", "sparring", options=MatchOptions(sparring_level=70)))
    session.advance(Inputs(), 1, 1.3)
    session.place_puck(Vector(0.12, 1.23), Vector(0, 5))
    session.advance(Inputs(), 1, 0.1)
    assert (session.match.score, session.players.sparring_level) == ((1, 0), 70)
