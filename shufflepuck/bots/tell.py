"""What an opponent gives away before it shoots, for its figure to act out."""

import math
from typing import NamedTuple

# s by which a signature shot is told. 300 ms are promised, and a misjudged puck may be met a little early.
TELL_LEAD = 0.33

_WIDEST_HEADING = math.pi / 4  # rad from straight ahead


class Tell(NamedTuple):
    is_signature: bool
    side: float  # the way that the shot will truly leave, in the bot's own frame: -1 is left and 1 is right
    seconds_left: float  # until the paddle meets the puck


def side_of(velocity: complex) -> float:
    """0 for straight ahead, and -1 or 1 for 45 degrees or more to the left or the right."""
    heading = math.atan2(velocity.real, velocity.imag)
    return min(1.0, max(-1.0, heading / _WIDEST_HEADING))
