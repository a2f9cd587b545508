"""The brain that every opponent shares. Each tick it looks, perhaps thinks, and moves its hand."""

import math
import random
from collections.abc import Generator

from shufflepuck.bots import attack, defence
from shufflepuck.bots.attack import Attack, Plan
from shufflepuck.bots.navigation import terrain_of
from shufflepuck.bots.perception import Perception
from shufflepuck.bots.prediction import STEP, Misjudgement, Path, Predictor
from shufflepuck.bots.roster import Style
from shufflepuck.match import Command, View
from shufflepuck.match.messages import TICK
from shufflepuck.physics import Vector
from shufflepuck.table.layout import paddle_radius

_RETHINK = 0.1  # s between looks at an undisturbed puck
_RESTEER = 0.024  # s
_IDEAS_PER_TICK = 2
_STEADY = 0.006  # m: the hand ignores a smaller change of mind
_ADJUSTABLE = 0.05  # m: a stroke follows the puck this far from where it was expected
_DIGGING = 0.3  # s for the extra ideas that a puck by a wall needs
_EASING = 0.05  # s: a hand that is in no hurry slows as it arrives
_PATIENCE = 1.5  # s with the puck, after which it takes on ever faster volleys
_SHOT_SPEED = 2.0  # m/s
_LAST_CHANCE = 0.4  # s: a puck that is nearer its goal than this is blocked, not struck
_NUDGE_SPEED = 1.8  # m/s


class Opponent:
    def __init__(self, style: Style, seed: int) -> None:
        self.style = style
        self._rng = random.Random(f"{style.name} {seed}")
        self._brain: _Brain | None = None

    def act(self, view: View) -> Command:
        brain = self._brain
        if brain is None or view.time < brain.now:
            brain = self._brain = _Brain(self.style, self._rng, view)
        return brain.act(view)


class _Brain:
    def __init__(self, style: Style, rng: random.Random, view: View) -> None:
        self.style, self.rng, self.now = style, rng, view.time
        self.eyes = Perception(style, view)
        self.terrain, self.predictor = terrain_of(view.table), Predictor(view.table)
        self.table = view.table
        self.hand = self.waypoint = self.destination = complex(*view.me.position)
        self.angle = 0.0
        self.is_urgent = False
        self.errors = Misjudgement(rng)
        self.wants_to_trap = rng.random() < style.trapping
        self.path = Path(view.time, [(*view.puck.position, 0, 0, 0, 0)], None, 0)
        self.search: Generator[None, None, Plan | None] | None = None
        self.plan: Plan | None = None
        self.aimed_at = 0j  # where the plan expects the puck
        self.next_thought = self.blind_until = view.time + style.delay
        self.next_steer = self.rests_until = view.time

    def act(self, view: View) -> Command:
        self.now = now = view.time
        if view.table is not self.table:
            self.table, self.terrain, self.predictor = (
                view.table,
                terrain_of(view.table),
                Predictor(view.table),
            )
            self.plan = self.search = None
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
            self._move_hand()
        return Command(Vector(self.hand.real, self.hand.imag), self.angle)

    def _think(self, paddle: complex) -> None:
        is_leaving = self.eyes.seen.puck.position.y > 0 <= self.eyes.seen.puck.velocity.y
        self.next_thought, self.next_steer = self.now + _RETHINK * (1 + is_leaving), self.now
        self._predict()
        if not self.eyes.seen.in_play:
            self.plan = self.search = None
            self._wait(None)
            return
        if self.plan and self._still_fits(self.plan):
            return
        self.plan = None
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
        watched = eyes.seen.time - eyes.flight_start
        difficulty = min(1.0, math.hypot(*eyes.seen.puck.velocity) / _SHOT_SPEED)
        size = self.style.misjudgement * eyes.fatigue * difficulty / (1 + 6 * watched)
        self.path = self.predictor.flight(eyes.seen.puck, eyes.seen.time, self.errors, size)

    def _still_fits(self, plan: Plan) -> bool:
        """Shift the stroke to where the puck is now expected, unless that is too far."""
        shift = self.path.position_at(plan.stroke.hit) - self.aimed_at
        self.plan = plan._replace(stroke=plan.stroke._replace(contact=plan.stroke.contact + shift))
        self.aimed_at += shift
        tolerance = (
            _ADJUSTABLE / 10 if plan.stroke.waits else _ADJUSTABLE + 0.1 * (plan.stroke.start - self.now)
        )
        return abs(shift) < tolerance and self.terrain.allows(self.plan.stroke.drawn_back)

    def _wait(self, puck: complex | None) -> None:
        feared = self.eyes.feared_spot(puck)
        if feared is not None:
            self._head_for(self.terrain.nearest_allowed(feared))
        else:
            self._head_for(defence.guard_spot(self.terrain, self.style, puck or 0j))

    def _defend(self, paddle: complex, danger: int) -> None:
        if abs(self.path.velocity_at(self.now)) > self.style.flinches_above:
            shy_side = 1 if paddle.real > self.path.samples[danger][0] else -1
            self._head_for(self.terrain.nearest_allowed(paddle + 0.05 * shy_side), is_urgent=True)
        elif (
            spot := defence.interception(self.terrain, self.style, self.path, danger, self.now, paddle)
        ) is not None:
            self._head_for(spot, is_urgent=True)

    def _seize_chance(self, paddle: complex, danger: int | None) -> None:
        """Start on a stroke if the puck will be in reach, slow enough, and far enough off in time."""
        style, path = self.style, self.path
        thinking = style.ideas / _IDEAS_PER_TICK * TICK
        berth = paddle_radius(self.table) + self.table.puck.radius
        fastest_volley = style.volleys_below + max(0.0, self.now - self.eyes.holding_since - _PATIENCE)
        is_resting = not path.ending and path.samples[-1][2:4] == (0, 0)
        last = len(path.samples) + 150 * is_resting if danger is None else danger - round(_LAST_CHANCE / STEP)
        for index in range(path.index_at(self.now), last, 2):
            x, y, vx, vy, _, _ = path.samples[min(index, len(path.samples) - 1)]
            if y > self.table.puck.radius * 0.9:
                continue
            puck, speed, hit = complex(x, y), abs(complex(vx, vy)), path.time_of(index)
            spare = hit - self.now - abs(puck - paddle) / style.hand_speed
            if vy > 0 and path.velocity_at(self.now).imag < -_SHOT_SPEED:
                return  # it does not leave the goal on the hope of a rebound
            if speed <= fastest_volley:
                detour = (2.5 if puck.imag < paddle.imag + berth else 0.7) * berth / style.hand_speed
                is_cramped = self.terrain.is_cramped(puck)
                will_come_clear = is_cramped and speed > 0.15 and hit < self.now + 1.2
                preparation = (
                    thinking + detour + (max(_DIGGING, style.windup) if is_cramped else style.windup)
                )
                if spare > preparation + 0.08 and not will_come_clear:
                    self.aimed_at, self.search = puck, self._attack(hit).search(style.ideas, style.aim_error)
                    return
            elif (
                self.wants_to_trap
                and vy < 0
                and spare > 0.14
                and y < -0.45 * self.terrain.depth
                and y > paddle.imag
            ):
                self.wants_to_trap = False
                self.aimed_at, self.plan = puck, attack.trap(self.terrain, self.predictor, path, hit)
                return

    def _attack(self, hit: float) -> Attack:
        style, copied = self.style, self.eyes.last_shot
        power, banking = style.power, style.banking
        if style.copies and copied:
            power, banking = max(copied.speed, _NUDGE_SPEED * self.eyes.fatigue), 1 if copied.banked else -1
        elif self.rng.random() > style.attacking * self.eyes.fatigue:
            power = _NUDGE_SPEED
        opponent = complex(*self.eyes.seen.opponent.position)
        return Attack(self.terrain, self.predictor, self.rng, self.path, hit, opponent, power, banking)

    def _ponder(self, search: Generator[None, None, Plan | None]) -> None:
        try:
            for _ in range(_IDEAS_PER_TICK):
                next(search)
        except StopIteration as finished:
            self.search, self.plan, self.next_steer = None, finished.value, self.now

    def _head_for(self, destination: complex, is_urgent: bool = False) -> None:
        if abs(destination - self.destination) > _STEADY:
            self.destination = destination
        self.is_urgent, self.angle = is_urgent, 0.0

    def _steer(self, paddle: complex) -> None:
        self.next_steer = self.now + _RESTEER
        if (
            abs(paddle - self.hand) > 0.05 + 0.03 * self.style.hand_speed
        ):  # something is holding the paddle up
            self.hand = paddle
        if self.plan:
            self._wind_up(self.plan)
        self.waypoint = self.terrain.waypoint(self.hand, self.destination)
        if self.eyes.seen.in_play and not (self.plan and abs(self.hand - self.destination) < _ADJUSTABLE / 2):
            arrival = self.now + min(
                0.15, abs(self.path.position_at(self.now) - self.hand) / self.style.hand_speed
            )
            is_goal_side = self.path.position_at(self.now).imag > self.hand.imag + self.table.puck.radius / 2
            if self.plan or not (is_goal_side and self.is_urgent):  # else it is blocking, and wants the hit
                self.waypoint = self.terrain.round_the_puck(
                    self.hand, self.waypoint, self.path.position_at(arrival)
                )

    def _wind_up(self, plan: Plan) -> None:
        """Address the puck, then draw back from it, which gives the shot away to a watchful player."""
        stroke = plan.stroke
        drawn = min(1.0, max(0.5, 1.15 - 0.65 * (stroke.start - self.now) / self.style.windup))
        is_rolling = abs(self.path.velocity_at(stroke.hit)) > 0.25
        self.destination = stroke.contact + (stroke.drawn_back - stroke.contact) * (
            1 if is_rolling else drawn
        )
        self.is_urgent, self.angle = True, stroke.angle

    def _move_hand(self) -> None:
        way = self.waypoint - self.hand
        distance = abs(way)
        if distance > 1e-4 and self.now >= self.rests_until:
            speed = self.style.hand_speed
            if not self.is_urgent:
                speed = min(speed, distance / _EASING)
            self.hand += way * min(1.0, speed * TICK / distance)

    def _swing(self, plan: Plan) -> None:
        stroke = plan.stroke
        if self.now < stroke.start + TICK / 2 and abs(self.hand - stroke.drawn_back) > 0.015:  # it is late
            self.plan, self.next_thought = None, self.now
            return
        self.hand = stroke.target_at(self.now)
        if self.now >= stroke.end:
            # Until it sees what the stroke did, the bot goes by what it meant to do.
            self.plan, self.path = None, plan.outcome
            self.next_thought = self.blind_until = stroke.end + (self.now - self.eyes.seen.time) + STEP
            self.hand = self.waypoint = self.terrain.within_limits(self.hand)
            is_away = plan.outcome.velocity_at(stroke.end + STEP).imag > 1
            self.rests_until = self.now + self.style.lingering * is_away
            self._head_for(
                defence.guard_spot(self.terrain, self.style, 0j) if is_away else self.hand, is_urgent=True
            )
