"""Habits of attack."""

from dataclasses import dataclass

from shufflepuck.bots.attack import Intent
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.tactics.base import Tactic

_NUDGE_SPEED = 1.8  # m/s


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
