"""One thing for the player to do at the table: how it is set up, shown and judged.

Points are complex numbers, in the table's frame.
"""

import abc
from collections.abc import Sequence
from typing import NamedTuple

from shufflepuck.app import guides
from shufflepuck.app.session import Session
from shufflepuck.match import Event, View
from shufflepuck.physics import Vector
from shufflepuck.render import palette
from shufflepuck.render.scene import Guide
from shufflepuck.table import Table

_OUT_OF_THE_WAY = 0.45 + 1.05j  # for the puck, in a task that has no use for it
_SIDESTEPS = (0, 0.12, -0.12, 0.24, -0.24)  # m, for a puck whose place the paddle has taken
_RING = 0.09  # m
_TARGET_RINGS = (0.05, 0.11, 0.19)  # m: a point for each that the puck's centre enters
_TARGET_WORDS = ("Wide", "Outer ring", "Inner ring", "Bullseye!")

_WIND_UP = 0.7  # s for which a shot's puck is shown before it leaves
_SHOWN_WIND_UP = 1.8  # s, if its route is shown too, which takes a moment to read
_SAFE_AFTER = 1.0  # s from the last touch of a save
_LONGEST_TURN = 12.0  # s from the first touch
_LONGEST_FLIGHT = 3.0  # s in the far half
_ON_THE_RAIL = 0.005  # m


class TaskResult(NamedTuple):
    points: int  # none for a miss
    words: str


class Task(abc.ABC):
    most_points = 1

    @abc.abstractmethod
    def set_up(self, session: Session) -> None:
        """Also for another try."""

    @abc.abstractmethod
    def judge(self, session: Session, events: Sequence[Event]) -> TaskResult | None:
        """Call after each frame of play, until there is a verdict."""

    def guides(self, table: Table) -> list[Guide]:
        return []


class Reach(Task):
    """Move the paddle into a ring."""

    def __init__(self, centre: complex) -> None:
        self.centre = centre

    def set_up(self, session: Session) -> None:
        _place(session, _OUT_OF_THE_WAY)

    def judge(self, session: Session, events: Sequence[Event]) -> TaskResult | None:
        paddle = complex(*session.match.view("near").me.position)
        return TaskResult(1, "Good") if abs(paddle - self.centre) < _RING else None

    def guides(self, table: Table) -> list[Guide]:
        return [guides.ring(self.centre, _RING, palette.GOLD)]


class Save(Task):
    """Keep out a shot at `goal_x`. It is straight, or off the left rail (-1) or the right (1)."""

    def __init__(self, start: complex, goal_x: float, speed: float, rail: int = 0, is_shown: bool = False):
        self._start = start
        self._goal_x = goal_x
        self._speed = speed
        self._rail = rail
        self._is_shown = is_shown
        self._leaves_at: float | None = None
        self._ends_at = 0.0

    def route(self, table: Table) -> list[complex]:
        return _route(table, self._start, complex(self._goal_x, -table.surface.length / 2), self._rail)

    def set_up(self, session: Session) -> None:
        _place(session, self._start)
        self._leaves_at = session.match.time + (_SHOWN_WIND_UP if self._is_shown else _WIND_UP)
        self._ends_at = session.match.time + _LONGEST_TURN

    def judge(self, session: Session, events: Sequence[Event]) -> TaskResult | None:
        view = session.match.view("near")
        if self._leaves_at is not None and view.time >= self._leaves_at:
            self._leaves_at = None
            start, onward, *_ = self.route(view.table)
            _place(session, start, self._speed * (onward - start) / abs(onward - start))
        for event in events:
            if event.kind == "goal" and event.side == "far":
                return TaskResult(0, "Goal")
            if event.kind == "strike" and event.side == "near":
                self._ends_at = event.time + _SAFE_AFTER
        is_sent_back = view.puck.position.y > 0 and view.puck.velocity.y > 0
        return TaskResult(1, "Saved!") if is_sent_back or view.time > self._ends_at else None

    def guides(self, table: Table) -> list[Guide]:
        return [guides.line(self.route(table), palette.FAR)] if self._is_shown else []


class _Shot(Task):
    """Play a resting puck. The turn ends once it has been across, or has been lost."""

    def __init__(self, start: complex) -> None:
        self.start = start
        self._ends_at: float | None = None
        self._has_crossed = False
        self._has_banked = False  # since the last touch

    def set_up(self, session: Session) -> None:
        _place(session, self.start)
        self._ends_at = None
        self._has_crossed = False
        self._has_banked = False

    def judge(self, session: Session, events: Sequence[Event]) -> TaskResult | None:
        view = session.match.view("near")
        for event in events:
            self._note(event, view.table)
        if view.in_play and view.puck.position.y > 0 and not self._has_crossed:
            self._has_crossed = True
            self._ends_at = view.time + _LONGEST_FLIGHT
        scorers = {event.side for event in events if event.kind == "goal"}
        if "far" in scorers:
            return TaskResult(0, "Own goal")
        is_coming_back = self._has_crossed and view.puck.velocity.y <= 0
        is_late = self._ends_at is not None and view.time > self._ends_at
        return self._verdict(
            view, has_scored=bool(scorers), is_over=is_coming_back or is_late or not view.in_play
        )

    def _note(self, event: Event, table: Table) -> None:
        if event.kind == "strike" and event.side == "near":
            self._has_banked = False
            self._ends_at = self._ends_at or event.time + _LONGEST_TURN
        elif event.kind == "rail" and abs(event.position.x) > table.surface.width / 2 - _ON_THE_RAIL:
            self._has_banked = True

    @abc.abstractmethod
    def _verdict(self, view: View, has_scored: bool, is_over: bool) -> TaskResult | None: ...


class Cross(_Shot):
    """Send the puck over the centre line."""

    def _verdict(self, view: View, has_scored: bool, is_over: bool) -> TaskResult | None:
        if self._has_crossed:
            return TaskResult(1, "Good")
        return TaskResult(0, "Not across") if is_over else None


class Bounce(_Shot):
    """Send the puck over the centre line, and off a side rail. The way to the goal is shown."""

    def _verdict(self, view: View, has_scored: bool, is_over: bool) -> TaskResult | None:
        if self._has_crossed and self._has_banked:
            return TaskResult(1, "A bank shot!")
        return TaskResult(0, "It met no rail") if is_over else None

    def guides(self, table: Table) -> list[Guide]:
        goal = complex(0, table.surface.length / 2)
        nearer_rail = 1 if self.start.real > 0 else -1
        return [guides.line(_route(table, self.start, goal, nearer_rail), palette.GOLD)]


class Score(_Shot):
    """Put the puck in the goal, by any way or else only off a side rail."""

    def __init__(self, start: complex, must_bank: bool = False) -> None:
        super().__init__(start)
        self._must_bank = must_bank

    def _verdict(self, view: View, has_scored: bool, is_over: bool) -> TaskResult | None:
        if has_scored and self._must_bank and not self._has_banked:
            return TaskResult(0, "It met no rail")
        if has_scored:
            return TaskResult(1, "Goal!")
        return TaskResult(0, "Wide") if is_over else None


class Target(_Shot):
    """Send the puck through the middle of some rings."""

    most_points = len(_TARGET_RINGS)

    def __init__(self, start: complex, centre: complex) -> None:
        super().__init__(start)
        self.centre = centre
        self._last_seen = start
        self._nearest = abs(centre - start)

    def set_up(self, session: Session) -> None:
        super().set_up(session)
        self._last_seen = complex(*session.match.view("near").puck.position)
        self._nearest = abs(self.centre - self._last_seen)

    def _note(self, event: Event, table: Table) -> None:
        """The path is straight between impacts, so the score does not depend on the frame rate."""
        super()._note(event, table)
        if event.kind == "goal":
            self._travel_to(complex(*event.position))
        elif event.kind == "rail":
            most_x = table.surface.width / 2 - table.puck.radius
            most_y = table.surface.length / 2 - table.puck.radius
            x, y = event.position
            self._travel_to(complex(min(max(x, -most_x), most_x), min(y, most_y)))

    def _verdict(self, view: View, has_scored: bool, is_over: bool) -> TaskResult | None:
        if not is_over:
            self._travel_to(complex(*view.puck.position))
        points = len([radius for radius in _TARGET_RINGS if self._nearest < radius])
        return TaskResult(points, _TARGET_WORDS[points]) if is_over or points == self.most_points else None

    def _travel_to(self, place: complex) -> None:
        way = place - self._last_seen
        share = min(max(((self.centre - self._last_seen) / way).real, 0.0), 1.0) if way else 0.0
        self._nearest = min(self._nearest, abs(self._last_seen + way * share - self.centre))
        self._last_seen = place

    def guides(self, table: Table) -> list[Guide]:
        colours = (palette.ALARM, palette.GOLD, palette.INK)
        return [guides.ring(self.centre, *ring) for ring in zip(_TARGET_RINGS, colours, strict=True)]


def _route(table: Table, start: complex, end: complex, rail: int) -> list[complex]:
    """At these angles a rail takes as much speed along it as across it, and so acts as a mirror."""
    if rail == 0:
        return [start, end]
    rail_x = rail * (table.surface.width / 2 - table.puck.radius)
    mirrored = complex(2 * rail_x - end.real, end.imag)
    share = (rail_x - start.real) / (mirrored.real - start.real)
    return [start, start + (mirrored - start) * share, end]


def _place(session: Session, place: complex, velocity: complex = 0j) -> None:
    places = (Vector(place.real + sidestep, place.imag) for sidestep in _SIDESTEPS)
    free = next(place for place in places if session.match.has_room_for_puck(place))
    session.place_puck(free, Vector(velocity.real, velocity.imag))
