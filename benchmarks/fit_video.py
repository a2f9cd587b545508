"""`shufflepuck fit` on videos: how near it comes, whether its errors are honest, and what it costs.

    python -m benchmarks.fit_video FOLDER [VIDEOS] [FIRST_SEED] [SHOTS]

Each seed draws a table's five values, its colours, the light and a camera with a slant of up to 35°. The
tests' simulator and renderer, which share no code with the fit, film it at 720p and 60 frames a second.
The videos are kept in FOLDER, since they take longer to make than to fit. 23 shots make a minute.
"""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.fit_recovery import LOWEST, MOST_SLANT, summary, truth_of
from shufflepuck.fit.parameters import Estimate
from tests.fit.filming import Studio, any_play, any_setting, filmed, save

RATE = 60  # frames a second


def video_of(seed: int, shots: int, folder: Path) -> Path:
    file = folder / f"{seed}-{shots}.mp4"
    if not file.exists():
        rng = np.random.default_rng([seed, 3])
        studio, play = Studio(any_setting(rng, MOST_SLANT)), any_play(truth_of(seed), rng, shots)
        times = np.arange(round(play.seconds * RATE)) / RATE
        save(folder / "unfinished.mp4", filmed(studio, play, times)).rename(file)
    return file


def fitted(file: Path) -> dict[str, Estimate]:
    """By the command. A refusal determines nothing."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "shufflepuck", "fit", str(file), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    estimates = dict.fromkeys(LOWEST.by_key(), Estimate(0.0, None))
    if not status:
        estimates = {key: Estimate(**found) for key, found in json.loads(output)["values"].items()}
    print(
        f"{file.name}: {seconds:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} s of CPU, "
        f"{usage.ru_maxrss / 1024:.0f} MB:",
        "refused"
        if status
        else ", ".join(f"{found.shown_value} {found.shown_error}" for found in estimates.values()),
        flush=True,
    )
    return estimates


def main(folder: str, videos: str = "20", first_seed: str = "0", shots: str = "12") -> None:
    Path(folder).mkdir(exist_ok=True)
    seeds = range(int(first_seed), int(first_seed) + int(videos))
    # The videos are made elsewhere, since a command would inherit this process's record of peak memory.
    with ProcessPoolExecutor(1) as maker:
        fits = {
            seed: fitted(maker.submit(video_of, seed, int(shots), Path(folder)).result()) for seed in seeds
        }
    for key in LOWEST.by_key():
        print(summary(key, fits))


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
