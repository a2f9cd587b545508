"""The least impulses that meet the demands of several contacts at once.

This is Lawson and Hanson's active-set method. It is direct, so unlike relaxation it is exact at any
ratio of masses.
"""

import math

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import SOFTNESS
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import ContactRow


@kernel
def solve(contacts: Rows, bodies: Rows, matrix: Rows, tolerance: float) -> None:
    """Set each contact's `impulse`, never negative, so that it opens by at least its `demand`."""
    for contact in contacts:
        contact.impulse, contact.is_active = 0.0, False
    for _ in range(3 * len(contacts)):
        worst, worst_shortfall = -1, tolerance
        for i, contact in enumerate(contacts):
            if not contact.is_active:
                shortfall = contact.demand
                for other in contacts:
                    shortfall -= _coupling(contact, other, bodies) * other.impulse
                if shortfall > worst_shortfall:
                    worst, worst_shortfall = i, shortfall
        if worst < 0:
            return
        contacts[worst].is_active = True
        _solve_active(contacts, bodies, matrix)
        while _release_one(contacts):
            _solve_active(contacts, bodies, matrix)


@kernel
def _coupling(first: ContactRow, second: ContactRow, bodies: Rows) -> float:
    """How fast a unit impulse at one contact opens another."""
    a, b = bodies[first.a], bodies[first.b]
    shared_a = int(first.a == second.a) - int(first.a == second.b)
    shared_b = int(first.b == second.b) - int(first.b == second.a)
    along = (shared_a * a.inv_mass + shared_b * b.inv_mass) * (first.nx * second.nx + first.ny * second.ny)
    return float(along + (first.a == second.a) * first.lever * second.lever * a.inv_inertia)


@kernel
def _solve_active(contacts: Rows, bodies: Rows, lower: Rows) -> None:
    """Set `trial` to the impulses that meet the active demands exactly, by Cholesky's method."""
    count = len(contacts)
    for i in range(count):
        contacts[i].trial = 0.0
        if not contacts[i].is_active:
            continue
        forward = contacts[i].demand
        for j in range(i + 1):
            lower[i, j] = 0.0
            if not contacts[j].is_active:
                continue
            coupling = rest = _coupling(contacts[i], contacts[j], bodies)
            for k in range(j):
                rest -= lower[i, k] * lower[j, k]
            if j < i:
                lower[i, j] = rest / lower[j, j]
                forward -= lower[i, j] * contacts[j].trial
            else:
                lower[i, i] = math.sqrt(max(rest, SOFTNESS * coupling))
        contacts[i].trial = forward / lower[i, i]
    for i in range(count - 1, -1, -1):
        if contacts[i].is_active:
            contacts[i].trial /= lower[i, i]
            for j in range(i):
                contacts[j].trial -= lower[i, j] * contacts[i].trial


@inlined
def _release_one(contacts: Rows) -> bool:
    """Move the impulses toward the trial. If one would have to pull, stop there and release it."""
    share, released = 1.0, -1
    for i, contact in enumerate(contacts):
        if contact.trial < 0.0 and contact.impulse <= share * (contact.impulse - contact.trial):
            share, released = contact.impulse / (contact.impulse - contact.trial), i
    for contact in contacts:
        contact.impulse = max(0.0, contact.impulse + share * (contact.trial - contact.impulse))
    if released >= 0:
        contacts[released].impulse, contacts[released].is_active = 0.0, False
    return released >= 0
