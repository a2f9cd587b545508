"""Network play over a link in memory: `python -m benchmarks.network [MATCHES [FIRST_SEED]]`.

Scripted people play short matches on the shipped tables in turn, at 60 frames a second, with 20 ms of jitter,
5% loss and clocks 1% apart. The matches are shared among three round trips.
"""

import math
import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from benchmarks.memory_link import End, Network
from benchmarks.scripted_players import Expert, Novice
from shufflepuck import Command, Event, View, load_table
from shufflepuck.match.frame import Frame, between
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.messages import TICK
from shufflepuck.net.protocol import Cause
from shufflepuck.net.smoothing import OWN_REACH, Smoother
from shufflepuck.table.files.library import is_shipped, known_tables
from shufflepuck.table.geometry.paddle import paddle_of

ROUND_TRIPS = (0.05, 0.1, 0.2)  # s
CLOCK_RATES = (0.995, 1.005)
RULES = {"rules.points": 1, "goal.width": 0.6}  # a wide goal keeps a match short
LONGEST_MATCH = 600.0  # s
CLOSE_ENOUGH = 0.01  # m


class TruePath:
    """A listener to the confirmed match."""

    def __init__(self, match: InternalMatch) -> None:
        self.frames = [match.frame()]
        self.strikes = 0
        self._match = match

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        self.frames.append(self._match.frame())
        self.strikes += sum(event.kind == "strike" for event in events)

    def miss(self, time_in_ticks: float, drawn: Frame) -> float | None:
        """How far the drawn puck is from where it truly was at that time. None unless it was in play."""
        tick = math.floor(time_in_ticks)
        if tick + 1 >= len(self.frames) or not (drawn.in_play and self.frames[tick + 1].in_play):
            return None
        true = between(self.frames[tick], self.frames[tick + 1], time_in_ticks - tick)
        return math.dist(true.puck[:2], drawn.puck[:2])


@dataclass
class Figures:
    matches: int = 0
    desyncs: int = 0
    unfinished: int = 0
    strikes: int = 0
    misses: list[float] = field(default_factory=list)  # m
    plain_misses: list[float] = field(default_factory=list)  # m, had the puck been drawn at the present
    lags_in_reach: list[float] = field(default_factory=list)  # s
    update_times: list[float] = field(default_factory=list)  # s of the processor, less the player's thinking
    traffic: list[float] = field(default_factory=list)  # bytes a second, of one end in one match
    rollbacks: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    ticks_replayed: dict[str, int] = field(default_factory=lambda: defaultdict(int))


class Watcher:
    """Draws one end's frames, and keeps them until the truth is known."""

    def __init__(self, end: End, figures: Figures) -> None:
        self._end = end
        self._figures = figures
        self._match = end.peer.match
        self._smoother = Smoother(self._match)
        self._drawn: list[tuple[float, Frame]] = []
        self._plain: list[tuple[float, Frame]] = []
        self._thinking = 0.0
        self._player = end.player
        end.player = self
        self.truth = TruePath(self._match.confirmed)
        self._match.runner.listeners.append(self.truth)
        table = self._match.confirmed.table
        self._reach = paddle_of(table).radius + table.puck.radius + OWN_REACH * table.surface.length

    def act(self, view: View) -> Command:
        started = time.thread_time()
        command = self._player.act(view)
        self._thinking += time.thread_time() - started
        return command

    def frame(self) -> None:
        peer, smoother = self._end.peer, self._smoother
        self._thinking = 0.0
        started = time.thread_time()
        self._end.update()
        smoother.update(peer.clock)
        if peer.clock == 0:
            return
        self._figures.update_times.append(time.thread_time() - started - self._thinking)
        present = len(self._match.local)
        self._plain.append((present, self._match.frames[present]))
        self._drawn.append((smoother.puck_time, smoother.frame))
        drawn = smoother.frame
        own = drawn.near if self._match.side == "near" else drawn.far
        awaits_a_goal = not self._match.frames[math.ceil(smoother.present)].in_play  # on the goal line
        if drawn.in_play and not awaits_a_goal and math.dist(own[:2], drawn.puck[:2]) < self._reach:
            self._figures.lags_in_reach.append((smoother.present - smoother.puck_time) * TICK)

    def finish(self, seconds: float) -> None:
        figures = self._figures
        for frames, misses in ((self._drawn, figures.misses), (self._plain, figures.plain_misses)):
            misses += [miss for each in frames if (miss := self.truth.miss(*each)) is not None]
        figures.traffic.append(self._end.bytes_sent / seconds)
        figures.rollbacks[self._match.side] += self._match.rollbacks
        figures.ticks_replayed[self._match.side] += self._match.ticks_replayed


def play(table: str, seed: int, round_trip: float, figures: Figures) -> None:
    players = (Expert(seed), Novice(seed + 1)) if seed // 10 % 2 else (Novice(seed), Expert(seed + 1))
    rules = {"rules.points": 1} if load_table(table).map else RULES
    network = Network(load_table(table, rules), players, seed, round_trip, clock_rates=CLOCK_RATES)
    watchers = {end: Watcher(end, figures) for end in network.ends}
    for end in network.frames(LONGEST_MATCH):
        watchers[end].frame()
        if network.is_finished():
            break
    for watcher in watchers.values():
        watcher.finish(network.now)
    host, guest = (watcher.truth for watcher in watchers.values())
    shared = min(len(host.frames), len(guest.frames))
    is_reported = Cause.DESYNC in (network.host.ended_for, network.guest.ended_for)
    figures.matches += 1
    figures.desyncs += is_reported or host.frames[:shared] != guest.frames[:shared]
    figures.unfinished += not (sum(host.frames[-1].score) == sum(guest.frames[-1].score) == 1)
    figures.strikes += host.strikes


def report(round_trip: float, figures: Figures) -> None:
    print(f"Round trip {1000 * round_trip:.0f} ms: {figures.matches} matches, {figures.strikes} strikes")
    print(f"  desyncs {figures.desyncs}, matches without a goal {figures.unfinished}")
    for name, misses in (("drawn puck", figures.misses), ("plain rollback", figures.plain_misses)):
        close = np.mean(np.array(misses) <= CLOSE_ENOUGH)
        p99, worst = 1000 * np.percentile(misses, [99, 100])
        print(f"  {name}: within 10 mm in {close:.2%} of frames; p99 {p99:.1f} mm, worst {worst:.0f} mm")
    lags = 1000 * np.array(figures.lags_in_reach)
    print(f"  lag in one's own reach: none in {np.mean(lags == 0):.2%} of frames, worst {lags.max():.1f} ms")
    host, guest = (figures.ticks_replayed[side] / figures.rollbacks[side] for side in ("near", "far"))
    apart = abs(host - guest) / min(host, guest)
    print(f"  mean depth of a rollback: {host:.1f} and {guest:.1f} ticks, {apart:.0%} apart")
    median, p99 = 1000 * np.percentile(figures.update_times, [50, 99])
    print(f"  a frame's network work: median {median:.2f} ms, p99 {p99:.2f} ms")
    traffic = np.array(figures.traffic) / 1000
    print(f"  traffic each way: mean {traffic.mean():.1f} kB/s, most {traffic.max():.1f} kB/s")


def main(matches: int = 1002, first_seed: int = 100_000) -> None:
    tables = [name for name, path in known_tables().items() if is_shipped(path)]
    seeds = iter(range(first_seed, first_seed + 2 * matches))
    for round_trip in ROUND_TRIPS:
        figures = Figures()
        for number in range(matches // len(ROUND_TRIPS)):
            play(tables[number % len(tables)], next(seeds), round_trip, figures)
        report(round_trip, figures)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
