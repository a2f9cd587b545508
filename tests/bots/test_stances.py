import random

from shufflepuck import Match, Motion, Vector
from shufflepuck.bots.perception import SeenShot
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.tactics.stances import ShootingPlace
from tests.sequential import SEED

ORIGIN = Vector(0.0, 0.15)


def goals_of_twenty(table, scores, saves_elsewhere=0):
    """Of one shot, repeated. `scores` is given the shot's number, and whether she has taken a stance."""
    situation = Situation(ROSTER["vesper"].skills, random.Random(SEED), Match(table).view("near"))
    place = ShootingPlace(complex(*ORIGIN))
    for number in range(20):
        place.note_shot(SeenShot(number, place.origin, Motion(ORIGIN, Vector(1.0, -9.5), 0.0, 0.0)))
        if scores(number, place.stance is not None):
            place.note_goal()
            place.choose_stance(situation, elsewhere=[False] * saves_elsewhere)
    return place.goals


def test_a_goal_is_put_down_to_luck_once_if_the_usual_guard_holds_elsewhere(classic):
    def beats_the_usual_guard(_, has_stance):
        return not has_stance

    assert goals_of_twenty(classic, beats_the_usual_guard) == 1
    assert goals_of_twenty(classic, beats_the_usual_guard, saves_elsewhere=20) == 2


def test_stances_are_given_up_when_they_do_worse_than_the_usual_guard(classic):
    """Each new one looks sound until it has been tried, so she could go on trying them for ever."""

    def beats_stances_now_and_then(number, has_stance):
        return number == 0 or (has_stance and number % 3 == 0)

    assert goals_of_twenty(classic, beats_stances_now_and_then) <= 3


def test_a_run_of_failed_stances_does_not_leave_her_with_a_usual_guard_that_always_fails(classic):
    stances_tried = 0

    def beats_all_but_the_seventh_stance(_, has_stance):
        nonlocal stances_tried
        stances_tried += has_stance
        return stances_tried < 7

    assert goals_of_twenty(classic, beats_all_but_the_seventh_stance) <= 6 + 3


def test_a_usual_guard_that_is_beaten_only_now_and_then_is_changed_too(classic):
    def beats_it_now_and_then(number, has_stance):
        return not has_stance and number % 4 == 3

    assert goals_of_twenty(classic, beats_it_now_and_then, saves_elsewhere=20) <= 3
