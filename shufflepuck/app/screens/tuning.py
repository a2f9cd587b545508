"""Tuning the table of a bout. A match stands still meanwhile; in practice, the player flicks the puck."""

from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.flick import Flick
from shufflepuck.app.screens.over_bout import hold, play_on
from shufflepuck.app.screens.sliders import TuningPanel, panel_box
from shufflepuck.render import palette


class Tuning(Screen):
    def __init__(self, bout: Bout, play: Screen, back: Screen) -> None:
        """Tab flips between the panel and `play`. Any other way out leads `back`."""
        self._bout = bout
        self._play = play
        self._back = back
        self._panel = TuningPanel(bout.live)
        self._flick = Flick(bout) if bout.traits.has_flicks else None

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._bout
        if self._panel.update(game) or inputs.took("back", "pause"):
            game.go(self._back)
        elif inputs.took("tune"):
            game.go(self._play)
        if bout.ranking.counts:
            game.hud.tag("Tournament", "Changing the table makes this round unranked.", palette.GOLD)
        bout.is_parked = self._flick is not None and game.screen is self
        showing = self._showing(game, inputs, elapsed)
        if game.canvas.is_portrait:
            return showing._replace(covered_below=1 - panel_box(game.canvas).y / game.canvas.height)
        return showing

    def _showing(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._bout
        if bout.traits.tuning_stops_play:
            return hold(game, bout, elapsed)
        showing = play_on(game, bout, Inputs(), elapsed)
        if self._flick:
            guides = self._flick.update(game, inputs, elapsed)  # which may move the puck
            return showing._replace(frame=bout.frame, guides=guides)
        return showing
