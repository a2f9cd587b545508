"""What may be done to bodies between cycles. Nothing here checks its arguments."""

import math

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import MOTOR_GLIDE
from shufflepuck.physics.motion import along_track, halt, limit_speed, turn_to
from shufflepuck.physics.records import ALL_GROUPS, NO_CLEARANCE, NO_GROUPS, NOBODY, BodyRow, Rows, Shape
from shufflepuck.physics.state import Kinematics

ANY_ANGLE = math.nan  # as a motor's target: it only keeps the body from turning


@inlined
def kinematics_of(bodies: Rows, index: int) -> Kinematics:
    body: BodyRow = bodies[index]
    return body.x, body.y, body.vx, body.vy, body.angle, body.spin


def list_kinematics(bodies: Rows, table: Rows) -> int:
    """Fill in a row for each body that is not a track, and return how many there are."""
    count = 0
    for index in range(len(bodies)):
        if bodies[index].kind != Shape.TRACK:
            for column, value in enumerate(kinematics_of(bodies, index)):
                table[count, column] = value
            count += 1
    return count


@kernel
def place(bodies: Rows, index: int, kinematics: Kinematics) -> None:
    """Set a mover's whole motion, and free it from any trap. A motor that holds it starts from there."""
    body: BodyRow = bodies[index]
    body.x, body.y, body.vx, body.vy, angle, body.spin = kinematics
    turn_to(body, angle)
    body.aim_x, body.aim_y, body.aim_angle = body.x, body.y, angle
    disturb(body)
    set_catcher(body, NOBODY)


def set_pose(bodies: Rows, index: int, x: float, y: float, angle: float) -> bool:
    """Returns whether the body is a mover. If not, the grid is out of date."""
    body: BodyRow = bodies[index]
    disturb(body)
    body.x, body.y = x, y
    turn_to(body, angle)
    return body.is_mover


def set_velocity(bodies: Rows, index: int, vx: float, vy: float) -> bool:
    """Returns whether the body is a mover, as `set_pose` does."""
    body: BodyRow = bodies[index]
    disturb(body)
    body.vx, body.vy = along_track(body, vx, vy)
    limit_speed(body)
    return body.is_mover


@kernel
def disturb(body: BodyRow) -> None:
    """Forget all that was worked out from a body's motion, which is about to be changed from outside."""
    body.clearance = NO_CLEARANCE
    body.is_running = body.was_jammed = False


@inlined
def retarget(bodies: Rows, index: int, x: float, y: float, angle: float) -> None:
    """Give the motor that holds a body a new target."""
    body: BodyRow = bodies[index]
    body.target_x, body.target_y, body.target_angle = x, y, angle
    body.glide = MOTOR_GLIDE


@kernel
def set_catcher(body: BodyRow, catcher: int) -> None:
    body.caught_by = catcher
    body.is_caught = catcher != NOBODY
    body.sees = NO_GROUPS if body.is_caught else ALL_GROUPS


@kernel
def catch(body: BodyRow, catcher: int) -> None:
    """Stop a body. It meets nothing until it is placed again."""
    set_catcher(body, catcher)
    halt(body)
    body.pace = 0.0


@kernel
def set_aside(bodies: Rows, index: int) -> None:
    """Take a body out of play, as if it had caught itself."""
    catch(bodies[index], index)
