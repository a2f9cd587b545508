"""What a world with gravity keeps beside its `State`."""

from typing import NamedTuple, Protocol

import numpy as np

from shufflepuck.physics.gravity.packing import Packed, new_packed
from shufflepuck.physics.records import CONTACT, NOBODY, Rows, copy_rows, record_type
from shufflepuck.physics.state import State

# Room for resting contacts. Any that do not fit are met one by one, as impacts are, which is only slower.
_CONTACTS_PER_MOVER = 8
_SPARE_CONTACTS = 64


class TiltRow(Protocol):
    gravity_x: float
    gravity_y: float
    strength: float  # of gravity
    reach: float  # bodies that are further apart do not rest on each other
    is_stale: bool  # a body has been changed from outside since the piles were gathered
    pile_count: int
    remembered_count: int
    gatherings: int


class RestRow(Protocol):
    """How one body rests."""

    is_asleep: bool
    sleeps_with: int  # the first member of the pile in which it fell asleep
    last_gathering: int
    last_visit: int  # the gathering in which its own contacts were sought
    first_remembered: int  # a list of the contacts whose `b` it is, linked by `next_remembered`
    loss: float  # 1 - restitution, summed over its meetings since its pile was last solved

    skin: float  # by how much it has been made smaller for this cycle
    radius: float  # its true measures meanwhile
    half_width: float
    half_depth: float

    still_cycles: int  # for how long its motion has stayed near this one
    still_vx: float
    still_vy: float
    still_spin: float


class PileRow(Protocol):
    """Loose bodies that rest on each other, or a lone one: ranges of `Tilt.members` and `Tilt.contacts`."""

    first_member: int
    end_member: int
    first_contact: int
    end_contact: int


TILT = record_type(TiltRow)
REST = record_type(RestRow)
PILE = record_type(PileRow)


class Tilt(NamedTuple):
    head: Rows
    rests: Rows  # one for each body
    piles: Rows  # of all the loose bodies that are awake
    members: Rows
    contacts: Rows
    remembered: Rows  # the contacts that bore a load when this cycle began
    packed: Packed  # working space


def level_tilt() -> Tilt:
    """No gravity, and room for no bodies."""
    return _blank_tilt(np.zeros(1, TILT), 0, 0)


def fits(tilt: Tilt, state: State) -> bool:
    return len(tilt.rests) == len(state.bodies) and len(tilt.contacts) >= _room_for(state)


def resized_tilt(tilt: Tilt, state: State) -> Tilt:
    """With room for the bodies that have been added. What slept sleeps on."""
    resized = _blank_tilt(tilt.head, len(state.bodies), max(_room_for(state), len(tilt.contacts)))
    resized.rests[: len(tilt.rests)] = tilt.rests
    count = tilt.head[0].remembered_count
    resized.remembered[:count] = tilt.remembered[:count]
    return resized


def forgetful_tilt(tilt: Tilt) -> Tilt:
    """The same gravity, and nothing that names a body."""
    tilt.head[0].remembered_count = 0
    return _blank_tilt(tilt.head, 0, 0)


def copy_tilt(tilt: Tilt) -> Tilt:
    head, rests, piles, members, contacts, remembered = map(copy_rows, tilt[:-1])
    return Tilt(head, rests, piles, members, contacts, remembered, new_packed(len(rests), len(contacts)))


def _room_for(state: State) -> int:
    return _CONTACTS_PER_MOVER * len(state.movers) + _SPARE_CONTACTS


def _blank_tilt(head: Rows, body_count: int, room: int) -> Tilt:
    head[0].is_stale = True
    rests = np.zeros(body_count, REST)
    rests["first_remembered"] = NOBODY
    return Tilt(
        head,
        rests,
        piles=np.zeros(body_count, PILE),
        members=np.zeros(body_count, np.int64),
        contacts=np.zeros(room, CONTACT),
        remembered=np.zeros(room, CONTACT),
        packed=new_packed(body_count, room),
    )
