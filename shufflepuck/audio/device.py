"""The game's end of the process that feeds the audio device."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence

from shufflepuck.audio import playback
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.synth import RATE, sounds


class AudioDevice:
    """Takes over a mixer's output. Until the device plays, or with none, the game goes on in silence."""

    def __init__(self, mixer: Mixer, backends: Sequence[str] = ()) -> None:
        """`backends` are miniaudio's, by name. By default, each is tried."""
        self._is_open = False
        self._sending = threading.Lock()  # sounds are added by another thread than the one that plays them
        self._volume = mixer.volume
        self._volume_sent: float | None = None
        self._process = subprocess.Popen(
            [sys.executable, "-P", playback.__file__],
            stdin=subprocess.PIPE,
            start_new_session=True,  # Linux then need not make it queue behind the threads that draw
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # with no sound card, ALSA writes dozens of lines there
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # numpy starts faster with no pool of threads
        )
        self._opening = threading.Thread(target=self._open, args=[backends], daemon=True)
        self._opening.start()
        mixer.output = self

    def is_open(self) -> bool:
        """Waits until that is known."""
        self._opening.join()
        return self._is_open

    def start(self, name: str, left: float, right: float) -> None:
        self.set_volume(self._volume)  # it may have been set before the device played
        self._call("start", name, left, right)

    def set_volume(self, volume: float) -> None:
        self._volume = volume
        if self._is_open and volume != self._volume_sent:
            self._volume_sent = volume
            self._call("set_volume", volume)

    def add_sound(self, name: str, wave: playback.Wave) -> None:
        self._call("add_sound", name, wave)

    def set_loops(self, gains: Mapping[str, float]) -> None:
        self.set_volume(self._volume)
        self._call("set_loops", gains)

    def close(self) -> None:
        self._process.kill()  # it has nothing to save, and may be stuck on a dead audio server
        self._process.wait()
        self._opening.join()
        self._is_open = False
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(OSError):
            self._process.stdout.close()
            self._process.stdin.close()

    def _open(self, backends: Sequence[str]) -> None:
        assert self._process.stdout
        if self._send((sounds(), RATE, list(backends))):
            self._is_open = bool(self._process.stdout.readline())

    def _call(self, method: str, *arguments: object) -> None:
        """On the `Voices` of the other process."""
        if self._is_open:
            self._is_open = self._send((method, arguments))

    def _send(self, message: object) -> bool:
        assert self._process.stdin
        content = pickle.dumps(message)
        try:
            with self._sending:
                self._process.stdin.write(content)
                self._process.stdin.flush()
        except (OSError, ValueError):  # the second is for a pipe that has been closed meanwhile
            return False
        return True
