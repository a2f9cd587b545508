"""Mixes sounds into stereo, and turns events into sounds."""

import math
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from shufflepuck.audio.synth import HARDNESSES, Wave, sounds
from shufflepuck.match import Event
from shufflepuck.table import Table

_MOST_VOICES = 16
_RATTLE = 0.03  # s: hits that follow one another more closely make one sound
_SOFTEST = 0.05  # m/s
_HARDEST = 9.0  # m/s
_HARDNESS_CURVE = 0.6  # an exponent, so that soft hits are still heard
_CEILING = 0.95  # of full scale
_STEREO_WIDTH = 0.8  # at 1, a hit on a side rail would reach one ear alone
_LOUDNESS_AT_CENTRE = 0.85
_LOUDNESS_LOST = 0.3  # from the near end to the far end
_SOUND_OF = {"hole": "drop", "foul": "foul", "serve": "serve"}


class Voice(NamedTuple):
    wave: Wave  # what is left of it
    gains: Wave  # for the left ear and the right


class Mixer:
    """`play` and `hear` are called by the game, and `mix` by the audio device's thread."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds = sounds()
        self._starting: deque[Voice] = deque(maxlen=_MOST_VOICES)
        self._playing: list[Voice] = []
        self._last_hit = -math.inf

    def play(self, name: str, loudness: float = 1.0, pan: float = 0.0) -> None:
        """`pan` runs from -1 on the left to 1 on the right, and does not change the sound's power."""
        angle = (1 + _STEREO_WIDTH * max(-1.0, min(1.0, pan))) * math.pi / 4
        gains = loudness * np.array([math.cos(angle), math.sin(angle)], np.float32)
        self._starting.append(Voice(self._sounds[name], gains))

    def hear(self, events: Iterable[Event], table: Table) -> None:
        """As heard from the near end."""
        for event in events:
            pan = 2 * event.position.x / table.surface.width
            is_ours = event.side == "near"
            if event.kind in ("strike", "rail", "post"):
                nearness = _LOUDNESS_AT_CENTRE - _LOUDNESS_LOST * event.position.y / table.surface.length
                self._hit(event, pan, nearness)
            elif event.kind == "goal":
                self.play("glass" if table.goal.pane else "drop", pan=pan)
                self.play("scored" if is_ours else "conceded")
            elif event.kind == "over":
                self.play("won" if is_ours else "lost")
            elif event.kind in _SOUND_OF:
                self.play(_SOUND_OF[event.kind], pan=pan)

    def _hit(self, event: Event, pan: float, nearness: float) -> None:
        if event.speed > _SOFTEST and abs(event.time - self._last_hit) > _RATTLE:
            self._last_hit = event.time
            hardness = min(1.0, event.speed / _HARDEST) ** _HARDNESS_CURVE
            level = round(hardness * (HARDNESSES - 1))
            self.play(f"{event.kind} {level}", hardness * nearness, pan)

    def mix(self, samples: int) -> Wave:
        while self._starting:
            self._playing.append(self._starting.popleft())
        mixed = np.zeros((samples, 2), np.float32)
        voices = self._playing[-_MOST_VOICES:]
        for wave, gains in voices:
            mixed[: len(wave)] += wave[:samples, None] * gains
        self._playing = [Voice(wave[samples:], gains) for wave, gains in voices if len(wave) > samples]
        return np.asarray(np.tanh(mixed) * (_CEILING * self.volume**2), np.float32)  # tanh bends, never clips
