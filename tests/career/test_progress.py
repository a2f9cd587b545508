"""Progress opens from every format, and two games that share it lose nothing."""

import copy
import json
import random
from pathlib import Path

import pytest

from shufflepuck.career.progress import Progress
from shufflepuck.career.records import Record
from shufflepuck.career.tournament import OPPONENTS, TournamentRun

FIRST_SIX = ["pip", "bollard", "moxie", "echo", "carom", "vesper"]


@pytest.mark.parametrize("rounds_won", range(6))
def test_the_round_that_was_next_in_format_1_is_still_next(rounds_won):
    progress = Progress.from_json({"format": 1, "beaten": rounds_won, "titles": 2})
    was_next = FIRST_SIX[rounds_won]
    assert progress.tournament.beaten == set(FIRST_SIX[:rounds_won])
    assert progress.tournament.reached == was_next
    assert progress.titles == 2
    newcomers_below = set(OPPONENTS[: OPPONENTS.index(was_next)]) - set(FIRST_SIX)
    assert {name for name in OPPONENTS if progress.tournament.is_open(name)} == {was_next, *newcomers_below}


def test_a_finished_tournament_stays_finished_and_its_newcomers_give_no_second_title():
    progress = Progress.from_json({"format": 1, "beaten": 6, "titles": 1})
    for newcomer in set(OPPONENTS) - set(FIRST_SIX):
        assert progress.tournament.is_open(newcomer)
        progress.win_round(newcomer)
    assert progress.tournament.is_finished
    assert progress.tournament.beaten == set(OPPONENTS)
    assert progress.titles == 1


def test_a_round_won_below_the_one_reached_does_not_move_it():
    assert TournamentRun(reached="carom").after_beating("pip") == TournamentRun(frozenset({"pip"}), "carom")


@pytest.mark.parametrize(
    "content",
    [
        {},
        {"format": 4},
        {"format": 3, "drills": {"saves": -1}},
        {"format": 3, "drills": [3]},
        {"format": 1, "beaten": 7},
        {"format": 1, "beaten": True},
        {"format": 2, "beaten": 3},
        {"format": 2, "reached": ["pip"]},
        {"format": 2, "reached": "nobody"},
        {"format": 2, "titels": 1},
        {"format": 2, "titles": -1},
        {"format": 2, "sparring_level": float("nan")},
        {"format": 2, "records": {"pip": 3}},
        {"format": 2, "records": {"pip": {"best_score": [7]}}},
        {"format": 2, "records": {"pip": {"fastest_goal": float("inf")}}},
        {"format": 2, "records": {"pip": {"draws": 1}}},
    ],
)
def test_damaged_progress_is_refused(content):
    with pytest.raises(ValueError):
        Progress.from_json(content)


def random_match(dice):
    loser = dice.randrange(7)
    has_won = dice.random() < 0.4
    losses = 0 if has_won else 1
    score = (7, loser) if has_won else (loser, 7)
    return Record(1 - losses, losses, losses, score, dice.uniform(1, 9), dice.randrange(30))


@pytest.mark.parametrize("seed", range(20))
def test_matches_saved_by_two_games_add_up_as_if_one_had_played_them_all(seed):
    dice = random.Random(seed)
    games = [Progress(), Progress()]
    stored = Progress()
    played = []
    for _ in range(8):
        game = dice.choice(games)
        before = copy.deepcopy(game)
        for _ in range(dice.randrange(1, 4)):
            played.append(random_match(dice))
            game.records["pip"] = game.record_against("pip").followed_by(played[-1])
        stored = Progress.from_json(json.loads(json.dumps(game.merged(before, stored).to_json())))
    outcomes = "".join("W" if match.wins else "L" for match in played)
    assert stored.records["pip"] == Record(
        wins=outcomes.count("W"),
        losses=outcomes.count("L"),
        losses_in_a_row=len(outcomes.split("W")[-1]),
        best_score=max((match.best_score for match in played), key=lambda score: score[0] - score[1]),
        fastest_goal=min(match.fastest_goal for match in played),
        longest_rally=max(match.longest_rally for match in played),
    )


def test_each_game_keeps_its_own_challenges_and_choices():
    here = Progress(challenges=frozenset({"one"}), puck_design="mine")
    there = Progress(challenges=frozenset({"two"}), mallet_design="theirs", sparring_level=40)
    assert here.merged(Progress(), there) == Progress(
        challenges=frozenset({"one", "two"}), mallet_design="theirs", puck_design="mine", sparring_level=40
    )


def test_format_2_still_opens():
    content = json.loads(Path("tests/samples/progress-2.json").read_text(encoding="utf-8"))
    assert Progress.from_json(content) == Progress(
        TournamentRun(frozenset({"pip", "bollard", "moxie"}), "echo"),
        titles=1,
        records={"pip": Record(3, 1, 0, (7, 0), 1.42, 9), "echo": Record(0, 3, 3, (0, 7), None, 4)},
        challenges=frozenset({"pip-fast", "pip-rally", "pip-shutout"}),
        mallet_design="egg",
        puck_design="fried-egg",
        sparring_level=42,
    )


def test_format_3_still_opens():
    progress = Progress.from_json(
        json.loads(Path("tests/samples/progress-3.json").read_text(encoding="utf-8"))
    )
    assert progress.drills == {"saves": 12, "targets": 21}
    assert (progress.titles, progress.records["pip"].wins, progress.sparring_level) == (1, 3, 42)


def test_progress_is_written_as_the_sample_of_its_format_was():
    content = json.loads(Path("tests/samples/progress-3.json").read_text(encoding="utf-8"))
    written = json.loads(json.dumps(Progress.from_json(content).to_json()))
    assert list(written.items()) == list(content.items())


def test_of_two_games_the_better_score_in_each_drill_is_kept():
    here = Progress(drills={"saves": 9, "banks": 4})
    there = Progress(drills={"saves": 12, "banks": 2, "targets": 5})
    assert here.merged(Progress(), there).drills == {"saves": 12, "banks": 4, "targets": 5}
