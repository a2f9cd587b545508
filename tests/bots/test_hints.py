import pytest

from benchmarks.hints import LESSONS, goals_in_lesson
from shufflepuck.bots.roster import ROSTER
from tests.sequential import SEEDS, succeeds


def test_every_opponent_has_a_lesson():
    assert {*LESSONS, "mallow"} == set(ROSTER)


# The others need more tries than a test has time for, and `benchmarks.hints` plays them.
@pytest.mark.slow
@pytest.mark.parametrize("opponent", ["pip", "bollard", "tusk", "juke", "carom"])
def test_following_the_hint_pays(opponent):
    """A sign test: a worthless hint would help as often as it harmed."""

    def lead(seed, follows):
        scored, conceded = goals_in_lesson(opponent, "classic", 3, follows=follows, seed=seed)
        return scored - conceded

    gains = (lead(seed, follows=True) - lead(seed, follows=False) for seed in SEEDS[:200])
    assert succeeds((gain > 0 for gain in gains if gain != 0), sound=0.82, broken=0.5)
