"""Watching recorded play: the list of replays, a whole match, and the winning goal."""

from pathlib import Path

from shufflepuck.app import hud
from shufflepuck.app.bout import KEPT_REPLAYS, kept_replays
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.parts import back_button, page_button, sheet
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box
from shufflepuck.replay import Reel, Replay, ReplayError, read_replay

_SPEEDS = {"2x": 2.0, "1x": 1.0, "1/2": 0.5, "1/4": 0.25, "1/10": 0.1}
_SKIP = 5.0  # s
_SLOW_MOTION = 0.3
_RUN_UP, _RUN_ON = 0.9, 0.25  # s before and after the winning goal


def _roll(game: Game, reel: Reel, start: float, end: float) -> Showing:
    events, table = reel.events_between(start, end), reel.table_at(end)
    game.mixer.hear([event for event in events if event.kind != "over"], table)
    hud.scores(game.canvas, frame := reel.frame_at(end), table, reel.names)
    return Showing(table, reel.names[1], frame, end - start, events)


class Replays(Screen):
    def __init__(self) -> None:
        self._paths = kept_replays()
        self._first = 0
        self._read: dict[Path, Replay | str] = {}  # a replay, or what is wrong with it

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas = game.canvas
        room = sheet(game, "Replays", 760, 620)
        for row, path in enumerate(self._paths[self._first :][:KEPT_REPLAYS]):
            box, replay = Box(room.x, room.y + row * 56, room.width, 48), self._load(path)
            if game.widgets.tile(f"replay {row}", box):
                if isinstance(replay, Replay):
                    game.go(Watch(replay.reel, self))
                else:
                    game.say(replay)
            canvas.text(
                path.stem, box.x + box.width - 16, box.centre[1], 16, palette.MUTED, align=1, width=190
            )
            canvas.text(_summary(replay), box.x + 16, box.centre[1], 18, bold=True, width=box.width - 240)
        if not self._paths:
            canvas.text(
                f"None yet. Your last {KEPT_REPLAYS} matches are kept here.",
                room.x,
                room.y + 20,
                19,
                palette.MUTED,
            )
        self._first = page_button(game, "More", room, self._first, KEPT_REPLAYS, len(self._paths))
        if back_button(game, inputs, room):
            game.go_home()
        return game.backdrop(elapsed)

    def _load(self, path: Path) -> Replay | str:
        if path not in self._read:
            try:
                self._read[path] = read_replay(path)
            except ReplayError as error:
                self._read[path] = str(error)
        return self._read[path]


def _summary(replay: Replay | str) -> str:
    if isinstance(replay, str):
        return "Cannot be read"
    (near, far), reel = replay.score, replay.reel
    score = f"{reel.names[0]} {near} : {far} {reel.names[1]}"
    return f"{score}  ·  {reel.table_at(0).name}  ·  {hud.minutes(reel.end)}"


class Watch(Screen):
    def __init__(self, reel: Reel, back: Screen) -> None:
        self._reel, self._back = reel, back
        self.time, self._speed, self._is_paused = reel.start, "1x", False

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas, widgets, reel = game.canvas, game.widgets, self._reel
        bar = Box(canvas.width / 2 - 480, canvas.height - 78, 960, 68)
        canvas.panel(bar, palette.PANEL, 0.88, 16)
        x, y = bar.x + 8, bar.y + 7
        self._is_paused |= self.time >= reel.end
        if widgets.tile("pause", button := Box(x, y, 110, 54)) or inputs.took("pause"):
            self._is_paused = not self._is_paused
            self.time = reel.start if self.time >= reel.end else self.time
        canvas.text("Play" if self._is_paused else "Pause", *button.centre, 20, bold=True, align=0.5)
        skipped = _SKIP * (inputs.took("right") - inputs.took("left"))
        speeds = list(_SPEEDS)
        stepped = speeds[
            min(max(speeds.index(self._speed) + inputs.took("down") - inputs.took("up"), 0), len(speeds) - 1)
        ]
        self._speed = widgets.choice("Speed", Box(x + 118, y, 140, 54), speeds, stepped)
        span, shown = reel.end - reel.start, f"{hud.minutes(self.time)} / {hud.minutes(reel.end)}"
        moved = widgets.slider(
            "Arrows seek and change the speed",
            Box(x + 266, y, 560, 54),
            (self.time - reel.start) / max(span, 1e-9),
            shown,
        )
        if widgets.button("Back", Box(x + 834, y, 110, 54)) or inputs.took("back"):
            game.go(self._back)
        before = min(
            max(self.time + skipped if moved is None else reel.start + moved * span, reel.start), reel.end
        )
        is_held = self._is_paused or widgets.dragged
        self.time = before if is_held else min(before + elapsed * _SPEEDS[self._speed], reel.end)
        return _roll(game, reel, before, self.time)


class WinningGoal(Screen):
    """The last goal in slow motion. A click or a key skips it."""

    def __init__(self, reel: Reel, following: Screen) -> None:
        self._reel, self._following = reel, following
        self._goal = max(event.time for event in reel.events if event.kind == "over")
        self._time = max(reel.start, self._goal - _RUN_UP)

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        before, self._time = self._time, self._time + elapsed * _SLOW_MOTION
        if inputs.clicked or inputs.took("confirm", "back", "pause") or self._time > self._goal + _RUN_ON:
            game.go(self._following)
        hud.hints(game.canvas, ["Click, Enter: skip"], "The winning goal, in slow motion")
        return _roll(game, self._reel, before, self._time)
