"""One of the roster, as a bot."""

import random

from shufflepuck.bots.brain import Brain
from shufflepuck.bots.style import Style
from shufflepuck.bots.tell import Tell
from shufflepuck.match import Command, View
from shufflepuck.pickles import SameReleaseOnly


class Opponent(SameReleaseOnly):
    def __init__(self, style: Style, seed: int) -> None:
        self._style = style
        self._rng = random.Random(f"{style.name} {seed}")
        self.brain: Brain | None = None  # made from the first view of a match

    @property
    def tell(self) -> Tell | None:
        """What it is about to do, while it winds up for a shot."""
        return self.brain.tell if self.brain else None

    def restyle(self, style: Style) -> None:
        self._style = style
        if self.brain:
            self.brain.restyle(style)

    def act(self, view: View) -> Command:
        # A clock that has gone back means a new match.
        if self.brain is None or view.time < self.brain.situation.now:
            self.brain = Brain(self._style, self._rng, view)
        return self.brain.act(view)
