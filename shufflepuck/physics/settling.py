"""Resting and pinched bodies. Impacts in pairs would never end, so all that touch are solved together."""

import math

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CREEP, CYCLE, TOUCH
from shufflepuck.physics.impulse import approach_speed, push_apart, rub
from shufflepuck.physics.maths import length, square
from shufflepuck.physics.motion import is_unstoppable
from shufflepuck.physics.records import Rows
from shufflepuck.physics.solver import solve
from shufflepuck.physics.state import State

SOLVED = CREEP / 10.0  # m/s: what the solver may leave of an approach
_ROUNDING = 1e-13  # a smaller relative gain of energy is not worth undoing


@kernel
def settle(state: State, contacts: Rows) -> None:
    """End every approach among the members, with no bounce."""
    bodies = state.bodies
    energy = _energy(state)
    _add_motion_to_push(state, -1.0)
    is_powered = False
    for contact in contacts:
        contact.demand = approach_speed(contact, bodies[contact.a], bodies[contact.b])
        if contact.gap > TOUCH:  # it may close in for the rest of the cycle
            contact.demand -= (contact.gap - TOUCH / 2.0) / (CYCLE - state.head[0].now)
        is_powered |= is_unstoppable(bodies[contact.a])
    solve(contacts, bodies, state.matrix, SOLVED)
    for contact in contacts:
        push_apart(contact, bodies[contact.a], bodies[contact.b])
    if len(contacts) == 1:  # friction at one contact of a pinch would reopen the others
        rub(contacts[0], bodies[contacts[0].a], bodies[contacts[0].b], 0.0)
    _add_motion_to_push(state, 1.0)
    if not is_powered:  # nothing slows an unstoppable body, so every limit gives way to it
        _slow_to_limits(state, energy)


@kernel
def _add_motion_to_push(state: State, sign: float) -> None:
    """Before and after settling, so that its change counts as pressure: a pushed puck does not rattle."""
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        body.push_x += sign * body.vx
        body.push_y += sign * body.vy
        body.push_spin += sign * body.spin


@kernel
def _energy(state: State) -> float:
    """Twice the members' kinetic energy."""
    energy = 0.0
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        energy += (square(body.vx) + square(body.vy)) * body.mass
        if body.inv_inertia > 0.0:
            energy += square(body.spin) / body.inv_inertia
    return energy


@inlined
def _slow_to_limits(state: State, energy_before: float) -> None:
    """Keep to every top speed, and undo any energy that rounding has added in a nearly singular heap.

    All members are slowed alike. Slowing only the one past its top speed would drive the others into it.
    """
    energy = _energy(state)
    share = math.sqrt(energy_before / energy) if energy > energy_before * (1.0 + _ROUNDING) else 1.0
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        speed = length(body.vx, body.vy)
        if speed * share > body.max_speed:
            share = body.max_speed / speed
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        body.vx *= share
        body.vy *= share
        body.spin *= share
