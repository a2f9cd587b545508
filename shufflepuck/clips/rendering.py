"""Turns a clip into a video, a frame at a time and with no window."""

import contextlib
import math
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from shufflepuck.clips.clip import Clip, ClipError
from shufflepuck.clips.encoding import Mp4Writer
from shufflepuck.clips.soundtrack import Soundtrack
from shufflepuck.hud.offscreen import OffscreenView
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.gl.gpu import Gpu, Size, offscreen_context
from shufflepuck.storage.saved_file import SavedFile
from shufflepuck.storage.settings import Settings

_SAFE_SHARE = 0.6  # of a clip's most bytes. The rest is for the index, and for the encoder to run ahead.


class VideoSettings(NamedTuple):
    size: Size
    frame_rate: int  # Hz
    quality: str


ON_A_GPU = VideoSettings((1280, 720), 60, "high")
IN_SOFTWARE = VideoSettings((960, 540), 30, "low")


def render_video(
    clip: Clip, size: Size | None, on_progress: Callable[[float], None], on_notice: Callable[[str], None]
) -> bytes:
    """The content of an MP4 file. Progress runs from 0 to 1. Raises `GraphicsError` or `ClipError`."""
    is_calm = not _saved_settings(on_notice).shake_and_flashes
    gpu = Gpu(offscreen_context())
    settings = IN_SOFTWARE if gpu.is_software else ON_A_GPU
    settings = settings._replace(size=size or settings.size)
    view = OffscreenView(gpu, settings.size, settings.quality, is_calm)
    try:
        # The index can be moved to the front only in a file that has a name.
        with tempfile.TemporaryDirectory(prefix="shufflepuck-") as folder:
            draft = Path(folder) / "clip.mp4"
            _write(draft, clip, view, settings, on_progress)
            return draft.read_bytes()
    except OSError as error:
        raise ClipError(
            f"The folder for temporary files cannot be written ({error.strerror}). Make room there."
        ) from None
    finally:
        gpu.context.release()


def _saved_settings(on_notice: Callable[[str], None]) -> Settings:
    notices: list[str] = []
    settings = SavedFile(Settings, notices).value
    for notice in notices:
        on_notice(notice)
    return settings


def _write(
    path: Path, clip: Clip, view: OffscreenView, settings: VideoSettings, on_progress: Callable[[float], None]
) -> None:
    count = math.ceil(clip.seconds * settings.frame_rate)
    times = [clip.start + number / settings.frame_rate for number in range(count + 1)]
    most_bit_rate = clip.most_bytes and int(8 * clip.most_bytes * _SAFE_SHARE / clip.seconds)
    soundtrack = Soundtrack(clip)
    pictures = _pictures(clip, view, times[:-1])
    with contextlib.closing(Mp4Writer(path, settings.size, settings.frame_rate, most_bit_rate)) as writer:
        for done, picture in enumerate(pictures, start=1):
            writer.add(picture, soundtrack.until(times[done]))
            on_progress(done / count)
        writer.finish()


def _pictures(clip: Clip, view: OffscreenView, times: list[float]) -> Iterator[Image.Image]:
    playback = clip.playback
    _, opponent = playback.names
    before = clip.start
    for time in times:
        shown = min(time, clip.play_ends)
        events = clip.events_between(before, time)
        showing = SceneRequest(
            playback.table_at(shown), opponent, playback.frame_at(shown), time - before, events
        )
        yield view.picture(showing, playback.names)
        before = time
