"""The numbers of a player's view, read from a match in that player's own frame."""

from shufflepuck.match.scoreboard import is_in_play, other_side, time_of
from shufflepuck.match.state import ScoreboardRow
from shufflepuck.physics.compiler import kernel
from shufflepuck.physics.records import BodyRow, Rows
from shufflepuck.table.geometry.layout import NEAR

# These are plain tuples, which the kernel hands back far more quickly than named ones.
PlainMotion = tuple[tuple[float, float], tuple[float, float], float, float]
Sight = tuple[float, tuple[int, int], bool, PlainMotion, PlainMotion, PlainMotion]


@kernel
def motion_seen(bodies: Rows, index: int, side: int) -> PlainMotion:
    """Every body looks the same after half a turn, so angles need no change of frame."""
    body: BodyRow = bodies[index]
    sign = 1.0 if side == NEAR else -1.0
    return (sign * body.x, sign * body.y), (sign * body.vx, sign * body.vy), body.angle, body.spin


def read_sight(scoreboards: Rows, bodies: Rows, puck: int, paddles: tuple[int, int], side: int) -> Sight:
    """The time, the score, whether the puck is in play, and the motions of the puck, mine and theirs."""
    scoreboard: ScoreboardRow = scoreboards[0]
    score = scoreboard.near_score, scoreboard.far_score
    return (
        time_of(scoreboard),
        (score[side], score[other_side(side)]),
        is_in_play(scoreboard),
        motion_seen(bodies, puck, side),
        motion_seen(bodies, paddles[side], side),
        motion_seen(bodies, paddles[other_side(side)], side),
    )
