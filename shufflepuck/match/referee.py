"""The shot clock, and the watch for a puck that nobody can play."""

from shufflepuck.match.events import report
from shufflepuck.match.messages import TICK
from shufflepuck.match.scoreboard import other_side
from shufflepuck.match.serving import restart_clock, stop_play
from shufflepuck.match.state import NO_SIDE, EventKind, MatchState, PaddleReach, ScoreboardRow
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.maths import length
from shufflepuck.physics.operations import kinematics_of
from shufflepuck.physics.records import Rows
from shufflepuck.table.geometry.layout import NEAR

_STILL = 0.03  # m/s
_LOOKS_EVERY = round(0.1 / TICK)  # ticks between looks at whether the puck can be reached
# A puck that nobody can reach is dead once it has lain still for this many ticks,
_PATIENCE_AT_REST = round(1.0 / TICK)
# or has kept moving for this many, as between the rails behind a paddle.
_PATIENCE_ON_THE_MOVE = round(7.0 / TICK)
# Bumpers can keep a puck going for ever, within reach or across the centre line. It is rattling if it has had
_RATTLE_KICKS = 6  # since it was last struck,
_RATTLE_GAP = round(2.0 / TICK)  # and the last was at most this many ticks ago.
_PATIENCE_IN_A_RATTLE = round(6.0 / TICK)  # It is dead once the kicks have gone on for this many.


@inlined
def watch_puck(state: MatchState) -> None:
    """A foul hands the serve over. A dead puck is nobody's fault, and is served in the same half."""
    scoreboard: ScoreboardRow = state.scoreboard[0]
    setup = state.setup
    x, y, vx, vy, _, _ = kinematics_of(state.world.bodies, setup.puck)
    _run_clocks(scoreboard, y, length(vx, vy))
    side = scoreboard.puck_side
    if scoreboard.ticks % _LOOKS_EVERY == 0:
        is_reachable = can_reach(setup.reach, side, x, y) or can_reach(setup.reach, other_side(side), x, y)
        scoreboard.unreached = 0 if is_reachable else scoreboard.unreached + _LOOKS_EVERY

    patience = _PATIENCE_AT_REST if scoreboard.still >= _PATIENCE_AT_REST else _PATIENCE_ON_THE_MOVE
    is_stranded = scoreboard.unreached >= patience
    is_out_of_time = setup.shot_clock > 0 and scoreboard.held * TICK >= setup.shot_clock
    is_rattling = scoreboard.kicks >= _RATTLE_KICKS and scoreboard.ticks - scoreboard.last_kick <= _RATTLE_GAP
    has_rattled_on = is_rattling and scoreboard.last_kick - scoreboard.first_kick >= _PATIENCE_IN_A_RATTLE
    if not (is_stranded or is_out_of_time or has_rattled_on):
        return
    is_on_the_line = abs(y) < setup.puck_radius
    if is_stranded or is_rattling or is_on_the_line or not can_reach(setup.reach, side, x, y):
        report(state, EventKind.DEAD, NO_SIDE)
        stop_play(state, side)
    else:
        report(state, EventKind.FOUL, side)
        stop_play(state, other_side(side))


@inlined
def _run_clocks(scoreboard: ScoreboardRow, y: float, speed: float) -> None:
    has_crossed = y > 0 if scoreboard.puck_side == NEAR else y < 0
    if has_crossed:
        restart_clock(scoreboard, other_side(scoreboard.puck_side))
    scoreboard.held += 1
    scoreboard.still = scoreboard.still + 1 if speed < _STILL else 0


@kernel
def can_reach(reach: PaddleReach, side: int, x: float, y: float) -> bool:
    """Whether a side's paddle can strike a puck that lies there, other than into its own goal."""
    column_of_puck, _ = _around(reach.xs, x, 0.0)
    if abs(y) > reach.deepest and reach.is_goal_column[side][column_of_puck]:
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
    count = len(evenly_spaced)
    return min(max(first, 0), count - 1), min(last + 1, count)
