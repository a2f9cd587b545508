"""A video file's clock, its way up and its frames, which are decoded one at a time."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream
from numpy.typing import NDArray
from PIL import Image

from shufflepuck.fit.samples import Array, RecordingError, usual_step

MOST_FRAMES = 72_000
LONGEST_SIDE = 4096  # pixels

_FEWEST_FRAMES = 15
_WORKING_SIDE = 1280  # pixels: larger frames are reduced to this
_FORMATS = "mov,matroska,avi"  # and no playlist, which could name other files or hosts
_CAPTURE_RATE = "com.android.capture.fps"
_SLOW_MOTION = 1.5  # a rate of capture that is less than this many times the file's own is only nominal
_WHOLE = 0.9  # of the length that a file claims
_MEND = "Copy it from the phone again, or export it as MP4."

Plane = NDArray[np.uint8]


class Planes(NamedTuple):
    """A frame as video stores it: its brightness, and two planes of colour at half the size."""

    luma: Plane
    blue: Plane
    red: Plane

    def image(self) -> Image.Image:
        packed = np.concatenate([plane.ravel() for plane in self]).reshape(-1, self.luma.shape[1])
        return Image.fromarray(av.VideoFrame.from_ndarray(packed, "yuv420p").to_ndarray(format="rgb24"))


class Video:
    def __init__(self, path: Path, rate: float | None) -> None:
        """`rate` is that at which it was filmed, if the user knows better. Raises `RecordingError`."""
        self._path = path
        self._reformatter = VideoReformatter()
        self._quarter_turns = 0  # counter-clockwise. Only a decoded frame tells.
        with self._opened() as (container, stream):
            self._size = stream.codec_context.width, stream.codec_context.height
            self._check_limits(stream.frames)
            times, self._keyframes = self._index(container, stream)
            claimed = float((stream.duration or 0) * (stream.time_base or 0))
            stated_rate = (container.metadata | stream.metadata).get(_CAPTURE_RATE, "")
        if len(times) < _FEWEST_FRAMES:
            raise RecordingError(
                f"{path}: it has only {len(times)} frames, so it is a picture or is cut short."
            )
        step = usual_step(np.diff(times))
        if not np.ptp(times) + step >= _WHOLE * claimed:
            raise self._damaged(f"it ends after {np.ptp(times):.1f} of its {claimed:.1f} s")
        with contextlib.suppress(ValueError):
            if not rate and _SLOW_MOTION < float(stated_rate) * step < np.inf:
                rate = float(stated_rate)
        self.frame_count = len(times)
        self._start = times[0]
        self._slowdown = rate * step if rate else 1.0
        self.rate = self._slowdown / step
        self.seconds = len(times) / self.rate
        reduction = min(1.0, _WORKING_SIDE / max(self._size))
        self._working_size = [2 * max(round(side * reduction / 2), 1) for side in self._size]

    def samples(self, count: int) -> list[Planes]:
        """Up to so many frames from all through it. Keyframes are quick, since they need no others."""
        use_keyframes = len(self._keyframes) > count / 2
        numbers = self._keyframes if use_keyframes else list(range(self.frame_count))
        chosen = {numbers[index] for index in np.linspace(0, len(numbers) - 1, count).round().astype(int)}
        with self._opened() as (container, stream):
            if not use_keyframes:
                frames = enumerate(container.decode(stream))
                return [self._planes(frame) for number, frame in frames if number in chosen]
            found: list[Planes] = []
            for number, packet in enumerate(container.demux(stream)):
                if number in chosen:
                    found += map(self._planes, [*stream.decode(packet), *stream.decode(None)][:1])
                    stream.codec_context.flush_buffers()
        if not found:
            raise self._damaged("no frame can be decoded")
        return found

    def frames(self) -> Iterator[tuple[float, Planes]]:
        """Each with the time at which it was filmed."""
        with self._opened() as (container, stream):
            stream.thread_type, stream.thread_count = "AUTO", 2  # more would only take memory
            for frame in container.decode(stream):
                if frame.time is not None:
                    yield (frame.time - self._start) / self._slowdown, self._planes(frame)

    def upright(self, positions: Array) -> Array:
        """From pixels of a frame as it is decoded to those of the video as it plays."""
        width, height = self._size
        x, y = (positions * np.divide(self._size, self._working_size)).T
        for _ in range(self._quarter_turns):
            x, y, width, height = y, width - x, height, width
        return np.column_stack([x, y])

    def upright_image(self, planes: Planes) -> Image.Image:
        return planes.image().resize(self._size).rotate(90 * self._quarter_turns, expand=True)

    @contextlib.contextmanager
    def _opened(self) -> Iterator[tuple[InputContainer, VideoStream]]:
        try:
            with (
                self._path.open("rb") as file,
                av.open(
                    file, "r", options={"format_whitelist": _FORMATS}, metadata_errors="replace"
                ) as container,
            ):
                stream = container.streams.best("video")
                if not isinstance(stream, VideoStream) or stream.codec_context is None:
                    raise RecordingError(f"{self._path}: it has no picture that can be read. {_MEND}")
                yield container, stream
        except (av.FFmpegError, OSError) as error:
            raise self._damaged(str(error.strerror).lower()) from None

    def _index(self, container: InputContainer, stream: VideoStream) -> tuple[Array, list[int]]:
        """Every frame's time, in order, and the numbers of the packets that hold keyframes."""
        times, keyframes = [], []
        for number, packet in enumerate(container.demux(stream)):
            stamp = packet.dts if packet.pts is None else packet.pts
            if packet.is_corrupt:
                raise self._damaged(f"frame {number + 1} is cut short")
            if stamp is not None and not packet.is_discard:
                times.append(float(stamp * packet.time_base))
                keyframes += [number] if packet.is_keyframe else []
                self._check_limits(len(times))
        return np.sort(times), keyframes

    def _check_limits(self, frame_count: int) -> None:
        if max(self._size) > LONGEST_SIDE:
            raise RecordingError(
                f"{self._path}: its frames are {self._size[0]} by {self._size[1]} pixels, but a fit takes at "
                f"most {LONGEST_SIDE} each way. Export it smaller: 720p is plenty."
            )
        if frame_count > MOST_FRAMES:
            raise RecordingError(
                f"{self._path}: a fit takes at most {MOST_FRAMES:,} frames of a video. "
                "Trim it: a minute of shots is plenty."
            )

    def _planes(self, frame: av.VideoFrame) -> Planes:
        if frame.is_corrupt:
            raise self._damaged(f"the picture is broken at {frame.time or 0:.1f} s")
        self._quarter_turns = round(frame.rotation / 90) % 4
        width, height = self._working_size
        packed = self._reformatter.reformat(
            frame, width, height, "yuv420p", interpolation="AREA"
        ).to_ndarray()
        pixels = np.asarray(packed, np.uint8)
        return Planes(pixels[:height], *pixels[height:].reshape(2, height // 2, width // 2))

    def _damaged(self, cause: str) -> RecordingError:
        return RecordingError(f"{self._path}: the video is damaged ({cause}). {_MEND}")
