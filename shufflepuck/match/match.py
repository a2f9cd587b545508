"""A match from the first serve to the last goal: a thin face over one `MatchState`."""

from typing import NamedTuple, cast

from shufflepuck.match import serving
from shufflepuck.match.messages import SIDES, Command, Event, Kind, Motion, Side, View, in_steps
from shufflepuck.match.rink import Rink
from shufflepuck.match.rulebook import rulebook
from shufflepuck.match.state import NO_SIDE, EventKind
from shufflepuck.match.tally import other_side
from shufflepuck.physics import Vector
from shufflepuck.physics.engine import engine
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import Kinematics
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import END_SIGNS, FAR, NEAR

_EVENT_FIELDS = ["kind", "time", "side", "x", "y", "speed"]
_KIND_NAMES = {kind.value: cast(Kind, kind.name.lower()) for kind in EventKind}
_SIDE_NAMES: dict[int, Side | None] = {NEAR: "near", FAR: "far", NO_SIDE: None}


class Scoreboard(NamedTuple):
    time: float
    score: tuple[int, int]
    in_play: bool
    winner: int
    held: float  # s for which the puck has been in one half


class Match:
    """Call `tick` with both players' commands until `over`. The seed and the commands decide it all."""

    def __init__(self, table: Table, seed: int = 0) -> None:
        if not isinstance(table, Table):
            raise TypeError(f"table must be a Table, from load_table, not {table!r}")
        self._rink = Rink(table)
        self._state = self._rink.new_state(seed)
        serving.serve(self._state)

    @property
    def table(self) -> Table:
        return self._rink.tables[NEAR]

    @property
    def time(self) -> float:
        """Seconds of play so far."""
        return self._scoreboard().time

    @property
    def score(self) -> tuple[int, int]:
        """Near, far."""
        return self._scoreboard().score

    @property
    def over(self) -> bool:
        return self._scoreboard().winner != NO_SIDE

    def view(self, side: Side) -> View:
        """The table in the given player's own frame."""
        if side not in SIDES:
            raise ValueError(f"side must be 'near' or 'far', not {side!r}")
        mine = SIDES.index(side)
        theirs = other_side(mine)
        setup, board = self._state.setup, self._scoreboard()
        return View(
            time=board.time,
            score=(board.score[mine], board.score[theirs]),
            table=self._rink.tables[mine],
            puck=self._seen(setup.puck, mine),
            me=self._seen(setup.paddles[mine], mine),
            opponent=self._seen(setup.paddles[theirs], mine),
            in_play=board.in_play,
        )

    def tick(self, near: Command, far: Command) -> list[Event]:
        """Advance by 4 cycles, and return what happened. Once the match is over, only the paddles move."""
        state = self._state
        count = rulebook().tick(state, in_steps(near), in_steps(far))
        if count == 0:
            return []
        state.tally["event_count"] = 0
        return as_events(state.events[:count])

    def _scoreboard(self) -> Scoreboard:
        return Scoreboard(*rulebook().scoreboard(self._state.tally))

    def _kinematics(self, body: int) -> Kinematics:
        return engine().kinematics_of(self._state.world.bodies, body)

    def _seen(self, body: int, side: int) -> Motion:
        """Every body looks the same after half a turn, so angles need no change of frame."""
        x, y, vx, vy, angle, spin = self._kinematics(body)
        sign = -END_SIGNS[side]
        return Motion(Vector(sign * x, sign * y), Vector(sign * vx, sign * vy), angle, spin)


def as_events(rows: Rows) -> list[Event]:
    return [
        Event(_KIND_NAMES[kind], time, _SIDE_NAMES[side], Vector(x, y), speed)
        for kind, time, side, x, y, speed in rows[_EVENT_FIELDS].tolist()
    ]
