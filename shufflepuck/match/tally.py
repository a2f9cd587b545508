"""Reading a match's tally, and adding to its events."""

from typing import NamedTuple

from shufflepuck.match.messages import CYCLES_PER_TICK, TICK
from shufflepuck.match.state import NO_SIDE, EventKind, EventRow, MatchState, TallyRow
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.operations import kinematics_of
from shufflepuck.physics.records import Rows
from shufflepuck.physics.rows import LogRow

# Room that hits leave in the events, so that no rattle can crowd out a goal and what follows from it.
_KEPT_FOR_CALLS = 8


@inlined
def other_side(side: int) -> int:
    return 1 - side


@inlined
def time_of(tally: TallyRow) -> float:
    return tally.ticks * CYCLES_PER_TICK / CYCLES_PER_SECOND


@inlined
def is_in_play(tally: TallyRow) -> bool:
    return tally.pause == 0 and tally.winner == NO_SIDE


class Scoreboard(NamedTuple):
    time: float
    score: tuple[int, int]
    in_play: bool
    winner: int
    held: float  # s for which the puck has been in one half


@kernel
def scoreboard(tallies: Rows) -> tuple[float, tuple[int, int], bool, int, float]:
    """The values of a `Scoreboard`. The kernel hands back a plain tuple far more quickly than a named one."""
    tally: TallyRow = tallies[0]
    score = tally.near_score, tally.far_score
    return time_of(tally), score, is_in_play(tally), tally.winner, tally.held * TICK


@inlined
def report(state: MatchState, kind: EventKind, side: int, speed: float = 0.0) -> None:
    """Add an event that happens now, where the puck is."""
    x, y, _, _, _, _ = kinematics_of(state.world.bodies, state.setup.puck)
    _add_event(state.tally[0], state.events, kind, side, (time_of(state.tally[0]), x, y, speed))


@inlined
def report_impact(state: MatchState, kind: EventKind, side: int, impact: LogRow, speed: float) -> None:
    """Add an event that happened at an impact."""
    tally: TallyRow = state.tally[0]
    world_began = time_of(tally) - state.world.head[0].last_cycle / CYCLES_PER_SECOND  # at the last retuning
    _add_event(tally, state.events, kind, side, (world_began + impact.time, impact.x, impact.y, speed))


@kernel
def _add_event(
    tally: TallyRow, events: Rows, kind: EventKind, side: int, details: tuple[float, float, float, float]
) -> None:
    is_call = kind.value >= EventKind.SERVE.value
    room = len(events) if is_call else len(events) - _KEPT_FOR_CALLS
    if tally.event_count < room:
        event: EventRow = events[tally.event_count]
        event.kind = kind.value
        event.side = side
        event.time, event.x, event.y, event.speed = details
        tally.event_count += 1
