"""Whether a match counts for the tournament. It must be played on its round's own table throughout."""

import functools

from shufflepuck.app.fixture import Fixture
from shufflepuck.table import Table, load_table


@functools.cache
def official_table(name: str) -> Table:
    """A round's table as this run first read it, so that no later edit of its file becomes the standard."""
    return load_table(name)


class Ranking:
    def __init__(self, fixture: Fixture, table: Table) -> None:
        self._official = official_table(fixture.table) if fixture.mode.traits.is_ranked else None
        self._is_changed = table != self._official
        self._was_played_changed = False

    @property
    def counts(self) -> bool:
        return self._official is not None and not self.is_forfeit

    @property
    def is_forfeit(self) -> bool:
        """Whether it would have counted, but for a change of the table."""
        return self._official is not None and (self._is_changed or self._was_played_changed)

    def retuned(self, table: Table) -> None:
        """A change that is undone before the next tick is forgiven."""
        self._is_changed = table != self._official

    def ticked(self) -> None:
        if self._is_changed:
            self._was_played_changed = True
