"""Who is drawn anew in each frame, where there is no time for everybody."""

from typing import NamedTuple

_TURNS_IN_ROOM = 2  # patrons to a frame, since no opponent is drawn there


class Turns(NamedTuple):
    patrons: int  # how many
    opponent: bool = False
    reflection: bool = False  # the opponent's


class Rota:
    """At the table, the opponent and the patrons have every other frame."""

    def __init__(self) -> None:
        self._was_opponents_frame = False
        self._was_reflected = False

    def in_room(self, *, is_draft: bool) -> Turns:
        return Turns(1 if is_draft else _TURNS_IN_ROOM)

    def at_table(self, *, is_hand_behind: bool, is_between_points: bool) -> Turns:
        """A hand that must keep up takes the patrons' frames too. Between points, they cheer in every one."""
        self._was_opponents_frame = is_hand_behind or not self._was_opponents_frame
        if self._was_opponents_frame:
            return Turns(patrons=1 if is_between_points else 0, opponent=True)
        self._was_reflected = not self._was_reflected
        return Turns(patrons=1, reflection=self._was_reflected)
