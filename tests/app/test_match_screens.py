"""The screens of a match tell it as it happened, and lead where the player expects."""

import shutil

import numpy as np
import pytest
from pytest import approx

from shufflepuck.desktop.inputs import DeviceState, Inputs
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.table.geometry.layout import FAR, NEAR
from tests.app.driving import SIZE, click, press, says, score, screen_of, wait


@pytest.mark.parametrize(("conceded", "scored", "title"), [(2, 1, "You win!"), (4, 0, "Pip wins")])
@pytest.mark.slow
def test_there_is_one_winner_after_the_points_are_lowered(game, table_file, conceded, scored, title):
    game.navigator.begin(MatchSetup(Mode.SINGLE, str(table_file("rules.points = 7")), "pip", seed=1))
    for _ in range(3):
        score(game, NEAR)
    table_file("rules.points = 2")
    wait(game, 0.3)
    for scorer in [FAR] * conceded + [NEAR] * scored:
        assert not game.session.match.over
        score(game, scorer)
        assert says(game, "MATCH POINT") != game.session.match.over
    wait(game, 6)
    winner = "near" if scored else "far"
    announced = [
        event.side
        for event in game.session.history.last_moments(game.session.names).events
        if event.kind == "over"
    ]
    assert announced == [game.session.match.winner] == [winner]
    assert title in game.canvas.words
    assert ("Next: Mallow" in game.ui.boxes) == (winner == "near")


@pytest.mark.parametrize("mode", [Mode.SINGLE, Mode.PRACTICE, Mode.DEMO])
def test_leaving_the_tuning_panel_goes_back_to_where_it_was_opened(game, mode):
    game.navigator.begin(MatchSetup(mode, "classic", "pip", seed=1))
    assert press(game, "tune", "back") == "Play"
    assert press(game, "back") == "Pause"
    assert click(game, "Tune the table") == "Tuning"
    assert press(game, "back") == "Pause"
    assert click(game, "Tune the table", "Done") == "Pause"
    assert click(game, "Resume") == "Play"
    assert not game.session.is_parked


def holding(frame):
    return Inputs(pressed=["down"], first_keys=DeviceState(frozenset({"down", "confirm"})))


def holding_a_key_that_repeats(frame):
    return Inputs(pressed=["confirm"], first_keys=DeviceState(frozenset({"confirm"})))


def tapping_four_times_a_second(frame):
    return Inputs(pressed=["confirm"] if frame % 5 == 0 else [])


def steering_a_gamepad_and_hitting_hard(frame):
    return Inputs(
        pressed=["confirm"] if frame % 20 == 0 else [], gamepads=[DeviceState(frozenset({"up"}), 1j)]
    )


@pytest.mark.parametrize(
    "playing",
    [holding, holding_a_key_that_repeats, tapping_four_times_a_second, steering_a_gamepad_and_hitting_hard],
)
@pytest.mark.slow
def test_playing_on_through_the_last_goal_skips_nothing(game, playing):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", {"rules.points": 1}, seed=1))
    wait(game, 1)
    score(game)
    screens = []
    for frame in range(160):
        game.update(playing(frame), 0.05, SIZE)
        screens.append(screen_of(game))
    assert screens.count("WinningGoal") * 0.05 == approx(2.4 + 0.95 / 0.75, abs=0.1)
    assert (screens[-1], game.ui.focus) == ("Results", "Next: Mallow")
    wait(game, 0.35)
    assert press(game, "down", "confirm") == "Play"
    assert game.session.names == ("You", "Pip")


def test_a_fresh_press_skips_the_slow_motion_but_a_double_one_leaves_the_results(game):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", {"rules.points": 1}, seed=1))
    score(game)
    wait(game, 1.2)
    assert screen_of(game) == "WinningGoal"
    assert press(game, "confirm", "confirm") == "Results"
    assert click(game, "Rematch") == "Play"


@pytest.mark.parametrize(("key", "first_widget"), [("back", "Resume"), ("tune", "Table grip")])
def test_an_arrow_held_from_play_works_neither_the_pause_menu_nor_a_slider(game, key, first_widget):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", seed=1))
    held = DeviceState(frozenset({"right", "down"}))
    for pressed in [[key]] + [["right", "down"]] * 5:
        game.update(Inputs(pressed=pressed, first_keys=held), 0.016, SIZE)
    assert (game.ui.focus, game.session.live.changes) == (first_widget, {})
    press(game, "down")
    assert game.ui.focus != first_widget


@pytest.fixture
def target(gpu):
    pool = Pool(gpu)
    yield pool.target(SIZE)
    pool.release()


@pytest.mark.parametrize("camera", ["player", "high", "overhead"])
@pytest.mark.slow
def test_both_goals_show_above_the_replay_bar(game, home, target, camera):
    (home / "replays").mkdir(parents=True)
    shutil.copy("tests/samples/replay-1.puck", home / "replays")
    game.settings.camera = camera
    assert click(game, "Replays", "replay 0") == "ReplayViewer"
    game.draw(target, SIZE)
    scene = game.display.scene
    goals = np.array([(0, end * scene.stage.far_edge, 0, 1) for end in (-1, 1)])
    near, far = scene.camera.to_screen(goals)[:, 1]
    top_of_bar = 1 - min(box.y for box in game.ui.boxes.values()) / game.canvas.height
    assert top_of_bar < near < far < 1


@pytest.mark.parametrize("is_skipped", [False, True])
@pytest.mark.parametrize(("scorer", "mood"), [(FAR, 1), (NEAR, -1)])
@pytest.mark.slow
def test_the_opponent_shows_its_mood_from_the_replayed_goal_on(game, target, scorer, mood, is_skipped):
    def film(inputs):
        game.update(inputs, 0.1, SIZE)
        game.draw(target, SIZE)
        shown = game.display.scene.figure.mood
        return np.sign(shown.strength) * (1 if shown.act in ("gloat", "win") else -1)

    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", {"rules.points": 1}, seed=1))
    wait(game, 1)
    game.session.match.place_puck((0.12, -mood * 1.23), (0, -mood * 5))
    while screen_of(game) == "Play":
        assert film(Inputs()) == mood
    scores_shown = set()
    while screen_of(game) == "WinningGoal":
        shown = film(Inputs(clicked=is_skipped))
        has_scored = "1" in game.canvas.words
        scores_shown.add(has_scored)
        assert shown == (mood if has_scored else 0)
    assert scores_shown == ({False} if is_skipped else {False, True})
    assert [film(Inputs()) for _ in range(5)] == [mood] * 5
    assert game.session.match.score[scorer] == 1


@pytest.mark.parametrize("way_out", ["Main menu", "Quit"])
def test_a_match_with_a_score_is_given_up_only_on_a_second_word(game, way_out):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", seed=1))
    score(game)
    press(game, "back")
    assert click(game, way_out) == "Pause" and says(game, "Give up this match?")
    press(game, "confirm")  # a second press of the same button stays
    assert click(game, "Resume") == "Play" and game.session.match.score == (1, 0)
    press(game, "back")
    click(game, way_out, "Yes, give it up")
    assert game.navigator.wants_to_quit if way_out == "Quit" else game.session is None
