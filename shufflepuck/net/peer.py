"""One end of a network game. It keeps time with the other, and agrees on pauses, rematches and the end."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from shufflepuck.match import Bot
from shufflepuck.match.messages import TICK, Side
from shufflepuck.net import protocol
from shufflepuck.net.protocol import BadDataError, Cause, Status
from shufflepuck.net.rollback import CHECK_EVERY, RollbackMatch
from shufflepuck.table import Table

COUNTDOWN = 1.5  # s, before play starts or goes on
LONGEST_DROP = 15.0  # s
_REDIALLING = 3.0  # s more, for the link to find its way back after such a drop
_SILENCE = 1.0  # s without a word, or without a frame, that stop play
_LONGEST_IDLE = 600.0  # s
_MOST_LEAD = round(0.6 / TICK)  # ticks that are played ahead of the other side's last command
_COUNTDOWN_SLACK = 0.25  # s by which the two countdowns may differ

# A clock's pace follows its gap from the other, so that neither side gets all the rollbacks.
_SLEW_TIME = 0.3  # s in which a gap would close
_SLOWEST = 0.25
_FASTEST = 1.25
_SMOOTHING = 0.1  # the weight of one status, in an estimate
_JUMP = 0.15  # s: a greater surprise in the other's clock is no jitter

_BANDWIDTH = 14_000  # bytes a second, at the most
_BURST = 1200  # bytes
HEADER_BYTES = 80  # what QUIC, UDP and IPv6 add to a datagram
_LEAST_GAP = 0.007  # s between datagrams


class Link(Protocol):
    """Carries datagrams, which may be lost, late or out of order."""

    @property
    def closed_for(self) -> Cause | None:
        """Set once the other end has closed it."""

    def send(self, datagram: bytes) -> None: ...

    def receive(self) -> list[tuple[float, bytes]]:
        """Those that have come since the last call, each with the time of its arrival."""

    def close(self, cause: Cause) -> None: ...


class Terms(NamedTuple):
    """What the two ends have agreed to play."""

    table: Table
    seed: int
    names: tuple[str, str]  # the host's, who plays the near end, and the guest's
    side: Side  # of this end


class Peer:
    """Call `update` for each frame. Times are in seconds, on the link's clock."""

    def __init__(self, link: Link, terms: Terms, now: float) -> None:
        self.terms = terms
        self.ended_for: Cause | None = None
        self.round_trip = 0.0
        self._link = link
        self._now = now
        self._born_at = now
        self._heard_at = now
        self._latest: Status | None = None  # of any game
        self._sent_at = now - _LEAST_GAP
        self._allowance = float(_BURST)  # bytes that may be sent
        self._start_game(0)

    def _start_game(self, number: int) -> None:
        self.game = number
        self.match = RollbackMatch(self.terms.table, self.terms.seed + number, self.terms.side)
        self.clock = 0.0  # how far this end has played
        self.countdown = COUNTDOWN
        self.is_ready = number > 0  # clear it to pause
        self.wants_rematch = False
        self.is_other_ready = False
        self.other_wants_rematch = False
        self.other_checksum = (0, self.match.checksums[0])  # a tick, and the checksum after it
        self._is_other_playing = False
        self._other_clock = 0.0  # an estimate, for now
        self._acknowledged = 0  # of this end's commands
        self._played_at = self._now

    @property
    def silence(self) -> float:
        """How long the other end has not been heard, once that is long enough to stop play. Otherwise 0."""
        silence = self._now - self._heard_at
        return silence if silence > _SILENCE else 0.0

    @property
    def can_play(self) -> bool:
        """Then the countdown runs, and after it the match."""
        return self.is_ready and self.is_other_ready and not self.silence and self.ended_for is None

    @property
    def is_result_shared(self) -> bool:
        """Whether the match is over, and the other end has all that it needs to see so."""
        return self.match.final_tick is not None and self._acknowledged >= self.match.final_tick

    def update(self, now: float, player: Bot, steer: Callable[[float, float], None] | None = None) -> None:
        """`steer` is told the start and the length of the stretch that the player is about to play."""
        elapsed = now - self._now
        self._now = now
        if self.ended_for:
            return
        if self._is_other_playing:
            self._other_clock += elapsed
        try:
            for arrived_at, datagram in self._link.receive():
                self._hear(protocol.decode_status(datagram), arrived_at)
        except BadDataError:
            self.close(Cause.BAD_DATA)
            return
        if self.wants_rematch and self.other_wants_rematch:
            self._start_game(self.game + 1)
            return  # the player is of the old match
        stretch = self._time_to_play(elapsed)
        if stretch and steer:
            steer(self.clock, stretch)
        self.clock += stretch
        confirmed_before = self.match.confirmed_ticks
        self.match.play_until(int(self.clock / TICK), player)
        if self.match.confirmed_ticks > confirmed_before:
            self._played_at = now
        self._send(elapsed)
        ending = self._ending()
        if ending:
            self.close(ending)

    def close(self, cause: Cause = Cause.LEFT) -> None:
        if self.ended_for is None:
            self.ended_for = cause
            self._link.close(cause)

    def _ending(self) -> Cause | None:
        if self._disagrees():
            return Cause.DESYNC
        if self._link.closed_for:
            return self._link.closed_for
        if self.silence > LONGEST_DROP + _REDIALLING:
            return Cause.LOST
        return Cause.IDLE if self._now - self._played_at > _LONGEST_IDLE else None

    def _disagrees(self) -> bool:
        tick, checksum = self.other_checksum
        return tick <= self.match.confirmed_ticks and self.match.checksums[tick // CHECK_EVERY] != checksum

    def _time_to_play(self, elapsed: float) -> float:
        if not self.can_play or elapsed > _SILENCE:
            self.countdown = COUNTDOWN
            return 0.0
        if self.countdown > 0:
            self.countdown = max(0.0, self.countdown - elapsed)
            return 0.0
        behind = self._other_clock - (self.clock + elapsed)
        pace = min(max(1 + behind / max(_SLEW_TIME, 2 * elapsed), _SLOWEST), _FASTEST)
        furthest = (len(self.match.remote) + _MOST_LEAD) * TICK
        return max(0.0, min(pace * elapsed, furthest - self.clock))

    def _hear(self, status: Status, arrived_at: float) -> None:
        if self._latest and status.sent_ms <= self._latest.sent_ms:  # overtaken by a later one
            return
        self._latest = status
        self._heard_at = arrived_at
        if status.echo_ms is not None:
            measured = min(max(0.0, arrived_at - self._born_at - status.echo_ms / 1000), _SILENCE)
            self.round_trip += (measured - self.round_trip) * (_SMOOTHING if self.round_trip else 1)
        if status.game > self.game:  # it has heard that both want a rematch
            self.other_wants_rematch = True
        elif status.game == self.game:
            self._hear_commands(status)
            self._hear_clock(status, age=self.round_trip / 2 + self._now - arrived_at)
            self.is_other_ready = status.is_ready
            self.other_wants_rematch = status.wants_rematch

    def _hear_commands(self, status: Status) -> None:
        played = len(self.match.local)
        is_possible = (
            status.received <= played
            and status.first + status.count <= played + _MOST_LEAD
            and status.checked_tick <= played
            and status.checked_tick % CHECK_EVERY == 0
        )
        if not is_possible:
            raise BadDataError
        self.match.receive(status.first, protocol.commands_in(status))
        self._acknowledged = max(self._acknowledged, status.received)
        self.other_checksum = status.checked_tick, status.checksum

    def _hear_clock(self, status: Status, age: float) -> None:
        """`age` is the time since it was sent."""
        countdown = min(status.countdown_ms / 1000, COUNTDOWN) - age
        if status.is_ready and (not self.is_other_ready or countdown > self.countdown + _COUNTDOWN_SLACK):
            self.countdown = max(0.0, countdown)
        self._is_other_playing = status.is_ready and status.countdown_ms == 0
        measured = status.clock_ms / 1000 + (age if self._is_other_playing else 0.0)
        surprise = measured - self._other_clock
        is_jitter = self._is_other_playing and abs(surprise) < _JUMP
        self._other_clock += _SMOOTHING * surprise if is_jitter else surprise

    def _send(self, elapsed: float) -> None:
        self._allowance = min(self._allowance + _BANDWIDTH * elapsed, _BURST)
        if self._allowance < 0 or self._now - self._sent_at < _LEAST_GAP:
            return
        count = min(len(self.match.local) - self._acknowledged, protocol.MOST_COMMANDS)
        while len(datagram := protocol.encode(self._status(count))) > protocol.MOST_STATUS_BYTES:
            count //= 2
        self._link.send(datagram)
        self._allowance -= len(datagram) + HEADER_BYTES
        self._sent_at = self._now

    def _status(self, count: int) -> Status:
        """With that many of the commands that the other end has not yet acknowledged."""
        match = self.match
        first = self._acknowledged
        return Status(
            sent_ms=_in_ms(self._now - self._born_at),
            echo_ms=self._latest.sent_ms + _in_ms(self._now - self._heard_at) if self._latest else None,
            game=self.game,
            is_ready=self.is_ready,
            wants_rematch=self.wants_rematch,
            countdown_ms=_in_ms(self.countdown),
            clock_ms=_in_ms(self.clock),
            received=len(match.remote),
            first=first,
            count=count,
            columns=protocol.packed([match.local[tick] for tick in range(first, first + count)]),
            checked_tick=(len(match.checksums) - 1) * CHECK_EVERY,
            checksum=match.checksums[-1],
        )


def _in_ms(seconds: float) -> int:
    return max(0, round(1000 * seconds))
