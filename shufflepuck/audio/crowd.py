"""The sounds of the room and of the people in it."""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.audio.dsp import (
    VOWELS,
    Samples,
    add_looped,
    at_peak,
    formants,
    harmonic_tone,
    noise,
    resonance,
    swell,
    times,
)
from shufflepuck.audio.playback import Wave
from shufflepuck.characters.script import Voice

# The loops have different lengths, so that together they seldom repeat.
_ROOM_LENGTH = 12.0  # s
_ROOM_PEAK = 0.016
_RUMBLE_PITCH = 130  # Hz
_RAIN_PITCH = 2500  # Hz
_RAIN_SHARE = 0.06
_CLINKS = {1.3: 2637, 1.45: 3136, 5.9: 2093, 9.4: 3520}  # Hz of a cup, by its time in s
_CLINK_FADE = 0.05  # s
_CLINK_LOUDNESS = 1.6  # against the hum's root mean square

_MURMUR_LENGTH = 17.0  # s
_MURMUR_PEAK = 0.013
_MURMUR_PHRASES = 45
_SYLLABLES_IN_PHRASE = 5
_SYLLABLE = 0.17  # s
_KINDS_OF_SYLLABLE = 8  # for each talker
_TALKERS = (105, 125, 150, 185, 215)  # Hz
_INFLECTION = 2.0  # semitones

_HARMONICS = 10
_CROWD = 9  # voices
_CROWD_PITCHES = (130, 330)  # Hz
_STRAGGLE = 0.12  # s by which a voice may be late
_BREATH = 0.25  # of the voices' root mean square

_APPLAUSE_LENGTH = 3.0  # s
_APPLAUSE_PEAK = 0.16
_CLAPS = 150
_CLAP_LENGTH = 0.04  # s
_CLAP_FADE = 0.007  # s
_CLAP_PITCHES = (900, 1200, 1500, 1900, 2400)  # Hz

_BLIP_SHARE = 0.85  # of the time from one blip to the next
_BLIP_PEAK = 0.11
_BLIP_RISE = 0.008  # s
_BLIP_NOTES = {"a": 0, "e": 2, "i": 5, "o": -2, "u": -4}  # semitones, which make a tune of a line


class Cry(NamedTuple):
    """What the crowd shouts together. Each is short enough to end between a goal and its serve."""

    vowel: str
    tune: tuple[float, ...]  # semitones, evenly spread over its length
    peak: float
    pulses: float = 0.0  # a second, as in laughter


CRIES = {
    "cheer": Cry("e", (0, 6, 7, 6, 3), peak=0.13),
    "groan": Cry("o", (3, 2, -1, -3, -5), peak=0.09),
    "laugh": Cry("a", (7, 5, 3, 1, 0), peak=0.12, pulses=5.5),
    "gasp": Cry("u", (0, 7, 9, 7, 4), peak=0.07),  # it comes during play, so it is the quietest
}
_CRY_LENGTH = 0.9  # s
_CRY_RISE = 0.1  # s
_CRY_FALL = 0.55  # s


def room_tone() -> Wave:
    """The hum of the room, rain on the window, and now and then a cup."""

    def colour(frequencies: Samples) -> Samples:
        rumble = resonance(frequencies, _RUMBLE_PITCH, _RUMBLE_PITCH / 2)
        return rumble + _RAIN_SHARE * resonance(frequencies, _RAIN_PITCH, _RAIN_PITCH / 2)

    loop = noise(_ROOM_LENGTH, colour, seed=4)
    time = times(8 * _CLINK_FADE)
    for start, pitch in _CLINKS.items():
        ring = np.sin(math.tau * pitch * time) * np.exp(-time / _CLINK_FADE)
        add_looped(loop, start, _CLINK_LOUDNESS * ring)
    return at_peak(loop, _ROOM_PEAK)


def murmur() -> Wave:
    """Talk at other tables, with no words in it."""
    rng = np.random.default_rng(5)
    loop = np.zeros_like(times(_MURMUR_LENGTH))
    talkers = [[_syllable(pitch, rng) for _ in range(_KINDS_OF_SYLLABLE)] for pitch in _TALKERS]
    for phrase in range(_MURMUR_PHRASES):
        syllables = talkers[phrase % len(talkers)]
        start = (phrase + rng.random()) * _MURMUR_LENGTH / _MURMUR_PHRASES
        for _ in range(_SYLLABLES_IN_PHRASE):
            add_looped(loop, start, syllables[rng.integers(len(syllables))] * rng.uniform(0.4, 1))
            start += _SYLLABLE * rng.uniform(0.8, 1.4)
    return at_peak(loop, _MURMUR_PEAK)


def shout(cry: Cry) -> Wave:
    rng = np.random.default_rng(6)
    time = times(_CRY_LENGTH)
    semitones = np.interp(time, np.linspace(0, _CRY_LENGTH, len(cry.tune)), cry.tune)
    envelope = swell(time, _CRY_RISE, _CRY_FALL)
    voices = np.zeros_like(times(_CRY_LENGTH + _STRAGGLE))
    for pitch in np.geomspace(*_CROWD_PITCHES, _CROWD):
        pitches = pitch * 2 ** (semitones * rng.uniform(0.7, 1.3) / 12)
        pulsing = np.cos(math.pi * cry.pulses * rng.uniform(0.85, 1.15) * time) ** 2
        add_looped(voices, rng.uniform(0, _STRAGGLE), _vowel(pitches, cry.vowel) * envelope * pulsing)
    breath = noise(_CRY_LENGTH, lambda frequencies: formants(frequencies, cry.vowel), seed=7)
    add_looped(voices, 0, _BREATH * voices.std() * breath * envelope)
    return at_peak(voices, cry.peak)


def applause() -> Wave:
    rng = np.random.default_rng(8)
    claps = [_clap(pitch) for pitch in _CLAP_PITCHES]
    time = times(_APPLAUSE_LENGTH)
    wave = np.zeros_like(time)
    for number in range(_CLAPS):
        start = rng.uniform(0, _APPLAUSE_LENGTH - _CLAP_LENGTH)
        add_looped(wave, start, claps[number % len(claps)] * rng.uniform(0.4, 1))
    return at_peak(wave * swell(time, _CRY_RISE, _APPLAUSE_LENGTH / 2), _APPLAUSE_PEAK)


def blip(voice: Voice, vowel: str) -> Wave:
    """One syllable of a patron's speech."""
    length = _BLIP_SHARE * voice.pace
    time = times(length)
    pitches = voice.pitch * 2 ** ((_BLIP_NOTES[vowel] + voice.slide * time / length) / 12)
    strengths = [(0.3 + 0.6 * voice.brightness) ** number for number in range(_HARMONICS)]
    return at_peak(harmonic_tone(pitches, strengths) * swell(time, _BLIP_RISE, length / 2), _BLIP_PEAK)


def _vowel(pitches: Samples, vowel: str) -> Samples:
    harmonics = pitches.mean() * np.arange(1, _HARMONICS + 1)
    return harmonic_tone(pitches, list(formants(harmonics, vowel)))


def _syllable(pitch: float, rng: np.random.Generator) -> Samples:
    time = times(_SYLLABLE)
    first, last = rng.uniform(-_INFLECTION, _INFLECTION, 2)
    pitches = pitch * 2 ** (np.linspace(first, last, len(time)) / 12)
    return _vowel(pitches, str(rng.choice(list(VOWELS)))) * swell(time, _SYLLABLE / 3, _SYLLABLE / 2)


def _clap(pitch: int) -> Samples:
    burst = noise(_CLAP_LENGTH, lambda frequencies: resonance(frequencies, pitch, pitch / 3), seed=pitch)
    return burst * np.exp(-times(_CLAP_LENGTH) / _CLAP_FADE)
