"""The last goal of a match, in slow motion."""

from shufflepuck.app import key_guard
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.replays import roll
from shufflepuck.replay import Reel

_SPEED = 0.3  # of real time
_RUN_UP = 0.9  # s of play before the goal
_RUN_ON = 0.25  # s of play after it


class WinningGoal(Screen):
    def __init__(self, reel: Reel, following: Screen) -> None:
        self._reel = reel
        self._following = following
        goal_time = max(event.time for event in reel.events if event.kind == "over")
        self._time = max(reel.start, goal_time - _RUN_UP)
        self._end = goal_time + _RUN_ON

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        start = self._time
        self._time += elapsed * _SPEED
        is_skipped = inputs.clicked or inputs.took("confirm", "back", "pause")
        if is_skipped or self._time > self._end:
            game.go(self._following, keys_rest=key_guard.SETTLED)
        showing = roll(game, game.hud, self._reel, start, self._time)
        game.hud.hints([(game.prompts.chooser, "skip")], "The winning goal, in slow motion")
        return showing
