"""A rider and the two stops at the ends of its track. The track's own x axis runs along it."""

from shufflepuck.physics.collision.basics import note_contact, stopping_gap
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.constants import NEVER
from shufflepuck.physics.records import BodyRow, Rows


@inlined
def gap_to_stop(track: BodyRow, rider: BodyRow) -> float:
    return track.half_width - abs(_place_on(track, rider))


@inlined
def time_to_stop(track: BodyRow, rider: BodyRow) -> float:
    velocity = rider.vx * track.cos + rider.vy * track.sin
    if velocity == 0.0:
        return NEVER
    place = _place_on(track, rider)
    gap = track.half_width - (place if velocity > 0.0 else -place)
    return max(0.0, (gap - stopping_gap(gap, abs(velocity))) / abs(velocity))


@inlined
def contacts_of_track(contacts: Rows, count: int, track: BodyRow, rider: BodyRow, within: float) -> int:
    for end in (-1.0, 1.0):
        gap = track.half_width - end * _place_on(track, rider)
        count = note_contact(
            contacts, count, (gap, -end * track.cos, -end * track.sin), rider.x, rider.y, within
        )
    return count


@inlined
def _place_on(track: BodyRow, rider: BodyRow) -> float:
    return (rider.x - track.x) * track.cos + (rider.y - track.y) * track.sin
