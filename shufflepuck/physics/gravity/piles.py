"""Finding the piles, and remembering their loads from one cycle to the next.

A pile is like an island, but it lasts, may be of any size, and takes in contacts that are about to close.
"""

from shufflepuck.physics.broadphase import search
from shufflepuck.physics.collision.filtering import can_meet, in_order, shows_corners
from shufflepuck.physics.collision.narrowphase import find_contacts, gap_between
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLE, DEEPEST, NEVER, SKIN, TOUCH
from shufflepuck.physics.forecast import passes_through
from shufflepuck.physics.gravity.resting import is_slow, is_touching, turns_too_sharply
from shufflepuck.physics.gravity.tilt import Tilt
from shufflepuck.physics.island import drop_seams
from shufflepuck.physics.material import is_lossless
from shufflepuck.physics.maths import length, square
from shufflepuck.physics.motion import advance
from shufflepuck.physics.records import NOBODY, BodyRow, ContactRow, Rows, Shape
from shufflepuck.physics.state import State


@kernel
def gather_piles(state: State, tilt: Tilt) -> None:
    """Put each loose body that is awake in a pile, and wake those that they touch."""
    head = tilt.head[0]
    head.is_stale = False
    head.gatherings += 1
    head.pile_count = member_count = contact_count = 0
    for index in state.movers:
        body, rest = state.bodies[index], tilt.rests[index]
        if rest.is_asleep or rest.last_gathering == head.gatherings or body.inv_mass == 0.0:
            continue
        pile = tilt.piles[head.pile_count]
        head.pile_count += 1
        pile.first_member, pile.first_contact = member_count, contact_count
        member_count = _enlist(tilt, tilt.members, member_count, body)
        if body.clearance > head.reach:
            rest.last_visit = head.gatherings
        else:
            added, contact_count = _grow(state, tilt, tilt.members[pile.first_member :], contact_count, False)
            member_count = pile.first_member + added
        pile.end_member, pile.end_contact = member_count, contact_count


@kernel
def gather_struck_pile(state: State, tilt: Tilt, body: BodyRow) -> int:
    """In mid-cycle, list a body's pile in `state.members` and `tilt.contacts`. Returns the count of contacts.

    Lossy contacts belong to it however fast they close, since their bounces would soon die out.
    """
    tilt.head[0].gatherings += 1
    _enlist(tilt, state.members, 0, body)
    state.head[0].member_count, count = _grow(state, tilt, state.members, 0, True)
    return count


@kernel
def remember_loads(tilt: Tilt) -> None:
    head = tilt.head[0]
    for contact in tilt.remembered[: head.remembered_count]:
        tilt.rests[contact.b].first_remembered = NOBODY
    count = 0
    for pile in tilt.piles[: head.pile_count]:
        for contact in tilt.contacts[pile.first_contact : pile.end_contact]:
            if contact.impulse > 0.0:
                contact.next_remembered = tilt.rests[contact.b].first_remembered
                tilt.rests[contact.b].first_remembered = count
                tilt.remembered[count] = contact
                count += 1
    head.remembered_count = count


@inlined
def skins_between(tilt: Tilt, a: BodyRow, b: BodyRow) -> float:
    """By how much their gap is wider than it truly is."""
    return 0.0 if a.kind == Shape.TRACK else float(tilt.rests[a.index].skin + tilt.rests[b.index].skin)


@inlined
def _enlist(tilt: Tilt, members: Rows, count: int, body: BodyRow) -> int:
    rest = tilt.rests[body.index]
    rest.last_gathering = tilt.head[0].gatherings
    rest.is_asleep = False
    members[count] = body.index
    return count + 1


@kernel
def _grow(state: State, tilt: Tilt, members: Rows, count: int, is_struck: bool) -> tuple[int, int]:
    """From the first member, add all that rest on each other. Returns the counts of members and contacts."""
    head = tilt.head[0]
    visited, member_count = 0, 1
    while visited < member_count:
        body = state.bodies[members[visited]]
        visited += 1
        tilt.rests[body.index].last_visit = head.gatherings
        first = count
        for slot in range(search(state, body, head.reach, head.reach)):
            other = state.bodies[state.found[slot]]
            rest = tilt.rests[other.index]
            if rest.last_visit == head.gatherings or other.is_trap or not can_meet(body, other):
                continue
            if other.is_mover:
                advance(other, state.head[0].now)
            # The same order in every cycle, by which the contact is remembered.
            a, b = in_order(body, other) if body.index < other.index else in_order(other, body)
            gap = gap_between(a, b)
            if gap > head.reach or gap < -DEEPEST - 2.0 * SKIN or passes_through(a, b, gap):
                continue
            before, count = count, _add_contacts(tilt, count, a, b, is_struck)
            if count > before and other.inv_mass > 0.0 and rest.last_gathering != head.gatherings:
                member_count = _enlist(tilt, members, member_count, other)
        count = first + drop_seams(tilt.contacts[first:], count - first, state.bodies)
    return member_count, count


@inlined
def _add_contacts(tilt: Tilt, first: int, a: BodyRow, b: BodyRow, is_struck: bool) -> int:
    """Add those of a near pair's contacts on which it rests, and return the new count."""
    head, contacts = tilt.head[0], tilt.contacts
    count = first
    end = find_contacts(contacts, first, a, b, head.reach)
    if end == first + 2 and _is_one_point(contacts[first], contacts[first + 1]) and shows_corners(a, b):
        return first  # two boxes meet corner to corner, and slide past each other
    is_real = False
    for slot in range(first, end):
        contact = contacts[slot]
        contact.gap -= skins_between(tilt, a, b)
        _recall_load(tilt, contact, a, b)
        is_held = is_slow(contact, a, b, head) or (is_struck and not is_lossless(a, b))
        if is_held and not turns_too_sharply(contact, a, b, head):
            # A corner that is only near may be a seam, or may be missed. Only a flight can tell.
            is_real |= is_touching(contact) or not (contact.is_corner or shows_corners(b, a))
            if slot > count:
                contacts[count] = contact
            count += 1
    return count if is_real else first


@inlined
def _is_one_point(first: ContactRow, second: ContactRow) -> bool:
    return length(first.x - second.x, first.y - second.y) <= TOUCH


@inlined
def _recall_load(tilt: Tilt, contact: ContactRow, a: BodyRow, b: BodyRow) -> None:
    """Start from the impulses that the pair had at about this place."""
    contact.impulse = contact.rub = 0.0
    furthest = (a.pace + b.pace) * CYCLE + tilt.head[0].reach
    if contact.is_hollow:  # the contact goes round the curve faster than the disc does
        furthest = NEVER
    slot = tilt.rests[b.index].first_remembered
    while slot != NOBODY:
        old = tilt.remembered[slot]
        if old.a == a.index and square(old.x - contact.x) + square(old.y - contact.y) <= square(furthest):
            contact.impulse, contact.rub = old.impulse, old.rub if contact.friction > 0.0 else 0.0
            furthest = length(old.x - contact.x, old.y - contact.y)
        slot = old.next_remembered
