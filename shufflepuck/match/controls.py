"""What the game itself may do to a match, beyond what a player may."""

from typing import NamedTuple

from shufflepuck.match.match import Match
from shufflepuck.match.messages import CYCLES_PER_TICK, TICK
from shufflepuck.match.rink import Motions
from shufflepuck.physics import Vector, extras
from shufflepuck.table import Table
from shufflepuck.table.shot import is_free

_PREVIEW_TICKS = round(2.5 / TICK)

Pose = tuple[float, float, float]  # x, y, angle


class Frame(NamedTuple):
    """All that is drawn of a match at one moment. A replay stores these."""

    time: float
    puck: Pose
    near: Pose
    far: Pose
    score: tuple[int, int]
    in_play: bool
    shot_clock: float | None  # seconds left for the side that the puck is on


def frame_of(match: Match) -> Frame:
    puck, near, far = ((x, y, angle) for x, y, _, _, angle, _ in match._motions)
    in_play = not (match._pause or match.over)
    return Frame(match.time, puck, near, far, match.score, in_play, match._referee.seconds_left)


def between(earlier: Frame, later: Frame, share: float) -> Frame:
    """A frame in between. A puck that has just been served does not fly to its spot."""

    def blend(a: Pose, b: Pose) -> Pose:
        return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share

    return later._replace(
        time=earlier.time + (later.time - earlier.time) * share,
        puck=blend(earlier.puck, later.puck) if earlier.in_play else later.puck,
        near=blend(earlier.near, later.near),
        far=blend(earlier.far, later.far),
    )


def exact_motions(match: Match) -> Motions:
    return match._motions


def retune(match: Match, table: Table) -> None:
    match._retune(table)


def can_place_puck(match: Match, position: Vector) -> bool:
    return is_free(match.table, position, match.time) and match._rink.is_clear_of_paddles(position)


def preview(match: Match, position: Vector, velocity: Vector) -> list[Vector]:
    """The path that the puck would take if it were placed now, from a copy of the match's own world."""
    world = match._rink.world.copy()
    puck = world.bodies[match._rink.world.bodies.index(match._rink.puck)]
    extras.place(puck, (*position, *velocity, 0.0, 0.0))
    step, read = extras.stepper(world), extras.motion_reader(puck)
    path = [position]
    for _ in range(_PREVIEW_TICKS):
        step(CYCLES_PER_TICK)
        x, y, vx, vy, _, _ = read()
        path.append(Vector(x, y))
        if not (vx or vy):
            break
    return path


def place_puck(match: Match, position: Vector, velocity: Vector) -> None:
    match._place_puck(position, velocity)
