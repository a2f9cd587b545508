"""The hooks by which a tactic has its say, and the chain that puts each choice to a bot's tactics."""

import copy

from shufflepuck.bots import defence
from shufflepuck.bots.interception import Intercept
from shufflepuck.bots.prediction import Plan
from shufflepuck.bots.shot_scoring import ShotIntent
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.stroke import Stroke
from shufflepuck.bots.vectors import CENTRE

LATE_BLOOM = 4  # the deadliest tactics come to the sparring partner as this power of its mastery
SOUND_MASTERY = 0.6  # from which it has the habits of a sound defence


class Tactic:
    """The brain calls these hooks on each of a style's tactics, in the style's order.

    A hook that is given a choice returns it or another, which the next tactic is then given.
    Each game has its own copy of a tactic, so a tactic may keep notes in its attributes.
    """

    watches_closely = False  # it must be asked where to wait at every glance, and not only at each thought

    def weakened(self, mastery: float) -> "Tactic":
        """The champion's tactic as the sparring partner has it. `mastery` is from 0 to 1."""
        return self if mastery == 1 else Tactic()

    def notice_flight(self, situation: Situation) -> None:
        """The puck has set off on a new flight."""

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        """While nothing threatens its goal. `puck` is None between points."""
        return spot

    def where_to_block(self, situation: Situation, spot: complex | None, danger: int) -> complex | None:
        """Against a puck that is at its goal at the path's sample `danger`. None carries on as before."""
        return spot

    def angle_to_guard(self, situation: Situation, angle: float, spot: complex) -> float:
        """How to hold a flat paddle, as it waits or blocks at that spot."""
        return angle

    def stays_home(self, situation: Situation) -> bool:
        """Whether to do no more than guard and block, for now."""
        return False

    def ignores(self, situation: Situation, intercept: Intercept) -> bool:
        """Whether to pass up a chance to strike the puck."""
        return False

    def claims(self, situation: Situation, intercept: Intercept) -> bool:
        """Whether to meet a puck that is too fast to strike. The first claim is followed by `plan_for`."""
        return False

    def plan_for(self, situation: Situation, intercept: Intercept) -> Plan | None:
        """How to play the intercept that it has claimed, if that turns out to be possible."""
        return None

    def own_shot(self, situation: Situation) -> ShotIntent | None:
        """A shot to play in place of the style's usual one. The first that is offered is played as it is."""
        return None

    def vary_usual_shot(self, situation: Situation, intent: ShotIntent, roll: float) -> ShotIntent:
        """`roll` is drawn for each shot, from 0 to 1."""
        return intent

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        """Whether this is the shot that the habit is known by, which must be told well ahead."""
        return False

    def stroke_to_show(self, situation: Situation, plan: Plan, stroke: Stroke) -> Stroke:
        """The stroke that it lines up for at this moment of the wind-up."""
        return stroke

    def pause_after_shot(self, situation: Situation, seconds: float) -> float:
        """How long the paddle keeps still, once it has sent the puck away."""
        return seconds


class TacticChain:
    """Each method starts from what any opponent would do, and puts that to the tactics in turn."""

    def __init__(self, tactics: tuple[Tactic, ...], situation: Situation) -> None:
        self._situation = situation
        self._tactics = copy.deepcopy(tactics)
        self.watches_closely = False  # during this flight

    def announce_flight(self) -> None:
        for tactic in self._tactics:
            tactic.notice_flight(self._situation)
        self.watches_closely = any(tactic.watches_closely for tactic in self._tactics)

    def where_to_wait(self, puck: complex | None) -> complex:
        spot = defence.guard_spot(self._situation, CENTRE if puck is None else puck)
        for tactic in self._tactics:
            spot = tactic.where_to_wait(self._situation, spot, puck)
        return spot

    def where_to_block(self, danger: int) -> complex | None:
        spot = defence.block_spot(self._situation, danger)
        for tactic in self._tactics:
            spot = tactic.where_to_block(self._situation, spot, danger)
        return spot

    def angle_to_guard(self, spot: complex) -> float:
        angle = 0.0
        if self._situation.terrain.paddle.turns:
            for tactic in self._tactics:
                angle = tactic.angle_to_guard(self._situation, angle, spot)
        return angle

    def stays_home(self) -> bool:
        return any(tactic.stays_home(self._situation) for tactic in self._tactics)

    def ignores(self, intercept: Intercept) -> bool:
        return any(tactic.ignores(self._situation, intercept) for tactic in self._tactics)

    def claimant(self, intercept: Intercept) -> Tactic | None:
        """The first tactic that wants to meet a puck which is too fast to strike."""
        for tactic in self._tactics:
            if tactic.claims(self._situation, intercept):
                return tactic
        return None

    def choose_shot(self) -> ShotIntent:
        situation = self._situation
        for tactic in self._tactics:
            own_shot = tactic.own_shot(situation)
            if own_shot:
                return own_shot
        intent = ShotIntent(situation.skills.power, situation.skills.banking)
        roll = situation.rng.random()
        for tactic in self._tactics:
            intent = tactic.vary_usual_shot(situation, intent, roll)
        return intent

    def is_signature(self, intent: ShotIntent, plan: Plan) -> bool:
        """A jab that digs the puck away from a wall never is."""
        if plan.stroke.waits:
            return False
        return any(tactic.is_signature(self._situation, intent, plan) for tactic in self._tactics)

    def stroke_to_show(self, plan: Plan) -> Stroke:
        stroke = plan.stroke
        for tactic in self._tactics:
            stroke = tactic.stroke_to_show(self._situation, plan, stroke)
        return stroke

    def pause_after_shot(self) -> float:
        seconds = 0.0
        for tactic in self._tactics:
            seconds = tactic.pause_after_shot(self._situation, seconds)
        return seconds
