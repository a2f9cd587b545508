"""Telling videos from a tracker's files, and reading both."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from shufflepuck.fit.reading.files import read_recordings
from shufflepuck.fit.samples import Array, Recording, ReportProgress

_VIDEO_SUFFIXES = {".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi"}
_MP4_MARK = b"ftyp"  # after the first four bytes


def is_video(path: Path) -> bool:
    with contextlib.suppress(OSError, ValueError):  # reading it as text gives the message
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                return path.suffix.lower() in _VIDEO_SUFFIXES or file.read(8)[4:] == _MP4_MARK
    return False


def recordings_of(
    paths: Sequence[Path], rate: float | None, corners: Array | None, advance: ReportProgress
) -> list[Recording]:
    """Raises `RecordingError`. Every file is checked before the long work on any video begins.

    `rate` is the frames a second at which they were filmed, and `corners` are in the files' own numbers.
    """
    videos = [path for path in dict.fromkeys(paths) if is_video(path)]
    recordings = read_recordings([path for path in paths if path not in videos], rate)
    if videos:
        from shufflepuck.fit.video.recording import FilmedScene  # it needs the extra `video`

        scenes = [FilmedScene(path, rate) for path in videos]
        frame_count = sum(scene.frame_count for scene in scenes)
        recordings += [scene.recording(lambda: advance(1 / frame_count)) for scene in scenes]
    if corners is None:
        return recordings
    return [recording._replace(corners=corners * (recording.length_unit or 1)) for recording in recordings]
