"""Sound through a real PulseAudio server: `python -m benchmarks.sound`, on an X display.

The game plays a demo in its window, to a private server whose output is recorded. The left ear carries a
steady tone, in which a dropout shows as a break. The right ear carries the game's own sound. A hit's delay
runs from the game playing it, into a silence, to the recorder receiving its first sample. The room
and the music are left out, since they leave no silence.
"""

import contextlib
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shufflepuck.audio.device import AudioDevice
from shufflepuck.audio.playback import Wave
from shufflepuck.audio.synth import RATE, sounds
from shufflepuck.cli import main as shufflepuck

PLAY = 60.0  # s
RECORD = ["parec", "--device=null.monitor", "--format=float32le", f"--rate={RATE}", "--latency-msec=5"]
BYTES_PER_SAMPLE = 8  # two ears of float32
TENTH = RATE // 10  # samples
TONE_STEP = math.tau * 441.7 / RATE  # rad per sample; no buffer holds a whole number of its waves
TONE_LOUDNESS = 0.01  # too soft for the mixer to bend
SMALLEST_BREAK = 0.001  # of the tone's height
QUIET = 0.2  # s of silence before a hit, so that its start cannot be mistaken


class Recording(NamedTuple):
    samples: Wave
    arrivals: NDArray[np.float64]  # when each sample reached the recorder, by `perf_counter`


def play_with_a_tone(log: Path) -> None:
    """Be the game. Write down when each sound was played, by a clock that all processes share."""
    tone = np.sin(TONE_STEP * np.arange(2 * PLAY * RATE))
    sounds()["tone"] = tone.astype(np.float32)
    start = AudioDevice.start
    played: list[tuple[float, str]] = []

    def start_in_the_right_ear(speaker: AudioDevice, name: str, left: float, right: float) -> None:
        if not played and speaker.is_open():
            start(speaker, "tone", TONE_LOUDNESS, 0)
        played.append((time.perf_counter(), name))
        start(speaker, name, 0, right)
        if time.perf_counter() - played[0][0] > PLAY:
            log.write_text(json.dumps(played))
            sys.exit()

    AudioDevice.start = start_in_the_right_ear  # type: ignore[method-assign, assignment]
    AudioDevice.set_loops = lambda *_: None  # type: ignore[method-assign]
    shufflepuck(["play", "--demo", "--seed", "1", "--set", "rules.points=99"])


@contextlib.contextmanager
def audio_server() -> Iterator[dict[str, str]]:
    """Start a server with no hardware, and give the environment in which programs find it.

    As on a desktop, it is in a session of its own, and so does not share the game's turn on the processor.
    """
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "socket")
        environment = {**os.environ, "PULSE_SERVER": f"unix:{socket}"}
        for variable in ("PULSE_RUNTIME_PATH", "PULSE_STATE_PATH", "XDG_CONFIG_HOME", "SHUFFLEPUCK_HOME"):
            environment[variable] = folder
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += ["--load", f"module-null-sink sink_name=null rate={RATE} format=float32le norewinds=1"]
        command += ["--load", f"module-native-protocol-unix socket={socket} auth-anonymous=1"]
        with subprocess.Popen(
            command, env=environment, stderr=subprocess.DEVNULL, start_new_session=True
        ) as server:
            try:
                while not socket.exists():
                    if server.poll() is not None:
                        sys.exit("PulseAudio did not start.")
                    time.sleep(0.05)
                yield environment
            finally:
                server.terminate()


def record_the_game(environment: dict[str, str], log: Path) -> Recording:
    sound = bytearray()
    lengths, times = [0], []  # of the sound so far, after each read
    with (
        subprocess.Popen(RECORD, env=environment, stdout=subprocess.PIPE, start_new_session=True) as recorder,
        subprocess.Popen([sys.executable, "-m", "benchmarks.sound", str(log)], env=environment) as game,
    ):
        assert recorder.stdout
        while game.poll() is None:
            sound += os.read(recorder.stdout.fileno(), TENTH * BYTES_PER_SAMPLE)
            times.append(time.perf_counter())
            lengths.append(len(sound) // BYTES_PER_SAMPLE)
        recorder.terminate()
    samples = np.frombuffer(sound, np.float32, count=2 * lengths[-1]).reshape(-1, 2)
    return Recording(samples, np.repeat(times, np.diff(lengths)))


def broken_tenths(tone: Wave) -> int:
    """How many tenths of a second hold a break. In a whole sine wave, any two samples foretell the next."""
    foretold = 2 * math.cos(TONE_STEP) * tone[1:-1] - tone[:-2]
    breaks = np.flatnonzero(abs(tone[2:] - foretold) > SMALLEST_BREAK * abs(tone).max())
    return len(set(breaks // TENTH))


def hit_delays(recording: Recording, played: list[tuple[float, str]]) -> list[float]:
    """In ms, for each hit that was the first sound to be played into a silence."""
    heard_at = recording.arrivals[np.flatnonzero(recording.samples[:, 1])]
    delays = []
    for last in np.flatnonzero(np.diff(heard_at) > QUIET):
        fell_silent, heard = heard_at[last : last + 2]
        when, name = next(sound for sound in played if sound[0] > fell_silent)
        if name.startswith(("strike", "rail", "post")):
            delays.append(1000 * float(heard - when))
    return delays


def measure() -> None:
    with audio_server() as environment:
        log = Path(environment["SHUFFLEPUCK_HOME"], "played.json")
        recording = record_the_game(environment, log)
        played = json.loads(log.read_text())
    ended, _ = played[-1]
    tone = recording.samples[recording.arrivals < ended, 0]
    if not tone.any():
        sys.exit("The game made no sound.")
    tone = np.trim_zeros(tone, "f")
    print(f"Of {len(tone) // TENTH} tenths of a second, {broken_tenths(tone)} held a dropout.")
    delays = hit_delays(recording, played)
    print(
        f"Delay of {len(delays)} hits: least {min(delays):.1f} ms, "
        f"median {statistics.median(delays):.1f} ms, most {max(delays):.1f} ms"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        play_with_a_tone(Path(sys.argv[1]))
    else:
        measure()
