"""The shot clock, and the watch for a puck that nobody can play."""

from shufflepuck.match.messages import TICK
from shufflepuck.match.serving import restart_clock, stop_play
from shufflepuck.match.state import NO_SIDE, EventKind, MatchState, Reach, TallyRow
from shufflepuck.match.tally import other_side, report
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.maths import length
from shufflepuck.physics.operations import kinematics_of
from shufflepuck.physics.records import Rows
from shufflepuck.table.geometry.layout import FAR, NEAR

_STILL = 0.03  # m/s
_PATIENCE = round(1.0 / TICK)  # ticks for which a puck lies still before its place is judged


@inlined
def watch_puck(state: MatchState) -> None:
    """A foul hands the serve over. A dead puck is nobody's fault, and is served in the same half."""
    tally: TallyRow = state.tally[0]
    setup = state.setup
    x, y, vx, vy, _, _ = kinematics_of(state.world.bodies, setup.puck)
    _run_clocks(tally, y, length(vx, vy))

    is_due_a_look = tally.still > 0 and tally.still % _PATIENCE == 0
    is_stranded = is_due_a_look and not (
        _can_reach(setup.reach, NEAR, x, y) or _can_reach(setup.reach, FAR, x, y)
    )
    is_out_of_time = setup.shot_clock > 0 and tally.held * TICK >= setup.shot_clock
    if not (is_stranded or is_out_of_time):
        return
    side = tally.puck_side
    is_on_the_line = abs(y) < setup.puck_radius
    if is_on_the_line or not _can_reach(setup.reach, side, x, y):
        report(state, EventKind.DEAD, NO_SIDE)
        stop_play(state, side)
    else:
        report(state, EventKind.FOUL, side)
        stop_play(state, other_side(side))


@inlined
def _run_clocks(tally: TallyRow, y: float, speed: float) -> None:
    has_crossed = y > 0 if tally.puck_side == NEAR else y < 0
    if has_crossed:
        restart_clock(tally, other_side(tally.puck_side))
    tally.held += 1
    tally.still = tally.still + 1 if speed < _STILL else 0


@kernel
def _can_reach(reach: Reach, side: int, x: float, y: float) -> bool:
    """Whether a side's paddle can touch a puck that lies there."""
    if abs(y) > reach.ys[-1]:
        return False
    area = reach.paddle_areas[side]
    first_row, end_row = _around(reach.ys, y, reach.distance)
    first_column, end_column = _around(reach.xs, x, reach.distance)
    for row in range(first_row, end_row):
        for column in range(first_column, end_column):
            if area[row, column] and length(reach.xs[column] - x, reach.ys[row] - y) <= reach.distance:
                return True
    return False


@kernel
def _around(evenly_spaced: Rows, centre: float, distance: float) -> tuple[int, int]:
    """A range of indices that covers all values within `distance` of `centre`."""
    lowest = evenly_spaced[0]
    spacing = evenly_spaced[1] - lowest
    first = int((centre - distance - lowest) / spacing)
    last = int((centre + distance - lowest) / spacing)
    return max(first, 0), min(last + 1, len(evenly_spaced))
