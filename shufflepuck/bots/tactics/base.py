"""The hooks by which a habit has its say."""

from shufflepuck.bots.attack import Intent
from shufflepuck.bots.prediction import Plan
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.stroke import Stroke
from shufflepuck.bots.timing import Chance

LATE_BLOOM = 4  # the deadliest tactics come to the sparring partner as this power of its mastery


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

    def shuns(self, situation: Situation, chance: Chance) -> bool:
        """Whether to leave the puck alone at that moment."""
        return False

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

    def is_signature(self, situation: Situation, intent: Intent, plan: Plan) -> bool:
        """Whether this is the shot that the habit is known by, which must be told well ahead."""
        return False

    def stroke_to_show(self, situation: Situation, plan: Plan, stroke: Stroke) -> Stroke:
        """The stroke that it lines up for at this moment of the wind-up."""
        return stroke

    def pause_after_shot(self, situation: Situation, seconds: float) -> float:
        """How long the arm keeps still, once it has sent the puck away."""
        return seconds
