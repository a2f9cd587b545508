"""Scripted players who do as the lesson and the drills ask, through the mouse or the keys alone."""

import cmath

from shufflepuck.app.practice.tasks import Bounce, Reach, Save, Target
from shufflepuck.desktop.inputs import Inputs
from tests.app.driving import holding

METRES_PER_SWEEP = 1.6
GUARD_LINE = -1.0  # m
RAIL = 0.56  # m from the middle to the centre of a puck that touches it
GOAL = 1.2j


def wish_for(course, view):
    """A place for the paddle, and the way to send the puck from there, if it is to be struck."""
    task = course.task
    puck = complex(*view.puck.position)
    velocity = complex(*view.puck.velocity)
    if isinstance(task, Reach):
        return task.centre, None
    if isinstance(task, Save) and velocity.imag < 0:
        x = puck.real + velocity.real / velocity.imag * (GUARD_LINE - puck.imag)
        return complex(min(max(x, -0.2), 0.2), GUARD_LINE), None
    if isinstance(task, Save) or course.verdict or velocity:
        return GUARD_LINE * 1j, None
    aim = task.centre if isinstance(task, Target) else GOAL
    if isinstance(task, Bounce) or course.step.title == "Banks":
        aim += 2 * RAIL if puck.real > 0 else -2 * RAIL
    way = (aim - puck) / abs(aim - puck)
    return puck - 0.2 * way, way


def mouse_move(course, session, elapsed):
    """In metres. The hand goes to its place, and then sweeps through the puck."""
    view = session.match.view("near")
    hand = session.players.people["near"].target
    place, way = wish_for(course, view)
    if way and abs(((hand - place) / way).imag) < 0.004 and ((hand - place) / way).real > -0.004:
        return 2.5 * elapsed * way
    step = place - hand
    return step * min(1, 2.0 * elapsed / abs(step)) if step else 0j


def keys_wanted(course, session):
    view = session.match.view("near")
    person = session.players.people["near"]
    place, way = wish_for(course, view)
    if way and person.is_striking:
        error = cmath.phase(way / person.aim) if person.aim else 0
        return set() if abs(error) < 0.012 else {"SPACE", "A" if error > 0 else "D"}
    step = place - person.target - 0.05 * complex(*view.me.velocity)
    if way and abs(step) < 0.08:
        return {"SPACE"}
    lengths = {"D": step.real, "A": -step.real, "W": step.imag, "S": -step.imag}
    return {key for key, length in lengths.items() if length > 0.03}


def with_the_mouse(course, session, elapsed, _before):
    return Inputs(motion=mouse_move(course, session, elapsed) / METRES_PER_SWEEP)


def with_the_keys(course, session, _elapsed, before):
    keys = keys_wanted(course, session)
    is_fresh = "SPACE" in keys and "confirm" not in before.first_keys.held
    return holding(*keys, fresh=["SPACE"] if is_fresh else [])


def standing_still(*_):
    return Inputs()
