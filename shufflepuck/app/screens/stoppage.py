"""How a player stops play, and the count after which it goes on."""

import math

from shufflepuck.app import guides
from shufflepuck.app.bout import Bout
from shufflepuck.app.callout import call_out
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.mouse import SWEEP
from shufflepuck.app.screens.over_bout import hold, play_on
from shufflepuck.render import palette

COUNT = 1.5  # s
_NUMBERS = 3
_LONG_CLICK = 0.6  # s
_CLICK_SHOWS_AFTER = 0.15  # s
_STEADY = 8 / SWEEP  # a mouse that moves further with its button down is dragging the paddle


class Stoppage:
    def __init__(self, bout: Bout) -> None:
        self._bout = bout
        self._count_left = 0.0  # s
        self._clicked_for: float | None = None  # s, while the mouse stays still
        self._strayed = 0.0  # sweeps since that click

    @property
    def is_counting(self) -> bool:
        return self._count_left > 0

    def count_in(self) -> None:
        """Before any more play. Bots need no count."""
        if self._bout.players.people:
            self._count_left = COUNT
        self._clicked_for = None
        self._bout.players.let_go()

    def is_pause_wanted(self, inputs: Inputs, elapsed: float) -> bool:
        """A long click will do, so that a mouse with one button can pause."""
        self._follow_click(inputs, elapsed)
        is_long_click = self._clicked_for is not None and self._clicked_for >= _LONG_CLICK
        has_left = inputs.lost_focus and self._bout.traits.captures_mouse
        return inputs.took("back", "pause") or is_long_click or has_left

    def play(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        """A frame of the count, or else of the bout."""
        if self.is_counting:
            return self._count(game, elapsed)
        showing = play_on(game, self._bout, inputs, elapsed)
        if self._clicked_for is None or self._clicked_for < _CLICK_SHOWS_AFTER:
            return showing
        halos = guides.halos(self._bout, palette.INK, self._clicked_for / _LONG_CLICK)
        return showing._replace(guides=[*showing.guides, *halos])

    def _count(self, game: Game, elapsed: float) -> Showing:
        share_left = self._count_left / COUNT
        self._count_left -= elapsed
        call_out(game, str(math.ceil(_NUMBERS * share_left)), palette.GOLD)
        halos = guides.halos(self._bout, palette.GOLD, share_left)
        return hold(game, self._bout, elapsed)._replace(elapsed=elapsed, guides=halos)

    def _follow_click(self, inputs: Inputs, elapsed: float) -> None:
        self._strayed += abs(inputs.motion)
        if inputs.clicked:
            self._clicked_for = 0.0
            self._strayed = 0.0
        elif self._clicked_for is not None and inputs.is_down and self._strayed < _STEADY:
            self._clicked_for += elapsed
        else:
            self._clicked_for = None
