"""The sparring partner: a dial of strength from below Pip to Vesper, which can follow the other player."""

import bisect
import dataclasses

from shufflepuck.bots.opponent import Opponent, Style
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.skills import blend
from shufflepuck.bots.tactics.base import Tactic
from shufflepuck.bots.tactics.guarding import Flinch
from shufflepuck.match import Command, View

NAME = "Sparring"
DESCRIPTION = "A partner who follows your level. sparring:40 stays at one, from 0 to 100."
LOWEST_LEVEL = 0
HIGHEST_LEVEL = 100
FIRST_LEVEL = 30  # for a player whom it has never met

_STEP = 3  # levels for each goal. The same step both ways settles where the goals are shared evenly.

_CHAMPION = ROSTER["vesper"]
_GENTLEST = dataclasses.replace(
    ROSTER["pip"].skills,
    delay=0.45,
    misjudgement=0.22,
    move_speed=0.7,
    power=1.2,
    aim_error=0.12,
    tracking=2.4,
)
_MIDDLING = dataclasses.replace(
    _CHAMPION.skills,
    delay=0.25,
    misjudgement=0.07,
    move_speed=2.0,
    power=4.5,
    aim_error=0.035,
    windup=0.3,
    candidates=16,
    volleys_below=1.0,
)
_SKILLS_BY_LEVEL = {LOWEST_LEVEL: _GENTLEST, 45: _MIDDLING, HIGHEST_LEVEL: _CHAMPION.skills}

_FLINCHES_ABOVE = 1.5  # m/s, at the lowest level
_LEVELS_TO_DOUBLE_NERVE = 10
_COWERS = 0.7  # widths of its goal, at the lowest level
_COWERS_BELOW = 25  # levels


class Sparring(Opponent):
    """`level` is from 0 to 100. If it follows, a goal against it raises that, and one for it lowers it."""

    def __init__(self, level: float, seed: int, *, follows: bool) -> None:
        if not LOWEST_LEVEL <= level <= HIGHEST_LEVEL:
            raise ValueError(f"level must be from {LOWEST_LEVEL} to {HIGHEST_LEVEL}, not {level!r}")
        super().__init__(style_at(level), seed)
        self.level = level
        self._follows = follows
        self._score: tuple[int, int] | None = None

    def act(self, view: View) -> Command:
        if self._follows and view.score != self._score:
            self._follow(view.score)
        return super().act(view)

    def _follow(self, score: tuple[int, int]) -> None:
        before = self._score
        self._score = score
        if before is None or sum(score) != sum(before) + 1:  # a new match
            return
        has_conceded = score[1] > before[1]
        step = _STEP if has_conceded else -_STEP
        self.level = min(HIGHEST_LEVEL, max(LOWEST_LEVEL, self.level + step))
        self.restyle(style_at(self.level))


def following(level: float = FIRST_LEVEL, seed: int = 0) -> Sparring:
    """A partner that starts at this level, and then follows the other player's."""
    return Sparring(level, seed, follows=True)


def style_at(level: float) -> Style:
    levels = list(_SKILLS_BY_LEVEL)
    above = min(bisect.bisect_right(levels, level), len(levels) - 1)
    low, high = levels[above - 1], levels[above]
    skills = blend(_SKILLS_BY_LEVEL[low], _SKILLS_BY_LEVEL[high], (level - low) / (high - low))
    return Style(NAME, DESCRIPTION, weakness="", skills=skills, tactics=_tactics_at(level))


def _tactics_at(level: float) -> tuple[Tactic, ...]:
    """A beginner's nerves fade out, and the champion's habits fade in."""
    nerve = _FLINCHES_ABOVE * 2 ** (level / _LEVELS_TO_DOUBLE_NERVE)
    mastery = level / HIGHEST_LEVEL
    faded_in = [tactic.weakened(mastery) for tactic in _CHAMPION.tactics]
    cowers = _COWERS * max(0.0, 1 - level / _COWERS_BELOW)
    return Flinch(nerve, cowers), *faded_in
