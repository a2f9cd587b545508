"""The modes of play. All that sets one apart from another is written here, as data."""

import enum
from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    """A side that is played with the mouse, the keys or a gamepad."""

    name: str


@dataclass(frozen=True)
class Computer:
    """A side that is played by a bot: the one named here, or else the opponent that the player chose."""

    bot: str | None = None


@dataclass(frozen=True)
class Bystander:
    """A side whose paddle waits in a corner."""

    name: str


Seat = Person | Computer | Bystander

YOU = Person("You")
_GRACE = 1.2  # s for the player to find the paddle


@dataclass(frozen=True)
class Traits:
    """What a mode does. The defaults are those of an ordinary match."""

    title: str
    near: Seat = YOU
    far: Seat = Computer()
    bots_wait: float = 0.0  # s from the start until the bots move
    takes_options: bool = True  # the match options apply
    is_timed: bool = True  # the table's shot clock runs
    is_endless: bool = False  # no score wins it
    is_ranked: bool = False  # a win on an unchanged table counts as a round of the tournament
    is_career: bool = False  # the opponent talks, and the match counts for records and challenges
    is_recorded: bool = True  # its replay is kept without being asked for
    has_results: bool = True  # otherwise the next match follows at once
    has_flicks: bool = False  # while the tuning panel is open, the puck can be placed and flicked
    has_drills: bool = False  # its card offers them, and the lesson
    can_be_tuned: bool = True  # otherwise it has the classic table's first values, whatever the file says
    tuning_stops_play: bool = True

    @property
    def captures_mouse(self) -> bool:
        return isinstance(self.near, Person)

    @property
    def has_opponent(self) -> bool:
        return isinstance(self.far, Computer)

    @property
    def people(self) -> tuple[str, ...]:
        """Their names."""
        return tuple(seat.name for seat in (self.near, self.far) if isinstance(seat, Person))

    @property
    def has_two_people(self) -> bool:
        return isinstance(self.far, Person)


class Mode(enum.Enum):
    SINGLE = Traits("Single match", bots_wait=_GRACE, is_career=True)
    TOURNAMENT = Traits("Tournament", bots_wait=_GRACE, takes_options=False, is_ranked=True, is_career=True)
    PRACTICE = Traits(
        "Practice",
        bots_wait=_GRACE,
        is_timed=False,
        is_endless=True,
        is_recorded=False,
        has_flicks=True,
        has_drills=True,
        tuning_stops_play=False,
    )
    EXERCISE = Traits(
        "Lesson or drill",
        far=Bystander("Sparring"),
        takes_options=False,
        is_timed=False,
        is_endless=True,
        is_recorded=False,
        can_be_tuned=False,
    )
    TWO_PLAYERS = Traits(
        "Two players",
        near=Person("Player 1"),
        far=Person("Player 2"),
    )
    ONLINE = Traits("Play online", far=Bystander("Guest"), is_recorded=False)  # the table of a host who waits
    TRIAL = Traits("Trying a table", bots_wait=_GRACE, takes_options=False, is_recorded=False)  # the editor's
    DEMO = Traits(
        "Demo",
        near=Computer("carom"),
        takes_options=False,
        is_recorded=False,
        has_results=False,
        tuning_stops_play=False,
    )

    @property
    def traits(self) -> Traits:
        return self.value
