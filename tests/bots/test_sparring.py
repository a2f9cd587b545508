import itertools
import pickle

import pytest

from shufflepuck import BotError, Match, load_bot, load_table
from shufflepuck.bots import sparring
from shufflepuck.bots.loading import display_name
from shufflepuck.bots.roster import ROSTER
from tests.sequential import SEED


def test_it_is_loaded_by_name_and_is_not_of_the_roster():
    assert load_bot("Sparring:40").level == 40
    assert load_bot("sparring").level == sparring.FIRST_LEVEL
    assert sparring.following(71, seed=1).level == 71
    assert display_name("sparring") == display_name("sparring:40") == "Sparring"
    assert "sparring" not in ROSTER


@pytest.mark.parametrize("level", ["", "-1", "100.5", "nan", "inf", "high", "4:5"])
def test_a_bad_level_is_refused(level):
    with pytest.raises(BotError, match="from 0 to 100, as in sparring:40"):
        load_bot(f"sparring:{level}")


def test_the_dial_runs_in_small_steps_from_below_pip_to_vesper():
    skills = [sparring.style_at(level).skills for level in range(101)]
    for lower, higher in itertools.pairwise(skills):
        for flaw in ("delay", "misjudgement", "aim_error"):
            assert 0.9 * getattr(lower, flaw) < getattr(higher, flaw) < getattr(lower, flaw)
        for skill in ("move_speed", "power"):
            assert getattr(lower, skill) < getattr(higher, skill) < 1.1 * getattr(lower, skill)
    assert skills[0].delay > ROSTER["pip"].skills.delay
    assert skills[-1].delay == ROSTER["vesper"].skills.delay


@pytest.mark.slow
@pytest.mark.parametrize(("name", "step"), [("sparring", 3), ("sparring:30", 0)])
def test_the_level_follows_the_score_and_moves_only_between_points(name, step):
    match = Match(load_table("cafe"), SEED)
    partner, other = load_bot(name, SEED), load_bot("moxie", SEED)
    while sum(match.score) < 5:
        view, level = match.view("far"), partner.level
        match.tick(other.act(match.view("near")), partner.act(view))
        assert partner.level == level or not view.in_play
        assert partner.level == 30 + step * (view.score[1] - view.score[0])
    assert pickle.loads(pickle.dumps(partner)).level == partner.level


@pytest.mark.parametrize(("start", "goal_for_it"), [(1, (1, 0)), (99, (0, 1))])
def test_the_level_stays_on_the_dial_and_carries_over_to_the_next_match(start, goal_for_it, classic):
    partner, view = sparring.following(start), Match(classic).view("near")
    for score in [(0, 0), goal_for_it, (0, 0)]:
        partner.act(view._replace(score=score))
    assert partner.level == (0 if start == 1 else 100)
