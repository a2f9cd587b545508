"""A match from the first serve to the last goal."""

import math
import random
from typing import Any

from shufflepuck.match.dice import new_dice, roll
from shufflepuck.match.messages import (
    CYCLES_PER_TICK,
    SIDES,
    TICK,
    Command,
    Event,
    Motion,
    Side,
    View,
    in_steps,
)
from shufflepuck.match.referee import Referee
from shufflepuck.match.rink import Rink
from shufflepuck.physics import Impact, Vector, extras
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import half_of
from shufflepuck.table.geometry.layout import FAR, NEAR
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.table.geometry.versions import geometry_of, turned_round

_PAUSE = round(1.0 / TICK)  # ticks from a goal, a drop or a foul to the next serve
_SERVE_CHOICES = 40  # the seed picks among this many of the best serve spots
# A shot that glances in off a failed save is the shooter's goal, not an own goal.
_SHOT_SPEED = 1.0  # m/s
_SAVE = 0.15  # s from the first touch of a shot, in which further touches belong to the same save
_new: Any = tuple.__new__  # views are made 500 times a second, and this skips a Python call per tuple


class Match:
    """Call `tick` with both players' commands until `over`. The seed and the commands decide it all."""

    def __init__(self, table: Table, seed: int = 0) -> None:
        if not isinstance(table, Table):
            raise TypeError(f"table must be a Table, from load_table, not {table!r}")
        seeded = random.Random(seed)
        self._ticks = 0
        self._score = (0, 0)
        self._tables = table, turned_round(table)
        self._rink = Rink(table, 0.0)
        self._referee = Referee(table)
        self._server = self._first_server = seeded.randrange(2)
        self._dice = new_dice(seeded)
        self._pause = 0  # ticks until the next serve
        self._last_striker: int | None = None
        self._save_ends, self._was_save = 0.0, False
        self._over = False
        self._events: list[Event] = []
        self._serve()
        self._motions = self._rink.motions()

    @property
    def table(self) -> Table:
        return self._tables[NEAR]

    @property
    def time(self) -> float:
        """Seconds of play so far."""
        return self._ticks * CYCLES_PER_TICK / CYCLES_PER_SECOND

    @property
    def score(self) -> tuple[int, int]:
        """Near, far."""
        return self._score

    @property
    def over(self) -> bool:
        return self._over

    def view(self, side: Side) -> View:
        """The table in the given player's own frame."""
        puck, near, far = self._motions
        in_play = not (self._pause or self._over)
        if side == "near":
            seen = self._score, self._tables[NEAR], _seen(puck, 1.0), _seen(near, 1.0), _seen(far, 1.0)
        elif side == "far":
            seen = (
                self._score[::-1],
                self._tables[FAR],
                _seen(puck, -1.0),
                _seen(far, -1.0),
                _seen(near, -1.0),
            )
        else:
            raise ValueError(f"side must be 'near' or 'far', not {side!r}")
        view: View = _new(View, (self.time, *seen, in_play))
        return view

    def tick(self, near: Command, far: Command) -> list[Event]:
        """Advance by 4 cycles, and return what happened. Once the match is over, only the paddles move."""
        impacts = self._rink.step(in_steps(near), in_steps(far))
        self._ticks += 1
        for impact in impacts:
            self._notice(impact)
        self._motions = self._rink.motions()
        if self._pause:
            self._pause -= 1
            if not self._pause:
                self._serve()
        elif not self._over and (call := self._referee.watch(self._motions[0])):
            side = self._referee.side
            self._report(call, side if call == "foul" else None)
            self._stop_play(1 - side if call == "foul" else side)
        events, self._events = self._events, []
        return events

    def _notice(self, impact: Impact) -> None:
        rink = self._rink
        if rink.puck is not impact.a and rink.puck is not impact.b:
            return
        other = impact.b if impact.a is rink.puck else impact.a
        role = rink.roles.get(other)
        if role is None:
            self._note_strike(rink.paddles.index(other))
            self._report("strike", self._last_striker, impact)
        elif role is Role.HOLE:
            self._report("hole", self._last_striker, impact)
            self._stop_play(self._server if self._last_striker is None else 1 - self._last_striker)
        elif role in (Role.NEAR_GOAL, Role.FAR_GOAL):
            self._concede(NEAR if role is Role.NEAR_GOAL else FAR, impact)
        else:
            self._report("rail" if role is Role.WALL else "post", None, impact)

    def _note_strike(self, side: int) -> None:
        if self._last_striker != side:
            is_shot = math.hypot(*self._motions[0][2:4]) > _SHOT_SPEED
            self._save_ends = self.time + _SAVE * is_shot
        self._last_striker, self._was_save = side, self.time < self._save_ends

    def _concede(self, side: int, impact: Impact) -> None:
        near, far = self._score
        self._score = (near, far + 1) if side == NEAR else (near + 1, far)
        self._report("goal", 1 - side, impact)
        if self._last_striker == side and not self._was_save:
            self._report("own_goal", side, impact)
        if self._score[1 - side] >= self.table.rules.points:
            self._over = True
            self._report("over", 1 - side)
        elif self.table.rules.serve == "alternate":
            self._stop_play((self._first_server + sum(self._score)) % 2)
        else:
            self._stop_play(side)

    def _stop_play(self, next_server: int) -> None:
        extras.set_aside(self._rink.puck)
        self._server, self._pause = next_server, _PAUSE

    def _serve(self) -> None:
        spots = half_of(self.table, self._server).serve_spots
        self._dice, first = roll(self._dice, min(_SERVE_CHOICES, math.ceil(len(spots) / 20)))
        for index in range(len(spots)):
            spot = Vector(*spots[(first + index) % len(spots)].tolist())
            if self._rink.is_clear_of_paddles(spot):
                self._place_puck(spot, Vector(0.0, 0.0))
                self._report("serve", self._server)
                return
        self._pause = _PAUSE  # the paddle covers every spot

    def _place_puck(self, position: Vector, velocity: Vector) -> None:
        extras.place(self._rink.puck, (*position, *velocity, 0.0, 0.0))
        self._pause, self._last_striker = 0, None
        self._referee.restart(NEAR if position.y < 0 else FAR)
        self._motions = self._rink.motions()

    def _retune(self, table: Table) -> None:
        """Carry on with another table. If its geometry differs, the puck is served again."""
        carries_on = geometry_of(table) == geometry_of(self.table)
        self._tables, self._referee.table = (table, turned_round(table)), table
        self._rink = Rink(table, self.time, self._rink.motions() if carries_on else None)
        if self._pause or self._over:
            extras.set_aside(self._rink.puck)
        elif not carries_on:
            self._serve()
        self._motions = self._rink.motions()

    def _report(self, kind: Any, side: int | None, impact: Impact | None = None) -> None:
        name = None if side is None else SIDES[side]
        if impact:
            time = self.time - self._rink.world.time + impact.time
            self._events.append(Event(kind, time, name, impact.point, impact.speed))
        else:
            self._events.append(Event(kind, self.time, name, self._rink.puck.position))


def _seen(motion: extras.Motion, sign: float) -> Motion:
    """Every body looks the same after half a turn, so angles need no change of frame."""
    x, y, vx, vy, angle, spin = motion
    seen: Motion = _new(
        Motion, (_new(Vector, (sign * x, sign * y)), _new(Vector, (sign * vx, sign * vy)), angle, spin)
    )
    return seen
