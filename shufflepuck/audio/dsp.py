"""Signal processing for the crowd and the music: envelopes, noise, vowels and harmonics."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from shufflepuck.audio.playback import Wave
from shufflepuck.audio.synth import RATE

Samples = NDArray[np.float64]

# Hz: the two resonances of the mouth that make each vowel.
VOWELS = {"a": (750, 1200), "e": (520, 1850), "i": (310, 2250), "o": (480, 850), "u": (330, 800)}

_FORMANT_WIDTH = 130  # Hz


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def at_peak(wave: Samples, peak: float) -> Wave:
    return np.asarray(wave * (peak / abs(wave).max()), np.float32)


def swell(time: Samples, rise: float, fall: float) -> Samples:
    """An envelope that starts and ends in silence. It rises and falls over these many seconds."""
    opening = np.clip(time / rise, 0, 1)
    closing = np.clip((time[-1] - time) / fall, 0, 1)
    return np.asarray((np.sin(opening * math.pi / 2) * np.sin(closing * math.pi / 2)) ** 2)


def noise(seconds: float, colour: Callable[[Samples], Samples], seed: int) -> Samples:
    """`colour` gives the strength at each frequency. It is made from whole cycles, so it loops unbroken."""
    count = round(seconds * RATE)
    frequencies = np.asarray(np.fft.rfftfreq(count, 1 / RATE), np.float64)
    phases = np.random.default_rng(seed).uniform(0, math.tau, len(frequencies))
    wave = np.fft.irfft(colour(frequencies) * np.exp(1j * phases), count)
    return np.asarray(wave / wave.std())


def resonance(frequencies: Samples, centre: float, width: float) -> Samples:
    return 1 / (1 + ((frequencies - centre) / width) ** 2)


def formants(frequencies: Samples, vowel: str) -> Samples:
    """How strongly a mouth that is shaped for the vowel passes each frequency."""
    first, second = VOWELS[vowel]
    return resonance(frequencies, first, _FORMANT_WIDTH) + resonance(frequencies, second, _FORMANT_WIDTH) / 2


def harmonic_tone(pitches: Samples, strengths: Sequence[float]) -> Samples:
    """A tone with a pitch in Hz for each sample, and a strength for each harmonic."""
    phase = (math.tau * np.cumsum(pitches) / RATE).astype(np.float32)  # sines of these are much quicker
    harmonics = (strength * np.sin(number * phase) for number, strength in enumerate(strengths, start=1))
    return np.asarray(sum(harmonics), np.float64)


def add_looped(loop: Samples, start: float, wave: Samples) -> None:
    """Add a wave to a loop, from `start` seconds. What runs past the end comes round to the beginning."""
    first = round(start * RATE) % len(loop)
    fitting = min(len(wave), len(loop) - first)
    loop[first : first + fitting] += wave[:fitting]
    loop[: len(wave) - fitting] += wave[fitting:]
