"""Reading a match's scoreboard: its time, its score, and whether the puck is in play."""

from typing import NamedTuple

from shufflepuck.match.messages import CYCLES_PER_TICK, TICK
from shufflepuck.match.state import NO_SIDE, ScoreboardRow
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.records import Rows


@inlined
def other_side(side: int) -> int:
    return 1 - side


@inlined
def time_of(scoreboard: ScoreboardRow) -> float:
    return scoreboard.ticks * CYCLES_PER_TICK / CYCLES_PER_SECOND


@inlined
def is_in_play(scoreboard: ScoreboardRow) -> bool:
    return scoreboard.pause == 0 and scoreboard.winner == NO_SIDE


class ScoreboardReading(NamedTuple):
    time: float
    score: tuple[int, int]
    in_play: bool
    winner: int
    held: float  # s for which the puck has been in one half


@kernel
def read_scoreboard(scoreboards: Rows) -> tuple[float, tuple[int, int], bool, int, float]:
    """A `ScoreboardReading` as a plain tuple, which the kernel hands back far more quickly."""
    scoreboard: ScoreboardRow = scoreboards[0]
    score = scoreboard.near_score, scoreboard.far_score
    return time_of(scoreboard), score, is_in_play(scoreboard), scoreboard.winner, scoreboard.held * TICK
