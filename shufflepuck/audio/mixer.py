"""Turns events into sounds, each with its loudness and its place between the ears."""

import math
from collections.abc import Iterable, Mapping
from typing import Protocol

from shufflepuck.audio.playback import Voices, Wave
from shufflepuck.audio.synth import HARDNESSES, sounds
from shufflepuck.match import Event
from shufflepuck.table import Table

_RATTLE = 0.03  # s: hits that follow one another more closely make one sound
_SWISH_GAP = 0.08  # s: likewise, for swishes of one kind
_SOFTEST = 0.05  # m/s
_HARDEST = 9.0  # m/s
_HARDNESS_CURVE = 0.6  # an exponent, so that soft hits are still heard
_STEREO_WIDTH = 0.8  # at 1, a hit on a side rail would reach one ear alone
_LOUDNESS_AT_CENTRE = 0.85
_LOUDNESS_LOST = 0.3  # from the near end to the far end
_HITS = ("strike", "rail", "post", "blocker", "stop")
_SWISHES = ("curve", "ice", "cloth")
_SOUND_OF = {"hole": "drop", "foul": "foul", "serve": "serve"}


class Output(Protocol):
    def start(self, name: str, left: float, right: float) -> None: ...

    def set_volume(self, volume: float) -> None: ...

    def add_sound(self, name: str, wave: Wave) -> None: ...

    def set_loops(self, gains: Mapping[str, float]) -> None: ...


class Mixer:
    def __init__(self) -> None:
        self.output: Output = Voices(sounds())  # which nobody hears, until a `Speaker` takes its place
        self._volume = 1.0
        self._last_hit = -math.inf
        self._last_swishes = dict.fromkeys(_SWISHES, -math.inf)

    @property
    def volume(self) -> float:
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = volume
        self.output.set_volume(volume)

    def play(self, name: str, loudness: float = 1.0, pan: float = 0.0) -> None:
        """`pan` runs from -1 on the left to 1 on the right, and does not change the sound's power."""
        angle = (1 + _STEREO_WIDTH * max(-1.0, min(1.0, pan))) * math.pi / 4
        self.output.start(name, loudness * math.cos(angle), loudness * math.sin(angle))

    def hear(self, events: Iterable[Event], table: Table) -> None:
        """As heard from the near end."""
        for event in events:
            pan = 2 * event.position.x / table.surface.width
            is_ours = event.side == "near"
            nearness = _LOUDNESS_AT_CENTRE - _LOUDNESS_LOST * event.position.y / table.surface.length
            if event.kind in _HITS:
                self._hit(event, pan, nearness)
            elif event.kind in _SWISHES:
                self._swish(event, pan, nearness)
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
            hardness = _hardness(event)
            level = round(hardness * (HARDNESSES - 1))
            self.play(f"{event.kind} {level}", hardness * nearness, pan)

    def _swish(self, event: Event, pan: float, nearness: float) -> None:
        if event.speed > _SOFTEST and abs(event.time - self._last_swishes[event.kind]) > _SWISH_GAP:
            self._last_swishes[event.kind] = event.time
            self.play(event.kind, _hardness(event) * nearness, pan)


def _hardness(event: Event) -> float:
    return math.pow(min(1.0, event.speed / _HARDEST), _HARDNESS_CURVE)
