"""Where each patron sits or stands."""

import math
from typing import NamedTuple

from shufflepuck.render.room.stage import Stage

_ROOM_BEHIND = 1.55  # m from the table's far edge to the wall
_USUAL_HALF_WIDTH = 0.65  # m: beside a wider table, the front of the room makes way
_FRONT_OF_ROOM = 1.5  # m from the wall, past which a seat is beside the table


class Seat(NamedTuple):
    x: float  # m
    from_wall: float  # m
    stool_height: float = 0.0  # m, or 0 to stand


CHAMPION = "vesper"

# Between matches.
SEATS = {
    "pip": Seat(1.1, 3.55),
    "mallow": Seat(-2.22, 0.8, stool_height=0.2),
    "bollard": Seat(-1.66, 3.3),
    "tusk": Seat(1.2, 1.05, stool_height=0.36),
    "moxie": Seat(1.86, 2.55),
    "echo": Seat(2.1, 1.02, stool_height=0.5),
    "juke": Seat(-1.08, 2.75),
    "carom": Seat(-1.2, 0.8, stool_height=0.42),
    CHAMPION: Seat(0.0, 1.0, stool_height=0.5),
}

# During a match, those at the front go back to watch it.
_WATCHING = SEATS | {
    "pip": Seat(-1.42, 1.95, stool_height=0.26),
    "bollard": Seat(1.62, 1.75),
    "moxie": Seat(2.5, 1.55),
    "juke": Seat(-2.6, 1.2),
    CHAMPION: Seat(3.1, 1.02, stool_height=0.5),
}


def back_wall(stage: Stage) -> float:
    """Its y."""
    return stage.far_edge + _ROOM_BEHIND


def way_made(stage: Stage) -> float:
    """How much further to each side the front of the room is."""
    return max(0.0, stage.half_width - _USUAL_HALF_WIDTH)


def is_at_back(seat: Seat) -> bool:
    return seat.from_wall <= _FRONT_OF_ROOM


def place_of(seat: Seat, stage: Stage) -> tuple[float, float]:
    aside = 0.0 if is_at_back(seat) else way_made(stage)
    return seat.x + math.copysign(aside, seat.x), back_wall(stage) - seat.from_wall


def watching(player: str) -> dict[str, Seat]:
    """The champion gives up the table, and takes the seat that the player has left."""
    seats = dict(_WATCHING)
    seats[CHAMPION] = seats.get(player, seats[CHAMPION])
    seats.pop(player, None)
    return seats


def stool_seats() -> list[Seat]:
    return [seat for seat in dict.fromkeys([*SEATS.values(), *_WATCHING.values()]) if seat.stool_height]


def shaded_places(stage: Stage, is_in_room: bool) -> list[tuple[float, float]]:
    """Where the patrons darken the floor. These are the same whoever is playing."""
    seats = SEATS if is_in_room else _WATCHING
    return [place_of(seat, stage) for seat in seats.values()]
