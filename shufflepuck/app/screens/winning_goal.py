"""The winning goal again, in slow motion and from a camera that is placed for that shot."""

import numpy as np

from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.table_view import TableView
from shufflepuck.audio.mixer import Mixer
from shufflepuck.hud.banner import draw_replay_tag
from shufflepuck.hud.scoreboard import hud_for
from shufflepuck.match import Event
from shufflepuck.render.cameras import SIDE, CloseUp
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.gl.transforms import clamp
from shufflepuck.replay import Playback
from shufflepuck.ui.widgets import Action, Ui

# Seconds of play.
_WIND_UP = 0.2  # before the strike
_LONGEST_RUN_UP = 1.2  # before the goal
_CELEBRATION = 0.95  # after it

_RUN_UP_LASTS = 2.4  # s on the screen, so a faster shot is slowed more
_SLOWEST = 0.15  # of real time
_CELEBRATION_SPEED = 0.75  # likewise
_PATH_POINTS = 25


class WinningGoalScreen(Screen):
    def __init__(self, playback: Playback, view: TableView, mixer: Mixer, on_end: Action) -> None:
        self._playback = playback
        self._view = view
        self._mixer = mixer
        self._on_end = on_end
        goal = playback.goals[-1]
        self._goal_time = goal.time
        self._time = _start_of_shot(playback, goal)
        self._speed = clamp((goal.time - self._time) / _RUN_UP_LASTS, _SLOWEST)
        frames = map(playback.frame_at, np.linspace(self._time, goal.time, _PATH_POINTS).tolist())
        path = [(frame.puck.x, frame.puck.y) for frame in frames if frame.in_play]
        self._close_up = CloseUp((*path, (goal.position.x, goal.position.y)))

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        playback = self._playback
        start = self._time
        self._time += elapsed * (self._speed if start < self._goal_time else _CELEBRATION_SPEED)
        is_skipped = ui.inputs.clicked or ui.inputs.consume("confirm", "back", "pause")
        if is_skipped or self._time > self._goal_time + _CELEBRATION:
            self._on_end()

        events = playback.events_between(start, self._time)
        table = playback.table_at(self._time)
        frame = playback.frame_at(self._time)
        self._mixer.hear([event for event in events if event.kind != "over"], table)
        is_calm = self._view.is_calm
        hud = self._view.hud(ui.canvas) if is_calm else hud_for(ui.canvas, SIDE)  # cards would hide the shot
        hud.scores(frame, table, playback.names)
        hud.hints([(ui.prompts.confirm_label, "skip")], "The winning goal, in slow motion")
        draw_replay_tag(ui.canvas)
        _, opponent = playback.names
        return SceneRequest(
            table,
            opponent,
            frame,
            self._time - start,
            events,
            covered_below=hud.covered_below,
            close_up=None if is_calm else self._close_up,
        )


def _start_of_shot(playback: Playback, goal: Event) -> float:
    """Just before the scorer's last strike, if that was lately."""
    starts = [playback.start, goal.time - _LONGEST_RUN_UP]
    for event in playback.events_between(max(starts), goal.time):
        if event.kind == "serve":
            starts.append(event.time)
        elif event.kind == "strike" and event.side == goal.side:
            starts.append(event.time - _WIND_UP)
    return max(starts)
