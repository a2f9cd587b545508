"""The two ends of a cycle under gravity. Between them, bodies fly straight from impact to impact, as ever.

Half of the cycle's pull comes before the flight and half after, which puts the ends of every cycle on the
true parabola. After each half, the contacts that bodies rest on push back. This is known as RATTLE.
"""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.cycle import forecast_due, forget_contacts, list_if_due
from shufflepuck.physics.gravity.chords import note_approaches, undo_work_of_chords
from shufflepuck.physics.gravity.piles import gather_piles, remember_loads
from shufflepuck.physics.gravity.relaxation import apply_impulses, relax, tolerance_for
from shufflepuck.physics.gravity.resting import allow_for_flight, fall_of, is_touching, regrow, shrink
from shufflepuck.physics.gravity.separation import separate
from shufflepuck.physics.gravity.sleep import sleep_if_still
from shufflepuck.physics.gravity.tilt import Tilt
from shufflepuck.physics.motion import advance, halt, keep_on_track, limit_speed, update_pace
from shufflepuck.physics.motor import steer
from shufflepuck.physics.records import BodyRow, Rows
from shufflepuck.physics.state import State
from shufflepuck.physics.surface import losses_under, slide


@kernel
def begin_tilted_cycle(state: State, tilt: Tilt) -> None:
    head, bodies = state.head[0], state.bodies
    head.now = 0.0
    if tilt.head[0].is_stale:
        gather_piles(state, tilt)
    for pile in tilt.piles[: tilt.head[0].pile_count]:
        members = tilt.members[pile.first_member : pile.end_member]
        contacts = tilt.contacts[pile.first_contact : pile.end_contact]
        if tilt.rests[members[0]].is_asleep:
            continue
        for index in members:
            if bodies[index].is_driven and not bodies[index].is_caught:
                steer(bodies[index])
        _pull(state, tilt, members, contacts)
        if len(contacts) > 0:
            separate(tilt.packed, bodies, members, contacts)
            for contact in contacts:
                allow_for_flight(contact, bodies[contact.a], bodies[contact.b], CYCLE)
            relax(tilt.packed, contacts, bodies, tolerance_for(members, bodies))
            undo_work_of_chords(tilt.head[0], bodies, members, contacts, -CYCLE / 2.0)
            for index in members:
                shrink(bodies[index], tilt.rests[index])
    remember_loads(tilt)

    fastest, due_count = 0.0, 0
    for index in state.movers:
        if not tilt.rests[index].is_asleep:
            _keep_to_limits(bodies[index])
            update_pace(bodies[index])
            fastest = max(fastest, bodies[index].pace)
            due_count = list_if_due(state, bodies[index], due_count)
    forecast_due(state, fastest, due_count)


@kernel
def end_tilted_cycle(state: State, tilt: Tilt) -> None:
    head, bodies = state.head[0], state.bodies
    for index in state.movers:
        body, rest = bodies[index], tilt.rests[index]
        if not rest.is_asleep:
            advance(body, CYCLE)
            regrow(body, rest)
            forget_contacts(body)
            rest.loss = 0.0
        body.clock = 0.0
    head.now = 0.0
    gather_piles(state, tilt)
    for pile in tilt.piles[: tilt.head[0].pile_count]:
        members = tilt.members[pile.first_member : pile.end_member]
        contacts = tilt.contacts[pile.first_contact : pile.end_contact]
        for contact in contacts:
            contact.allowed = 0.0 if is_touching(contact) else contact.gap / CYCLE
            contact.allowed_slip = 0.0
        _pull(state, tilt, members, contacts)
        if len(contacts) > 0:
            relax(tilt.packed, contacts, bodies, tolerance_for(members, bodies))
            undo_work_of_chords(tilt.head[0], bodies, members, contacts, 0.0)
        for index in members:
            _keep_to_limits(bodies[index])
        sleep_if_still(state, tilt, members, contacts)
    head.cycle += 1


@inlined
def _keep_to_limits(body: BodyRow) -> None:
    keep_on_track(body)
    limit_speed(body)


@inlined
def _pull(state: State, tilt: Tilt, members: Rows, contacts: Rows) -> None:
    """Half a cycle of gravity, of the contacts' last impulses, and of the surface.

    The surface comes last, so that its friction meets only what the contacts leave of the pull.
    """
    head = state.head[0]
    if len(contacts) > 0:
        note_approaches(state.bodies, contacts)
        apply_impulses(contacts, state.bodies, 1.0)
    for index in members:
        body = state.bodies[index]
        if body.is_caught:
            halt(body)
        elif not body.is_driven:
            x, y = fall_of(body, tilt.head[0])
            duration = CYCLE / 2.0
            if head.is_slowing:  # drag will act on the whole of this gain, but is due only on half
                duration *= 2.0 / (1.0 + losses_under(body, head, state.zones)[0])
            body.vx += x * duration
            body.vy += y * duration
            if head.is_slowing:
                slide(body, head, state.zones)
