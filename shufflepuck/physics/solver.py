"""The least impulses that meet the demands of several contacts at once.

This is Lawson and Hanson's active-set method. It is direct, so unlike relaxation it is exact at any
ratio of masses.
"""

import math

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import SOFTNESS
from shufflepuck.physics.impulse import mobility
from shufflepuck.physics.records import BodyRow, ContactRow, Rows

_ROUNDS_PER_CONTACT = 3  # a contact may be taken up and released again a few times
_NONE = -1


@kernel
def solve(contacts: Rows, bodies: Rows, matrix: Rows, tolerance: float) -> None:
    """Set each contact's `impulse`, never negative, so that it opens by at least its `demand`."""
    for contact in contacts:
        contact.impulse = 0.0
        contact.is_active = False
    for _ in range(_ROUNDS_PER_CONTACT * len(contacts)):
        most_violated = _most_violated(contacts, bodies, tolerance)
        if most_violated == _NONE:
            return
        contacts[most_violated].is_active = True
        while True:
            _solve_active(contacts, bodies, matrix)
            if not _release_one(contacts):
                break


@inlined
def _most_violated(contacts: Rows, bodies: Rows, tolerance: float) -> int:
    """The inactive contact that falls furthest short of its demand."""
    most_violated, worst = _NONE, tolerance
    for slot in range(len(contacts)):
        contact = contacts[slot]
        if contact.is_active:
            continue
        shortfall = contact.demand
        for other in contacts:
            if other.is_active:
                shortfall -= _coupling(contact, other, bodies) * other.impulse
        if shortfall > worst:
            most_violated, worst = slot, shortfall
    return most_violated


@kernel
def _coupling(first: ContactRow, second: ContactRow, bodies: Rows) -> float:
    """How fast a unit impulse at one contact opens another, through the bodies that they share."""
    coupling = 0.0
    if first.a == second.a:
        coupling += _through(bodies[first.a], first, second, first.lever_a * second.lever_a)
    if first.a == second.b:
        coupling -= _through(bodies[first.a], first, second, first.lever_a * second.lever_b)
    if first.b == second.a:
        coupling -= _through(bodies[first.b], first, second, first.lever_b * second.lever_a)
    if first.b == second.b:
        coupling += _through(bodies[first.b], first, second, first.lever_b * second.lever_b)
    return coupling


@inlined
def _through(body: BodyRow, first: ContactRow, second: ContactRow, levers: float) -> float:
    return mobility(body, first.nx, first.ny, second.nx, second.ny) + levers * body.inv_inertia


@inlined
def _solve_active(contacts: Rows, bodies: Rows, lower: Rows) -> None:
    """Set `trial` to the impulses that meet the active demands exactly, by Cholesky's method."""
    count = len(contacts)
    for row in range(count):  # factorise, and substitute forward
        contact = contacts[row]
        contact.trial = 0.0
        if not contact.is_active:
            continue
        forward = contact.demand
        for column in range(row + 1):
            lower[row, column] = 0.0
            if not contacts[column].is_active:
                continue
            rest = _coupling(contact, contacts[column], bodies)
            for earlier in range(column):
                rest -= lower[row, earlier] * lower[column, earlier]
            if column < row:
                lower[row, column] = rest / lower[column, column]
                forward -= lower[row, column] * contacts[column].trial
            else:
                softest = SOFTNESS * (bodies[contact.a].inv_mass + bodies[contact.b].inv_mass)
                lower[row, row] = math.sqrt(max(rest, softest))
        contact.trial = forward / lower[row, row]
    for row in range(count - 1, -1, -1):  # substitute back
        if contacts[row].is_active:
            contacts[row].trial /= lower[row, row]
            for column in range(row):
                contacts[column].trial -= lower[row, column] * contacts[row].trial


@inlined
def _release_one(contacts: Rows) -> bool:
    """Move the impulses toward the trial. If one would have to pull, stop there and release it."""
    share, released = 1.0, _NONE
    for slot in range(len(contacts)):
        contact = contacts[slot]
        if contact.trial < 0.0 and contact.impulse <= share * (contact.impulse - contact.trial):
            share, released = contact.impulse / (contact.impulse - contact.trial), slot
    for contact in contacts:
        contact.impulse = max(0.0, contact.impulse + share * (contact.trial - contact.impulse))
    if released == _NONE:
        return False
    contacts[released].impulse = 0.0
    contacts[released].is_active = False
    return True
