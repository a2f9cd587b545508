"""What sets one opponent apart from another."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from shufflepuck.bots.tactics.base import Tactic


@dataclass(frozen=True)
class Style:
    """The numbers are skills that every opponent has some of. A habit that only some have is a tactic."""

    name: str
    description: str
    weakness: str  # a hint for a player who has just lost

    delay: float  # s: how late it sees the table
    misjudgement: float  # rad: its error in the puck's heading, added again at each bounce
    arm_speed: float  # m/s, between strokes
    power: float  # m/s: the puck's speed in its usual shot
    aim_error: float  # rad
    windup: float  # s: it draws back for this long before it strikes
    ideas: int  # strokes that it tries out before it picks one
    guard_depth: float  # how far out it waits, as a share of its half
    tracking: float = 1.0  # how closely it follows the puck from side to side as it waits
    volleys_below: float = 1.0  # m/s: it strikes a slower puck without stopping it first
    banking: float = 0.0  # its liking for shots off a rail, from -1 to 1
    tactics: tuple[Tactic, ...] = ()


_SKILLS = [field.name for field in dataclasses.fields(Style) if field.type == "float"]


def blend(first: Style, second: Style, share: float) -> Style:
    """The first style, with each of its skills moved that share of the way to the second's."""

    def between(skill: str) -> float:
        return float(getattr(first, skill) * (1 - share) + getattr(second, skill) * share)

    skills: dict[str, Any] = {skill: between(skill) for skill in _SKILLS}
    return dataclasses.replace(first, ideas=round(between("ideas")), **skills)
