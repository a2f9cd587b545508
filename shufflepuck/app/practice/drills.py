"""The lesson and the three drills. Their places are in metres, on the classic table."""

import random
from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.app.practice.course import Course, Step
from shufflepuck.app.practice.tasks import Bounce, Cross, Reach, Save, Score, Target

_LESSON_TRIES = 3
_AIMING = "Near the puck, hold {strike}, steer the line left or right, and let go."

_SHOTS_TO_SAVE = 15
_SLOWEST_SHOT = 2.0  # m/s
_FASTEST_SHOT = 7.0  # m/s
_BANK_EVERY = 3  # shots
_PUCKS = 10  # in each of the other drills


def lesson() -> Course:
    move = "Slide your paddle into the ring with {mover}."
    block = "A shot is coming along the orange line. Put your paddle in its way."
    steps = [
        Step(
            "Move", {"mouse": move, "buttons": move}, [Reach(-0.3 - 0.7j), Reach(0.3 - 0.4j), Reach(-0.95j)]
        ),
        Step(
            "Strike",
            {
                "mouse": "Push your paddle through the puck. The faster you push, the harder you hit.",
                "buttons": "Move up to the puck until a line shows, then tap {strike} to strike along it.",
            },
            [Cross(-0.55j), Cross(-0.25 - 0.65j)],
        ),
        Step(
            "Block",
            {"mouse": block, "buttons": block},
            [
                Save(0.35 + 0.8j, 0.12, speed=1.3, is_shown=True),
                Save(-0.35 + 0.8j, -0.12, speed=1.6, is_shown=True),
                Save(0.1 + 0.8j, 0.0, speed=2.2, rail=1, is_shown=True),
            ],
        ),
        Step(
            "Bank",
            {
                "mouse": "Strike the puck along the gold line, so that it bounces off the rail.",
                "buttons": f"Aim along the gold line, at the rail. {_AIMING}",
            },
            [Bounce(0.15 - 0.55j)],
        ),
        Step(
            "Score",
            {
                "mouse": "Line up behind the puck, and put it in the goal at the far end.",
                "buttons": f"Put the puck in the far goal. {_AIMING}",
            },
            [Score(-0.1 - 0.4j)],
        ),
    ]
    return Course(steps, _LESSON_TRIES)


def _saves(rng: random.Random) -> Course:
    shots = []
    for number in range(_SHOTS_TO_SAVE):
        speed = _SLOWEST_SHOT + (_FASTEST_SHOT - _SLOWEST_SHOT) * number / (_SHOTS_TO_SAVE - 1)
        start = complex(rng.uniform(-0.3, 0.3), rng.uniform(0.6, 0.8))
        side = rng.choice((-1, 1))
        if number % _BANK_EVERY == _BANK_EVERY - 1:
            shots.append(Save(start, rng.uniform(-0.03, 0.03), speed, rail=side))
        else:  # just inside a post, so that standing in the middle is not enough
            shots.append(Save(start, side * rng.uniform(0.11, 0.135), speed))
    advice = "Keep each shot out of your goal. They get faster, and every third comes off a rail."
    return Course([Step("Saves", {"mouse": advice, "buttons": advice}, shots)])


def _banks(rng: random.Random) -> Course:
    task = "Score off a side rail."
    advice = {"mouse": f"{task} A straight goal does not count.", "buttons": f"{task} {_AIMING}"}
    return Course([Step("Banks", advice, [Score(_puck_place(rng), must_bank=True) for _ in range(_PUCKS)])])


def _targets(rng: random.Random) -> Course:
    targets = [
        Target(_puck_place(rng), complex(rng.uniform(-0.33, 0.33), rng.uniform(0.4, 0.85)))
        for _ in range(_PUCKS)
    ]
    task = "Send the puck through the rings."
    advice = {"mouse": f"{task} The middle one is worth three points.", "buttons": f"{task} {_AIMING}"}
    return Course([Step("Targets", advice, targets)])


def _puck_place(rng: random.Random) -> complex:
    return complex(rng.uniform(-0.25, 0.25), rng.uniform(-0.7, -0.45))


class Drill(NamedTuple):
    key: str  # in saved progress, so it never changes
    title: str
    gist: str
    course: Callable[[random.Random], Course]


DRILLS = (
    Drill("saves", "Saves", f"Stop {_SHOTS_TO_SAVE} shots", _saves),
    Drill("banks", "Banks", "Score off a rail", _banks),
    Drill("targets", "Targets", "Hit the rings", _targets),
)
