"""Ties a bout against a patron to the career."""

import random
from collections.abc import Sequence

from shufflepuck.app.bout import Bout
from shufflepuck.app.ranking import official_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.encounter import Encounter
from shufflepuck.career.progress import Progress
from shufflepuck.match import Event
from shufflepuck.table.files.library import is_shipped, name_of


class Rivalry:
    def __init__(self, bout: Bout) -> None:
        self._bout = bout
        path = bout.live.path
        self._standard = official_table(name_of(path)) if is_shipped(path) else None
        self.is_standard = bout.match.table == self._standard  # a shipped table, unchanged throughout
        self.encounter = Encounter(
            bout.fixture.opponent.lower(), bout.match.table, random.Random(bout.fixture.seed)
        )

    def follow(self, events: Sequence[Event], progress: Progress) -> None:
        """Call after each frame of play."""
        table = self._bout.match.table
        self.encounter.chronicle.table = table
        if table != self._standard and self.encounter.chronicle.has_won is None:
            self.is_standard = False
        self.encounter.follow(events, progress, self.is_standard)


def rivalry_for(bout: Bout) -> Rivalry | None:
    is_patron = bout.fixture.opponent.lower() in ROSTER
    return Rivalry(bout) if is_patron and bout.traits.is_career else None
