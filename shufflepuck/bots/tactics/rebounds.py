"""Tactics against a rebound, which comes off a paddle by the centre line too soon to be seen."""

import cmath
import itertools
import math
from dataclasses import dataclass

from shufflepuck.bots import defence
from shufflepuck.bots.situation import SHOT_SPEED, Situation
from shufflepuck.bots.tactics.base import SOUND_MASTERY, Tactic
from shufflepuck.bots.vectors import FORWARD, nearest_on_line, position_of, turn_by, velocity_of
from shufflepuck.match import Motion
from shufflepuck.physics import Vector


@dataclass
class Deflect(Tactic):
    """Angles a block, so that the puck does not go back to the other paddle.

    If it is already in a shot's way it holds its ground, since a paddle on the move can knock the puck in.
    """

    _IN_THE_WAY = 0.6  # share of the distance at which the paddle would just touch the puck
    _OFF_CENTRE = 0.02  # m: a round paddle meets the puck at least this far from its middle
    _WIDE = 0.55  # rad by which a flat one sends the puck past the other paddle
    _MOST_TILT = 0.3  # rad
    _GLANCING = 0.5  # share of its speed down the table: a flatter shot could slip along a tilted face

    def weakened(self, mastery: float) -> Tactic:
        return self if mastery >= SOUND_MASTERY else Tactic()

    def where_to_block(self, situation: Situation, spot: complex | None, danger: int) -> complex | None:
        path, paddle, terrain = situation.path, situation.paddle, situation.terrain
        if abs(velocity_of(path.samples[0])) < SHOT_SPEED:
            return spot
        in_the_way = self._IN_THE_WAY * (terrain.paddle.half_width + terrain.table.puck.radius)
        if terrain.paddle.turns:
            meeting = defence.spot_meeting(terrain, path, paddle.imag)
            return paddle if meeting is not None and abs(meeting.real - paddle.real) < in_the_way else spot
        places = [position_of(sample) for sample in path.samples[: danger + 2]]
        legs = [(start, end) for start, end in itertools.pairwise(places) if end.imag < min(0, start.imag)]
        nearest = [nearest_on_line(start, end, paddle) for start, end in legs]
        on_path = min(nearest, key=lambda point: abs(point - paddle), default=None)
        if on_path is None or abs(on_path - paddle) > in_the_way:
            return spot
        aside = paddle.real - on_path.real
        if abs(aside) >= self._OFF_CENTRE:
            return paddle
        return terrain.nearest_allowed(paddle - aside + math.copysign(self._OFF_CENTRE, aside))

    def angle_to_guard(self, situation: Situation, angle: float, spot: complex) -> float:
        path, now = situation.path, situation.now
        velocity = velocity_of(path.samples[0])
        if abs(velocity) > SHOT_SPEED and 0 < -velocity.imag < self._GLANCING * abs(velocity):
            return angle
        is_coming = velocity.imag < -SHOT_SPEED
        if is_coming:
            arrival = next((sample for sample in path.samples if sample[1] <= spot.imag), path.samples[-1])
            came_from = -velocity_of(arrival)
        else:
            came_from = path.position_at(now) - spot
        to_other = complex(*situation.perception.seen.opponent.position) - spot
        if came_from.imag <= 0:
            return angle
        # The face that is square to halfway between two directions sends the puck from one to the other.
        at_other = (cmath.phase(came_from / FORWARD) + cmath.phase(to_other / FORWARD)) / 2
        if abs(at_other) > self._WIDE / 2:
            return angle
        tilt = at_other - math.copysign(self._WIDE / 2, at_other)
        held = math.remainder(situation.paddle_angle, math.pi)
        keeps_its_tilt = (
            is_coming or abs(at_other) < self._WIDE / 4
        )  # it has no time to turn over, or no need
        if held * tilt < 0 and keeps_its_tilt:
            tilt = at_other + math.copysign(self._WIDE / 2, at_other)
        return min(self._MOST_TILT, max(-self._MOST_TILT, tilt))


@dataclass
class ExpectARebound(Tactic):
    """While the puck flies toward the other paddle, it waits where a rebound from that would come."""

    _FLYING = 1.2  # m/s up the table
    _LUNGE = 0.3  # m beyond the other paddle's edge, within which that could still meet the puck
    _STEPPED_OUT = 0.25  # share of its half, from the goal line
    _SWAT = 2.0  # m/s that it allows for the other paddle's own speed

    def weakened(self, mastery: float) -> Tactic:
        return self if mastery >= SOUND_MASTERY else Tactic()

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        terrain, other = situation.terrain, situation.perception.seen.opponent
        samples = situation.path.samples
        if puck is None or velocity_of(samples[0]).imag < self._FLYING:
            return spot
        front = other.position.y - terrain.paddle.half_depth - terrain.table.puck.radius
        meeting = next((sample for sample in samples if sample[1] >= front), None)
        if meeting is None or meeting is samples[0] or velocity_of(meeting).imag <= 0:
            return spot
        velocity = velocity_of(meeting)
        place = position_of(meeting) - velocity * (position_of(meeting).imag - front) / velocity.imag
        if abs(place.real - other.position.x) > terrain.paddle.half_width + self._LUNGE:
            return spot
        if not terrain.paddle.turns:  # off a round paddle it could go anywhere, so it only cuts the angle
            return defence.on_line_to_goal(terrain, place, terrain.y_from_goal(self._STEPPED_OUT))

        is_hit_as_it_stands = abs(place.real - other.position.x) < terrain.paddle.half_width
        face = -FORWARD * turn_by(math.remainder(other.angle, math.pi) if is_hit_as_it_stands else 0.0)
        closing = -(velocity / face).real
        rebound = velocity + face * ((1 + terrain.table.paddle.restitution) * closing + self._SWAT)
        shot = Motion(Vector(place.real, place.imag), Vector(rebound.real, rebound.imag), 0.0, 0.0)
        covering = defence.spot_covering(terrain, situation.predict_shot(shot), situation.skills.guard_depth)
        return spot if covering is None else covering
