"""Where each patron sits or stands."""

from typing import NamedTuple

from shufflepuck.render.room.stage import Stage

_ROOM_BEHIND = 1.55  # m from the table's far edge to the wall
_USUAL_HALF_WIDTH = 0.7  # m: beside a wider table, the front of the room makes way
_FRONT_OF_ROOM = 1.5  # m from the wall, past which a seat is beside the table


class Seat(NamedTuple):
    x: float  # m
    from_wall: float  # m
    stool_height: float = 0.0  # m, or 0 to stand


CHAMPION = "vesper"
SEATS = {
    "pip": Seat(-1.22, 2.0, stool_height=0.5),
    "mallow": Seat(-2.6, 1.25, stool_height=0.3),
    "bollard": Seat(1.3, 2.15),
    "tusk": Seat(1.12, 0.95),
    "moxie": Seat(2.62, 1.4),
    "echo": Seat(2.02, 1.02, stool_height=0.5),
    "juke": Seat(-0.98, 0.6),
    "carom": Seat(-1.92, 0.66, stool_height=0.42),
    CHAMPION: Seat(0.0, 1.2),
}
_SPARE = Seat(3.3, 1.02, stool_height=0.5)


def back_wall(stage: Stage) -> float:
    """Its y."""
    return stage.far_edge + _ROOM_BEHIND


def place_of(seat: Seat, stage: Stage) -> tuple[float, float]:
    x = seat.x
    if seat.from_wall > _FRONT_OF_ROOM:
        room_made = max(0.0, stage.half_width - _USUAL_HALF_WIDTH)
        x += room_made if x > 0 else -room_made
    return x, back_wall(stage) - seat.from_wall


def seating(playing: str | None) -> dict[str, Seat]:
    """The champion holds the table until somebody else plays, and then takes the seat that they left."""
    seats = dict(SEATS)
    if playing is not None:
        seats[CHAMPION] = seats.get(playing, _SPARE)
        seats.pop(playing, None)
    return seats


def stool_seats() -> list[Seat]:
    return [seat for seat in (*SEATS.values(), _SPARE) if seat.stool_height]
