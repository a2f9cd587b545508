"""Each challenge is met by what its words ask for, and not by a near miss."""

from types import SimpleNamespace

import pytest

from benchmarks.challenges import attempt
from shufflepuck import Command, Match
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career import rewards
from shufflepuck.career.challenges import CHALLENGES
from shufflepuck.career.listener import CareerListener
from shufflepuck.career.match_log import MatchLog
from shufflepuck.career.progress import PLAIN, Progress
from shufflepuck.career.records import Record
from shufflepuck.render.designs import MALLETS, PUCKS
from tests.career.telling import point, points, told, whole_match

BY_KEY = {challenge.key: challenge for three in CHALLENGES.values() for challenge in three}


def goal(**details):
    return point("near", **details)


LEFT = goal(rails=["left"])
RIGHT = goal(rails=["right"])
OWN = goal(own=True, speed=1)

HIT_AND_MISS = {
    "pip-fast": (goal(speed=4.1) * 3, goal(speed=4.1) * 2 + goal(speed=3.9) + point("far", speed=9)),
    "pip-rally": (goal(turns=6), goal(turns=5) * 2),
    "pip-shutout": (whole_match("n" * 7), whole_match("f" + "n" * 7)),
    "mallow-opening": (points("nn"), points("nfnn")),
    "mallow-soft": (goal(speed=1.9), goal(speed=2.1) + OWN),
    "mallow-comeback": (whole_match("nfff" + "n" * 6), whole_match("nff" + "n" * 6)),
    "bollard-banks": (LEFT * 2 + RIGHT, LEFT * 2 + goal(rails=["end"])),
    "bollard-posts": (goal(x=0.12) + goal(x=-0.12), goal(x=0.12) + goal(x=0.08)),
    "bollard-speed": (goal(speed=6.1), goal(speed=5.9)),
    "tusk-banks": (LEFT * 4, LEFT * 3 + point("far", rails=["left"])),
    "tusk-deep": (goal(from_y=-0.8), goal(from_y=-0.6)),
    "tusk-run": (points("nfnnnn"), points("nnnffffnnn")),
    "moxie-counter": (goal(turns=2, gap=0.9), goal(turns=2, gap=1.1) + goal(turns=1, gap=0.1)),
    "moxie-saves": (point("far", turns=5, hit=4.1) * 2, goal(turns=8, hit=3.9) + goal(turns=7, hit=5)),
    "moxie-margin": (whole_match("fff" + "n" * 7), whole_match("nnnnffffnnn")),
    "echo-soft": (goal(speed=2.9), goal(speed=3.1)),
    "echo-rally": (goal(turns=10), goal(turns=9)),
    "echo-routes": (LEFT + RIGHT + goal(), LEFT + goal(rails=["left", "right"]) + goal()),
    "juke-returns": (goal(turns=8) * 2, goal(turns=8) + points("f") + goal(turns=8)),
    "juke-quick": (goal(seconds=3.9), goal(seconds=4.1)),
    "juke-run": (points("nnn"), points("nnfnn")),
    "carom-straight": (goal() * 2, goal() + LEFT + OWN),
    "carom-double": (goal(rails=["left", "right"]), goal(rails=["left", "end"]) + RIGHT),
    "carom-returns": (point("far", turns=17), point("far", turns=15)),
    "vesper-routes": (LEFT + RIGHT, LEFT * 5),
    "vesper-rally": (point("far", turns=14), goal(turns=13)),
    "vesper-win": (whole_match("f" * 6 + "n" * 7), whole_match("n" * 6 + "f" * 7)),
}


def test_each_opponent_has_three_challenges_and_earns_a_puck_and_a_mallet_that_can_be_drawn():
    assert {name: len(three) for name, three in CHALLENGES.items()} == dict.fromkeys(ROSTER, 3)
    assert len(BY_KEY) == 27
    assert {reward.design for reward in rewards.PUCK_REWARDS} == set(PUCKS) - {PLAIN}
    assert {reward.design for reward in rewards.MALLET_REWARDS} == set(MALLETS) - {PLAIN}


@pytest.mark.parametrize("key", BY_KEY)
def test_a_challenge_is_met_by_its_task_and_not_by_a_near_miss(key):
    hit, miss = HIT_AND_MISS[key]
    assert BY_KEY[key].is_met(told(hit))
    assert not BY_KEY[key].is_met(told(miss))
    assert not BY_KEY[key].is_met(told([]))


def test_a_real_goal_is_written_up_with_its_speed_and_its_place(classic):
    match = Match(classic, seed=1)
    match.place_puck((0.095, 1.1), (0, 5))
    log = MatchLog(classic)
    while not log.goals:
        log.follow(match.tick(Command((0, -1)), Command((0.5, -0.2))))
    [written] = log.goals
    assert written.speed == pytest.approx(5, abs=0.05)
    assert written.off_centre == pytest.approx(0.095 / 0.19)


@pytest.mark.parametrize("opponent", ["pip", "tusk", "moxie"])
@pytest.mark.slow
def test_a_scripted_player_meets_the_challenges_in_real_matches(opponent):
    """The benchmark does so for all nine opponents, which takes a minute."""
    for challenge in CHALLENGES[opponent]:
        assert attempt(opponent, challenge).is_met, challenge.key


def play(progress, events, table, is_standard=True):
    standard = table if is_standard else None
    listener = CareerListener(SimpleNamespace(table=table), "pip", standard, False, lambda: progress)
    for event in events:
        listener.on_tick(None, None, [event])
    return listener


def test_the_first_challenge_earns_the_puck_and_the_third_the_mallet(classic):
    progress = Progress()
    assert [reward.design for reward in play(progress, goal(turns=6), classic).won] == ["fried-egg"]
    assert progress.records == {}  # that match was left unfinished
    assert play(progress, goal(turns=6) + goal(speed=5) * 3, classic).won == []
    assert [reward.design for reward in play(progress, whole_match("n" * 7), classic).won] == ["egg"]


def test_a_match_goes_into_the_record_only_on_a_standard_table(classic):
    progress = Progress()
    play(progress, whole_match("n" * 7), classic, is_standard=False)
    assert progress == Progress()
    play(progress, goal(turns=4, seconds=7) + whole_match("f" * 7), classic)
    assert progress.records["pip"] == Record(0, 1, 1, (1, 7), 7.0, 4)
    assert play(progress, whole_match("ff" + "n" * 7), classic).new_bests == ["best_score", "fastest_goal"]
    assert progress.records["pip"] == Record(1, 1, 0, (7, 2), 6.0, 4)
