import pytest

from benchmarks.hints import LESSONS, goals_in_lesson
from shufflepuck.bots.roster import ROSTER


def test_every_opponent_has_a_lesson():
    assert {*LESSONS, "mallow"} == set(ROSTER)


# The others need more tries than a test has time for, and `benchmarks.hints` plays them.
@pytest.mark.parametrize("opponent", ["pip", "bollard", "tusk", "juke", "carom"])
def test_following_the_hint_pays(opponent):
    (scored, conceded), (scored_without, conceded_without) = (
        goals_in_lesson(opponent, 16, follows=follows) for follows in (True, False)
    )
    assert scored - conceded >= scored_without - conceded_without + 4
