"""The café's music: one tune in C major, in two arrangements of the same length that can be cross-faded."""

import functools
from typing import NamedTuple

import numpy as np

from shufflepuck.audio.dsp import Samples, add_looped, at_peak, harmonic_tone, noise, resonance, swell, times
from shufflepuck.audio.playback import Wave

BEAT = 0.625  # s
_BEATS_IN_BAR = 4
_MIDDLE_C = 261.63  # Hz. Notes are semitones from it.
_SWING = 2 / 3  # of a beat, at which its second half falls
_PEAK = 0.03


class Chord(NamedTuple):
    root: int
    notes: tuple[int, int, int]

    @property
    def fifth(self) -> int:
        return self.root + 7


_C = Chord(-12, (0, 4, 7))
_A_MINOR = Chord(-15, (0, 4, 9))
_F = Chord(-19, (0, 5, 9))
_D_MINOR = Chord(-22, (2, 5, 9))
_G = Chord(-17, (-1, 2, 7))

# Each bar's chord, and its melody as {beat: note}. Every note on a beat belongs to the chord.
_BARS: list[tuple[Chord, dict[float, int]]] = [
    (_C, {0: 16, 1 + _SWING: 14, 2: 12}),
    (_A_MINOR, {0: 9, 2: 12, 3: 16}),
    (_F, {0: 17, 1 + _SWING: 16, 2: 12}),
    (_G, {0: 14}),
    (_C, {0: 16, 1 + _SWING: 17, 2: 19}),
    (_A_MINOR, {0: 21, 2: 16}),
    (_D_MINOR, {0: 17, 1 + _SWING: 16, 2: 14}),
    (_G, {0: 11, 2: 14}),
    (_F, {1: 21, 2: 17, 3: 12}),
    (_C, {0: 19, 2: 16}),
    (_D_MINOR, {1: 17, 2: 14, 3: 9}),
    (_A_MINOR, {0: 16}),
    (_F, {0: 12, 1 + _SWING: 14, 2: 17}),
    (_G, {0: 19, 2: 14, 3: 11}),
    (_C, {0: 12}),
    (_G, {}),
]


class Instrument(NamedTuple):
    harmonics: tuple[float, ...]
    fade: float  # s to fall by a factor of e
    loudness: float


_BASS = Instrument((1, 0.6, 0.25, 0.1), fade=0.35, loudness=0.6)
_KEYS = Instrument((1, 0.25, 0.08), fade=0.45, loudness=0.22)
_VIBES = Instrument((1, 0, 0, 0.12), fade=0.5, loudness=0.5)
_TIGHT_BASS = Instrument((1, 0.8, 0.5, 0.3), fade=0.15, loudness=0.55)
_PLUCK = Instrument((1, 0.5, 0.3, 0.15), fade=0.06, loudness=0.45)
_ATTACK = 0.006  # s
_FADES_HEARD = 5

_TICK_LENGTH = 0.04  # s
_TICK_PITCH = 6500  # Hz
_TICK_LOUDNESS = 0.07


def easy() -> Wave:
    """A bass on every other beat, lazy chords and a melody."""
    loop = _silence()
    for bar, (chord, melody) in enumerate(_BARS):
        _play(loop, bar, 0, _note(_BASS, chord.root))
        _play(loop, bar, 2, _note(_BASS, chord.fifth))
        for note in chord.notes:
            _play(loop, bar, 1, _note(_KEYS, note))
            _play(loop, bar, 2 + _SWING, _note(_KEYS, note))
        for beat, note in melody.items():
            _play(loop, bar, beat, _note(_VIBES, note))
    return at_peak(loop, _PEAK)


def tight() -> Wave:
    """The same chords for match point: a pulsing bass, a ticking cymbal, and four notes to a beat."""
    loop = _silence()
    tick = _tick()
    for bar, (chord, _) in enumerate(_BARS):
        low, middle, high = chord.notes
        for beat in range(_BEATS_IN_BAR):
            for half in (0, 0.5):
                _play(loop, bar, beat + half, _note(_TIGHT_BASS, chord.root + 12))
            _play(loop, bar, beat + 0.5, tick)
            for quarter, note in enumerate((low, high, middle, high)):
                _play(loop, bar, beat + quarter / 4, _note(_PLUCK, note + 12))
    return at_peak(loop, _PEAK)


def _silence() -> Samples:
    return np.zeros_like(times(len(_BARS) * _BEATS_IN_BAR * BEAT))


def _play(loop: Samples, bar: int, beat: float, wave: Samples) -> None:
    add_looped(loop, (bar * _BEATS_IN_BAR + beat) * BEAT, wave)


@functools.cache
def _note(instrument: Instrument, note: int) -> Samples:
    time = times(_FADES_HEARD * instrument.fade)
    tone = harmonic_tone(np.full_like(time, _MIDDLE_C * 2 ** (note / 12)), instrument.harmonics)
    envelope = np.exp(-time / instrument.fade) * swell(time, _ATTACK, instrument.fade)
    return instrument.loudness * tone * envelope


def _tick() -> Samples:
    hiss = noise(
        _TICK_LENGTH, lambda frequencies: resonance(frequencies, _TICK_PITCH, _TICK_PITCH / 4), seed=3
    )
    return _TICK_LOUDNESS * hiss * swell(times(_TICK_LENGTH), _ATTACK, _TICK_LENGTH - _ATTACK)
