"""Which match to play: its mode, table, opponent and options."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from shufflepuck.bots import sparring
from shufflepuck.files import is_stream, unused_path
from shufflepuck.runner.match_options import MatchOptions
from shufflepuck.runner.modes import Mode

SPARRING = sparring.NAME.lower()  # the opponent who follows the player's level


@dataclass(frozen=True)
class MatchSetup:
    mode: Mode
    table: str
    opponent: str
    overrides: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None  # None for a fresh one
    record: Path | None = None  # where the user has asked for a replay
    sparring_level: float = sparring.FIRST_LEVEL  # at which that opponent starts
    options: MatchOptions = field(default_factory=MatchOptions)
    is_rematch: bool = False  # then the player has seen its card
    first_record: Path | None = None  # of the first match, after which those of its rematches are numbered

    @property
    def is_sparring(self) -> bool:
        return self.opponent.lower() == SPARRING

    @property
    def follows_the_player(self) -> bool:
        """Whether the opponent's level rises and falls with the goals."""
        return self.is_sparring and self.options.sparring_level is None

    def again(self) -> "MatchSetup":
        """The rematch, which has a seed and a recording of its own."""
        first = self.first_record or self.record
        return replace(self, seed=None, record=record_of_rematch(first), is_rematch=True, first_record=first)


def record_of_rematch(first: Path | None) -> Path | None:
    """The next free number. A stream holds only one replay."""
    return unused_path(first) if first and not is_stream(first) else None
