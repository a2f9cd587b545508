"""Where to draw the player's paddle: where the hand is, rather than where the physics has got to.

The paddle trails its target by three or four ticks. Drawing it ahead hides that, and changes no play.
"""

import math

from shufflepuck.match.frame import Frame
from shufflepuck.runner.human import Human
from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import floorplan_of
from shufflepuck.table.geometry.paddle import paddle_of

_LONGEST_LEAD = 0.03  # s at the hand's top speed
_MOST_STEPS = 24


def with_paddle_at_hand(frame: Frame, table: Table, person: Human | None, motion: complex) -> Frame:
    """After that much more of the mouse. The near paddle goes as far as it can without meeting anything."""
    if person is None or person.uses_buttons or person.is_striking:
        return frame
    target = person.target_after(motion)
    puck, paddle, *others = frame.poses
    start = complex(paddle.x, paddle.y)
    way = target - start
    longest = _LONGEST_LEAD * table.paddle.max_speed
    if abs(way) > longest:
        way *= longest / abs(way)
    steps = min(_MOST_STEPS, math.ceil(abs(way) / floorplan_of(table).spacing))
    reached = start
    for step in range(1, steps + 1):
        place = start + way * step / steps
        if not _is_free(place, frame, table):
            break
        reached = place
    return frame._replace(poses=(puck, paddle._replace(x=reached.real, y=reached.imag), *others))


def _is_free(place: complex, frame: Frame, table: Table) -> bool:
    plan = floorplan_of(table)
    radius = paddle_of(table).radius
    to_puck = abs(place - complex(frame.puck.x, frame.puck.y))
    if frame.in_play and to_puck < radius + table.puck.radius:
        return False
    # The plan is a lattice, so a paddle that lies along a rail may seem to be a little way into it.
    return bool(plan.still_room[plan.index(place.real, place.imag)] > radius - plan.spacing / 2)
