"""Watching a recorded match, with a bar to pause it, seek in it and change its speed."""

from shufflepuck.app import hud, style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens import keep
from shufflepuck.app.widgets import Widgets, steps_taken
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box
from shufflepuck.replay import Reel

_SPEEDS = {"2x": 2.0, "1x": 1.0, "1/2": 0.5, "1/4": 0.25, "1/10": 0.1}
_SKIP = 5.0  # s

_BAR_WIDTH = 960
_BAR_HEIGHT = 68
_BAR_MARGIN = 10  # under it
_BUTTON_WIDTH = 110
_SPEED_WIDTH = 140
_SEEK_WIDTH = 560


def roll(game: Game, reel: Reel, start: float, end: float) -> Showing:
    """Play a stretch of a reel, with its sounds and its scores."""
    events = reel.events_between(start, end)
    table = reel.table_at(end)
    frame = reel.frame_at(end)
    game.mixer.hear([event for event in events if event.kind != "over"], table)
    hud.scores(game.canvas, frame, table, reel.names)
    _, opponent = reel.names
    return Showing(table, opponent, frame, end - start, events)


class Watch(Screen):
    def __init__(self, reel: Reel, back: Screen, keep_button: keep.KeepButton | None = None) -> None:
        """Only a replay from the game's own folder has a `keep_button`."""
        self.time = reel.start
        self._reel = reel
        self._back = back
        self._keep_button = keep_button
        self._speed = "1x"
        self._is_paused = False

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        self._bar(game, inputs)
        start = self.time
        if not (self._is_paused or game.widgets.dragged):
            self.time = min(start + elapsed * _SPEEDS[self._speed], self._reel.end)
        covered = (_BAR_HEIGHT + _BAR_MARGIN) / game.canvas.height
        return roll(game, self._reel, start, self.time)._replace(covered_below=covered)

    def _bar(self, game: Game, inputs: Inputs) -> None:
        canvas = game.canvas
        top = canvas.height - _BAR_MARGIN - _BAR_HEIGHT
        bar = Box((canvas.width - _BAR_WIDTH) / 2, top, _BAR_WIDTH, _BAR_HEIGHT)
        canvas.panel(bar, palette.PANEL, opacity=0.88, radius=style.CARD_RADIUS)
        y = style.middle_y(bar) - style.SLIDER_HEIGHT / 2
        pause = Box(bar.x + style.GAP, y, _BUTTON_WIDTH, style.SLIDER_HEIGHT)
        speed = style.beside(pause, _SPEED_WIDTH)
        seek = style.beside(speed, _SEEK_WIDTH)
        back = style.beside(seek, _BUTTON_WIDTH)
        if self._keep_button:
            seek = seek._replace(width=seek.width - style.GAP - keep.WIDTH)

        # The arrows are taken first, so that they mean the same whichever widget has the focus.
        skips = steps_taken(inputs, "left", "right")
        steps_slower = steps_taken(inputs, "up", "down")
        self._pause_button(game.widgets, inputs, pause)
        self._speed_choice(game.widgets, steps_slower, speed)
        self._seek_slider(game.widgets, skips, seek)
        if self._keep_button:
            self._keep_button.update(game, "keep", style.beside(seek, keep.WIDTH))
        if game.widgets.button("Back", back) or inputs.took("back"):
            game.go(self._back)

    def _pause_button(self, widgets: Widgets, inputs: Inputs, box: Box) -> None:
        has_ended = self.time >= self._reel.end
        if has_ended:
            self._is_paused = True
        if widgets.tile("pause", box) or inputs.took("pause"):
            self._is_paused = not self._is_paused
            if has_ended:
                self.time = self._reel.start
        widgets.caption("Play" if self._is_paused else "Pause", box)

    def _speed_choice(self, widgets: Widgets, steps_slower: int, box: Box) -> None:
        speeds = list(_SPEEDS)
        index = speeds.index(self._speed) + steps_slower
        if 0 <= index < len(speeds):
            self._speed = speeds[index]
        self._speed = widgets.choice("Speed", box, speeds, self._speed)

    def _seek_slider(self, widgets: Widgets, skips: int, box: Box) -> None:
        reel = self._reel
        length = reel.end - reel.start
        share = (self.time - reel.start) / length if length else 0.0
        reading = f"{hud.minutes(self.time)} / {hud.minutes(reel.end)}"
        moved_to = widgets.slider("Arrows seek and change the speed", box, share, reading)
        wanted = self.time + skips * _SKIP if moved_to is None else reel.start + moved_to * length
        self.time = min(max(wanted, reel.start), reel.end)
