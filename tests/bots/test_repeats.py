"""The champion against a play that is repeated exactly. Each is put on by placing the puck."""

from dataclasses import dataclass

import pytest

from benchmarks.drills import ENDLESS
from shufflepuck import Command, load_table
from shufflepuck.bots.tactics.base import Tactic
from shufflepuck.bots.tactics.repeats import ExpectAFollowUp, VaryTheBlock
from tests.bots.drills import drill_with
from tests.sequential import SEEDS, succeeds


@pytest.fixture(scope="module")
def cafe():
    return load_table("cafe", ENDLESS)


def concedes(drill, play):
    drill.place(0.9j)
    drill.wait(0.6)
    _, before = drill.match.score
    play(drill)
    has_scored = drill.match.score[1] > before
    drill.wait(0.3)
    return has_scored


@dataclass
class Butterfingers(Tactic):
    """A flaw that never changes: it blocks edge on, and well to one side."""

    def where_to_block(self, situation, spot, danger):
        return spot and spot + 0.15

    def angle_to_guard(self, situation, angle, spot):
        return 1.57


def plain_shot(drill):
    drill.place(0.5j, -3j)
    drill.wait(0.7)


@pytest.mark.parametrize(("tactics", "goals"), [((), 6), ((VaryTheBlock(),), 2)])
def test_a_block_that_always_fails_is_changed_after_two_goals(cafe, tactics, goals):
    def concedes_that_many(seed):
        drill = drill_with(cafe, Butterfingers(), *tactics, seed=seed)
        return sum(concedes(drill, plain_shot) for _ in range(6)) == goals

    assert succeeds(map(concedes_that_many, SEEDS), sound=0.85, broken=0.2)


def pass_across(drill):
    """To the other paddle, which stands by the centre line."""
    drill.parked = Command((-0.3, -0.25))
    drill.wait(0.3)
    drill.place(-0.3 + 0.12j, 1.5 - 0.1j)
    drill.wait(0.4)


def pass_and_volley(drill):
    pass_across(drill)
    drill.place(0.3 + 0.1j, 0.6 - 6.9j)
    drill.wait(0.25)


@pytest.mark.parametrize(("tactics", "goals"), [((), 4), ((ExpectAFollowUp(),), 1)])
def test_a_volley_that_is_too_quick_to_be_seen_scores_only_once(cafe, tactics, goals):
    def concedes_that_many(seed):
        drill = drill_with(cafe, *tactics, seed=seed)
        return sum(concedes(drill, pass_and_volley) for _ in range(4)) == goals

    assert succeeds(map(concedes_that_many, SEEDS), sound=0.85, broken=0.2)


def test_it_stops_waiting_for_a_follow_up_that_does_not_come(cafe):
    def goes_back_on_guard(seed):
        drill = drill_with(cafe, ExpectAFollowUp(), seed=seed)
        concedes(drill, pass_and_volley)
        drill.place(0.9j)
        pass_across(drill)
        in_ambush = drill.match.view("near").me.position.x
        drill.wait(0.5)
        return in_ambush > 0.3 > drill.match.view("near").me.position.x

    assert succeeds(map(goes_back_on_guard, SEEDS), sound=0.85, broken=0.2)


def shot_from_far_off(drill):
    """At her left post. It passes the other paddle, which stands by the centre line."""
    drill.parked = Command((0.15, -0.15))
    drill.wait(0.3)
    drill.place(-0.35 + 1j, -6j)
    drill.wait(0.15)


def shot_deflected(drill):
    shot_from_far_off(drill)
    drill.place(-0.15 + 0.05j, 2.8 - 6.4j)
    drill.wait(0.3)


def shot_left_alone(drill):
    shot_from_far_off(drill)
    drill.wait(0.3)


def test_it_stops_waiting_for_a_follow_up_once_the_puck_has_gone_in_without_one(cafe):
    def is_fooled_once(seed):
        drill = drill_with(cafe, ExpectAFollowUp(), seed=seed)
        plays = [shot_left_alone, shot_deflected, shot_left_alone, shot_left_alone, shot_left_alone]
        return [concedes(drill, play) for play in plays] == [False, True, True, False, False]

    assert succeeds(map(is_fooled_once, SEEDS), sound=0.85, broken=0.2)


def shot_and_long_scramble(drill):
    drill.place(0.5j, -3j)
    drill.wait(0.1)
    for _ in range(16):
        drill.place(0.3j, 0.5)
        drill.wait(0.25)
    drill.place(0.4 - 1.19j, -1j)
    drill.wait(0.2)


def test_a_goal_that_was_long_in_coming_is_still_put_down_to_the_last_shot(cafe):
    """Otherwise nothing would change, and the same shot could start the same scramble for ever."""
    drill = drill_with(cafe)
    assert concedes(drill, shot_and_long_scramble)
    [culprit] = drill.bot.brain.situation.perception.conceded
    assert culprit.speed == pytest.approx(3, abs=0.05)
