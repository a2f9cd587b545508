"""The cycle: apply forces, go from impact to impact, and finish the millisecond."""

from shufflepuck.physics.collision.filtering import in_order
from shufflepuck.physics.compiler import inlined, kernel, shared
from shufflepuck.physics.constants import CYCLE, JAM_EFFORT
from shufflepuck.physics.forecast import earliest_due, forecast
from shufflepuck.physics.motion import advance, halt, limit_speed, update_pace
from shufflepuck.physics.motor import steer
from shufflepuck.physics.records import NOBODY, BodyRow, HeadRow, Rows
from shufflepuck.physics.response import respond
from shufflepuck.physics.state import State
from shufflepuck.physics.surface import slide

_JAMS_SOONER = 10  # times: a body that was jammed a moment ago probably still is


@shared
def run(state: State, cycles: int) -> int:
    """Run more cycles, and return the number of impacts logged.

    If that is the whole log, the run has paused: read the log, and call again with 0 cycles.
    """
    head = state.head[0]
    head.last_cycle += cycles
    head.log_count = 0
    while head.cycle < head.last_cycle:
        if not head.mid_cycle:
            begin_cycle(state)
        if head.due_count > 0:
            head.mid_cycle = not _resolve_impacts(state)
            if head.mid_cycle:
                break
        end_cycle(state)
    return int(head.log_count)


@inlined
def begin_cycle(state: State) -> None:
    head, bodies = state.head[0], state.bodies
    head.now = 0.0
    is_slowing = head.is_slowing
    fastest = 0.0
    due_count = 0
    for index in state.movers:
        body = bodies[index]
        is_coasting = not (is_slowing or body.is_driven or body.clearance < 0.0)
        if not is_coasting:
            _apply_forces(body, head, state.zones)
        fastest = max(fastest, body.pace)
        due_count = list_if_due(state, body, due_count)
    forecast_due(state, fastest, due_count)


@inlined
def list_if_due(state: State, body: BodyRow, due_count: int) -> int:
    """A body is due a forecast if it may outrun its clearance in this cycle. Returns the new count."""
    if body.pace * CYCLE <= body.clearance:
        return due_count
    body.is_due = True
    state.due[due_count] = body.index
    return due_count + 1


@inlined
def forecast_due(state: State, fastest: float, due_count: int) -> None:
    state.head[0].fastest, state.head[0].due_count = fastest, due_count
    for slot in range(due_count):
        forecast(state, state.bodies[state.due[slot]])


@inlined
def _apply_forces(body: BodyRow, head: HeadRow, zones: Rows) -> None:
    if body.is_caught:
        halt(body)  # it meets nothing, so a velocity that it has been given must not carry it off
    elif body.is_driven:
        steer(body)
        limit_speed(body)
    elif body.inv_mass > 0.0 and head.is_slowing:
        slide(body, head, zones)
    update_pace(body)


@kernel
def _resolve_impacts(state: State) -> bool:
    """Handle the cycle's impacts, earliest first. Returns False if the log fills up before the last."""
    while state.head[0].log_count < len(state.log):
        index = go_to_next_impact(state)
        if index == NOBODY:
            return True
        body = state.bodies[index]
        a, b = in_order(body, state.bodies[body.partner])
        renew_forecasts(state, body, respond(state, a, b))
    return False


@inlined
def go_to_next_impact(state: State) -> int:
    """Bring a body and its partner to the earliest impact. Returns that body, or NOBODY if none is left."""
    head = state.head[0]
    while True:
        index = earliest_due(state)
        if index == NOBODY:
            return NOBODY
        body = state.bodies[index]
        partner = state.bodies[body.partner]
        head.now = body.next_time
        if partner.effort == body.partner_effort:
            advance(body, head.now)
            advance(partner, head.now)
            return index
        forecast(state, body)  # the partner's motion has changed since the last one


@inlined
def renew_forecasts(state: State, due: BodyRow, effort: int) -> None:
    """Charge the members for the response to a body's impact, and forecast what their new motion leads to."""
    head = state.head[0]
    for slot in range(head.member_count):
        body = state.bodies[state.members[slot]]
        body.is_touched = True
        body.effort += effort * _JAMS_SOONER if body.was_jammed else effort
        if body.effort > JAM_EFFORT:
            halt(body)
        update_pace(body)
        head.fastest = max(head.fastest, body.pace)
    for slot in range(head.member_count):
        forecast(state, state.bodies[state.members[slot]])
    if due.inv_mass == 0.0:  # and so it is no member
        forecast(state, due)


@inlined
def end_cycle(state: State) -> None:
    head, bodies = state.head[0], state.bodies
    is_slowing = head.is_slowing
    for index in state.movers:
        body = bodies[index]
        advance(body, CYCLE)
        body.clock = 0.0
        if is_slowing and body.inv_mass > 0.0 and not body.is_driven:
            slide(body, head, state.zones)
        if body.is_touched:
            forget_contacts(body)
            limit_speed(body)
    head.cycle += 1


@inlined
def forget_contacts(body: BodyRow) -> None:
    body.is_touched = False
    body.push_x = body.push_y = body.push_spin = 0.0
    body.was_jammed = body.effort > JAM_EFFORT
    body.effort = 0
    body.hits = 0
