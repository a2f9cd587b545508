"""Events that decide nothing, but are heard: the puck's bounces, and its coming onto ice or cloth."""

from shufflepuck.match.state import NO_CORNER, NO_SIDE, EventKind, MatchState, TallyRow
from shufflepuck.match.tally import report, report_impact
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.maths import length
from shufflepuck.physics.rows import BodyRow, LogRow
from shufflepuck.physics.surface import is_in_zone
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.table.geometry.zones import Feel

_SHALLOW = 0.5  # the sine of the steepest angle at which a puck follows a curve, and is not thrown back


@inlined
def notice_bounce(state: MatchState, other: int, impact: LogRow, puck_speed: float) -> None:
    """A puck rounds a corner in many small bounces, and a last one off the next rail. They are one event."""
    tally: TallyRow = state.tally[0]
    puck: BodyRow = state.world.bodies[state.setup.puck]
    role = state.setup.roles[other]
    speed = max(puck_speed, length(puck.vx, puck.vy))  # it may have been struck since the tick began
    is_shallow = impact.is_running or impact.speed < _SHALLOW * speed
    is_curving = is_shallow and role == Role.CORNER
    is_still_curving = is_curving and other == tally.corner
    is_leaving_curve = is_shallow and role == Role.WALL and tally.corner != NO_CORNER
    tally.corner = other if is_curving else NO_CORNER
    if not (is_still_curving or is_leaving_curve):
        kind = EventKind.CURVE if is_curving else _bounce_off(role)
        report_impact(state, kind, NO_SIDE, impact, speed if is_curving else impact.speed)


@inlined
def _bounce_off(role: int) -> EventKind:
    if role in (Role.WALL.value, Role.CORNER.value):
        return EventKind.RAIL
    return EventKind.BLOCKER if role == Role.BLOCKER else EventKind.POST


@inlined
def notice_zone(state: MatchState) -> None:
    tally: TallyRow = state.tally[0]
    puck: BodyRow = state.world.bodies[state.setup.puck]
    feel = Feel.PLAIN.value
    for zone in range(len(state.world.zones)):  # the later of two wins
        if is_in_zone(puck, state.world.zones[zone]):
            feel = state.setup.zone_feels[zone]
    was_put_there = tally.held == 0
    if feel != tally.feel and feel != Feel.PLAIN and not was_put_there:
        kind = EventKind.ICE if feel == Feel.ICE else EventKind.CLOTH
        report(state, kind, NO_SIDE, length(puck.vx, puck.vy))
    tally.feel = feel
