"""Two ends of a network game in one process, over a link with delay, jitter and loss, on a made-up clock."""

import heapq
import math
import random
from collections.abc import Callable, Iterator

from shufflepuck import Bot, Table
from shufflepuck.match.messages import SIDES
from shufflepuck.net.peer import HEADER_BYTES, Peer, Terms
from shufflepuck.net.protocol import Cause

FRAME = 1 / 60  # s


class End:
    """A peer, with the link, the player and the clock that it has."""

    def __init__(self, network: "Network", terms: Terms, player: Bot, clock_rate: float) -> None:
        self.player = player
        self.frame_length = FRAME  # s
        self.next_frame = network.rng.uniform(0, FRAME)  # on the network's clock
        self.last_frame = 0.0
        self.bytes_sent = 0  # with their headers
        self.closed_for: Cause | None = None
        self.inbox: list[tuple[float, bytes]] = []  # a heap, by the time of arrival
        self._network = network
        self._clock_rate = clock_rate
        self.peer = Peer(self, terms, now=0.0)

    @property
    def other(self) -> "End":
        host, guest = self._network.ends
        return guest if self is host else host

    def send(self, datagram: bytes) -> None:
        network = self._network
        self.bytes_sent += len(datagram) + HEADER_BYTES
        if network.rng.random() >= network.loss:
            delay = network.round_trip / 2 + network.rng.uniform(-1, 1) * network.jitter / 2
            heapq.heappush(self.other.inbox, (network.now + max(0.0, delay), datagram))

    def receive(self) -> list[tuple[float, bytes]]:
        arrived = []
        while self.inbox and self.inbox[0][0] <= self._network.now:
            time, datagram = heapq.heappop(self.inbox)
            arrived.append((time * self._clock_rate, datagram))
        return arrived

    def close(self, cause: Cause) -> None:
        if self._network.loss < 1:
            self.other.closed_for = cause

    def update(self) -> None:
        self.last_frame = self._network.now
        self.peer.update(self._network.now * self._clock_rate, self.player)


class Network:
    """Times are in seconds. Each way's delay is spread evenly over a range of `jitter`."""

    def __init__(
        self,
        table: Table,
        players: tuple[Bot, Bot],
        seed: int,
        round_trip: float = 0.1,
        jitter: float = 0.02,
        loss: float = 0.05,
        clock_rates: tuple[float, float] = (1.0, 1.0),
    ) -> None:
        self.now = 0.0
        self.round_trip = round_trip
        self.jitter = jitter
        self.loss = loss
        self.rng = random.Random(seed)
        self.ends = [
            End(self, Terms(table, seed, ("Host", "Guest"), side), player, rate)
            for side, player, rate in zip(SIDES, players, clock_rates, strict=True)
        ]
        self.host, self.guest = (end.peer for end in self.ends)
        self.host.is_ready = True
        self.guest.is_ready = True

    def frames(self, seconds: float = math.inf) -> Iterator[End]:
        """The end whose frame is due, for the caller to update."""
        until = self.now + seconds
        while (end := min(self.ends, key=lambda each: each.next_frame)).next_frame < until:
            self.now = end.next_frame
            end.next_frame += end.frame_length * self.rng.uniform(0.95, 1.05)
            yield end
        self.now = until

    def run(self, seconds: float, until: Callable[[], object] = bool) -> None:
        for end in self.frames(seconds):
            end.update()
            if until():
                return

    def is_finished(self) -> bool:
        return all(end.peer.is_result_shared or end.peer.ended_for for end in self.ends)
