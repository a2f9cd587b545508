"""The motor that steers a driven body. Its force is limited, so a paddle always yields."""

import math

from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.constants import CYCLE, MOTOR_ARRIVED, MOTOR_BRAKING, MOTOR_LAG
from shufflepuck.physics.maths import length
from shufflepuck.physics.motion import along_track
from shufflepuck.physics.records import BodyRow


@inlined
def steer(body: BodyRow) -> None:
    body.is_touched = True
    if body.glide > 0:
        share = 1.0 / body.glide
        body.aim_x += (body.target_x - body.aim_x) * share
        body.aim_y += (body.target_y - body.aim_y) * share
        if not math.isnan(body.target_angle):
            body.aim_angle += _shortest_turn(body.target_angle - body.aim_angle) * share
        body.glide -= 1
    _push(body)
    if not body.is_on_track:
        _turn(body)


@inlined
def _push(body: BodyRow) -> None:
    acceleration = body.motor_force * body.inv_mass
    dx, dy = along_track(body, body.aim_x - body.x, body.aim_y - body.y)
    rate = _closing_rate(length(dx, dy), body.motor_speed, acceleration)
    push_x, push_y = dx * rate - body.vx, dy * rate - body.vy
    most = acceleration * CYCLE
    if push_x * push_x + push_y * push_y > most * most:
        share = most / length(push_x, push_y)
        push_x *= share
        push_y *= share
    body.push_x, body.push_y = push_x, push_y
    body.vx += push_x
    body.vy += push_y


@inlined
def _turn(body: BodyRow) -> None:
    """The motor turns a body with the same force and speed, applied at its rim."""
    acceleration = body.motor_force * body.radius * body.inv_inertia
    wanted = 0.0
    if not math.isnan(body.target_angle):
        turn = _shortest_turn(body.aim_angle - body.angle)
        wanted = turn * _closing_rate(abs(turn), body.motor_speed / body.radius, acceleration)
    most = acceleration * CYCLE
    body.push_spin = min(most, max(-most, wanted - body.spin))
    body.spin += body.push_spin


@inlined
def _closing_rate(distance: float, top_speed: float, acceleration: float) -> float:
    """The wanted speed per unit of distance: as fast as still leaves room to brake."""
    if distance < MOTOR_ARRIVED:
        return 0.0
    braking = MOTOR_BRAKING * acceleration
    lag_speed = braking * MOTOR_LAG
    rate = 2.0 * braking / (math.sqrt(2.0 * braking * distance + lag_speed * lag_speed) + lag_speed)
    return rate if rate * distance <= top_speed else top_speed / distance


@inlined
def _shortest_turn(angle: float) -> float:
    if abs(angle) <= math.pi:
        return angle
    return (angle + math.pi) % math.tau - math.pi
