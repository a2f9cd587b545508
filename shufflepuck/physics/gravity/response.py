"""What happens when two bodies meet under gravity: they bounce, or are held as a pair or with their pile."""

from shufflepuck.physics.bouncing import bounce
from shufflepuck.physics.collision.narrowphase import find_contacts
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import (
    CONTACT_EFFORT,
    CYCLE,
    JAM_EFFORT,
    PILE_EFFORT,
    PILE_LOSS,
    PUSH_OUT,
    RELAXED_IN_MOTION,
    SKIN,
    TOUCH,
)
from shufflepuck.physics.depenetration import deepest_of
from shufflepuck.physics.gravity.chords import undo_work_of_chords
from shufflepuck.physics.gravity.piles import gather_struck_pile, skins_between
from shufflepuck.physics.gravity.relaxation import relax
from shufflepuck.physics.gravity.resting import (
    allow_for_flight,
    fall_of,
    resting_speed,
    shrink,
    turns_too_sharply,
)
from shufflepuck.physics.gravity.separation import separate
from shufflepuck.physics.gravity.sleep import wake
from shufflepuck.physics.gravity.tilt import Tilt
from shufflepuck.physics.impulse import impact_speed, stopping_impulse
from shufflepuck.physics.island import add_member
from shufflepuck.physics.material import is_lossless, restitution_of
from shufflepuck.physics.records import BodyRow, Rows
from shufflepuck.physics.response import count_toward_pinch, effort_of_bounce, hardest_of, log_impact, respond
from shufflepuck.physics.state import State

_LEAST_TIME = CYCLE / 1000.0  # s in which to close a gap, even at the very end of a cycle
_PINCHED = JAM_EFFORT // 2  # the effort after which a body is no longer held, but left to `respond`
_UNUSUAL = 0  # as an effort: nothing was done


@kernel
def respond_tilted(state: State, tilt: Tilt, a: BodyRow, b: BodyRow) -> int:
    """As `respond`, to which it leaves traps, overlaps, pinches and jams."""
    wake(state, tilt, a)
    wake(state, tilt, b)
    count = find_contacts(state.contacts, 0, a, b, TOUCH)
    is_solid = count > 0 and not a.is_trap and b.inv_mass > 0.0
    if is_solid and deepest_of(state.contacts[:count]) <= SKIN and max(a.effort, b.effort) <= JAM_EFFORT:
        effort = _bounce_or_hold(state, tilt, a, b, count)
        if effort != _UNUSUAL:
            return effort
    effort = respond(state, a, b)
    for index in state.members[: state.head[0].member_count]:
        wake(state, tilt, state.bodies[index])
    return effort


@inlined
def _bounce_or_hold(state: State, tilt: Tilt, a: BodyRow, b: BodyRow, count: int) -> int:
    state.head[0].member_count = 0
    add_member(state, a)
    add_member(state, b)
    contacts = state.contacts[:count]
    for contact in contacts:
        contact.impulse = 0.0
    if count_toward_pinch(a, b):
        return _UNUSUAL
    is_dying_out = _is_dying_out(state, tilt)

    # A body flies at its mean velocity for the cycle. Only a bounce of its true one keeps the energy.
    blow = 2.0 * stopping_impulse(hardest_of(contacts, a, b), a, b)
    _add_fall(state, tilt, blow, 1.0)
    hardest = hardest_of(contacts, a, b)
    is_hard = impact_speed(hardest, a, b) > resting_speed(hardest, a, b, tilt.head[0])
    will_bounce = is_hard and (is_lossless(a, b) or not is_dying_out)
    if will_bounce:
        a.is_running = b.is_running = False
        entry = log_impact(state, hardest, a, b)
        entry.impulse = bounce(state, a, b, count)
    _add_fall(state, tilt, blow, -1.0)

    if will_bounce:
        _add_loss(state, tilt, 1.0 - restitution_of(a, b))
        return effort_of_bounce(a, b)
    if max(a.effort, b.effort) > _PINCHED or turns_too_sharply(hardest, a, b, tilt.head[0]):
        return _UNUSUAL
    if is_dying_out:
        contacts = tilt.contacts[: gather_struck_pile(state, tilt, b)]
        separate(tilt.packed, state.bodies, state.members[: state.head[0].member_count], contacts)
        is_held = _hold(state, tilt, contacts, 0.0)
        for index in state.members[: state.head[0].member_count]:
            tilt.rests[index].loss = 0.0
        return PILE_EFFORT if is_held else _PINCHED + 1
    for contact in contacts:
        contact.gap -= skins_between(tilt, a, b)
    _hold(state, tilt, contacts, PUSH_OUT)
    _add_loss(state, tilt, 1.0)
    return CONTACT_EFFORT


@inlined
def _is_dying_out(state: State, tilt: Tilt) -> bool:
    """Whether the members rest, and a blow has gone to and fro among them until little of it can be left."""
    is_resting, most_loss = True, 0.0
    for index in state.members[: state.head[0].member_count]:
        is_resting &= tilt.rests[index].skin > 0.0
        most_loss = max(most_loss, tilt.rests[index].loss)
    return is_resting and most_loss > PILE_LOSS


@kernel
def _add_loss(state: State, tilt: Tilt, loss: float) -> None:
    for index in state.members[: state.head[0].member_count]:
        tilt.rests[index].loss += loss


@kernel
def _add_fall(state: State, tilt: Tilt, blow: float, sign: float) -> None:
    """Take the members from their mean velocity to their true one, or back.

    One that rests, and that the blow's impulse is too weak to lift, is not falling. If it seemed to be, it
    would strike a light ball as a moving bat does, and could keep it bouncing for ever.
    """
    head = state.head[0]
    time = sign * (head.now - CYCLE / 2.0)
    for index in state.members[: head.member_count]:
        body = state.bodies[index]
        if tilt.rests[index].skin > 0.0 and blow * body.inv_mass < tilt.head[0].strength * CYCLE:
            continue
        x, y = fall_of(body, tilt.head[0])
        body.vx += x * time
        body.vy += y * time


@kernel
def _hold(state: State, tilt: Tilt, contacts: Rows, push_out: float) -> bool:
    """Keep the contacts from closing for the rest of the cycle, and undo that share of any overlap."""
    head, bodies = state.head[0], state.bodies
    remaining = max(CYCLE - head.now, _LEAST_TIME)
    for contact in contacts:
        contact.impulse = contact.rub = 0.0
        contact.approach_before = 0.0  # no chord ends here, so the approach is truly lost
        allow_for_flight(contact, bodies[contact.a], bodies[contact.b], remaining)
        contact.allowed += push_out * min(contact.gap, 0.0) / CYCLE
    is_held = relax(tilt.packed, contacts, bodies, RELAXED_IN_MOTION)
    undo_work_of_chords(
        tilt.head[0], bodies, state.members[: head.member_count], contacts, head.now - CYCLE / 2.0
    )
    for index in state.members[: head.member_count]:
        shrink(bodies[index], tilt.rests[index])
    return is_held
