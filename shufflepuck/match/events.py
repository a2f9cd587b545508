"""A match's events: recording them, reading them, and choosing the one for a bounce or a zone."""

from typing import cast

from shufflepuck.match.messages import Event, Kind
from shufflepuck.match.scoreboard import time_of
from shufflepuck.match.state import (
    NO_CORNER,
    NO_SIDE,
    SIDE_NAMES,
    EventKind,
    EventRow,
    MatchState,
    ScoreboardRow,
)
from shufflepuck.physics import Vector
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.maths import length
from shufflepuck.physics.operations import kinematics_of
from shufflepuck.physics.records import BodyRow, LogRow, Rows
from shufflepuck.physics.surface import is_in_zone
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.table.geometry.zones import Feel

_EVENT_FIELDS = ["kind", "time", "side", "x", "y", "speed"]
_KIND_NAMES = {kind.value: cast(Kind, kind.name.lower()) for kind in EventKind}

# Room that hits leave in the events, so that no rattle can crowd out a goal and what follows from it.
_KEPT_FOR_CALLS = 8
_SHALLOW = 0.5  # the sine of the steepest angle at which a puck follows a curve, and is not thrown back


def as_events(rows: Rows) -> list[Event]:
    return [
        Event(_KIND_NAMES[kind], time, SIDE_NAMES[side], Vector(x, y), speed)
        for kind, time, side, x, y, speed in rows[_EVENT_FIELDS].tolist()
    ]


@inlined
def report(state: MatchState, kind: EventKind, side: int, speed: float = 0.0) -> None:
    """Add an event that happens now, where the puck is."""
    x, y, _, _, _, _ = kinematics_of(state.world.bodies, state.setup.puck)
    _add_event(state.scoreboard[0], state.events, kind, side, (time_of(state.scoreboard[0]), x, y, speed))


@inlined
def report_impact(state: MatchState, kind: EventKind, side: int, impact: LogRow, speed: float) -> None:
    """Add an event that happened at an impact."""
    scoreboard: ScoreboardRow = state.scoreboard[0]
    # The world began at the last retuning.
    world_began = time_of(scoreboard) - state.world.head[0].last_cycle / CYCLES_PER_SECOND
    _add_event(scoreboard, state.events, kind, side, (world_began + impact.time, impact.x, impact.y, speed))


@kernel
def _add_event(
    scoreboard: ScoreboardRow,
    events: Rows,
    kind: EventKind,
    side: int,
    details: tuple[float, float, float, float],
) -> None:
    is_call = kind.value >= EventKind.SERVE.value
    room = len(events) if is_call else len(events) - _KEPT_FOR_CALLS
    if scoreboard.event_count < room:
        event: EventRow = events[scoreboard.event_count]
        event.kind = kind.value
        event.side = side
        event.time, event.x, event.y, event.speed = details
        scoreboard.event_count += 1


@inlined
def notice_bounce(state: MatchState, other: int, impact: LogRow, puck_speed: float) -> None:
    """A puck rounds a corner in many small bounces, and a last one off the next rail. They are one event."""
    scoreboard: ScoreboardRow = state.scoreboard[0]
    puck: BodyRow = state.world.bodies[state.setup.puck]
    role = state.setup.roles[other]
    speed = max(puck_speed, length(puck.vx, puck.vy))  # it may have been struck since the tick began
    is_shallow = impact.is_running or impact.speed < _SHALLOW * speed
    is_curving = is_shallow and role in (Role.CORNER.value, Role.ARC.value)
    is_still_curving = is_curving and other == scoreboard.corner
    is_leaving_curve = is_shallow and role == Role.WALL and _is_in_corner(state)
    scoreboard.corner = other if is_curving else NO_CORNER
    if not (is_still_curving or is_leaving_curve):
        kind = EventKind.CURVE if is_curving else _bounce_off(role)
        report_impact(state, kind, NO_SIDE, impact, speed if is_curving else impact.speed)


@inlined
def _is_in_corner(state: MatchState) -> bool:
    """A rounded corner leads on to a rail. An arc leads nowhere, so the next bounce is a new one."""
    curve = state.scoreboard[0].corner
    return bool(curve != NO_CORNER and state.setup.roles[curve] == Role.CORNER)


@inlined
def _bounce_off(role: int) -> EventKind:
    if role in (Role.WALL.value, Role.CORNER.value, Role.CHAIN.value, Role.ARC.value):
        return EventKind.RAIL
    return EventKind.BLOCKER if role == Role.BLOCKER else EventKind.POST


@inlined
def notice_zone(state: MatchState) -> None:
    scoreboard: ScoreboardRow = state.scoreboard[0]
    puck: BodyRow = state.world.bodies[state.setup.puck]
    feel = Feel.PLAIN.value
    for zone in range(len(state.world.zones)):  # the later of two wins
        if is_in_zone(puck, state.world.zones[zone]):
            feel = state.setup.zone_feels[zone]
    was_put_there = scoreboard.held == 0
    if feel != scoreboard.feel and feel != Feel.PLAIN and not was_put_there:
        kind = EventKind.ICE if feel == Feel.ICE else EventKind.CLOTH
        report(state, kind, NO_SIDE, length(puck.vx, puck.vy))
    scoreboard.feel = feel
