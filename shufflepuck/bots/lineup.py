"""Reading the other player's paddle before it strikes."""

from shufflepuck.bots.points import FORWARD, turn_by
from shufflepuck.match import View
from shufflepuck.table.geometry.paddle import paddle_of

_FASTEST_PUCK = 1.2  # m/s: nobody lines up on a faster one
_FURTHEST = 0.7  # m between the paddle and the puck
_STEADY = 0.5  # m/s: a paddle that moves faster across the line is only passing by
_LEAST_SLANT = 0.3  # the share of a shot's speed that must be toward the bot's end
_SWINGING = 1.0  # m/s toward the puck


def line_up(view: View) -> complex | None:
    """The direction in which the other paddle stands ready to send the puck, if it does."""
    puck_velocity = complex(*view.puck.velocity)
    line = complex(*view.puck.position) - complex(*view.opponent.position)
    is_theirs = view.in_play and view.puck.position.y > -view.table.puck.radius
    if not is_theirs or abs(puck_velocity) > _FASTEST_PUCK or not 0 < abs(line) < _FURTHEST:
        return None

    heading = line / abs(line)
    closing = (complex(*view.opponent.velocity) - puck_velocity) / heading  # along the line, and across it
    if abs(closing.imag) > _STEADY and closing.real < max(_SWINGING, abs(closing.imag)):
        return None
    if paddle_of(view.table).turns:
        heading = _face_toward(heading, view.opponent.angle)
    return heading if heading.imag < -_LEAST_SLANT else None


def _face_toward(heading: complex, angle: float) -> complex:
    """A flat paddle sends the puck square off whichever face meets it."""
    face = FORWARD * turn_by(angle)
    return face if (face / heading).real > 0 else -face
