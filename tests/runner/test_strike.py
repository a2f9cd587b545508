"""The strike button sends the puck along the line that it shows, at a known speed."""

import cmath
import math
import random

import pytest
from pytest import approx

from shufflepuck.app import guides
from shufflepuck.app.session import Session
from shufflepuck.physics import Vector
from shufflepuck.replay import first_difference, read_replay
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from tests.app.driving import holding, pad

SHOT_SPEED = 4.8  # m/s: two lengths of the classic table a second
HARD_SHOT_SPEED = 7.68
FRAME = 0.016


def session_with_puck(offset, table="classic", side="near", velocity=0j):
    """The puck lies that far from the player's paddle, in that player's own frame."""
    session = Session(MatchSetup(Mode.TWO_PLAYERS, table, "pip", seed=1))
    for _ in range(12):
        session.advance(holding("W", "DOWN"), 1, FRAME)
    for _ in range(20):
        session.advance(holding(), 1, FRAME)
    facing = 1 if side == "near" else -1
    place = facing * (complex(*session.match.view(side).me.position) + offset)
    session.place_puck(Vector(place.real, place.imag), Vector(velocity.real, velocity.imag))
    return session


def shot_after(session, first, then=None, frame=FRAME):
    """The puck's velocity once it has been struck, in the table's frame, or None if it never is."""
    inputs = first
    for _ in range(round(0.6 / frame)):
        if any(event.kind == "strike" for event in session.advance(inputs, 1, frame)):
            return complex(*session.match.view("near").puck.velocity)
        inputs = then or holding()
    return None


def degrees_between(way, other):
    return abs(math.degrees(cmath.phase(way / other)))


def shown_aim(session):
    [guide] = guides.aims(session)
    start, end = (complex(*point) for point in guide.path)
    return end - start


@pytest.mark.parametrize("table", ["classic", "cafe"])
@pytest.mark.parametrize("rate", [30, 144])
@pytest.mark.slow
def test_a_tap_sends_the_puck_along_the_line_that_is_shown(table, rate):
    rng = random.Random(rate)
    for _ in range(6):
        offset = cmath.rect(rng.uniform(0.17, 0.35), math.radians(rng.uniform(35, 145)))
        session = session_with_puck(offset, table)
        assert degrees_between(shown_aim(session), offset) < 0.1
        shot = shot_after(session, holding(fresh=["SPACE"]), frame=1 / rate)
        assert degrees_between(shot, offset) < 1
        assert abs(shot) == approx(2 * session.match.table.surface.length, rel=0.05)


def test_both_players_and_a_gamepad_strike_alike_and_harder_on_demand():
    offset = 0.1 + 0.2j
    near = shot_after(session_with_puck(offset), holding(fresh=["SPACE"]))
    far = shot_after(session_with_puck(offset, side="far"), holding(fresh=["ENTER"]))
    on_pad = shot_after(session_with_puck(offset, side="far"), holding(pads=[pad(0j, "A")]))
    hard = shot_after(session_with_puck(offset), holding("Z", fresh=["SPACE"]), holding("Z"))
    assert far == on_pad == approx(-near)
    assert (abs(near), abs(hard)) == approx((SHOT_SPEED, HARD_SHOT_SPEED), rel=0.05)


@pytest.mark.parametrize(("key", "sign"), [("A", -1), ("D", 1)])
def test_holding_the_button_swings_the_aim_and_leaves_the_puck_alone(key, sign):
    session = session_with_puck(0.2j)
    events = session.advance(holding("SPACE", fresh=["SPACE"]), 1, FRAME)
    for _ in range(45):
        events += session.advance(holding("SPACE", key), 1, FRAME)
    aim = shown_aim(session)
    assert not events
    assert sign * aim.real > 0 and degrees_between(aim, 1j) > 25
    assert degrees_between(shot_after(session, holding()), aim) < 1


@pytest.mark.parametrize("offset", [-0.15j, 0.2 - 0.05j, -0.2])
def test_a_puck_behind_or_beside_the_paddle_is_gone_round_and_sent_at_the_goal(offset):
    session = session_with_puck(offset)
    to_goal = 1.2j - complex(*session.match.view("near").puck.position)
    assert degrees_between(shot_after(session, holding(fresh=["SPACE"])), to_goal) < 1


def test_a_drifting_puck_is_followed_and_a_fast_one_is_met_at_once():
    drifting = shot_after(session_with_puck(0.2j, velocity=0.3), holding(fresh=["SPACE"]))
    assert degrees_between(drifting, 0.3 + SHOT_SPEED * 1j) < 3
    returned = shot_after(session_with_puck(0.35j, velocity=-3j), holding(fresh=["SPACE"]))
    assert returned.imag > SHOT_SPEED


def test_a_puck_out_of_reach_shows_no_line_and_is_not_chased():
    session = session_with_puck(0.5j)
    assert guides.aims(session) == []
    assert shot_after(session, holding("SPACE", fresh=["SPACE"]), holding("SPACE")) is None


def test_a_strike_is_made_of_commands_so_its_replay_verifies(tmp_path):
    session = Session(MatchSetup(Mode.TWO_PLAYERS, "classic", "pip", seed=1, record=tmp_path / "r.puck"))
    while not guides.aims(session):
        session.advance(holding("W", "DOWN"), 1, FRAME)
    assert abs(shot_after(session, holding(fresh=["SPACE", "ENTER"]))) == approx(SHOT_SPEED, rel=0.05)
    session.close()
    assert first_difference(read_replay(tmp_path / "r.puck")) is None


@pytest.mark.parametrize(("side", "goal"), [("near", -0.3 + 1.2j), ("far", 0.3 + 1.2j)])
def test_a_puck_behind_the_paddle_is_aimed_at_the_other_goal_wherever_that_is(side, goal, table_file):
    end, floor = "1000011111\n", "1000000001\n"  # both goals are on the near player's left
    path = table_file(f'[map]\ntile = 0.15\nrows = """\n{end}{floor * 16}{end}"""')
    session = session_with_puck(-0.15j, str(path), side)
    to_goal = goal - complex(*session.match.view(side).puck.position)
    assert degrees_between(session.people[side].aim, to_goal) < 0.1
