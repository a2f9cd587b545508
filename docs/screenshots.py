"""The screens that the manual shows, as the game draws them. `make_pictures.py` saves them."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from PIL import Image

from shufflepuck.app.controls.bindings import Bindings
from shufflepuck.app.controls.buttons import Buttons
from shufflepuck.app.display import Display
from shufflepuck.app.fixture import Fixture
from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.options import MatchOptions
from shufflepuck.app.screens.exercise import Exercise
from shufflepuck.app.screens.replays import Watch
from shufflepuck.app.screens.starting import begin, start
from shufflepuck.app.screens.title import Title
from shufflepuck.render.gl.gpu import Gpu, Pool, offscreen_context
from shufflepuck.replay import read_replay

SIZE = (1280, 720)
SAVED_SIZE = (960, 540)
FRAME_LENGTH = 0.04  # s
ENTRANCE = 1.6  # s, after which the opponent is in its place
LESSON_TASKS_BEFORE_BANK = 8


class Sitting:
    """A game with no window, worked by a script."""

    def __init__(self, gpu: Gpu) -> None:
        self.game = Game(gpu, Title(), {"quality": "high", "shake_and_flashes": False})
        self.game.display = Display(gpu, is_hurried=False)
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
            self.game.widgets.focus = widget
            self.game.update(Inputs(pressed=["confirm"]), FRAME_LENGTH, SIZE)

    def picture(self, *held: str) -> Image.Image:
        for _ in range(round(ENTRANCE / FRAME_LENGTH)):
            self.wait(FRAME_LENGTH, *held)
            self.game.draw(self._target, SIZE)
        bottom_up = Image.frombytes("RGB", SIZE, self._target.read())
        return bottom_up.transpose(Image.Transpose.FLIP_TOP_BOTTOM).resize(
            SAVED_SIZE, Image.Resampling.LANCZOS
        )


def lesson(sitting: Sitting) -> Image.Image:
    """Aiming the bank shot with the keys."""
    sitting.choose("Take the lesson")
    exercise = sitting.game.screen
    assert isinstance(exercise, Exercise) and sitting.game.bout
    course = exercise.course
    course.points = [1] * LESSON_TASKS_BEFORE_BANK
    course.task = course.tasks[LESSON_TASKS_BEFORE_BANK]
    course.begin(sitting.game.bout)
    sitting.wait(0.12, "W")
    sitting.wait(0.6)
    sitting.wait(0.4, "SPACE")
    return sitting.picture("SPACE")


def card(sitting: Sitting) -> Image.Image:
    sitting.game.device = "mouse"
    start(sitting.game, Fixture(Mode.SINGLE, "pinball", "moxie"))
    return sitting.picture()


def options(sitting: Sitting) -> Image.Image:
    sitting.game.settings.match_options = MatchOptions(5, None, "large", blocker=True, rounded_corners=True)
    start(sitting.game, Fixture(Mode.SINGLE, "classic", "tusk"))
    sitting.choose("Options")
    picture = sitting.picture()
    sitting.choose("Reset")
    return picture


def practice(sitting: Sitting) -> Image.Image:
    sitting.game.progress.drills = {"saves": 11, "banks": 4}
    sitting.choose("Practice")
    return sitting.picture()


def two_players(sitting: Sitting) -> Image.Image:
    start(sitting.game, Fixture(Mode.TWO_PLAYERS, "regulation", "pip"))
    return sitting.picture()


def controls(sitting: Sitting) -> Image.Image:
    sitting.choose("Settings", "Controls")
    return sitting.picture()


def replay(sitting: Sitting) -> Image.Image:
    game = sitting.game
    path = Path(os.environ["SHUFFLEPUCK_HOME"]) / "demo.puck"
    begin(game, Fixture(Mode.DEMO, "classic", "juke", {"rules.points": 5}, seed=2, record=path))
    while game.bout and not game.bout.match.over:
        sitting.wait(FRAME_LENGTH)
    game.end_bout()
    game.go(Watch(read_replay(path).reel, game.home))
    for _ in range(4):
        sitting.wait(FRAME_LENGTH, "E")
    return sitting.picture()


def screenshots() -> Iterator[tuple[str, Image.Image]]:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, SHUFFLEPUCK_HOME=home):
        gpu = Gpu(offscreen_context())
        sitting = Sitting(gpu)
        for scene in (lesson, card, options, practice, two_players, controls, replay):
            yield scene.__name__.replace("_", "-"), scene(sitting)
            sitting.game.go_home()
        sitting.game.close()
        gpu.context.release()
