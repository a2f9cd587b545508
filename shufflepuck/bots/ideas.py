"""The strokes that come to a bot's mind: first shots, and then jabs for a puck that no shot can reach."""

import cmath
import enum
import math

from shufflepuck.bots.attack import Attack
from shufflepuck.bots.points import FORWARD, turn_by
from shufflepuck.bots.stroke import Stroke, stroke_along, stroke_to_send


class _Route(enum.Enum):
    STRAIGHT = enum.auto()
    LEFT_BANK = enum.auto()
    RIGHT_BANK = enum.auto()
    OPEN = enum.auto()  # along the clearest run, wherever the goal is
    WILD = enum.auto()  # roughly that way, which finds the gaps among obstacles


_AT_GOAL = (_Route.STRAIGHT, _Route.LEFT_BANK, _Route.RIGHT_BANK)
_ROUTES_IN_TURN = (*_AT_GOAL, _Route.OPEN, *_AT_GOAL, _Route.WILD)
_SCATTER = {_Route.OPEN: 0.05, _Route.WILD: 0.8}  # rad
_RAIL_SIDES = {_Route.LEFT_BANK: -1, _Route.RIGHT_BANK: 1}

_AIM_PHASE = 1.2  # rad: it aims by the sine of an angle up to this, which favours the goal's corners
_BANK_KEEPS = (0.8, 1.0)  # shares of its speed along the rail that a puck may keep in a bank
_DEADEST_RAIL = 0.3  # the least restitution that it aims for

# Some shots are harder than it wants, to get across a slow surface.
_HARD_EVERY = 5  # ideas
_HARDER = (1.3, 2.2)  # times the wanted power

# Only a hard jab frees a puck from a corner. Only a soft one is safe before the goal.
_HARD_JAB_CHANCE = 0.6
_HARD_JAB = (0.7, 1.0)  # shares of the paddle's top speed
_SOFTEST_JAB = 0.03  # share of the paddle's top speed
_SOFT_JAB_RANGE = 20  # times the softest
_MOST_GLANCING = 1.3  # rad between a jab's direction and the normal
_WITHDRAW_CHANCE = 0.4
_TRIES_PER_JAB = 8  # for one that there is room for


def think_of_shot(attack: Attack, number: int) -> Stroke | None:
    """The attack's idea of that number, from 0, if there is room to play it."""
    route = _ROUTES_IN_TURN[number % len(_ROUTES_IN_TURN)]
    if route in _AT_GOAL:
        heading = _heading_for_goal(attack, route)
    else:
        heading = attack.open_heading * turn_by(attack.rng.gauss(0, _SCATTER[route]))

    speed = attack.intent.power
    if (number + 1) % _HARD_EVERY == 0:
        speed *= attack.rng.uniform(*_HARDER)
    outgoing = heading * min(speed, attack.terrain.table.puck.max_speed)
    incoming = attack.path.velocity_at(attack.hit)
    return stroke_to_send(attack.terrain, attack.puck, incoming, outgoing, attack.hit)


def think_of_jab(attack: Attack) -> Stroke | None:
    """A poke from any side, with no aim: only its rehearsal tells what it does."""
    rng = attack.rng
    for _ in range(_TRIES_PER_JAB):
        normal = turn_by(rng.uniform(0, math.tau))
        if rng.random() < _HARD_JAB_CHANCE:
            effort = rng.uniform(*_HARD_JAB)
        else:
            effort = _SOFTEST_JAB * _SOFT_JAB_RANGE ** rng.random()
        speed = effort * attack.terrain.table.paddle.max_speed
        velocity = normal * cmath.rect(speed, rng.uniform(-_MOST_GLANCING, _MOST_GLANCING))
        stroke = stroke_along(attack.terrain, attack.puck, normal, velocity, attack.hit)
        if stroke:
            return stroke._replace(waits=True, withdraws=rng.random() < _WITHDRAW_CHANCE)
    return None


def _heading_for_goal(attack: Attack, route: _Route) -> complex:
    """Toward some part of the goal or, for a bank, toward that part's mirror image beyond the rail."""
    terrain, rng = attack.terrain, attack.rng
    table = terrain.table
    mouth = rng.choice(terrain.far_goals)
    leeway = mouth.width / 2 - table.puck.radius
    x = mouth.centre + leeway * math.sin(rng.uniform(-_AIM_PHASE, _AIM_PHASE))
    if route in _RAIL_SIDES:
        rail = (table.surface.width / 2 - table.puck.radius) * _RAIL_SIDES[route]
        x = rail + (rail - x) * rng.uniform(*_BANK_KEEPS) / max(table.rails.restitution, _DEADEST_RAIL)
    line = complex(x, terrain.depth + table.puck.radius) - attack.puck
    return FORWARD if line == 0 else line / abs(line)
