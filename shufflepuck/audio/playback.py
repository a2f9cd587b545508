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


class _Voice(NamedTuple):
    wave: Wave  # what is left of it
    gains: Wave  # for the left ear and the right


class Voices:
    """`mix` may be called by another thread than the rest."""

    def __init__(self, sounds: Mapping[str, Wave]) -> None:
        self._sounds = sounds
        self._volume = 1.0
        self._starting: deque[_Voice] = deque(maxlen=_MOST_VOICES)
        self._playing: list[_Voice] = []

    def start(self, name: str, left: float, right: float) -> None:
        self._starting.append(_Voice(self._sounds[name], np.array([left, right], np.float32)))

    def set_volume(self, volume: float) -> None:
        self._volume = volume

    def mix(self, samples: int) -> Wave:
        while self._starting:
            self._playing.append(self._starting.popleft())
        mixed = np.zeros((samples, 2), np.float32)
        voices = self._playing[-_MOST_VOICES:]
        for wave, gains in voices:
            mixed[: len(wave)] += wave[:samples, None] * gains
        self._playing = [_Voice(wave[samples:], gains) for wave, gains in voices if len(wave) > samples]
        bent = np.tanh(mixed)  # loud moments are rounded off, and never clipped
        return np.asarray(bent * (_CEILING * self._volume**2), np.float32)


def _stream(voices: Voices) -> Generator[bytes, int, None]:
    samples = yield b""
    while True:
        samples = yield voices.mix(samples).tobytes()


def _open_device(rate: int, backend_names: list[str]) -> Any:
    import miniaudio

    class Device(miniaudio.PlaybackDevice):  # type: ignore[misc]
        def _make_context(self, *arguments: object) -> object:
            """The last chance to change the settings. Whole periods would wait in a buffer of their own."""
            self._devconfig.noFixedSizedCallback = True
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
