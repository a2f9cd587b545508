"""The habits that a style can list. Each overrides the hooks of `Tactic` that concern it."""

from dataclasses import dataclass, field

from shufflepuck.bots.attack import Intent
from shufflepuck.bots.points import position_of
from shufflepuck.bots.prediction import Plan
from shufflepuck.bots.sampling import SAMPLE_GAP
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.stroke import stroke_to_send
from shufflepuck.bots.timing import Chance

_NUDGE_SPEED = 1.8  # m/s


class Tactic:
    """The brain calls these hooks on each of a style's tactics, in the style's order.

    A hook that is given a choice returns it or another, which the next tactic is then given.
    Each game has its own copy of a tactic, so a tactic may keep notes in its attributes.
    """

    def notice_flight(self, situation: Situation) -> None:
        """The puck has set off on a new flight."""

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        """While nothing threatens its goal. `puck` is None between points."""
        return spot

    def where_to_block(self, situation: Situation, spot: complex | None, danger: int) -> complex | None:
        """Against a puck that is at its goal at the path's sample `danger`. None carries on as before."""
        return spot

    def claims(self, situation: Situation, chance: Chance) -> bool:
        """Whether to meet a puck that is too fast to strike. The first claim is followed by `plan_for`."""
        return False

    def plan_for(self, situation: Situation, chance: Chance) -> Plan | None:
        """How to play the chance that it has claimed, if that turns out to be possible."""
        return None

    def own_shot(self, situation: Situation) -> Intent | None:
        """A shot to play in place of the style's usual one. The first that is offered is played as it is."""
        return None

    def vary_usual_shot(self, situation: Situation, intent: Intent, whim: float) -> Intent:
        """`whim` is drawn for each shot, from 0 to 1."""
        return intent

    def pause_after_shot(self, situation: Situation, seconds: float) -> float:
        """How long the arm keeps still, once it has sent the puck away."""
        return seconds


@dataclass
class Flinch(Tactic):
    """Shies away from a fast puck."""

    above_speed: float  # m/s

    _STEP_ASIDE = 0.05  # m

    def where_to_block(self, situation: Situation, spot: complex | None, danger: int) -> complex | None:
        path, paddle = situation.path, situation.paddle
        if abs(path.velocity_at(situation.now)) <= self.above_speed:
            return spot
        is_right_of_shot = paddle.real > position_of(path.samples[danger]).real
        step = self._STEP_ASIDE if is_right_of_shot else -self._STEP_ASIDE
        return situation.terrain.nearest_allowed(paddle + step)


@dataclass
class Linger(Tactic):
    """Stays to admire its own shot."""

    seconds: float

    def pause_after_shot(self, situation: Situation, seconds: float) -> float:
        return seconds + self.seconds


@dataclass
class Nudge(Tactic):
    """Often only nudges the puck across. As a rally wears on, it shoots more."""

    chance_to_shoot: float

    def vary_usual_shot(self, situation: Situation, intent: Intent, whim: float) -> Intent:
        if whim > self.chance_to_shoot * situation.eyes.fatigue:
            return intent._replace(power=_NUDGE_SPEED)
        return intent


@dataclass
class Mimic(Tactic):
    """Answers with the pace and the route of the other player's last shot."""

    def own_shot(self, situation: Situation) -> Intent | None:
        shot = situation.eyes.last_shot
        if shot is None:
            return None
        softest = _NUDGE_SPEED * situation.eyes.fatigue  # it rises, so that a soft rally ends
        return Intent(power=max(shot.speed, softest), banking=1 if shot.is_banked else -1)


@dataclass
class Learn(Tactic):
    """Waits where a shot came by, once that shot has scored often enough."""

    after_goals: int

    _SAME_ORIGIN = 0.3  # m
    _SAME_ROUTE = 0.08  # m

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        goals = list(situation.eyes.conceded)
        if puck is not None:
            goals = [goal for goal in goals if abs(goal.origin - puck) < self._SAME_ORIGIN]
        if not goals:
            return spot
        feared = goals[-1].passed
        alike = [goal for goal in goals if abs(goal.passed - feared) < self._SAME_ROUTE]
        if len(alike) < self.after_goals:
            return spot
        return situation.terrain.nearest_allowed(feared)


@dataclass
class Trap(Tactic):
    """Gives way with a fast puck, so that it stops dead. It tries at most once in a flight."""

    chance: float  # that it tries, for each flight
    _is_keen: bool = field(default=False, init=False)

    _TIME_NEEDED = 0.14  # s
    _DEEP = 0.45  # share of its half, from the centre line: it traps only behind that
    _BOUNCE_BACK = 0.04  # share of its speed with which the puck should come off the paddle
    _TAMED = 1 / 3  # share of its speed: a trap that leaves the puck more is not worth playing

    def notice_flight(self, situation: Situation) -> None:
        self._is_keen = situation.whim < self.chance

    def claims(self, situation: Situation, chance: Chance) -> bool:
        if not self._is_keen:
            return False
        is_coming = chance.velocity.imag < 0
        is_well_placed = situation.paddle.imag < chance.puck.imag < -self._DEEP * situation.terrain.depth
        return is_coming and is_well_placed and chance.spare > self._TIME_NEEDED

    def plan_for(self, situation: Situation, chance: Chance) -> Plan | None:
        self._is_keen = False
        puck = situation.path.position_at(chance.time)
        incoming = situation.path.velocity_at(chance.time)
        stroke = stroke_to_send(situation.terrain, puck, incoming, -self._BOUNCE_BACK * incoming, chance.time)
        if stroke is None:
            return None
        outcome = situation.predictor.rehearse(stroke, situation.path)
        speed_left = abs(outcome.velocity_at(stroke.end + SAMPLE_GAP))
        if outcome.ending is None and speed_left < self._TAMED * abs(incoming):
            return Plan(stroke, puck, outcome)
        return None
