"""The controls page, the game's speed, and the way to every screen with one device alone."""

import pytest
from pytest import approx

from shufflepuck import load_table
from shufflepuck.app.screens.screen import Screen
from shufflepuck.desktop.bindings import Bindings
from shufflepuck.desktop.buttons import DIRECTIONS
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.storage.saved_file import SavedFile
from shufflepuck.storage.settings import Settings
from shufflepuck.ui.focus import ARROWS
from tests.app.driving import (
    SIZE,
    click,
    holding,
    pad,
    press,
    says,
    score,
    screen_of,
    wait,
    way_to,
    win_online,
)


def push(game, *keys, **devices):
    """A frame with those keys or buttons newly down, as the window would report it, and a frame after."""
    game.update(holding(*keys, fresh=keys, bindings=game.settings.controls, **devices), 0.016, SIZE)
    press(game)
    return screen_of(game)


@pytest.mark.slow
def test_a_rebound_key_is_saved_moves_the_paddle_and_is_named_in_the_hints(game):
    click(game, "Settings", "Controls", "bind left")
    assert says(game, 'Press a key for "Left"')
    push(game, "J")
    assert "J" in game.canvas.words
    assert SavedFile(Settings, []).value.controls == game.settings.controls != Bindings()
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", seed=1))
    for key, has_moved in (("A", False), ("J", True)):
        for _ in range(5):
            push(game, key)
        assert (game.session.frame.near.x < -0.02) == has_moved
    assert says(game, "WJSD")


@pytest.mark.parametrize("key", ["M", "C", "F11", "ESCAPE", "SPACE", "DOWN"])
@pytest.mark.slow
def test_the_key_that_is_being_bound_does_nothing_else(game, key):
    click(game, "Settings", "Controls", "bind up")
    assert push(game, key) == "Controls"
    assert game.ui.focus == "bind up" and not says(game, "Press a key")
    assert (game.settings.mute, game.settings.camera, game.settings.fullscreen) == (False, "player", False)
    assert holding(fresh=[key], bindings=game.settings.controls).pressed == ["up"]
    assert says(game, "is now W")


def test_gamepad_and_mouse_buttons_are_rebound_and_all_can_be_reset(game):
    click(game, "Settings", "Controls", "Gamepad", "bind confirm")
    push(game, pads=[pad(1)])  # the stick is no button
    push(game, pads=[pad(0j, "LT")])
    click(game, "Mouse", "bind tune")
    push(game, mouse=["BUTTON_5"])
    inputs = holding(mouse=["BUTTON_5"], pads=[pad(0j, "LT", "A")], bindings=game.settings.controls)
    assert inputs.pressed == ["tune", "confirm"]
    click(game, "Reset all")
    assert game.settings.controls == Bindings()


@pytest.mark.slow
def test_waiting_for_a_button_ends_without_one_and_the_menus_keep_theirs(game):
    click(game, "Settings", "Controls", "Gamepad", "bind up")
    wait(game, 5.1)
    assert not says(game, "Press a button")
    click(game, "bind up")
    push(game, "J")
    click(game, "bind restart")
    push(game, pads=[pad(0j, "A")])
    assert says(game, "The menus need A")
    assert game.settings.controls == Bindings()


@pytest.mark.parametrize(("mode", "seconds"), [(Mode.SINGLE, 0.5), (Mode.TWO_PLAYERS, 0.5), (Mode.DEMO, 1.0)])
def test_at_half_speed_a_second_is_half_a_second_of_a_persons_match(game, mode, seconds):
    click(game, "Settings", "Game speed")
    assert "50%" in game.canvas.words
    game.navigator.begin(MatchSetup(mode, "classic", "pip", seed=1))
    wait(game, 1)
    assert game.session.match.time == approx(seconds, abs=0.005)


class OneButtonMouse:
    def choose(self, game, widget):
        click(game, widget)

    def leave(self, game):
        click(game, "Back" if "Back" in game.ui.boxes else "Done")

    def pause(self, game):
        for frame in range(8):
            game.update(Inputs(clicked=frame == 0, is_down=True), 0.1, SIZE)

    def skip(self, game):
        game.update(Inputs(clicked=True), 0.016, SIZE)


class Keys:
    def tap(self, game, meaning):
        push(game, {"confirm": "ENTER", "back": "ESCAPE"}.get(meaning, meaning.upper()))

    def choose(self, game, widget):
        press(game)
        for group in way_to(widget, game.ui.boxes)[:-1]:
            self.choose(game, group)
        for arrow in self.arrows_to(game, widget, ["down", "up"]) or self.arrows_to(game, widget, ARROWS):
            self.tap(game, arrow)
        assert game.ui.focus == widget
        self.tap(game, "confirm")

    def arrows_to(self, game, widget, arrows):
        """Found by trial, after which the focus is put back."""
        first = game.ui.focus
        routes = {first: []}
        frontier = [first]
        while frontier and widget not in routes:
            focus = frontier.pop(0)
            for arrow in arrows:
                game.ui.focus = focus
                game.update(Inputs(pressed=[arrow]), 0.016, SIZE)
                if game.ui.focus not in routes:
                    routes[game.ui.focus] = [*routes[focus], arrow]
                    frontier.append(game.ui.focus)
        game.ui.focus = first
        return routes.get(widget)

    def leave(self, game):
        self.tap(game, "back")

    pause = leave

    def skip(self, game):
        self.tap(game, "confirm")


class Gamepad(Keys):
    def tap(self, game, meaning):
        buttons = {"confirm": ["A"], "back": ["B"]}.get(meaning, [])
        push(game, pads=[pad(complex(DIRECTIONS.get(meaning, 0)), *buttons)])


@pytest.mark.parametrize("device", [OneButtonMouse(), Keys(), Gamepad()], ids=["mouse", "keys", "pad"])
@pytest.mark.slow
def test_one_device_alone_reaches_every_screen_and_leaves_it(game, device):
    """Only the scoring is done for it."""
    visited = set()

    def do(*steps):
        for step in steps:
            device.choose(game, step) if isinstance(step, str) else step(game)
            wait(
                game,
                0.35 if screen_of(game) in ("Report", "Results", "OnlineResults", "WinningGoal") else 0.05,
            )
            visited.add(type(game.screen))

    def finish_the_drill(game):
        game.screen.course.is_over = True
        wait(game, 1.6)

    def win_the_match(game):
        while not game.session.match.over:
            score(game)
        wait(game, 1.2)

    def connect(game):
        game.online.network.connect("far", load_table("classic", {"rules.points": 1}))

    leave, pause = device.leave, device.pause
    game.progress.win_round("carom")
    do("Settings", "Controls", leave, leave, "Trophies", leave)
    do("Single match", "Start", "Options", leave, "Ready", pause, "Tune the table", leave, "Main menu")
    do("Practice", "Banks", pause, "Resume", finish_the_drill, "Main menu")
    do("Tournament", "Play Vesper", "Ready", win_the_match, device.skip, "Go to the bar", "Skip")
    do("Play online", "Host a game", "Start", "Copy the code", leave, "Paste a code", connect)
    do(lambda game: win_online(game, get_ready=lambda _: do("Ready")), device.skip, "Main menu")
    do("Table editor", "Name", leave, "Open", leave, "Play", pause, leave)
    do("Replays", "replay 0", leave, leave, "Quit")
    assert visited == set(Screen.__subclasses__())
    assert game.navigator.wants_to_quit
