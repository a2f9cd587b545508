"""The designs that challenges earn. Any one of an opponent's earns its puck, and all three its mallet."""

from typing import Literal, NamedTuple

from shufflepuck.career.challenges import CHALLENGES
from shufflepuck.career.progress import Progress

Equipment = Literal["puck", "mallet"]

_DESIGNS = {  # the keys of the puck and of the mallet
    "pip": ("fried-egg", "egg"),
    "mallow": ("moon", "nightcap"),
    "bollard": ("hazard", "cone"),
    "tusk": ("snout", "tusks"),
    "moxie": ("star", "glove"),
    "echo": ("record", "horn"),
    "juke": ("paw", "brush"),
    "carom": ("billiard", "top-hat"),
    "vesper": ("eye", "crown"),
}


class Reward(NamedTuple):
    equipment: Equipment
    design: str
    opponent: str
    challenges_needed: int

    def is_earned(self, progress: Progress) -> bool:
        return challenges_met(progress, self.opponent) >= self.challenges_needed

    def is_in_use(self, progress: Progress) -> bool:
        return self.design == (progress.puck_design if self.equipment == "puck" else progress.mallet_design)

    def put_to_use(self, progress: Progress) -> None:
        if self.equipment == "puck":
            progress.puck_design = self.design
        else:
            progress.mallet_design = self.design


PUCK_REWARDS = [Reward("puck", puck, opponent, 1) for opponent, (puck, _) in _DESIGNS.items()]
MALLET_REWARDS = [
    Reward("mallet", mallet, opponent, len(CHALLENGES[opponent]))
    for opponent, (_, mallet) in _DESIGNS.items()
]


def challenges_met(progress: Progress, opponent: str) -> int:
    return len([challenge for challenge in CHALLENGES[opponent] if challenge.key in progress.challenges])


def earned(progress: Progress) -> list[Reward]:
    return [reward for reward in (*PUCK_REWARDS, *MALLET_REWARDS) if reward.is_earned(progress)]
