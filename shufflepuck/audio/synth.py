"""Synthesises the sound effects: hits from tones and a click, tunes from chimes, and swishes from noise."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shufflepuck.audio.playback import Wave

RATE = 44_100  # samples per second
HARDNESSES = 4


class Tone(NamedTuple):
    pitch: float  # Hz
    fade: float  # s to fall by a factor of e
    loudness: float


class Tune(NamedTuple):
    notes: Sequence[int]  # semitones from A4
    pace: float  # s between notes
    loudness: float


class Swish(NamedTuple):
    """Noise about a pitch, which swells and dies away."""

    pitch: float  # Hz
    spread: float  # octaves to either side
    swell: float  # s to its loudest
    loudness: float


class Thump(NamedTuple):
    """A drum, whose pitch falls as it dies away."""

    first_pitch: float  # Hz
    last_pitch: float  # Hz
    fade: float  # s to fall by a factor of e


_HITS = {
    "strike": [Tone(310, 0.016, 0.5), Tone(1180, 0.012, 1.0), Tone(2050, 0.009, 0.7), Tone(3700, 0.005, 0.5)],
    "rail": [Tone(170, 0.03, 0.9), Tone(640, 0.014, 0.8), Tone(1530, 0.008, 0.5), Tone(2900, 0.004, 0.3)],
    "post": [Tone(880, 0.07, 0.8), Tone(1410, 0.09, 0.7), Tone(2420, 0.05, 0.5), Tone(4150, 0.025, 0.3)],
    # The thump of its coil, under a bell that rings a fifth.
    "bumper": [Tone(98, 0.04, 0.9), Tone(659, 0.12, 0.7), Tone(988, 0.1, 0.8), Tone(2637, 0.05, 0.5)],
    "blocker": [Tone(430, 0.03, 1.0), Tone(960, 0.022, 0.9), Tone(1790, 0.014, 0.6), Tone(3100, 0.007, 0.3)],
    "stop": [Tone(120, 0.035, 1.0), Tone(265, 0.02, 0.7), Tone(2300, 0.012, 0.25)],
}
_SWISHES = {
    "curve": Swish(520, 0.8, 0.022, 0.8),
    "ice": Swish(5200, 0.4, 0.03, 0.16),
    "cloth": Swish(950, 0.9, 0.018, 0.3),
}
_TUNES = {
    "scored": Tune([3, 7, 10, 15], 0.07, 0.5),
    "conceded": Tune([-2, -6, -9], 0.11, 0.45),
    "won": Tune([3, 7, 10, 15, 10, 15, 19, 22], 0.12, 0.55),
    "lost": Tune([-2, -4, -6, -9, -14], 0.2, 0.45),
    "save": Tune([15, 22, 27], 0.04, 0.3),
    "foul": Tune([-11, -11], 0.16, 0.5),
    "serve": Tune([10], 0.1, 0.16),
    "move": Tune([22], 0.03, 0.07),
    "choose": Tune([15, 22], 0.045, 0.16),
}
_A4 = 440  # Hz
_FADES_TO_SILENCE = 7
_SWELLS_TO_SILENCE = 10

# A harder hit is a shorter contact: it rings the higher tones more, a little sharper, with a louder click.
_SOFT_CUTOFF = 700  # Hz
_CUTOFF_RISE = 7  # times, from the softest hit to the hardest
_SOFT_TUNING = 0.94  # of a tone's pitch
_TUNING_RISE = 0.1
_SOFT_CLICK = 0.05
_CLICK_RISE = 0.3
_CLICK_SAMPLES = 160

_KNOCK_TIMES = (0.1, 0.22, 0.3, 0.35)  # s
_KNOCK_HARDNESS = 0.3
_KNOCK_DECAY = 0.6  # of the loudness, from each knock to the next

_SMASH = Thump(300, 90, 0.03)
_SMASH_WEIGHT = 0.3  # against its crack, so that a harder hit is still a brighter one
_CRACK = Swish(2800, 1.2, 0.007, 1.0)
_RUSH = Swish(1600, 1.0, 0.04, 0.45)  # of the puck, as it leaves
_BOOM = Thump(170, 48, 0.12)
_HEART = Thump(120, 55, 0.035)
_HEARTBEATS = {0.6: 1.0, 0.76: 0.7}  # loudness by s after the goal, whose own sounds come first
_OVERDRIVE = 2.5  # it adds overtones, without which a small speaker would not sound a thump

_SPLINTERS = 70
_SHATTERING = 0.5  # s
_SPLINTER_PITCHES = (2500, 9000)  # Hz
_SPLINTER_FADE = 0.025  # s
_SPLINTER_DECAY = 1.8  # loudness lost per second


@functools.cache
def sounds() -> dict[str, Wave]:
    """By name. Hits are `strike 0` to `strike 3` and so on, softest first."""
    hits = {
        f"{kind} {level}": _hit(kind, level / (HARDNESSES - 1))
        for kind in _HITS
        for level in range(HARDNESSES)
    }
    tunes = {name: _tune(tune) for name, tune in _TUNES.items()}
    swishes = {name: _swish(swish) for name, swish in _SWISHES.items()}
    smash = _sequence(
        [(0, _SMASH_WEIGHT * _thump(_SMASH)), (0, _swish(_CRACK)), (0, _swish(_RUSH))], peak=1.0
    )
    boom = _sequence([(0, _thump(_BOOM))], peak=0.45)
    return {**hits, **tunes, **swishes, "smash": smash, "boom": boom, "drop": _drop(), "glass": _glass()}


def heartbeat() -> Wave:
    return _sequence(
        [(start, _thump(_HEART) * loudness) for start, loudness in _HEARTBEATS.items()], peak=0.35
    )


def _thump(thump: Thump) -> Wave:
    time = np.arange(int(RATE * _FADES_TO_SILENCE * thump.fade), dtype=np.float32) / RATE
    left = np.exp(-time / thump.fade)
    turns = thump.last_pitch * time + (thump.first_pitch - thump.last_pitch) * thump.fade * (1 - left)
    return np.asarray(np.tanh(_OVERDRIVE * left * np.sin(math.tau * turns)), np.float32)


def _hit(kind: str, hardness: float) -> Wave:
    cutoff = _SOFT_CUTOFF * _CUTOFF_RISE**hardness
    tuning = _SOFT_TUNING + _TUNING_RISE * hardness
    tones = [
        Tone(pitch * tuning, fade, loudness / (1 + (pitch / cutoff) ** 2))
        for pitch, fade, loudness in _HITS[kind]
    ]
    noise = np.random.default_rng(1).normal(0, _SOFT_CLICK + _CLICK_RISE * hardness, _CLICK_SAMPLES)
    click = noise * np.linspace(1, 0, _CLICK_SAMPLES) ** 2
    return _sequence([(0, _ring(tones)), (0, click.astype(np.float32))], peak=1.0)


def _swish(swish: Swish) -> Wave:
    samples = int(RATE * _SWELLS_TO_SILENCE * swish.swell)
    spectrum = np.fft.rfft(np.random.default_rng(3).normal(size=samples))
    pitches = np.maximum(np.fft.rfftfreq(samples, 1 / RATE), 1)
    octaves = np.log2(pitches / swish.pitch)
    noise = np.fft.irfft(spectrum * np.exp(-((octaves / swish.spread) ** 2)), samples)
    swells = np.arange(samples) / RATE / swish.swell
    return _sequence([(0, np.asarray(noise * swells * np.exp(-swells), np.float32))], swish.loudness)


def _tune(tune: Tune) -> Wave:
    chimes = [(index * tune.pace, _chime(note, tune.pace)) for index, note in enumerate(tune.notes)]
    return _sequence(chimes, tune.loudness)


def _chime(note: int, pace: float) -> Wave:
    pitch = _A4 * 2 ** (note / 12)
    fundamental = Tone(pitch, fade=1.3 * pace, loudness=1)
    octave = Tone(2 * pitch, fade=0.8 * pace, loudness=0.35)
    twelfth = Tone(3.01 * pitch, fade=0.4 * pace, loudness=0.15)  # a little sharp, as in a bell
    return _ring([fundamental, octave, twelfth])


def _drop() -> Wave:
    """The puck falls into a box, and bounces to rest."""
    knock = _hit("rail", _KNOCK_HARDNESS)
    knocks = [(start, knock * _KNOCK_DECAY**index) for index, start in enumerate(_KNOCK_TIMES)]
    return _sequence(knocks, peak=0.5)


def _glass() -> Wave:
    rng = np.random.default_rng(2)
    starts = rng.random(_SPLINTERS) ** 2 * _SHATTERING  # most come early
    splinters = []
    for start in starts:
        tone = Tone(rng.uniform(*_SPLINTER_PITCHES), _SPLINTER_FADE, 1 - _SPLINTER_DECAY * start)
        splinters.append((start, _ring([tone])))
    return _sequence(splinters, peak=0.6)


def _ring(tones: Sequence[Tone]) -> Wave:
    slowest_fade = max(tone.fade for tone in tones)
    samples = int(RATE * _FADES_TO_SILENCE * slowest_fade)
    time = np.arange(samples, dtype=np.float32) / RATE  # every start makes these, and doubles are slow
    wave = sum(
        loudness * np.exp(-time / fade) * np.sin(math.tau * pitch * time) for pitch, fade, loudness in tones
    )
    return np.asarray(wave, np.float32)


def _sequence(parts: Sequence[tuple[float, Wave]], peak: float) -> Wave:
    """Waves, each with its start in seconds, mixed and brought to that peak."""
    placed = [(int(start * RATE), wave) for start, wave in parts]
    mixed = np.zeros(max(first + len(wave) for first, wave in placed), np.float32)
    for first, wave in placed:
        mixed[first : first + len(wave)] += wave
    return np.asarray(mixed * (peak / abs(mixed).max()), np.float32)
