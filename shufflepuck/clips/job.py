"""Saves a goal into the user's `clips` folder while the game goes on.

Run as a program, this does the work, and reports in lines of JSON. That process finishes its clip even if
the game has ended.
"""

import contextlib
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from shufflepuck.clips.clip import ClipError, last_goal, one_goal
from shufflepuck.extras import VIDEO, MissingExtraError
from shufflepuck.files import STDOUT, check_writable, unused_path, user_folder, write_atomically
from shufflepuck.render.gl.gpu import GraphicsError
from shufflepuck.replay import ReplayError, read_replay
from shufflepuck.storage.recording import as_played

_NICENESS = 5  # so that the game has first claim on the processor
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # likewise, on Windows


class ClipJob:
    """It starts at once. Another thread keeps its attributes up to date, and calls `on_notice`."""

    def __init__(self, replay: Path, goal: int | None, on_notice: Callable[[str], None]) -> None:
        """Goals count from 1, and None is the last."""
        self.progress = 0.0  # from 0 to 1
        self.saved_as: Path | None = None
        self._on_notice = on_notice
        if not VIDEO.is_installed and VIDEO.can_install:
            on_notice("Installing the libraries for video. This takes a moment, once.")
        self._thread = threading.Thread(target=self._run, args=[replay, goal], daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def _run(self, replay: Path, goal: int | None) -> None:
        try:
            VIDEO.require()
            self.saved_as = self._follow_process(replay, goal)
        except (ClipError, MissingExtraError, OSError) as error:
            self._on_notice(f"No clip was saved. {error}")
        else:
            self._on_notice(f"Saved the clip as {self.saved_as}")

    def _follow_process(self, replay: Path, goal: int | None) -> Path:
        report = {}
        with subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, replay, json.dumps(goal)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},  # this very copy of the game
            creationflags=_LOW_PRIORITY,
        ) as process:
            assert process.stdout
            for line in process.stdout:
                with contextlib.suppress(ValueError):  # a graphics driver may print too
                    report.update(json.loads(line))
                if "notice" in report:
                    self._on_notice(report.pop("notice"))
                self.progress = report.get("progress", 0.0)
        if "saved_as" not in report:
            command = f'shufflepuck replay "{replay}" --clip goal.mp4 --goal {goal or 1}'
            raise ClipError(report.get("error", f"The work stopped. To see why, run: {command}"))
        return Path(report["saved_as"])


# All that follows runs in the other process.


def _report(**news: object) -> None:
    with contextlib.suppress(OSError):  # the game has ended
        os.write(STDOUT, json.dumps(news).encode() + b"\n")


def _save(replay: Path, goal: int | None) -> Path:
    from shufflepuck.clips.rendering import render_video

    playback = as_played(read_replay(replay).playback)
    goal = goal or last_goal(playback)
    clip = one_goal(playback, goal)
    path = user_folder() / "clips" / f"{replay.stem} goal {goal}.mp4"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        check_writable(path)
        content = render_video(
            clip, None, lambda share: _report(progress=share), lambda text: _report(notice=text)
        )
        path = unused_path(path)
        write_atomically(path, content)
    except OSError as error:
        raise ClipError(f"{path.parent} cannot be written ({error.strerror}).") from None
    return path


def _main(replay: str, goal: str) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    try:
        _report(saved_as=str(_save(Path(replay), json.loads(goal))))
    except (ClipError, GraphicsError, ReplayError) as error:
        _report(error=str(error))


if __name__ == "__main__":
    _main(*sys.argv[1:])
