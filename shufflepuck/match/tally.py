"""Reading a match's tally: its time, its score, and whether the puck is in play."""

from typing import NamedTuple

from shufflepuck.match.messages import CYCLES_PER_TICK, TICK
from shufflepuck.match.state import NO_SIDE, TallyRow
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.records import Rows


@inlined
def other_side(side: int) -> int:
    return 1 - side


@inlined
def time_of(tally: TallyRow) -> float:
    return tally.ticks * CYCLES_PER_TICK / CYCLES_PER_SECOND


@inlined
def is_in_play(tally: TallyRow) -> bool:
    return tally.pause == 0 and tally.winner == NO_SIDE


class ScoreboardReading(NamedTuple):
    time: float
    score: tuple[int, int]
    in_play: bool
    winner: int
    held: float  # s for which the puck has been in one half


@kernel
def read_scoreboard(scoreboards: Rows) -> tuple[float, tuple[int, int], bool, int, float]:
    """A `ScoreboardReading` as a plain tuple, which the kernel hands back far more quickly."""
    tally: TallyRow = scoreboards[0]
    score = tally.near_score, tally.far_score
    return time_of(tally), score, is_in_play(tally), tally.winner, tally.held * TICK
