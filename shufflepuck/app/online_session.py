"""One match over a network, as this player sees it: from the near end, whichever end that truly is."""

from pathlib import Path

from shufflepuck.app.results_sheet import MatchResult
from shufflepuck.match import Event
from shufflepuck.match.frame import Frame, from_far_end
from shufflepuck.match.messages import TICK, Side
from shufflepuck.net.peer import Peer
from shufflepuck.net.smoothing import Smoother
from shufflepuck.replay import Playback
from shufflepuck.replay.playback import heard_at_far_end
from shufflepuck.runner.history import History
from shufflepuck.runner.human import Human, Steering
from shufflepuck.runner.modes import YOU
from shufflepuck.runner.paddle_prediction import with_paddle_at_hand
from shufflepuck.runner.statistics import Statistics
from shufflepuck.storage.recording import MatchRecording, as_played


class OnlineSession:
    def __init__(self, peer: Peer, record: Path | None) -> None:
        """For the peer's present match. Raises `OSError` for a recording that the user asked for."""
        self.peer = peer
        self.match = peer.match
        self._is_guest = peer.terms.side == "far"
        confirmed = self.match.confirmed
        host, guest = peer.terms.names
        other = host if self._is_guest else guest
        self.names = YOU.name, "The other player" if other == YOU.name else other
        self.table = confirmed.view(peer.terms.side).table
        self.events: list[Event] = []  # of the last frame
        self._human = Human(self.match.predicted, peer.terms.side)
        self.people: dict[Side, Human] = {"near": self._human}
        self._smoother = Smoother(self.match)
        self._history = History(confirmed)
        self._statistics = Statistics(confirmed)
        near, far = self.names[::-1] if self._is_guest else self.names
        self._host_and_guest = near, far
        self.recording = MatchRecording(confirmed, self.match.seed, (near, far), record)
        self.match.runner.listeners += [self._history, self._statistics, self.recording]

    @property
    def frame(self) -> Frame:
        return self._seen(self._smoother.frame)

    def frame_ahead(self, motion: complex = 0j) -> Frame:
        return with_paddle_at_hand(self.frame, self.table, self._human, motion)

    @property
    def is_over(self) -> bool:
        return self.match.final_tick is not None

    def update(self, now: float, steering: Steering, rightward: complex) -> None:
        """Call in every frame, whatever screen is shown, or the other end would take this one for lost."""
        on_table = -rightward if self._is_guest else rightward
        self.peer.update(
            now, self._human, lambda time, elapsed: self._human.steer(steering, on_table, time, elapsed)
        )
        is_current = self.peer.match is self.match  # until a rematch begins
        self.events = self._heard(self._smoother.update(self.peer.clock)) if is_current else []

    def result(self) -> MatchResult:
        """Once it is over."""
        confirmed = self.match.confirmed
        order = -1 if self._is_guest else 1
        return MatchResult(
            self.names,
            confirmed.winner == self.match.side,
            confirmed.score[::order],
            self._statistics.fastest_shot[::order],
            self._statistics.fouls[::order],
            self._statistics.longest_rally,
            (self.match.final_tick or 0) * TICK,
        )

    def last_moments(self) -> Playback:
        return as_played(self._history.last_moments(self._host_and_guest))

    def _seen(self, frame: Frame) -> Frame:
        return from_far_end(frame) if self._is_guest else frame

    def _heard(self, events: list[Event]) -> list[Event]:
        return heard_at_far_end(events) if self._is_guest else events
