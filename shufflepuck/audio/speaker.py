"""The audio device, if there is one."""

import contextlib
import os
from collections.abc import Generator, Iterator
from typing import Any

import miniaudio

from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.synth import RATE

_BUFFER_MILLISECONDS = 30


class Speaker:
    """Plays a mixer. With no device it does nothing, and the game goes on in silence."""

    def __init__(self, mixer: Mixer, backends: list[Any] | None = None) -> None:
        self._device: Any = None
        stream = _stream(mixer)
        next(stream)
        try:
            with _quiet():
                self._device = miniaudio.PlaybackDevice(
                    miniaudio.SampleFormat.FLOAT32,
                    2,
                    RATE,
                    _BUFFER_MILLISECONDS,
                    backends=backends,
                    app_name="ShufflePuck",
                )
            self._device.start(stream)
        except miniaudio.MiniaudioError:
            self.close()

    @property
    def is_open(self) -> bool:
        return self._device is not None

    def close(self) -> None:
        if self._device:
            self._device.close()
            self._device = None


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """With no sound card, ALSA itself writes dozens of lines to standard error."""
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _stream(mixer: Mixer) -> Generator[bytes, int, None]:
    frames = yield b""
    while True:
        frames = yield mixer.mix(frames).tobytes()
