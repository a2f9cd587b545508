"""Nothing happens until the player is ready, and the card says what is about to."""

import numpy as np
import pytest
from pytest import approx

from shufflepuck.career.challenges import CHALLENGES
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.render.cameras import fitted
from shufflepuck.render.room.stage import Stage
from shufflepuck.runner.match_options import MatchOptions
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.storage.replay_store import stored_replays
from shufflepuck.storage.saved_file import SavedFile
from shufflepuck.storage.settings import Settings
from tests.app.driving import SIZE, click, get_ready, holding, pad, press, says, screen_of, wait, win


def count(game):
    """The numbers that are called before the match's time moves, and how long they take."""
    stopped_at = game.session.match.time
    called = []
    while game.session.match.time == stopped_at:
        wait(game, 0.05)
        called += [words for words in game.canvas.words if words in ("1", "2", "3")]
    return "".join(dict.fromkeys(called)), len(called) * 0.05


def test_a_match_waits_for_the_player_and_then_for_a_count_and_so_does_a_resumed_one(game):
    assert click(game, "Play Pip") == "Ready"
    wait(game, 10)
    assert (screen_of(game), game.session.match.time) == ("Ready", 0)
    assert not game.screen.captures_mouse
    press(game, "confirm")
    assert count(game) == ("321", approx(1.5, abs=0.1))
    assert press(game, "pause", "confirm") == "Play"
    assert count(game) == ("321", approx(1.5, abs=0.1))
    assert press(game, "pause", "restart") == "Play"
    assert count(game) == ("321", approx(1.5, abs=0.1))


def test_the_player_has_the_first_serve_against_a_bot(game):
    for _ in range(12):
        game.navigator.start(MatchSetup(Mode.SINGLE, "classic", "moxie"))
        assert game.session.frame.puck.y < 0


def test_the_command_line_starts_at_once_and_takes_no_remembered_options(game):
    game.settings.match_options = MatchOptions(points=1)
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", {"rules.points": 2}))
    wait(game, 0.1)
    assert game.session.match.time == approx(0.1)
    win(game)
    click(game, "Rematch")
    assert game.session.match.table.rules.points == 2


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("classic", {"You v Echo, on Classic", "Air hockey as you know it.", "First to 7"}),
        ("pinball", {"Shot clock: 7 s in your half", "3 posts"}),
        ("quarry", {"Holes lose the serve"}),
        ("regulation", {"Rounded corners"}),
        ("saloon", {"First to 11", "A blocker", "Paddles turn", "Wheel"}),
        ("windmill", {"A windmill"}),
    ],
)
def test_the_card_says_who_where_and_what_is_special(game, table, words):
    game.navigator.start(MatchSetup(Mode.SINGLE, table, "echo"))
    press(game)
    assert words <= set(game.canvas.words)
    assert says(game, "blocker") == (table == "saloon")


@pytest.mark.parametrize("size", [(640, 360), (1280, 720), (360, 640)])
@pytest.mark.parametrize("mode", [Mode.SINGLE, Mode.TWO_PLAYERS, Mode.PRACTICE])
@pytest.mark.slow
def test_the_card_hides_none_of_the_table(game, size, mode):
    game.navigator.start(MatchSetup(mode, "saloon", "sparring"))
    game.update(Inputs(), 0.016, size)
    [card] = game.ui.panels
    stage = Stage.of(game.session.match.table)
    camera = fitted(stage, game.camera, size[0] / size[1], game._showing.covered_below)
    corners = [(x * stage.half_width, y * stage.half_length, 0, 1) for x in (-1, 1) for y in (-1, 1)]
    lowest = 1 - camera.to_screen(np.array(corners))[:, 1].min()
    assert 0.3 < lowest < card.y / game.canvas.height


def test_options_apply_are_remembered_and_show_on_the_card_but_not_in_the_tournament(game):
    click(game, "Play Pip", "Options", "Points to win", "Points to win", "Shot clock", "Sliding blocker")
    assert game.session.match.table.block
    click(game, "Done")
    assert {"First to 3", "No shot clock", "A blocker"} <= set(game.canvas.words)
    assert not says(game, "First to 7") and says(game, "count only on the café's own tables")
    assert SavedFile(Settings, []).value.match_options == MatchOptions(points=3, shot_clock=0, blocker=True)
    win(game)
    assert game.session.match.score == (3, 0)
    assert len(stored_replays()) == 1
    click(game, "Next: Mallow")
    assert says(game, "You v Mallow") and says(game, "First to 3")
    click(game, "Back", "Tournament", "Play Pip")
    assert says(game, "First to 7") and "Options" not in game.ui.boxes
    assert click(game, "Back") == "Tournament"


def test_an_option_that_does_not_fit_says_so_and_all_can_be_reset(game):
    game.navigator.start(MatchSetup(Mode.SINGLE, "windmill", "pip"))
    click(game, "Options", "Sliding blocker")
    assert says(game, "This table has no room for a blocker.")
    click(game, "Reset")
    assert game.settings.match_options == MatchOptions() and not says(game, "no room")


def test_two_players_see_their_own_controls_and_the_table_from_the_side(game):
    click(game, "Two players", "Start")
    game.update(holding(pads=[pad()]), 0.016, SIZE)
    words = [words for words in game.canvas.words if words]
    first = words[words.index("Player 1:") : words.index("Player 2:")]
    second = words[words.index("Player 2:") :]
    assert {"WASD", "Space", "Mouse"} <= set(first) and {"Arrows", "Enter", "Gamepad"} <= set(second)
    get_ready(game)
    before = game.session.frame
    for _ in range(10):
        game.update(holding("D", "LEFT"), 0.016, SIZE)
    after = game.session.frame
    assert game.camera == "side"
    assert after.near.y - before.near.y == approx(before.far.y - after.far.y) == approx(0.2, abs=0.04)
    press(game, "camera")
    assert (game.camera, game.settings.two_player_camera) == ("player", "player")


@pytest.mark.parametrize(("counts_moved", "screen"), [(0, "Pause"), (2, "Play")])
def test_a_long_click_pauses_but_a_drag_does_not(game, counts_moved, screen):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", seed=1))
    for frame in range(20):
        game.update(Inputs(clicked=frame == 0, is_down=True, motion=counts_moved / 720), 0.05, SIZE)
    assert screen_of(game) == screen


def test_a_click_on_the_table_starts_the_match_but_not_the_second_of_a_double_click(game):
    click(game, "Play Pip")
    on_the_table = Inputs(pointer=(0.5, 0.3), clicked=True)
    game.update(on_the_table, 0.1, SIZE)
    assert screen_of(game) == "Ready"
    wait(game, 0.5)
    game.update(on_the_table, 0.1, SIZE)
    assert screen_of(game) == "Play"


@pytest.mark.parametrize("size", [(1280, 720), (640, 360)])
def test_the_card_lists_the_challenges_and_teaches_a_flat_paddle(game, size):
    for table, device, lesson in (
        ("classic", "mouse", None),
        ("cafe", "mouse", "the wheel"),
        ("cafe", "pad", "LB and RB"),
    ):
        game.device = device
        game.navigator.start(MatchSetup(Mode.SINGLE, table, "mallow"))
        game.update(Inputs(), 0.016, size)
        assert all(says(game, challenge.task) for challenge in CHALLENGES["mallow"])
        assert says(game, f"turn it with {lesson}") if lesson else not says(game, "flat")
