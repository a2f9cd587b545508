"""The search for a cheap stroke: `python -m benchmarks.strokes [STROKES]`.

The attacker has only a player's commands. The puck is put on its spot, and one champion faces every repeat.
"""

import cmath
import math
import random
import sys
from collections.abc import Iterator
from typing import NamedTuple

from shufflepuck import Bot, Command, Match, Table, load_bot, load_table
from shufflepuck.match.messages import TICK
from shufflepuck.table.geometry.paddle import paddle_limits, paddle_of

CHAMPION = "vesper"
ENDLESS = {"rules.points": 999}

_ON_THE_SPOT = 0.3  # s for which the puck lies there before the paddle comes to it
_LINING_UP = 0.1  # s in which it comes
_RUN_UP = 0.17  # m: enough for the paddle's top speed
_STAND_BY = 0.12  # m beside its line-up, where the paddle waits
_FOLLOW_THROUGH = 0.2  # m
_LONGEST_FLIGHT = 3.0  # s
_GLANCE = 0.02  # s between looks at how it is going
_AFTERMATH = 0.3  # s, in which the champion gets to see how it ended

# Random strokes.
_PAUSES = (0.0, 0.0, 0.1, 0.4)  # s
_SLOWEST = 0.1  # share of the paddle's top speed
_WIDEST_HEADING = 1.1  # rad
_WIDEST_SLICE = 0.6  # rad

# The search has three rounds: random strokes, strokes bred from the best, and a final.
_USUAL_STROKES = 400
_STROKES_PER_PARENT = 25
_CHILDREN = 3  # of each parent
_STROKES_PER_FINALIST = 60
_FIRST_REPEATS = 4
_BRED_REPEATS = 12
FINAL_REPEATS = 100
_MUTATION = 0.01  # m and rad


class Stroke(NamedTuple):
    puck: complex  # where it rests
    heading: float  # rad to the left of straight ahead
    effort: float = 1.0  # share of the paddle's top speed
    pause: float = 0.4  # s for which the paddle stands lined up
    slice: float = 0.0  # rad between the swing and the heading, which makes the line-up a lie


class Trial(NamedTuple):
    goals: int
    stroke: Stroke


class ShootingRange:
    """One attacker at the near end, and one defender or an empty goal at the far end."""

    def __init__(self, table: Table, defender: Bot | None) -> None:
        self.match = Match(table)
        self._defender = defender

    def goals(self, strokes: list[Stroke]) -> int:
        return [self.scores(stroke) for stroke in strokes].count(True)

    def scores(self, stroke: Stroke) -> bool:
        table = self.match.table
        stand_by, *swing = _commands(table, stroke)
        corner = Command((-math.copysign(table.surface.width, stroke.puck.real), -table.surface.length))
        self._hold(stand_by, _AFTERMATH)
        try:
            self.match.place_puck((stroke.puck.real, stroke.puck.imag))
        except ValueError:  # the defender's paddle is on a spot at the line
            return False
        before, _ = self.match.score
        self._hold(stand_by, _ON_THE_SPOT)
        for command in swing:
            self._tick(command)
        self._await_outcome(corner)
        after, _ = self.match.score
        return after > before

    def _await_outcome(self, command: Command) -> None:
        has_crossed = False
        for _ in range(round(_LONGEST_FLIGHT / _GLANCE)):
            self._hold(command, _GLANCE)
            view = self.match.view("near")
            if not view.in_play or (has_crossed and view.puck.position.y < 0):
                return
            has_crossed = has_crossed or view.puck.position.y > 0

    def _hold(self, command: Command, seconds: float) -> None:
        for _ in range(round(seconds / TICK)):
            self._tick(command)

    def _tick(self, command: Command) -> None:
        if self._defender:
            self.match.tick(command, self._defender.act(self.match.view("far")))
        else:
            self.match.tick(command, Command((self.match.table.surface.width, 0)))


def _line_up(table: Table, stroke: Stroke) -> tuple[complex, complex]:
    """Where the swing starts, and its direction."""
    normal = cmath.rect(1, math.pi / 2 + stroke.heading)
    contact = stroke.puck - normal * (paddle_of(table).half_depth + table.puck.radius)
    direction = normal * cmath.rect(1, stroke.slice)
    return contact - direction * _RUN_UP, direction


def _commands(table: Table, stroke: Stroke) -> Iterator[Command]:
    """Where the paddle stands by, and then one command for each tick of the stroke."""
    start, direction = _line_up(table, stroke)
    limits = paddle_limits(table)

    def command(target: complex) -> Command:
        return Command((target.real, target.imag), stroke.heading)

    yield Command((start.real - math.copysign(_STAND_BY, start.real), start.imag))
    for _ in range(round((_LINING_UP + stroke.pause) / TICK)):
        yield command(start)
    # A target past the paddle's limits would be moved onto them, which bends the swing.
    room = min(_RUN_UP + _FOLLOW_THROUGH, (limits.front - start.imag) / direction.imag)
    step = stroke.effort * table.paddle.max_speed * TICK
    for tick in range(math.ceil((_RUN_UP + _FOLLOW_THROUGH) / step)):
        yield command(start + direction * min(room, step * (tick + 1)))


def strokes_on_target(table: Table, count: int, rng: random.Random) -> list[Stroke]:
    """Random strokes that score in an empty goal. Half are flat out, and most are from near the line."""
    empty = ShootingRange(table, defender=None)
    strokes: list[Stroke] = []
    while len(strokes) < count:
        stroke = _random_stroke(table, rng)
        if _is_playable(table, stroke) and empty.scores(stroke):
            strokes.append(stroke)
        if empty.match.over:
            empty = ShootingRange(table, defender=None)
    return strokes


def _random_stroke(table: Table, rng: random.Random) -> Stroke:
    side = table.surface.width / 2 - table.puck.radius
    puck = complex(rng.uniform(-side, side), -(rng.random() ** 2) * table.surface.length / 2)
    return Stroke(
        puck,
        heading=rng.uniform(-_WIDEST_HEADING, _WIDEST_HEADING),
        effort=rng.choice((1.0, rng.uniform(_SLOWEST, 1))),
        pause=rng.choice(_PAUSES),
        slice=rng.choice((0.0, rng.uniform(-_WIDEST_SLICE, _WIDEST_SLICE))),
    )


def _is_playable(table: Table, stroke: Stroke) -> bool:
    start, direction = _line_up(table, stroke)
    limits = paddle_limits(table)
    has_room = abs(start.real) < limits.side and limits.back < start.imag < limits.front
    return has_room and direction.imag > 0 and stroke.puck.imag <= 0


def repeated(table: Table, stroke: Stroke, repeats: int, seed: int = 0) -> Trial:
    return Trial(ShootingRange(table, load_bot(CHAMPION, seed)).goals([stroke] * repeats), stroke)


def search(table: Table, count: int) -> list[Trial]:
    """Try many strokes a few times each, breed from the best, and repeat the winners. Best first."""
    rng = random.Random(1)
    first = _best_first(table, strokes_on_target(table, count, rng), _FIRST_REPEATS)
    parents = [trial.stroke for trial in first[: 1 + count // _STROKES_PER_PARENT]]
    children = [_mutated(parent, rng) for parent in parents for _ in range(_CHILDREN)]
    playable = [stroke for stroke in parents + children if _is_playable(table, stroke)]
    bred = _best_first(table, playable, _BRED_REPEATS)
    finalists = [trial.stroke for trial in bred[: 1 + count // _STROKES_PER_FINALIST]]
    return _best_first(table, finalists, FINAL_REPEATS)


def _best_first(table: Table, strokes: list[Stroke], repeats: int) -> list[Trial]:
    trials = [repeated(table, stroke, repeats, seed) for seed, stroke in enumerate(strokes)]
    return sorted(trials, key=lambda trial: trial.goals, reverse=True)


def _mutated(stroke: Stroke, rng: random.Random) -> Stroke:
    nudge = complex(rng.gauss(0, _MUTATION), rng.gauss(0, _MUTATION))
    return stroke._replace(puck=stroke.puck + nudge, heading=stroke.heading + rng.gauss(0, _MUTATION))


def slams(table: Table, count: int, seed: int = 2) -> list[Stroke]:
    """Lined up on a puck 0.2 m from the line, and flat out at a random corner or off a random rail."""
    rng = random.Random(seed)
    side = table.surface.width / 2 - table.puck.radius
    strokes = []
    for _ in range(count):
        puck = complex(rng.uniform(-side, side) / 2, -0.2)
        x = rng.choice((-1, 1)) * (table.goal.width / 2 - 1.5 * table.puck.radius)
        rail = rng.choice((-side, 0, 0, side))
        if rail:
            x = rail + (rail - x) / math.sqrt(table.rails.restitution)
        line = complex(x, table.surface.length / 2) - puck
        strokes.append(Stroke(puck, cmath.phase(line) - math.pi / 2, pause=0.2))
    return strokes


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else _USUAL_STROKES
    for name in ("classic", "cafe"):
        table = load_table(name, ENDLESS)
        goals = ShootingRange(table, load_bot(CHAMPION)).goals(slams(table, FINAL_REPEATS))
        print(f"{name}: {goals} of {FINAL_REPEATS} slams at random corners and rails scored", flush=True)
        for trial in search(table, count):
            print(f"{name}: {trial.goals} of {FINAL_REPEATS} for {trial.stroke}", flush=True)


if __name__ == "__main__":
    main()
