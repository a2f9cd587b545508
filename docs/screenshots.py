"""The screens that the manual shows, as the game draws them. `make_pictures.py` saves them."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from PIL import Image

from shufflepuck.app.game import Game
from shufflepuck.app.screens.exercise import ExerciseScreen
from shufflepuck.desktop.bindings import Bindings
from shufflepuck.desktop.buttons import Buttons
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.render.display import Display
from shufflepuck.render.gl.gpu import Gpu, Pool, offscreen_context
from shufflepuck.runner.match_options import MatchOptions
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from tests.app.pretend_network import PretendNetwork

SIZE = (1280, 720)
SAVED_SIZE = (960, 540)
FRAME_LENGTH = 0.04  # s
ENTRANCE = 1.6  # s, after which the opponent is in its place
LESSON_TASKS_BEFORE_BANK = 8


class Script:
    """A game with no window, worked by a script."""

    def __init__(self, gpu: Gpu) -> None:
        self.game = Game(
            gpu, {"quality": "high", "shake_and_flashes": False}, Display(gpu, is_real_time=False)
        )
        self._target = Pool(gpu).target(SIZE)

    def wait(self, seconds: float, *held: str) -> None:
        """With those keys going down at the start."""
        for frame in range(round(seconds / FRAME_LENGTH)):
            inputs = Inputs()
            inputs.interpret(Bindings(), Buttons(frozenset(held), () if frame else held), Buttons(), [])
            self.game.update(inputs, FRAME_LENGTH, SIZE)

    def choose(self, *widgets: str) -> None:
        for widget in widgets:
            self.wait(FRAME_LENGTH)
            self.game.ui.focus = widget
            self.game.update(Inputs(pressed=["confirm"]), FRAME_LENGTH, SIZE)

    def picture(self, *held: str) -> Image.Image:
        for _ in range(round(ENTRANCE / FRAME_LENGTH)):
            self.wait(FRAME_LENGTH, *held)
            self.game.draw(self._target, SIZE)
        bottom_up = Image.frombytes("RGB", SIZE, self._target.read())
        return bottom_up.transpose(Image.Transpose.FLIP_TOP_BOTTOM).resize(
            SAVED_SIZE, Image.Resampling.LANCZOS
        )


def lesson(script: Script) -> Image.Image:
    """Aiming the bank shot with the keys."""
    script.choose("Take the lesson")
    exercise = script.game.screen
    assert isinstance(exercise, ExerciseScreen) and script.game.session
    course = exercise.course
    course.points = [1] * LESSON_TASKS_BEFORE_BANK
    course.task = course.tasks[LESSON_TASKS_BEFORE_BANK]
    course.begin(script.game.session)
    script.wait(0.12, "W")
    script.wait(0.6)
    script.wait(0.4, "SPACE")
    return script.picture("SPACE")


def card(script: Script) -> Image.Image:
    script.game.device = "mouse"
    script.game.navigator.start(MatchSetup(Mode.SINGLE, "pinball", "moxie"))
    return script.picture()


def options(script: Script) -> Image.Image:
    script.game.settings.match_options = MatchOptions(5, None, "large", blocker=True, rounded_corners=True)
    script.game.navigator.start(MatchSetup(Mode.SINGLE, "classic", "tusk"))
    script.choose("Options")
    picture = script.picture()
    script.choose("Reset")
    return picture


def practice(script: Script) -> Image.Image:
    script.game.progress.drills = {"saves": 11, "banks": 4}
    script.choose("Play alone", "Practice")
    return script.picture()


def two_players(script: Script) -> Image.Image:
    script.game.navigator.start(MatchSetup(Mode.TWO_PLAYERS, "regulation", "pip"))
    return script.picture()


def hosting(script: Script) -> Image.Image:
    PretendNetwork(script.game)  # type: ignore[no-untyped-call]
    script.choose("Play a friend", "Play online", "Host on this network only", "table glacier", "Start")
    picture = script.picture()
    script.game.online.hang_up()
    return picture


def controls(script: Script) -> Image.Image:
    script.choose("Settings", "Controls")
    return script.picture()


def replay(script: Script) -> Image.Image:
    game = script.game
    path = Path(os.environ["SHUFFLEPUCK_HOME"]) / "demo.puck"
    game.navigator.begin(MatchSetup(Mode.DEMO, "classic", "juke", {"rules.points": 5}, seed=2, record=path))
    while game.session and not game.session.match.over:
        script.wait(FRAME_LENGTH)
    game.navigator.end_match()
    game.navigator.watch_file(path)
    for _ in range(4):
        script.wait(FRAME_LENGTH, "E")
    return script.picture()


def screenshots() -> Iterator[tuple[str, Image.Image]]:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, SHUFFLEPUCK_HOME=home):
        gpu = Gpu(offscreen_context())
        script = Script(gpu)
        for scene in (lesson, card, options, practice, two_players, controls, replay, hosting):
            yield scene.__name__.replace("_", "-"), scene(script)
            script.game.navigator.go_home()
        script.game.close()
        gpu.context.release()
