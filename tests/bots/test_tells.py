import itertools
import math

import pytest

from shufflepuck import Match, load_bot, load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.tell import side_of


def told_shots(name, table, seconds):
    """For each signature shot that is struck: its first tell, how long ago that was, and how it left."""
    match = Match(load_table(table, {"rules.points": 99}), seed=3)
    bot, other = load_bot(name), load_bot("bollard")
    told = None
    due = 0.0
    while match.time < seconds:
        now = match.time
        events = match.tick(other.act(match.view("near")), bot.act(match.view("far")))
        if bot.tell and not math.isclose(now + bot.tell.seconds_left, due):
            told, since, due = bot.tell, now, now + bot.tell.seconds_left
        is_struck = any(event.kind == "strike" and event.side == "far" for event in events)
        if is_struck and told and told.is_signature and abs(now - due) < 0.04:
            yield told, now - since, match.view("far").puck.velocity
            told = None


@pytest.mark.parametrize("name", ROSTER)
def test_a_signature_shot_is_told_300_ms_ahead_with_its_time_and_its_true_side(name):
    shots = list(itertools.islice(told_shots(name, "classic", seconds=90), 3))
    assert shots
    for tell, lead, _ in shots:
        assert lead >= 0.3
        assert tell.seconds_left == pytest.approx(lead, abs=0.04)
    misses = sorted(abs(tell.side - side_of(complex(*velocity))) for tell, _, velocity in shots)
    assert misses[(len(misses) - 1) // 2] < 0.1  # a misjudged puck is sometimes mishit


def test_there_is_no_tell_before_the_match():
    assert load_bot("vesper").tell is None


def test_the_side_runs_from_left_to_right():
    thirty_degrees_left = complex(-1, math.sqrt(3))
    sides = [side_of(velocity) for velocity in (-3 + 1j, thirty_degrees_left, 5j, 2 + 2j)]
    assert sides == pytest.approx([-1, -2 / 3, 0, 1])
