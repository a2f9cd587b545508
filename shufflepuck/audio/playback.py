"""Adds up the sounds that are playing. Run as a program, it feeds the sum to the audio device.

That program is a process of its own, because drawing holds Python's lock for longer than the device can
wait. It imports nothing of the game, so that it starts quickly.
"""

import contextlib
import pickle
import sys
from collections import deque
from collections.abc import Generator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float32]

_MOST_VOICES = 16
_CEILING = 0.95  # of full scale
# ms of sound. PulseAudio and PipeWire keep one period in hand, and the other systems all of them.
_PERIOD = 24 if sys.platform == "linux" else 10
_PERIODS = 2
_FADE = 26_000  # samples, or 0.6 s, in which a loop's gain can go from 0 to 1


class _Voice(NamedTuple):
    wave: Wave  # what is left of it
    gains: Wave  # for the left ear and the right


class Voices:
    """`mix` may be called by another thread than the rest."""

    def __init__(self, sounds: Mapping[str, Wave]) -> None:
        self._sounds = dict(sounds)
        self._volume = 1.0
        self._starting: deque[_Voice] = deque(maxlen=_MOST_VOICES)
        self._playing: list[_Voice] = []
        self._wanted_gains: Mapping[str, float] = {}  # of the loops, by name
        self._gains: dict[str, float] = {}  # on their way there
        self._samples_looped = 0  # all loops keep this one time, so that any two of one length stay in step

    def start(self, name: str, left: float, right: float) -> None:
        self._starting.append(_Voice(self._sounds[name], np.array([left, right], np.float32)))

    def set_volume(self, volume: float) -> None:
        self._volume = volume

    def add_sound(self, name: str, wave: Wave) -> None:
        self._sounds[name] = wave

    def set_loops(self, gains: Mapping[str, float]) -> None:
        """Play these sounds round and round in both ears, fading each to its gain."""
        self._wanted_gains = gains

    def mix(self, samples: int) -> Wave:
        while self._starting:
            self._playing.append(self._starting.popleft())
        mixed = np.zeros((samples, 2), np.float32)
        mixed += self._loops(samples)[:, None]
        voices = self._playing[-_MOST_VOICES:]
        for wave, gains in voices:
            mixed[: len(wave)] += wave[:samples, None] * gains
        self._playing = [_Voice(wave[samples:], gains) for wave, gains in voices if len(wave) > samples]
        bent = np.tanh(mixed)  # loud moments are rounded off, and never clipped
        return np.asarray(bent * (_CEILING * self._volume**2), np.float32)

    def _loops(self, samples: int) -> Wave:
        mixed = np.zeros(samples, np.float32)
        if not (samples and self._wanted_gains):
            return mixed
        steps = np.arange(1, samples + 1)
        most_change = steps / _FADE
        for name, wanted in self._wanted_gains.items():
            gain = self._gains.get(name, 0.0)
            if gain or wanted:
                gains = np.clip(wanted, gain - most_change, gain + most_change)
                wave = self._sounds[name]
                mixed += gains * wave[(self._samples_looped + steps) % len(wave)]
                self._gains[name] = float(gains[-1])
        self._samples_looped += samples
        return mixed


def _stream(voices: Voices) -> Generator[bytes, int, None]:
    samples = yield b""
    while True:
        samples = yield voices.mix(samples).tobytes()


def _open_device(rate: int, backend_names: list[str]) -> Any:
    import miniaudio

    class Device(miniaudio.PlaybackDevice):  # type: ignore[misc]
        def _make_context(self, *arguments: object) -> object:
            """The last chance to change the settings."""
            self._devconfig.noFixedSizedCallback = True  # or whole periods would wait in a buffer
            # miniaudio stops and restarts a device to reroute it, as when a headset is plugged in.
            # On hearing of any stop, pyminiaudio would drop the stream for good.
            self._devconfig.stopCallback = miniaudio.ffi.NULL
            return super()._make_context(*arguments)

    return Device(
        miniaudio.SampleFormat.FLOAT32,
        nchannels=2,
        sample_rate=rate,
        buffersize_msec=_PERIOD,
        callback_periods=_PERIODS,
        backends=[miniaudio.Backend[name] for name in backend_names],
        app_name="ShufflePuck",
    )


def _serve() -> None:
    """Read the set-up from standard input, answer once the device plays, then obey until the input ends."""
    sounds, rate, backend_names = pickle.load(sys.stdin.buffer)
    voices = Voices(sounds)
    stream = _stream(voices)
    next(stream)
    with _open_device(rate, backend_names) as device, contextlib.suppress(EOFError):
        device.start(stream)
        print("playing", flush=True)
        while True:
            method, arguments = pickle.load(sys.stdin.buffer)
            getattr(voices, method)(*arguments)


if __name__ == "__main__":
    _serve()
