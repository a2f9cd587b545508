"""Following each shot to its fate, and comparing the two ends."""

import enum
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import overload

import numpy as np

from shufflepuck.balance.shots import shots_from
from shufflepuck.match.prepared_table import reach_of
from shufflepuck.match.referee import can_reach
from shufflepuck.match.scoreboard import other_side
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.records import Rows
from shufflepuck.table import Table
from shufflepuck.table.bodies import TableBodies
from shufflepuck.table.geometry.layout import END_SIGNS, FAR, NEAR, layout_of
from shufflepuck.table.geometry.pieces import Piece, Role
from shufflepuck.table.shot import is_in_way_of_a_block

_FAIR_WITHIN = 2.5  # standard errors of the difference between the ends' shares

_LONGEST_SHOT = 7 * CYCLES_PER_SECOND  # as long as the referee waits for a puck that is out of reach
_MOST_IMPACTS = 200  # after which a shot is plainly going nowhere
_SPELL = 3 * CYCLES_PER_SECOND  # for which such a shot is watched for kicks,
_KICKS_PER_SPELL = 3  # and the number that show it to be caught between bumpers
_LOOKS_PER_LENGTH = 6  # at least, while the puck runs the length of the table
_SHORTEST_STRIDE = 4  # cycles between looks
_LEAST_BOOST = 0.5  # m/s that a puck may gain between looks, as from its own spin


class Fate(enum.IntEnum):
    SCORES = enum.auto()
    RETURNS = enum.auto()  # it heads home through the shooter's own quarter of the table
    STOPS = enum.auto()  # or dawdles, within a paddle's reach
    DROPS = enum.auto()  # into a hole
    DIES = enum.auto()  # out of reach, or between bumpers, so that the referee would serve again


@dataclass(frozen=True, eq=False)
class End:
    """The shots from one end, with a row for each. Places are in the table's frame."""

    starts: Rows
    ends: Rows
    fates: Rows

    def share(self, fate: Fate) -> float:
        return float(np.mean(self.fates == fate))

    @property
    def scores(self) -> float:
        return self.share(Fate.SCORES)

    @property
    def error(self) -> float:
        """The standard error of `scores`."""
        return math.sqrt(self.scores * (1 - self.scores) / len(self.fates))

    @property
    def dead_spots(self) -> Rows:
        return np.compress(self.fates == Fate.DIES, self.ends, axis=0)


@dataclass(frozen=True, eq=False)
class Balance:
    table: Table
    near: End
    far: End

    @property
    def fair(self) -> bool:
        by_chance = _FAIR_WITHIN * math.hypot(self.near.error, self.far.error)
        return abs(self.near.scores - self.far.scores) <= by_chance

    def share(self, fate: Fate) -> float:
        """Of the shots from both ends."""
        return (self.near.share(fate) + self.far.share(fate)) / 2

    def places_of(self, fate: Fate) -> Rows:
        """Where the shots from both ends met that fate."""
        return np.concatenate([end.ends[end.fates == fate] for end in (self.near, self.far)])


@overload
def measure(table: Table) -> Balance: ...
@overload
def measure(table: Table, is_cancelled: Callable[[], bool]) -> Balance | None: ...
def measure(table: Table, is_cancelled: Callable[[], bool] = lambda: False) -> Balance | None:
    """It has a simulation of its own, and so may run in a thread. It can be cancelled before any shot."""
    trial = _Trial(table)
    ends = []
    for side in (NEAR, FAR):
        shots = shots_from(table, side)
        outcomes = []
        for shot in zip(*(column.tolist() for column in shots), strict=True):
            if is_cancelled():
                return None
            outcomes.append(trial.follow(side, *shot))
        fates, xs, ys = zip(*outcomes, strict=True)
        ends.append(End(shots.positions, np.column_stack([xs, ys]), np.array(fates)))
    return Balance(table, *ends)


def _boost_of(piece: Piece) -> float:
    """The speed that one bounce off it can add."""
    return _LEAST_BOOST + piece.material.kick + 2 * abs(piece.spin) * piece.outline.radius


class _Trial:
    """A table with no paddles, on which one shot follows another."""

    def __init__(self, table: Table) -> None:
        self._bodies = TableBodies(table)
        self._simulation = self._bodies.simulation
        self._reach = reach_of(table)
        self._blockers = {body: self._simulation.kinematics(body) for body in self._bodies.blockers}
        self._quarter = table.surface.length / 4
        self._has_bumpers = any(piece.kicks for piece in layout_of(table).pieces)
        self._top_speed = table.puck.max_speed
        self._boost = max(_boost_of(piece) for piece in layout_of(table).pieces)
        self._step = table.surface.length / _LOOKS_PER_LENGTH

    def follow(
        self, side: int, position: list[float], velocity: list[float], time: float
    ) -> tuple[Fate, float, float]:
        """A shot's fate, and where the puck met it."""
        simulation, puck = self._simulation, self._bodies.puck
        self._bodies.turn_windmills(time)
        for blocker, start in self._blockers.items():
            simulation.place(blocker, start)
        (x, y), (vx, vy) = position, velocity
        simulation.place(puck, (x, y, vx, vy, 0.0, 0.0))

        homeward = END_SIGNS[side]
        impacts = cycles = 0
        while cycles < _LONGEST_SHOT and impacts < _MOST_IMPACTS:
            speed = min(math.hypot(vx, vy) + self._boost, self._top_speed)
            stride = max(_SHORTEST_STRIDE, int(min(self._step / speed, 1.0) * CYCLES_PER_SECOND))
            impacts += simulation.run(stride)
            cycles += stride
            x, y, vx, vy, _, _ = simulation.kinematics(puck)
            if vx == 0 and vy == 0 and (fate := self._fate_at_rest(side, x, y)):
                return fate, x, y
            if homeward * vy > 0 and homeward * y > self._quarter:
                return Fate.RETURNS, x, y
        return Fate.DIES if self._is_rattling(impacts) else self._fate_by_reach(x, y), x, y

    def _fate_at_rest(self, side: int, x: float, y: float) -> Fate | None:
        """None if it is about to be struck."""
        match self._bodies.puck_caught_by():
            case None:
                return None if is_in_way_of_a_block(self._bodies, x, y) else self._fate_by_reach(x, y)
            case Role.HOLE:
                return Fate.DROPS
        return Fate.RETURNS if END_SIGNS[side] * y > 0 else Fate.SCORES

    def _fate_by_reach(self, x: float, y: float) -> Fate:
        side = NEAR if y < 0 else FAR
        is_reached = can_reach(self._reach, side, x, y) or can_reach(self._reach, other_side(side), x, y)
        return Fate.STOPS if is_reached else Fate.DIES

    def _is_rattling(self, impacts: int) -> bool:
        """A dawdling puck may meet a bumper too, so it must be kicked on through two spells in a row."""
        if not self._has_bumpers:
            return False
        return impacts >= _MOST_IMPACTS or all(self._is_kicked_on() for _ in range(2))

    def _is_kicked_on(self) -> bool:
        log = self._simulation.run_logged(_SPELL)
        kicks = self._simulation.state.bodies["kick"]
        return log is not None and int(np.count_nonzero(kicks[log["a"]])) >= _KICKS_PER_SPELL
