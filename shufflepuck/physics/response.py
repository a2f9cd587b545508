"""What happens when two bodies meet: they are caught, jam, run along a curve, bounce or settle."""

import math

from shufflepuck.physics.bouncing import bounce, is_running, run_on
from shufflepuck.physics.collision.narrowphase import find_contacts, gap_between
from shufflepuck.physics.compiler import deferred, inlined, kernel
from shufflepuck.physics.constants import (
    CONTACT_EFFORT,
    CYCLE,
    DEEPEST,
    ELASTIC_PINCH_HITS,
    JAM_EFFORT,
    NEVER,
    PINCH_HITS,
    RUNNING_ANGLE,
    SUNK,
    TOUCH,
)
from shufflepuck.physics.depenetration import deepest_of, depenetrate
from shufflepuck.physics.impulse import approach_speed, impact_speed, will_bounce
from shufflepuck.physics.island import add_member, gather_island, settle
from shufflepuck.physics.material import is_lossless
from shufflepuck.physics.motion import is_unstoppable
from shufflepuck.physics.operations import catch
from shufflepuck.physics.records import BodyRow, ContactRow, LogRow, Rows
from shufflepuck.physics.state import State

_LEAVING_ANGLE = 2.0 * RUNNING_ANGLE  # a disc that leaves a curve may meet the next wall up to this steeply
_LONGEST_CHORD = 8.0 * RUNNING_ANGLE  # radii of a curve: a disc that has flown further has left it


@kernel
def respond(state: State, a: BodyRow, b: BodyRow) -> int:
    """Resolve an ordered pair's meeting. Lists the bodies changed in `members`, and returns the effort."""
    state.head[0].member_count = 0
    add_member(state, a)
    add_member(state, b)
    count = find_contacts(state.contacts, 0, a, b, NEVER if a.is_trap else TOUCH)
    if count == 0:  # the steps toward a turning block ran out early
        return CONTACT_EFFORT
    contact = hardest_of(state.contacts[:count], a, b)
    if a.is_trap:
        entry = log_impact(state, contact, a, b)
        entry.impulse = abs(entry.speed) * b.mass
        catch(b, a.index)
        return 1
    if b.inv_mass == 0.0:
        _turn_back(state, contact, a, b)
        return 1
    if max(a.effort, b.effort) > JAM_EFFORT:
        return JAM_EFFORT + 1  # a body that meets a jammed one is jammed too
    return _rebound_or_settle(state, contact, a, b, count)


@inlined
def _rebound_or_settle(state: State, contact: ContactRow, a: BodyRow, b: BodyRow, count: int) -> int:
    has_sunk = deepest_of(state.contacts[:count]) > SUNK
    was_running = b.is_running and b.flight < max(b.radius, _LONGEST_CHORD * a.radius)
    is_pinched = count_toward_pinch(a, b)
    a.is_running = False
    b.is_running = count == 1 and not is_pinched and is_running(contact, a, b)
    is_impact = b.is_running or will_bounce(contact, a, b)
    is_same_run = was_running and (b.is_running or approach_speed(contact, a, b) < _LEAVING_ANGLE * b.pace)
    entry = state.log[state.head[0].log_count]  # it counts only if the impact is logged
    if is_impact and not is_same_run:
        log_impact(state, contact, a, b)

    effort = 1
    if b.is_running:
        run_on(contact, a, b)
        entry.impulse = contact.impulse
    elif is_impact and not is_pinched:
        entry.impulse = bounce(state, a, b, count)
        effort = effort_of_bounce(a, b)
    else:
        touching = state.contacts[: gather_island(state, is_pinched)]
        has_sunk = deepest_of(touching) > SUNK
        settle(state, touching)
        entry.impulse = _impulse_between(touching, a, b)
        effort += CONTACT_EFFORT * (1 + len(touching))
    if has_sunk:
        effort += depenetrate(state)
        if gap_between(a, b) < -DEEPEST:
            return JAM_EFFORT + 1
    return effort


@inlined
def effort_of_bounce(a: BodyRow, b: BodyRow) -> int:
    """A crushed body with no top speed rattles ever faster, and so takes ever longer to forecast."""
    effort = 1 if is_lossless(a, b) else CONTACT_EFFORT
    if is_unstoppable(a) and b.max_speed == math.inf:
        effort += int(b.pace * CYCLE / b.radius)
    return effort


@inlined
def hardest_of(contacts: Rows, a: BodyRow, b: BodyRow) -> ContactRow:
    hardest: ContactRow = contacts[0]
    for slot in range(1, len(contacts)):
        if impact_speed(contacts[slot], a, b) > impact_speed(hardest, a, b):
            hardest = contacts[slot]
    return hardest


@inlined
def _impulse_between(contacts: Rows, a: BodyRow, b: BodyRow) -> float:
    impulse = 0.0
    for contact in contacts:
        if (contact.a == a.index and contact.b == b.index) or (contact.a == b.index and contact.b == a.index):
            impulse += contact.impulse
    return impulse


@deferred
def _turn_back(state: State, contact: ContactRow, track: BodyRow, rider: BodyRow) -> None:
    """Only the end of its own track stops an infinite mass. No impulse would do, so it is just reversed."""
    if approach_speed(contact, track, rider) > 0.0:
        log_impact(state, contact, track, rider)
        kept = 0.0 if rider.effort > JAM_EFFORT else rider.restitution
        rider.vx *= -kept
        rider.vy *= -kept
    state.members[0] = rider.index
    state.head[0].member_count = 1


@inlined
def count_toward_pinch(a: BodyRow, b: BodyRow) -> bool:
    """Count a meeting, and return whether the pair has now had too many with no flight between them."""
    return min(_count_hit(a), _count_hit(b)) > (ELASTIC_PINCH_HITS if is_lossless(a, b) else PINCH_HITS)


@inlined
def _count_hit(body: BodyRow) -> int:
    """Count an impact, and return how many the body has had in a row without flying."""
    if body.inv_mass == 0.0:
        return JAM_EFFORT  # only the other body decides whether there is a pinch
    body.hits = 1 if body.flight > TOUCH else body.hits + 1
    body.flight = 0.0
    return body.hits


@kernel
def log_impact(state: State, contact: ContactRow, a: BodyRow, b: BodyRow) -> LogRow:
    """Call it before the response, and enter the impulse afterwards."""
    head = state.head[0]
    entry: LogRow = state.log[head.log_count]
    head.log_count += 1
    entry.time = head.cycle * CYCLE + head.now
    entry.a, entry.b = a.index, b.index
    entry.x, entry.y = contact.x, contact.y
    entry.nx, entry.ny = contact.nx, contact.ny
    entry.speed = approach_speed(contact, a, b)
    entry.impulse = 0.0
    entry.is_running = b.is_running
    return entry
