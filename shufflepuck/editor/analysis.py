"""What makes a design unplayable, and whether it is fair. Both are found in a thread, so no frame waits."""

import re
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from shufflepuck.balance import Balance, measure
from shufflepuck.editor.design import ObstacleId
from shufflepuck.physics import Vector
from shufflepuck.table import Table
from shufflepuck.table.errors import BadKeyError, BadTileError
from shufflepuck.table.geometry import playable
from shufflepuck.table.geometry.layout import END_SIGNS, obstacles
from shufflepuck.table.schema import OBSTACLES

_OBSTACLE = re.compile(rf"\b({'|'.join(OBSTACLES)})\.(\d+)")


class Fault(NamedTuple):
    words: str
    culprit: ObstacleId | None
    places: tuple[Vector, ...]  # of one that no single obstacle causes


def faults_of(table: Table) -> list[Fault]:
    """An obstacle and its twin are mended together, so they count once."""
    by_culprit: dict[ObstacleId | None, Fault] = {}
    for fault in playable.faults(table):
        placed = _placed(table, fault)
        by_culprit.setdefault(placed.culprit, placed)
    return list(by_culprit.values())


def _placed(table: Table, fault: BadKeyError | BadTileError) -> Fault:
    kinds = {placed.name: placed.kind for placed in obstacles(table)}
    words = re.sub(r"(blocker|windmill) (?=block\.)|^goal.width: ", "", str(fault))
    words = _OBSTACLE.sub(lambda name: f"{kinds[name[0]]} {name[2]}", words)
    words = words[0].upper() + words[1:]
    key = fault.keys[0] if isinstance(fault, BadKeyError) else ""
    if culprit := _OBSTACLE.match(key):
        return Fault(words, ObstacleId(culprit[1], int(culprit[2])), ())
    if fault.place is not None:
        return Fault(words, None, (fault.place,))
    along = table.surface.length / (2 if key.startswith("goal") else 4)  # the goals, or the serve spots
    return Fault(words, None, tuple(Vector(0, sign * along) for sign in END_SIGNS))


class Analyser:
    """Follows the latest table. Work on any earlier one is abandoned."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []  # they may lag a frame or two behind the table
        self.balance: Balance | None = None  # None until that of the present table is known
        self._table: Table | None = None
        self._worker = ThreadPoolExecutor(1, "analyser")
        self._checking: Future[list[Fault] | None] | None = None
        self._measuring: Future[Balance | None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._checking is not None or not (self.faults or self.balance)

    def follow(self, table: Table, is_settled: bool) -> None:
        """Call in every frame. The shots are fired only once the player has let go."""
        plain = Table()
        table = replace(table, name=plain.name, description=plain.description, colours=plain.colours)
        if self._checking and self._checking.done():
            faults = self._checking.result()
            self.faults = self.faults if faults is None else faults
            self._checking = None
        if table != self._table:
            self._table = table
            self.balance = self._measuring = None
            self._checking = self._worker.submit(lambda: faults_of(table) if table is self._table else None)
        elif self._measuring and self._measuring.done():
            self.balance = self._measuring.result()
        elif is_settled and not (self._checking or self._measuring or self.faults):
            wanted = self._table
            self._measuring = self._worker.submit(measure, wanted, lambda: wanted is not self._table)

    def stop(self) -> None:
        """Until the next call of `follow`."""
        if self.is_busy:
            self._table = None
