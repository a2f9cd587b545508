"""A puck flicked across the design, with no paddles. Its path follows every change of the table."""

import bisect

from shufflepuck.physics import Vector
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import floorplan_of
from shufflepuck.table.geometry.layout import NEAR
from shufflepuck.table.shot import Moment, Shot, is_free, shoot

_LONGEST = 4.0  # s
_MOST_IMPACTS = 500  # a windmill that outruns the puck, as in a design it may, makes 20,000 a second
_STRIDE = 16  # cycles between the points of the path
_SPEED = 3.0  # m/s, of a flick that is aimed with one press
_SPEED_PER_TABLE = 15.0  # m/s, for a drag as long as the table
_FIRST_AIM = Vector(-0.55, 0.83)  # a bank shot


class TrialShot:
    def __init__(self, table: Table) -> None:
        half = floorplan_of(table).halves[NEAR]
        self.origin = half.best_serve_spot if half else Vector(0.0, -table.surface.length / 4)
        self.velocity = _SPEED * _FIRST_AIM
        self.age = 0.0  # s since the flick
        self.corners: list[Vector] = []  # of its path, as `on` last found it
        self._shot: Shot | None = None
        self._shot_for: object = None

    def aim_at(self, point: Vector) -> None:
        if point != self.origin:
            self.velocity = (point - self.origin) * (_SPEED / abs(point - self.origin))
        self.age = 0.0

    def pull_to(self, point: Vector, table: Table) -> None:
        """The further, the harder."""
        self.velocity = (point - self.origin) * (_SPEED_PER_TABLE / table.surface.length)
        self.age = 0.0

    def on(self, table: Table) -> Shot | None:
        """None if the puck has no room where it starts, or if the way between the goals is shut."""
        conditions = table, self.origin, self.velocity
        if conditions != self._shot_for:
            self._shot_for = conditions
            velocity = self.velocity * (table.puck.max_speed / max(abs(self.velocity), table.puck.max_speed))
            start = Moment(0.0, *self.origin, *velocity, 0.0, 0.0)
            can_start = is_free(table, self.origin) and floorplan_of(table).halves[NEAR] is not None
            self._shot = shoot(table, start, _LONGEST, _STRIDE, _MOST_IMPACTS) if can_start else None
            self.corners = _corners_of(self._shot) if self._shot else []
        return self._shot

    def time_in_flight(self, table: Table) -> float:
        """Zero once the shot is over."""
        shot = self.on(table)
        return self.age if shot and self.age < shot.path[-1].time else 0.0

    def now(self, shot: Shot) -> Moment:
        """Where the puck has got to."""
        steps, share = divmod(self.age * CYCLES_PER_SECOND / _STRIDE, 1)
        if steps + 1 >= len(shot.path):
            return shot.path[-1]
        before, after = shot.path[int(steps) : int(steps) + 2]
        return Moment(*(old + share * (new - old) for old, new in zip(before, after, strict=True)))


def _corners_of(shot: Shot) -> list[Vector]:
    """A puck glides straight from one bounce to the next."""
    path = shot.path
    moments = [path[0]]
    for impact in shot.impacts:
        index = bisect.bisect_left(path, impact.time, lo=1, hi=len(path) - 1, key=lambda moment: moment.time)
        before, after = path[index - 1 : index + 1]
        if moments[-1] is not after:
            ahead = impact.time - before.time
            moments += [
                before._replace(x=before.x + before.vx * ahead, y=before.y + before.vy * ahead),
                after,
            ]
    return [Vector(moment.x, moment.y) for moment in (*moments, path[-1])]
