"""What happens when two bodies meet: they are caught, jam, bounce or settle."""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import (
    BACKOFF,
    BOUNCE_THRESHOLD,
    CREEP,
    CYCLE,
    ELASTIC_PINCH_HITS,
    JAM_EFFORT,
    PINCH_HITS,
    TOUCH,
)
from shufflepuck.physics.geometry import is_guided, measure
from shufflepuck.physics.impulse import approach_speed, bounce, pushed_speed
from shufflepuck.physics.motion import halt, limit_speed
from shufflepuck.physics.operations import catch
from shufflepuck.physics.pinch import add_member, ease_apart, gather, settle
from shufflepuck.physics.state import BodyRow, ContactRow, State


@kernel
def respond(state: State, a: BodyRow, b: BodyRow) -> int:
    """Resolve an ordered pair's meeting. Lists the bodies changed in `members`, and returns the effort."""
    contact = state.contacts[0]
    measure(contact, a, b)
    state.head[0].member_count = 0
    add_member(state, a)
    add_member(state, b)
    if a.is_trap:
        _log(state, contact, a, b)
        catch(b, a.index)
        return 1
    if max(a.effort, b.effort) > JAM_EFFORT:
        halt(a)
        halt(b)
        return 1
    if contact.gap > TOUCH:  # the search toward a turning block ran out of steps
        return 1

    restitution = 0.0 if is_guided(a, b) else min(a.restitution, b.restitution)
    is_lossless = restitution == 1.0 and not (a.is_driven or b.is_driven)
    blow = approach_speed(contact, a, b) - pushed_speed(contact, a, b)
    is_impact = blow > (CREEP if is_lossless else BOUNCE_THRESHOLD)
    is_pinched = min(_count_hit(a), _count_hit(b)) > (ELASTIC_PINCH_HITS if is_lossless else PINCH_HITS)
    has_sunk = contact.gap < -BACKOFF
    if is_impact:
        _log(state, contact, a, b)
    bounces = is_impact and not is_pinched
    if bounces:
        bounce(contact, a, b, restitution)
        limit_speed(a)
        limit_speed(b)
        if not has_sunk:
            return 1
    touching = state.contacts[: gather(state)]
    ease_apart(state, touching)
    if not bounces:
        settle(state, touching)
    return 1 + len(touching)


@inlined
def _count_hit(body: BodyRow) -> int:
    """Count an impact, and return how many the body has had in a row without flying."""
    if body.inv_mass == 0.0:
        return JAM_EFFORT  # only the other body decides whether there is a pinch
    body.hits = 1 if body.flight > TOUCH else body.hits + 1
    body.flight = 0.0
    return body.hits


@kernel
def _log(state: State, contact: ContactRow, a: BodyRow, b: BodyRow) -> None:
    head = state.head[0]
    entry = state.log[head.log_count]
    head.log_count += 1
    entry.time = head.cycle * CYCLE + head.now
    entry.a, entry.b, entry.nx, entry.ny = a.index, b.index, contact.nx, contact.ny
    entry.x, entry.y = b.x - contact.nx * contact.reach_b, b.y - contact.ny * contact.reach_b
    entry.speed = approach_speed(contact, a, b)
