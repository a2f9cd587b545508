"""The tactic by which an opponent stops falling for a shot that has scored on it."""

import math
from dataclasses import dataclass, field

from shufflepuck.bots.perception import SeenShot
from shufflepuck.bots.situation import SHOT_SPEED, Situation
from shufflepuck.bots.tactics.base import Tactic
from shufflepuck.bots.tactics.stances import ShootingPlace

_SAME_ORIGIN = 0.2  # m
_ONE_ATTEMPT = 0.6  # s: a second touch within this is the real shot, from the place of the first
_IN_MIND = 3.0  # s for which it knows where a shot that it has recognised will go
_PLACES_REMEMBERED = 12
_SLOWEST = 6  # goals more that it needs, with no mastery


@dataclass
class Learn(Tactic):
    """Takes a stance against shots from a place that has often scored on it, at once or by a rebound.

    It trusts that over any line-up, and thinks again only after another goal from there.
    It also knows a scoring shot as it leaves the paddle, and does not misjudge it, however often it bounces.
    """

    after_goals: int
    _places: list[ShootingPlace] = field(default_factory=list, init=False)  # the latest to be used is last
    _guarded: list[ShootingPlace] = field(default_factory=list, init=False)  # those with a stance
    _last_shot: SeenShot | None = field(default=None, init=False)
    _last_goal: SeenShot | None = field(default=None, init=False)

    def weakened(self, mastery: float) -> Tactic:
        return Learn(after_goals=round(self.after_goals + _SLOWEST * (1 - mastery)))

    def notice_flight(self, situation: Situation) -> None:
        perception = situation.perception
        shot = perception.last_shot
        if shot is None:
            return
        if shot is not self._last_shot:
            self._note_shots(situation)
        if perception.conceded and perception.conceded[-1] is not self._last_goal:
            self._note_goal(situation)
        if situation.now < shot.time + _IN_MIND:
            situation.knows_the_flight = len(perception.goals_like(shot)) >= self.after_goals

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        if not self._guarded:
            return spot
        if puck is None:  # the next shot may come too soon to be seen, so it is ready for the worst
            return max(self._guarded, key=lambda place: place.goals).stance or spot
        place = _place_at(puck, self._places)  # the one that would be blamed for a goal from there
        is_playable = abs(situation.path.velocity_at(situation.now)) < SHOT_SPEED
        return place.stance or spot if place and is_playable else spot

    def _note_shots(self, situation: Situation) -> None:
        since = self._last_shot.time if self._last_shot else -math.inf
        for shot in situation.perception.shots:
            if shot.time > since:
                self._note_shot(shot)
        self._last_shot = situation.perception.last_shot

    def _note_shot(self, shot: SeenShot) -> None:
        latest = self._places[-1] if self._places else None
        if latest and shot.is_second_touch and shot.time < latest.last_shot.time + _ONE_ATTEMPT:
            latest.note_second_touch(shot)
        elif shot.speed_before < SHOT_SPEED:  # no stance is taken against a volley, so it is no trial of one
            place = _place_at(shot.origin, self._places) or ShootingPlace(shot.origin)
            place.note_shot(shot)
            others = [other for other in self._places if other is not place]
            self._places = [*others, place][-_PLACES_REMEMBERED:]

    def _note_goal(self, situation: Situation) -> None:
        conceded = situation.perception.conceded
        since = self._last_goal.time if self._last_goal else -math.inf
        self._last_goal = conceded[-1]
        for place in self._places:
            if place.last_shot.time > since and place.last_shot in conceded:
                place.note_goal()
                if sum(place.usual_results) >= self.after_goals:
                    others = [other for other in self._places if other is not place]
                    place.choose_stance(situation, [goal for other in others for goal in other.usual_results])
        self._guarded = [place for place in self._places if place.stance is not None]


def _place_at(puck: complex, places: list[ShootingPlace]) -> ShootingPlace | None:
    nearest = min(places, key=lambda place: abs(place.origin - puck), default=None)
    return nearest if nearest and abs(nearest.origin - puck) < _SAME_ORIGIN else None
