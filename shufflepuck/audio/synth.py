"""The sounds. A hit is a few decaying tones over a click; a tune is a row of chimes."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
Wave = NDArray[np.float32]

HARDNESSES = 4
_HITS = {  # Hz, seconds to fade, and loudness
    "strike": [(310, 0.016, 0.5), (1180, 0.012, 1.0), (2050, 0.009, 0.7), (3700, 0.005, 0.5)],
    "rail": [(170, 0.03, 0.9), (640, 0.014, 0.8), (1530, 0.008, 0.5), (2900, 0.004, 0.3)],
    "post": [(880, 0.07, 0.8), (1410, 0.09, 0.7), (2420, 0.05, 0.5), (4150, 0.025, 0.3)],
}
_TUNES = {  # semitones from A4, seconds between notes, and loudness
    "scored": ([3, 7, 10, 15], 0.07, 0.5),
    "conceded": ([-2, -6, -9], 0.11, 0.45),
    "won": ([3, 7, 10, 15, 10, 15, 19, 22], 0.12, 0.55),
    "lost": ([-2, -4, -6, -9, -14], 0.2, 0.45),
    "foul": ([-11, -11], 0.16, 0.5),
    "serve": ([10], 0.1, 0.16),
    "move": ([22], 0.03, 0.07),
    "choose": ([15, 22], 0.045, 0.16),
}


def _tones(partials: Sequence[tuple[float, float, float]]) -> Wave:
    time = np.arange(int(RATE * 7 * max(fade for _, fade, _ in partials))) / RATE
    wave = sum(
        loudness * np.exp(-time / fade) * np.sin(math.tau * pitch * time)
        for pitch, fade, loudness in partials
    )
    return np.asarray(wave, np.float32)


def _sequence(sounds: Sequence[tuple[float, Wave]], loudness: float) -> Wave:
    """Sounds, each with its start in seconds, mixed and brought to a peak of `loudness`."""
    mixed = np.zeros(max(int(start * RATE) + len(wave) for start, wave in sounds), np.float32)
    for start, wave in sounds:
        mixed[int(start * RATE) :][: len(wave)] += wave
    return np.asarray(mixed * (loudness / abs(mixed).max()), np.float32)


def _hit(kind: str, hardness: float) -> Wave:
    """A harder hit is a shorter contact, and so rings the higher tones more."""
    cutoff = 700 * 7**hardness
    ringing = _tones(
        [
            (pitch * (0.94 + 0.1 * hardness), fade, loud / (1 + (pitch / cutoff) ** 2))
            for pitch, fade, loud in _HITS[kind]
        ]
    )
    click = np.random.default_rng(1).normal(0, 0.05 + 0.3 * hardness, 160) * np.linspace(1, 0, 160) ** 2
    return _sequence([(0, ringing), (0, click.astype(np.float32))], 1.0)


def _tune(notes: Sequence[int], pace: float, loudness: float) -> Wave:
    def chime(pitch: float) -> Wave:
        return _tones(
            [(pitch, 1.3 * pace, 1), (2 * pitch, 0.8 * pace, 0.35), (3.01 * pitch, 0.4 * pace, 0.15)]
        )

    return _sequence(
        [(index * pace, chime(440 * 2 ** (note / 12))) for index, note in enumerate(notes)], loudness
    )


@functools.cache
def sounds() -> dict[str, Wave]:
    """By name. Hits are `strike 0` to `strike 3` and so on, softest first."""
    rng = np.random.default_rng(2)
    knocks = [(start, _hit("rail", 0.3) * 0.6**index) for index, start in enumerate((0.1, 0.22, 0.3, 0.35))]
    splinters = [
        (start, _tones([(rng.uniform(2500, 9000), 0.025, 1 - 1.8 * start)]))
        for start in rng.random(70) ** 2 / 2
    ]
    return (
        {
            f"{kind} {level}": _hit(kind, level / (HARDNESSES - 1))
            for kind in _HITS
            for level in range(HARDNESSES)
        }
        | {name: _tune(*tune) for name, tune in _TUNES.items()}
        | {"drop": _sequence(knocks, 0.5), "glass": _sequence(splinters, 0.6)}
    )
