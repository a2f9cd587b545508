"""The lesson and the drills can be done with the mouse or the keys, and are scored as they say."""

import random

import pytest

from shufflepuck.app.game import Game
from shufflepuck.app.practice.drills import DRILLS, lesson
from shufflepuck.app.practice.tasks import Score, Target
from shufflepuck.app.session import Session
from shufflepuck.career.progress import Progress
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.physics import Vector
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.storage.saved_file import SavedFile
from tests.app.driving import SIZE, click, holding, pad, press, says, screen_of, wait
from tests.app.scripted_pupils import standing_still, with_the_keys, with_the_mouse

FRAME = 0.02  # s
SAVES, BANKS, TARGETS = DRILLS


def exercise_session():
    return Session(MatchSetup(Mode.EXERCISE, "classic", "sparring", seed=1))


def run(course, pupil):
    """Returns how long it took."""
    session = exercise_session()
    course.begin(session)
    inputs = Inputs()
    while not course.is_over:
        inputs = pupil(course, session, FRAME, inputs)
        course.follow(session, session.advance(inputs, 1, FRAME))
        assert session.match.time < 120, course.step.title
    return session.match.time


def finish(game, pupil):
    inputs = Inputs()
    while screen_of(game) == "Exercise":
        inputs = pupil(game.screen.course, game.session, 0.04, inputs)
        game.update(inputs, 0.04, SIZE)
    wait(game, 0.4)


@pytest.mark.parametrize("pupil", [with_the_mouse, with_the_keys])
@pytest.mark.slow
def test_the_lesson_is_passed_in_under_a_minute_by_doing_as_it_says(pupil):
    course = lesson()
    assert [step.title for step in course.steps] == ["Move", "Strike", "Block", "Bank", "Score"]
    assert 15 < run(course, pupil) < 60
    assert course.score == course.most_points


@pytest.mark.parametrize("pupil", [with_the_mouse, with_the_keys])
@pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.key)
@pytest.mark.slow
def test_each_drill_rewards_a_player_who_does_as_it_says(drill, pupil):
    course = drill.course(random.Random(1))
    run(course, pupil)
    assert course.score >= 0.6 * course.most_points


@pytest.mark.slow
def test_standing_still_saves_few():
    course = SAVES.course(random.Random(1))
    run(course, standing_still)
    assert course.score <= course.most_points / 3


def verdict_on(task, velocity, frame=FRAME):
    session = exercise_session()
    session.advance(Inputs(), 1, 0.5)  # the far paddle leaves its goal
    task.set_up(session)
    session.place_puck(Vector(task.start.real, task.start.imag), velocity)
    verdict = None
    while verdict is None:
        verdict = task.judge(session, session.advance(Inputs(), 1, frame))
    return verdict


@pytest.mark.parametrize("frame", [0.004, 0.1])
@pytest.mark.parametrize(("miss", "points"), [(0.04, 3), (0.06, 2), (0.12, 1), (0.2, 0)])
def test_a_target_scores_by_the_pucks_nearest_pass_at_any_frame_rate(miss, points, frame):
    assert verdict_on(Target(0.3 - 0.5j, complex(0.3 - miss, 0.6)), Vector(0, 9), frame).points == points


@pytest.mark.parametrize(("velocity", "points"), [(Vector(0, 4), 0), (Vector(2.6, 4), 1), (Vector(1, 4), 0)])
def test_only_a_goal_off_a_rail_is_a_bank(velocity, points):
    assert verdict_on(Score(-0.5j, must_bank=True), velocity).points == points


def test_the_lesson_speaks_of_the_device_in_use_and_waits_for_the_player(game):
    click(game, "Practice", "Lesson")
    wait(game, 8)
    assert says(game, "1 of 5: Move") and says(game, "with the mouse")
    game.update(holding("W", fresh=["W"]), FRAME, SIZE)
    assert says(game, "with WASD or the arrows")
    game.update(holding(pads=[pad(1)]), FRAME, SIZE)
    assert says(game, "with the left stick")
    assert game.session.frame.puck.y > 1


@pytest.mark.parametrize("answer", [["Take the lesson"], ["No, thanks"], ["Play Pip"]])
def test_only_the_first_launch_offers_the_lesson(gpu, answer):
    first = Game(gpu)
    press(first)
    assert first.ui.focus == "Take the lesson"
    if click(first, *answer) == "Exercise":
        press(first, "back")
        assert click(first, "Skip the lesson") == "Title"
    first.close()
    second = Game(gpu)
    press(second)
    assert second.ui.focus == "Play Pip" and "Take the lesson" not in second.ui.boxes
    second.close()


def test_practice_opens_with_the_sparring_partner_and_the_panel_is_one_key_away(game):
    assert click(game, "Practice", "Ready") == "Play"
    assert game.session.names == ("You", "Sparring") and not game.session.is_parked
    assert press(game, "tune") == "Tuning"
    press(game, "back", "back")
    click(game, "Drills", "Change", "opponent echo", "table cafe", "Start")
    assert says(game, "Practice with Echo, on Café")
    assert game.settings.opponent == "pip"


@pytest.mark.slow
def test_a_best_is_saved_and_only_a_better_score_replaces_it(game, monkeypatch):
    monkeypatch.setattr(random, "SystemRandom", lambda: random.Random(1))
    game.progress.drills["saves"] = 6
    click(game, "Practice", "Saves")
    finish(game, standing_still)
    assert says(game, "Your best is 6.")
    click(game, "Again")
    course = game.screen.course
    finish(game, with_the_mouse)
    assert says(game, f"Saves: {course.score} of 15") and says(game, "A new best! The old one was 6.")
    assert SavedFile(Progress, []).value.drills == {"saves": course.score}
    click(game, "Practice")
    assert says(game, f"Best: {course.score}")


def test_practice_opens_though_the_last_table_is_broken(game, home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "mine.toml").write_text("rules.points = many")
    game.settings.table = "mine"
    click(game, "Practice")
    assert says(game, "mine.toml:1") and says(game, "on Classic")
