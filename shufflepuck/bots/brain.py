"""The brain that every opponent shares. Each tick it looks, perhaps thinks, and moves its hand."""

import math
import random
from collections.abc import Generator

from shufflepuck.bots import attack, defence
from shufflepuck.bots.attack import Attack, Plan
from shufflepuck.bots.hand import Hand
from shufflepuck.bots.navigation import terrain_of
from shufflepuck.bots.perception import Perception
from shufflepuck.bots.prediction import STEP, Misjudgement, Path, Predictor
from shufflepuck.bots.roster import Style
from shufflepuck.bots.timing import SHOT_SPEED, Timing
from shufflepuck.match import Command, View
from shufflepuck.match.messages import TICK
from shufflepuck.physics import Vector
from shufflepuck.table import Table

_RETHINK = 0.1  # s between looks at an undisturbed puck
_RESTEER = 0.024  # s
_ADJUSTABLE = 0.05  # m: a stroke follows the puck this far from where it was expected
_LATE = 0.015  # m: a hand this far from the start of its swing gives the stroke up
_PATIENCE = 1.5  # s with the puck, after which it hurries ever more, for fear of the shot clock
_HASTE = 3.0  # m/s: a slower hand gets up to this speed in a hurry
_NUDGE_SPEED = 1.8  # m/s

Search = Generator[None, None, Plan | None]


class Opponent:
    def __init__(self, style: Style, seed: int) -> None:
        self._style = style
        self._rng = random.Random(f"{style.name} {seed}")
        self._brain: _Brain | None = None

    def act(self, view: View) -> Command:
        if self._brain is None or view.time < self._brain.now:
            self._brain = _Brain(self._style, self._rng, view)
        return self._brain.act(view)


class _Brain:
    def __init__(self, style: Style, rng: random.Random, view: View) -> None:
        self.style, self.rng, self.now = style, rng, view.time
        self.eyes = Perception(style, view)
        self.hand = Hand(complex(*view.me.position), style.hand_speed)
        self.errors = Misjudgement(rng)
        self.wants_to_trap = rng.random() < style.trapping
        self.path = Path(view.time, [(*view.puck.position, 0, 0, 0, 0)], None, 0)
        self.aimed_at = 0j  # where the plan expects the puck
        self.next_thought = self.blind_until = view.time + style.delay
        self.next_steer = self.rests_until = view.time
        self._study(view.table)

    def act(self, view: View) -> Command:
        self.now = now = view.time
        if view.table is not self.table:
            self._study(view.table)
        self.eyes.look(view)
        if self.plan and now > self.plan.stroke.start - TICK / 2:
            self._swing(self.plan)
        else:
            if now >= self.next_thought or (self.eyes.jolted and now >= self.blind_until):
                self._think(complex(*view.me.position))
            if self.search:
                self._ponder(self.search)
            if now >= self.next_steer:
                self._steer(complex(*view.me.position))
            if now >= self.rests_until:
                self.hand.move()
        return Command(Vector(self.hand.position.real, self.hand.position.imag), self.hand.angle)

    def _study(self, table: Table) -> None:
        self.table, self.terrain, self.predictor = table, terrain_of(table), Predictor(table)
        self.search: Search | None = None
        self.plan: Plan | None = None

    @property
    def _hurry(self) -> float:
        """From 0, growing by 1 a second."""
        return max(0.0, self.now - self.eyes.holding_since - _PATIENCE)

    def _think(self, paddle: complex) -> None:
        is_leaving = self.eyes.seen.puck.position.y > 0 <= self.eyes.seen.puck.velocity.y
        self.next_thought, self.next_steer = self.now + _RETHINK * (1 + is_leaving), self.now
        self.hand.speed = max(self.style.hand_speed, min(_HASTE, 1 + self._hurry))
        self._predict()
        if not self.eyes.seen.in_play:
            self.plan = self.search = None
            self._wait(None)
            return
        self.plan = self.plan and self._adjusted(self.plan)
        if self.plan:
            return
        danger = defence.danger_index(self.terrain, self.path, self.now)
        if not self.search and self.now >= self.rests_until:
            self._seize_chance(paddle, danger)
        if danger is not None:
            self._defend(paddle, danger)
        elif not self.search:
            self._wait(self.path.position_at(self.now))

    def _predict(self) -> None:
        eyes = self.eyes
        if eyes.jolted:
            self.errors, self.search = Misjudgement(self.rng), None
            self.wants_to_trap = self.rng.random() < self.style.trapping
        attention = 1 + 6 * (eyes.seen.time - eyes.flight_start) + 2 * self._hurry
        difficulty = min(1.0, math.hypot(*eyes.seen.puck.velocity) / SHOT_SPEED)
        size = self.style.misjudgement * eyes.fatigue * difficulty / attention
        self.path = self.predictor.flight(eyes.seen.puck, eyes.seen.time, self.errors, size)

    def _adjusted(self, plan: Plan) -> Plan | None:
        """The plan, shifted to where the puck is now expected, unless that is too far."""
        shift = self.path.position_at(plan.stroke.hit) - self.aimed_at
        stroke = plan.stroke._replace(contact=plan.stroke.contact + shift)
        self.aimed_at += shift
        tolerance = _ADJUSTABLE / 10 if stroke.waits else _ADJUSTABLE + 0.1 * (stroke.start - self.now)
        still_fits = abs(shift) < tolerance and self.terrain.allows(stroke.drawn_back)
        return plan._replace(stroke=stroke) if still_fits else None

    def _wait(self, puck: complex | None) -> None:
        feared = self.eyes.feared_spot(puck)
        if feared is not None:
            self.hand.head_for(self.terrain.nearest_allowed(feared))
        else:
            self.hand.head_for(defence.guard_spot(self.terrain, self.style, puck or 0j))

    def _defend(self, paddle: complex, danger: int) -> None:
        spot = defence.interception(self.terrain, self.style, self.path, danger, self.now, paddle)
        if abs(self.path.velocity_at(self.now)) > self.style.flinches_above:
            shy_side = 1 if paddle.real > self.path.samples[danger][0] else -1
            spot = self.terrain.nearest_allowed(paddle + 0.05 * shy_side)
        if spot is not None:
            self.hand.head_for(spot, is_urgent=True)

    def _seize_chance(self, paddle: complex, danger: int | None) -> None:
        timing = Timing(self.terrain, self.style, self.path, self.now, paddle, self.hand.speed)
        chance = timing.first_chance(danger, self.style.volleys_below + self._hurry, self.wants_to_trap)
        if chance is None:
            return
        self.aimed_at = self.path.position_at(chance.time)
        if chance.kind == "trap":
            self.wants_to_trap = False
            self.plan = attack.trap(self.terrain, self.predictor, self.path, chance.time)
        else:
            self.search = self._attack(chance.time).search(self.style.ideas, self.style.aim_error)

    def _attack(self, hit: float) -> Attack:
        style, copied = self.style, self.eyes.last_shot
        power, banking = style.power, style.banking
        if style.copies and copied:
            power, banking = max(copied.speed, _NUDGE_SPEED * self.eyes.fatigue), 1 if copied.banked else -1
        elif self.rng.random() > style.attacking * self.eyes.fatigue:
            power = _NUDGE_SPEED
        opponent = complex(*self.eyes.seen.opponent.position)
        return Attack(self.terrain, self.predictor, self.rng, self.path, hit, opponent, power, banking)

    def _ponder(self, search: Search) -> None:
        try:
            for _ in range(attack.IDEAS_PER_TICK):
                next(search)
        except StopIteration as finished:
            self.search, self.plan, self.next_steer = None, finished.value, self.now

    def _steer(self, paddle: complex) -> None:
        self.next_steer, hand = self.now + _RESTEER, self.hand
        if self.plan:
            self._wind_up(self.plan)
            wants_the_puck = abs(hand.position - hand.destination) < _ADJUSTABLE / 2
        else:
            ahead = self.path.position_at(self.now).imag - hand.position.imag
            wants_the_puck = hand.is_urgent and ahead > self.table.puck.radius / 2  # it is blocking
        avoids = self.eyes.seen.in_play and not wants_the_puck
        hand.find_way(self.terrain, paddle, self.now, self.path if avoids else None)

    def _wind_up(self, plan: Plan) -> None:
        """Address the puck, then draw back from it, which gives the shot away to a watchful player."""
        stroke = plan.stroke
        is_rolling = abs(self.path.velocity_at(stroke.hit)) > 0.25
        drawn = min(1.0, max(0.5, is_rolling, 1.15 - 0.65 * (stroke.start - self.now) / self.style.windup))
        self.hand.line_up(stroke.contact + (stroke.drawn_back - stroke.contact) * drawn, stroke.angle)

    def _swing(self, plan: Plan) -> None:
        stroke, hand = plan.stroke, self.hand
        if self.now < stroke.start + TICK / 2 and abs(hand.position - stroke.drawn_back) > _LATE:
            self.plan, self.next_thought = None, self.now
            return
        hand.position = stroke.target_at(self.now)
        if self.now >= stroke.end:
            # Until it sees what the stroke did, the bot goes by what it meant to do.
            self.plan, self.path = None, plan.outcome
            self.next_thought = self.blind_until = stroke.end + (self.now - self.eyes.seen.time) + STEP
            hand.rest_at(self.terrain.within_limits(hand.position))
            is_away = plan.outcome.velocity_at(stroke.end + STEP).imag > 1
            self.rests_until = self.now + self.style.lingering * is_away
            home = defence.guard_spot(self.terrain, self.style, 0j)
            hand.head_for(home if is_away else hand.position, is_urgent=True)
