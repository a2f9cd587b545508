import math

import pytest

from shufflepuck import Match, load_bot, load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.tell import side_of
from tests.sequential import SEEDS, succeeds


def told_shots(name):
    """For each signature shot that is struck: its first tell, how long ago that was, and how it left."""
    for seed in SEEDS[:100]:  # short games, since Mallow has a signature only while awake
        yield from told_shots_of_game(name, seed)


def told_shots_of_game(name, seed):
    match = Match(load_table("classic", {"rules.points": 99}), seed)
    bot, other = load_bot(name, seed), load_bot("bollard", seed)
    told = None
    due = 0.0
    while match.time < 35:
        now = match.time
        events = match.tick(other.act(match.view("near")), bot.act(match.view("far")))
        if bot.tell and not math.isclose(now + bot.tell.seconds_left, due):
            told, since, due = bot.tell, now, now + bot.tell.seconds_left
        is_struck = any(event.kind == "strike" and event.side == "far" for event in events)
        if is_struck and told and told.is_signature and abs(now - due) < 0.04:
            yield told, now - since, match.view("far").puck.velocity
            told = None


@pytest.mark.slow
@pytest.mark.parametrize("name", ROSTER)
def test_a_signature_shot_is_told_300_ms_ahead_with_its_time_and_its_true_side(name):
    def goes_as_told(tell, lead, velocity):
        assert lead >= 0.3
        assert tell.seconds_left == pytest.approx(lead, abs=0.04)
        return abs(tell.side - side_of(complex(*velocity))) < 0.1  # a misjudged puck is sometimes mishit

    assert succeeds((goes_as_told(*shot) for shot in told_shots(name)), sound=0.72, broken=0.25)


def test_there_is_no_tell_before_the_match():
    assert load_bot("vesper").tell is None


def test_the_side_runs_from_left_to_right():
    thirty_degrees_left = complex(-1, math.sqrt(3))
    sides = [side_of(velocity) for velocity in (-3 + 1j, thirty_degrees_left, 5j, 2 + 2j)]
    assert sides == pytest.approx([-1, -2 / 3, 0, 1])
