"""Mixes sounds into stereo, and turns events into sounds."""

import math
from collections import deque
from collections.abc import Iterable

import numpy as np

from shufflepuck.audio.synth import HARDNESSES, Wave, sounds
from shufflepuck.match import Event
from shufflepuck.table import Table

_MOST_VOICES = 16
_RATTLE = 0.03  # s: hits that follow one another more closely make one sound
_SOFTEST = 0.05  # m/s
_HARDEST = 9.0  # m/s
_CEILING = 0.95


class Mixer:
    """`play` and `hear` are called by the game, and `mix` by the audio device's thread."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds = sounds()
        self._starting: deque[tuple[Wave, Wave]] = deque(maxlen=_MOST_VOICES)  # a wave, and each ear's gain
        self._playing: list[tuple[Wave, Wave]] = []
        self._last_hit = -math.inf

    def play(self, name: str, loudness: float = 1.0, pan: float = 0.0) -> None:
        angle = (1 + 0.8 * max(-1.0, min(1.0, pan))) * math.pi / 4
        self._starting.append(
            (self._sounds[name], loudness * np.array([math.cos(angle), math.sin(angle)], np.float32))
        )

    def hear(self, events: Iterable[Event], table: Table) -> None:
        """As heard from the near end."""
        for event in events:
            pan, is_ours = 2 * event.position.x / table.surface.width, event.side == "near"
            if event.kind in ("strike", "rail", "post"):
                self._hit(event, pan, nearness=0.85 - 0.3 * event.position.y / table.surface.length)
            elif event.kind == "goal":
                self.play("glass" if table.goal.pane else "drop", pan=pan)
                self.play("scored" if is_ours else "conceded")
            elif event.kind == "over":
                self.play("won" if is_ours else "lost")
            elif name := {"hole": "drop", "foul": "foul", "serve": "serve"}.get(event.kind):
                self.play(name, pan=pan)

    def _hit(self, event: Event, pan: float, nearness: float) -> None:
        if event.speed > _SOFTEST and abs(event.time - self._last_hit) > _RATTLE:
            self._last_hit = event.time
            hardness = min(1.0, event.speed / _HARDEST) ** 0.6
            self.play(f"{event.kind} {round(hardness * (HARDNESSES - 1))}", hardness * nearness, pan)

    def mix(self, frames: int) -> Wave:
        while self._starting:
            self._playing.append(self._starting.popleft())
        mixed = np.zeros((frames, 2), np.float32)
        voices = self._playing[-_MOST_VOICES:]
        for wave, gains in voices:
            mixed[: len(wave)] += wave[:frames, None] * gains
        self._playing = [(wave[frames:], gains) for wave, gains in voices if len(wave) > frames]
        return np.asarray(np.tanh(mixed) * (_CEILING * self.volume**2), np.float32)  # tanh bends, never clips
