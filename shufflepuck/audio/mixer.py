"""Plays sounds by name, at the main volume, each with its loudness and its place between the ears."""

import functools
import math
from collections.abc import Iterable, Mapping
from typing import Protocol

from shufflepuck.audio.event_sounds import TableSounds
from shufflepuck.audio.playback import Voices, Wave
from shufflepuck.audio.synth import sounds
from shufflepuck.match import Event
from shufflepuck.table import Table

_STEREO_WIDTH = 0.8  # at 1, a hit on a side rail would reach one ear alone


class SoundOutput(Protocol):
    def start(self, name: str, left: float, right: float) -> None: ...

    def set_volume(self, volume: float) -> None: ...

    def add_sound(self, name: str, wave: Wave) -> None: ...

    def set_loops(self, gains: Mapping[str, float]) -> None: ...


class Mixer:
    def __init__(self) -> None:
        self._volume = 1.0
        self._table_sounds = TableSounds()

    @functools.cached_property
    def output(self) -> SoundOutput:
        """Unheard, unless an `AudioDevice` takes its place. That makes the sounds while the game starts."""
        return Voices(sounds())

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
        for event in events:
            for sound in self._table_sounds.of(event, table):
                self.play(*sound)
