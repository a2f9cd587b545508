"""The choices that a style's tactics have a say in."""

import copy

from shufflepuck.bots import defence
from shufflepuck.bots.attack import Intent
from shufflepuck.bots.points import CENTRE
from shufflepuck.bots.prediction import Plan
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.stroke import Stroke
from shufflepuck.bots.tactics.base import Tactic
from shufflepuck.bots.timing import Chance


class Habits:
    """Each method starts from what any opponent would do, and puts that to the tactics in turn."""

    def __init__(self, tactics: tuple[Tactic, ...], situation: Situation) -> None:
        self._situation = situation
        self._tactics = copy.deepcopy(tactics)
        self.watches_closely = any(tactic.watches_closely for tactic in self._tactics)

    def announce_flight(self) -> None:
        for tactic in self._tactics:
            tactic.notice_flight(self._situation)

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

    def shuns(self, chance: Chance) -> bool:
        return any(tactic.shuns(self._situation, chance) for tactic in self._tactics)

    def claimant(self, chance: Chance) -> Tactic | None:
        """The first tactic that wants to meet a puck which is too fast to strike."""
        for tactic in self._tactics:
            if tactic.claims(self._situation, chance):
                return tactic
        return None

    def choose_shot(self) -> Intent:
        situation = self._situation
        for tactic in self._tactics:
            own_shot = tactic.own_shot(situation)
            if own_shot:
                return own_shot
        intent = Intent(situation.skills.power, situation.skills.banking)
        whim = situation.rng.random()
        for tactic in self._tactics:
            intent = tactic.vary_usual_shot(situation, intent, whim)
        return intent

    def is_signature(self, intent: Intent, plan: Plan) -> bool:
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
