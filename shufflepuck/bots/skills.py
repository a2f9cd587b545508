"""The numbers that every opponent has some of. A habit that only some have is a tactic."""

from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Skills:
    delay: float  # s: how late it sees the table
    misjudgement: float  # rad: its error in the puck's heading, added again at each bounce
    move_speed: float  # m/s, between strokes
    power: float  # m/s: the puck's speed in its usual shot
    aim_error: float  # rad
    windup: float  # s: it draws back for this long before it strikes
    candidates: int  # strokes that it tries out before it picks one
    guard_depth: float  # how far out it waits, as a share of its half
    tracking: float = 1.0  # how closely it follows the puck from side to side as it waits
    volleys_below: float = 1.0  # m/s: it strikes a slower puck without stopping it first
    banking: float = 0.0  # its liking for shots off a rail, from -1 to 1


def blend(first: Skills, second: Skills, share: float) -> Skills:
    """Each skill, moved that share of the way from the first's to the second's."""
    ends = asdict(second)
    between = {name: start * (1 - share) + ends[name] * share for name, start in asdict(first).items()}
    return Skills(candidates=round(between.pop("candidates")), **between)
