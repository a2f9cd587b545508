"""A built-in opponent: its style, and the bot that plays in that style."""

import random
from dataclasses import dataclass

from shufflepuck.bots.brain import Brain
from shufflepuck.bots.skills import Skills
from shufflepuck.bots.tactics.base import Tactic
from shufflepuck.bots.tell import Tell
from shufflepuck.match import Command, View
from shufflepuck.pickles import SameReleaseOnly


@dataclass(frozen=True)
class Style:
    """What sets one opponent apart from another."""

    name: str
    description: str
    weakness: str  # a hint for a player who has just lost
    skills: Skills
    tactics: tuple[Tactic, ...] = ()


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
            self.brain.restyle(style.skills, style.tactics)

    def act(self, view: View) -> Command:
        # A clock that has gone back means a new match.
        if self.brain is None or view.time < self.brain.situation.now:
            self.brain = Brain(self._style.skills, self._style.tactics, self._rng, view)
        return self.brain.act(view)
