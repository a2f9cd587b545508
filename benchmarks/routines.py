"""The search for a cheap trick: `python -m benchmarks.routines [search|slams]... [--size N] [--seed N]`.

A routine is all that a player does for one point: where the puck lies, the line-up, the stroke, and what the
paddle does next. Every point is played to its end, and one champion faces all the repeats of a routine.
Only the public API is used, so this file also runs against an earlier release.
"""

import cmath
import contextlib
import math
import random
import statistics
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import click

from shufflepuck import Bot, Command, Event, Match, Table, View, load_bot, load_table

CHAMPION = "vesper"
ENDLESS = {"rules.points": 999}
TABLES = ("classic", "cafe")
TICK = 0.004  # s

_AFTERMATH = 0.4  # s between points, in which the champion gets to see how the last one ended
_ON_THE_SPOT = 0.3  # s for which the puck lies there before the paddle comes to it
_LINING_UP = 0.1  # s in which it comes
_RUN_UP = 0.17  # m: enough for the paddle's top speed
_STAND_BY = 0.12  # m beside its line-up, where the paddle waits
_STEPPING = 3.0  # m/s, from a false line-up to the true one
_CARRYING = 5.0  # m/s, after the stroke
_CHASES_FOR = 1.5  # s after the stroke
_SWAT_LEAD = 0.05  # s: it swats at where the puck will be this much later
_SWAT_RANGE = 0.35  # m
_LONGEST_POINT = 30.0  # s: the shot clock ends nearly all of them far sooner


class Routine(NamedTuple):
    """Headings are in radians to the left of straight ahead."""

    puck: complex  # where it rests
    heading: float
    effort: float = 1.0  # share of the paddle's top speed
    pause: float = 0.4  # s for which the paddle stands lined up
    slice: float = 0.0  # rad between the swing and the heading, which makes the line-up a lie
    decoy: float = 0.0  # rad from the heading to a false line-up that is shown first
    decoy_for: float = 0.0  # s
    follow_through: float = 0.2  # m
    stays_for: float = math.inf  # s, where the swing ends
    station: complex = 0j  # where the paddle goes then
    turn: float = 0.0  # rad: how a flat paddle is held there
    chase_delay: float | None = None  # s: how late it sees, if it swats at rebounds


class ShootingRange:
    """One attacker at the near end, and one defender or an empty goal at the far end."""

    def __init__(self, table: Table, defender: Bot | None) -> None:
        self.match = Match(table)
        self._defender = defender
        self._parked = Command((table.surface.width, 0))

    def goals(self, routines: list[Routine]) -> int:
        return [self.scores(routine) for routine in routines].count(True)

    def scores(self, routine: Routine, longest: float = _LONGEST_POINT) -> bool:
        """Whether the point ends in a goal for the attacker, however that comes about."""
        self.strike(routine)
        score = self._score_before
        ends = self.match.time + longest
        for command in _sequel(self.match, routine):
            events = self.tick(command)
            if events and any(event.kind in ("goal", "foul", "hole", "dead") for event in events):
                break
            if self.match.score != score or self.match.time > ends:
                break
        return self.match.score[0] > score[0]

    def strike(self, routine: Routine) -> None:
        """Put the puck down, line up, and swing."""
        table = self.match.table
        start, _ = _line_up(table, routine, routine.decoy if routine.decoy_for else 0.0)
        stand_by = _command(start - math.copysign(_STAND_BY, start.real), 0.0)
        self._hold(stand_by, _AFTERMATH)
        for _ in range(round(_LONGEST_POINT / TICK)):
            with contextlib.suppress(ValueError):  # a paddle is on the spot
                self.match.place_puck((routine.puck.real, routine.puck.imag))
                break
            self.tick(stand_by)
        self._score_before = self.match.score
        self._hold(stand_by, _ON_THE_SPOT)
        for command in _stroke(table, routine):
            self.tick(command)

    def tick(self, command: Command) -> list[Event]:
        far = self._defender.act(self.match.view("far")) if self._defender else self._parked
        return self.match.tick(command, far)

    def _hold(self, command: Command, seconds: float) -> None:
        for _ in range(round(seconds / TICK)):
            self.tick(command)


def _command(target: complex, angle: float) -> Command:
    return Command((target.real, target.imag), angle)


def _toward(start: complex, end: complex, speed: float) -> complex:
    """One tick's travel."""
    way = end - start
    return end if abs(way) <= speed * TICK else start + way * speed * TICK / abs(way)


def _half_depth(table: Table) -> float:
    return table.paddle.radius if table.paddle.shape == "round" else table.paddle.size[1] / 2


def _line_up(table: Table, routine: Routine, off: float = 0.0) -> tuple[complex, complex]:
    """Where a swing starts, and its direction, if that is `off` radians from the routine's."""
    normal = cmath.rect(1, math.pi / 2 + routine.heading + off)
    contact = routine.puck - normal * (_half_depth(table) + table.puck.radius)
    direction = normal * cmath.rect(1, routine.slice)
    return contact - direction * _RUN_UP, direction


def _swing_length(table: Table, routine: Routine) -> float:
    """A target past the centre line would be moved onto it, which bends the swing."""
    start, direction = _line_up(table, routine)
    return min(_RUN_UP + routine.follow_through, -start.imag / direction.imag)


def _stroke(table: Table, routine: Routine) -> Iterator[Command]:
    start, direction = _line_up(table, routine)
    target, _ = _line_up(table, routine, routine.decoy if routine.decoy_for else 0.0)
    shown = routine.heading + (routine.decoy if routine.decoy_for else 0.0)
    for _ in range(round((_LINING_UP + routine.decoy_for) / TICK)):
        yield _command(target, shown)
    while target != start:
        target = _toward(target, start, _STEPPING)
        yield _command(target, routine.heading)
    for _ in range(round(routine.pause / TICK)):
        yield _command(start, routine.heading)
    end = start + direction * _swing_length(table, routine)
    while target != end:
        target = _toward(target, end, routine.effort * table.paddle.max_speed)
        yield _command(target, routine.heading)


def _sequel(match: Match, routine: Routine) -> Iterator[Command]:
    """What the paddle does after the swing, for ever."""
    table = match.table
    start, direction = _line_up(table, routine)
    target = swing_end = start + direction * _swing_length(table, routine)
    views: deque[View] = deque(maxlen=round((routine.chase_delay or 0) / TICK) + 1)
    ticks = 0
    while True:
        ticks += 1
        is_staying = ticks * TICK < _LINING_UP / 2 + routine.stays_for
        place, angle = (swing_end, routine.heading) if is_staying else (routine.station, routine.turn)
        speed = _CARRYING
        if routine.chase_delay is not None and ticks * TICK < _CHASES_FOR:
            views.append(match.view("near"))
            puck = _expected(views[0], routine.chase_delay + _SWAT_LEAD)
            if (
                puck is not None
                and target.imag - _RUN_UP < puck.imag < 0
                and abs(puck - target) < _SWAT_RANGE
            ):
                place, angle, speed = puck, 0.0, table.paddle.max_speed
        target = _toward(target, place, speed)
        yield _command(target, angle)


def _expected(view: View, seconds: float) -> complex | None:
    """Where a returning puck will be, after any one bounce off a rail."""
    if view.puck.velocity.y >= 0:
        return None
    puck = complex(*view.puck.position) + complex(*view.puck.velocity) * seconds
    beyond = abs(puck.real) - (view.table.surface.width / 2 - view.table.puck.radius)
    return puck - math.copysign(2 * beyond, puck.real) if beyond > 0 else puck


def heading_for(table: Table, puck: complex, across: float, rail: int) -> float:
    """`across` runs from -1 to 1 between the posts. `rail` is -1 or 1 for a bank, or 0 for none."""
    side = rail * (table.surface.width / 2 - table.puck.radius)
    x = across * (table.goal.width / 2 - table.puck.radius)
    if rail:
        x = side + (side - x) / math.sqrt(table.rails.restitution)
    return cmath.phase(complex(x, table.surface.length / 2) - puck) - math.pi / 2


# The search.

_USUAL_SIZE = 300  # random routines
_FIRST_PATIENCE = 4  # misses in a row, after which a series ends
_GENERATIONS = 2
_ROUTINES_PER_PARENT = 20
_CHILDREN = 2  # of each parent
_BRED_PATIENCE = 7
_ROUTINES_PER_FINALIST = 40
_SEMIFINAL_PATIENCE = 20
_LONGEST_SERIES = 30  # points, before the final
_SURPRISES = 2  # goals that many routines score, before the champion knows them
_FINALISTS = 3
FINAL_REPEATS = 100

_WIDEST_HEADING = 1.1  # rad
_QUICKEST_EYE = 0.15  # s
_MUTATION = 0.01  # m and rad
_OPEN_GOAL_WITHIN = 3.0  # s


class Tally(NamedTuple):
    routine: Routine
    goals: int = 0
    points: int = 0
    lasting_goals: int = 0  # those after the surprises of each series

    @property
    def promise(self) -> tuple[float, float]:
        return self.lasting_goals / (self.points + _LONGEST_SERIES), self.goals / self.points

    def after_series(self, table: Table, patience: int, seed: int) -> "Tally":
        """Against one champion, for as long as the routine keeps scoring now and then."""
        shooting_range = ShootingRange(table, load_bot(CHAMPION, seed))
        scored: list[bool] = []
        while len(scored) < patience or (any(scored[-patience:]) and len(scored) < _LONGEST_SERIES):
            scored.append(shooting_range.scores(self.routine))
        lasting = self.lasting_goals + max(0, sum(scored) - _SURPRISES)
        return Tally(self.routine, self.goals + sum(scored), self.points + len(scored), lasting)


def _random_routine(table: Table, rng: random.Random) -> Routine:
    """Most are aimed, flat out and from near the line, and any may be none of these."""
    side = table.surface.width / 2 - table.puck.radius
    depth = table.surface.length / 2
    puck = complex(rng.uniform(-side, side), -(rng.random() ** 2) * depth)
    aimed = heading_for(table, puck, rng.uniform(-1.1, 1.1), rng.choice((-1, 0, 0, 1)))
    return Routine(
        puck,
        heading=rng.choice((aimed, aimed, rng.uniform(-_WIDEST_HEADING, _WIDEST_HEADING))),
        effort=rng.choice((1.0, 1.0, rng.uniform(0.1, 1))),
        pause=rng.choice((0.0, 0.1, 0.4)),
        slice=rng.choice((0.0, 0.0, rng.uniform(-0.6, 0.6))),
        decoy=rng.uniform(-0.9, 0.9),
        decoy_for=rng.choice((0.0, 0.0, rng.uniform(0.1, 0.6))),
        follow_through=rng.uniform(0.03, 0.3),
        stays_for=rng.choice((math.inf, 0.0, rng.uniform(0, 0.6))),
        station=complex(rng.uniform(-side, side) * rng.random(), -(rng.random() ** 2) * depth),
        turn=rng.choice((0.0, rng.uniform(-0.6, 0.6))),
        chase_delay=rng.choice((None, None, _QUICKEST_EYE)),
    )


def _mutated(table: Table, routine: Routine, rng: random.Random) -> Routine:
    """A slightly different stroke, with one of its other choices made afresh."""
    other = _random_routine(table, rng)
    choice = rng.choice([name for name in Routine._fields if name not in ("puck", "heading")])
    nudge = complex(rng.gauss(0, _MUTATION), rng.gauss(0, _MUTATION))
    changed = routine._replace(**{choice: getattr(other, choice)})
    return changed._replace(puck=routine.puck + nudge, heading=routine.heading + rng.gauss(0, _MUTATION))


def _is_playable(table: Table, routine: Routine) -> bool:
    start, direction = _line_up(table, routine)
    side = table.surface.width / 2 - table.puck.radius
    has_room = abs(start.real) < side and _half_depth(table) - table.surface.length / 2 < start.imag < 0
    return has_room and direction.imag > 0 and routine.puck.imag <= 0 and abs(routine.puck.real) < side


def _routines_on_target(table: Table, count: int, rng: random.Random) -> list[Routine]:
    """Random routines that score in an empty goal, at once or by a rebound."""
    routines: list[Routine] = []
    while len(routines) < count:
        routine = _random_routine(table, rng)
        if _is_playable(table, routine) and ShootingRange(table, None).scores(routine, _OPEN_GOAL_WITHIN):
            routines.append(routine)
    return routines


def repeated(table: Table, routine: Routine, repeats: int, seed: int) -> int:
    return ShootingRange(table, load_bot(CHAMPION, seed)).goals([routine] * repeats)


def search(table: Table, count: int, seed: int) -> list[Tally]:
    """Try many routines a few times each, and breed from the best. The finalists are then counted afresh."""
    rng = random.Random(seed)

    def best_first(tallies: list[Tally], patience: int) -> list[Tally]:
        played = [tally.after_series(table, patience, rng.randrange(2**31)) for tally in tallies]
        return sorted(played, key=lambda tally: tally.promise, reverse=True)

    ranked = best_first(
        [Tally(routine) for routine in _routines_on_target(table, count, rng)], _FIRST_PATIENCE
    )
    for _ in range(_GENERATIONS):
        parents = ranked[: 1 + count // _ROUTINES_PER_PARENT]
        children = [_mutated(table, parent.routine, rng) for parent in parents for _ in range(_CHILDREN)]
        playable = [Tally(child) for child in children if _is_playable(table, child)]
        ranked = best_first(parents + playable, _BRED_PATIENCE)
    ranked = best_first(ranked[: 1 + count // _ROUTINES_PER_FINALIST], _SEMIFINAL_PATIENCE)
    finalists = [tally.routine for tally in ranked[:_FINALISTS]]
    goals = [repeated(table, routine, FINAL_REPEATS, rng.randrange(2**31)) for routine in finalists]
    return [Tally(routine, scored, FINAL_REPEATS) for routine, scored in zip(finalists, goals, strict=True)]


# Slams with rebounds.

_SLAMS_PER_MATCH = 50
_SAVED_AT = 0.6  # share of its half, from the centre line: there its perfect defence stops the puck
_HELD_AT = 0.85  # and there it holds the puck, while it gets ready again
_TAME = 0.5  # m/s: it takes a slower puck in its own half, and sets up again


def slam(table: Table, rng: random.Random) -> Routine:
    """Lined up on a puck near the line, and flat out at a random corner or off a random rail."""
    puck = complex(rng.uniform(-1, 1) * table.surface.width / 4, -rng.uniform(0.1, 0.25))
    heading = heading_for(
        table, puck, rng.choice((-1, 1)) * rng.uniform(0.75, 0.95), rng.choice((-1, 0, 0, 1))
    )
    return Routine(puck, heading, pause=rng.uniform(0.05, 0.3), chase_delay=0.0)


def slam_scores(shooting_range: ShootingRange, routine: Routine) -> bool:
    """The slammer sees at once, swats at any rebound in reach, and never concedes."""
    match = shooting_range.match
    before, _ = match.score
    saved_at = -_SAVED_AT * match.table.surface.length / 2
    shooting_range.strike(routine)
    for command in _sequel(match, routine):
        shooting_range.tick(command)
        view = match.view("near")
        y = view.puck.position.y
        if not view.in_play or y < saved_at or (y < 0 and math.hypot(*view.puck.velocity) < _TAME):
            break
    if match.view("near").in_play:
        with contextlib.suppress(ValueError):  # its paddle is there
            match.place_puck((0, _HELD_AT * saved_at / _SAVED_AT))
    return match.score[0] > before


def _report_slams(table: Table, count: int, seed: int) -> None:
    """The error is taken between matches, since what she learns in one makes its goals come together."""
    rng = random.Random(seed)
    goals, minutes = [], 0.0
    matches = max(2, math.ceil(count / _SLAMS_PER_MATCH))
    for _ in range(matches):
        shooting_range = ShootingRange(table, load_bot(CHAMPION, rng.randrange(2**31)))
        goals.append(sum(slam_scores(shooting_range, slam(table, rng)) for _ in range(_SLAMS_PER_MATCH)))
        minutes += shooting_range.match.time / 60
    error = statistics.stdev(goals) * math.sqrt(matches)
    rate = f"{sum(goals) / minutes:.2f} ± {error / minutes:.2f} a minute"
    print(f"{table.name}: {sum(goals)} of {matches * _SLAMS_PER_MATCH} slams scored, or {rate}", flush=True)


def _report_search(table: Table, count: int, seed: int) -> None:
    for tally in search(table, count, seed):
        print(f"{table.name}: {tally.goals} of {tally.points} for {tally.routine}", flush=True)


_PARTS = {"search": _report_search, "slams": _report_slams}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
@click.option("--table", "tables", multiple=True, default=TABLES)
@click.option("--size", default=_USUAL_SIZE, help="Random routines to start from, or slams.")
@click.option("--seed", default=0, help="Tune on seeds below 1000, and report on others.")
def main(parts: tuple[str, ...], tables: tuple[str, ...], size: int, seed: int) -> None:
    for part in parts or _PARTS:
        for name in tables:
            _PARTS[part](load_table(name, ENDLESS), size, seed)


if __name__ == "__main__":
    main()
