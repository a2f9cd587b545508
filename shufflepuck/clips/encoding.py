"""MP4 files of the kind that every browser and chat plays: H.264 in yuv420p, AAC, and the index first."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PIL import Image

from shufflepuck.audio.playback import Wave
from shufflepuck.audio.synth import RATE

_SOUND_BIT_RATE = 128_000
_X264_OPTIONS = {"preset": "veryfast", "crf": "20"}
_SIGNATURE = "A ShufflePuck clip"
_KEY_FRAME_GAP = 4  # s
_BT709 = 1  # FFmpeg's number for the colours of HD video. Players guess differently if none are named.


class Mp4Writer:
    def __init__(self, path: Path, size: tuple[int, int], frame_rate: int, most_bit_rate: int | None) -> None:
        """Both sides must be even. The pictures may run one second's worth ahead of `most_bit_rate`."""
        options = {**_X264_OPTIONS, "g": str(_KEY_FRAME_GAP * frame_rate)}
        if most_bit_rate:
            options["maxrate"] = options["bufsize"] = str(most_bit_rate - _SOUND_BIT_RATE)
        self._file = av.open(path, "w", format="mp4", options={"movflags": "+faststart"})
        self._file.metadata["comment"] = _SIGNATURE
        self._video = self._file.add_stream("libx264", frame_rate, options)
        self._video.width, self._video.height = size
        self._video.pix_fmt = "yuv420p"
        codec = self._video.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.thread_type = "FRAME"  # slices would make a larger file
        self._audio = self._file.add_stream("aac", RATE, layout="stereo")
        self._audio.bit_rate = _SOUND_BIT_RATE
        self._frames_written = 0
        self._samples_written = 0

    def add(self, picture: Image.Image, sound: Wave) -> None:
        """One frame, and what is heard while it is shown."""
        frame = av.VideoFrame.from_ndarray(np.asarray(picture), format="rgb24")
        frame = frame.reformat(format="yuv420p", dst_colorspace="ITU709")
        frame.pts = self._frames_written
        self._frames_written += 1
        self._file.mux(self._video.encode(frame))

        samples = av.AudioFrame.from_ndarray(sound.reshape(1, -1), format="flt", layout="stereo")
        samples.sample_rate = RATE
        samples.time_base = Fraction(1, RATE)
        samples.pts = self._samples_written
        self._samples_written += len(sound)
        self._file.mux(self._audio.encode(samples))

    def finish(self) -> None:
        """Write what the encoders still hold."""
        self._file.mux(self._video.encode(None))
        self._file.mux(self._audio.encode(None))

    def close(self) -> None:
        self._file.close()


def is_clip(path: Path) -> bool:
    """Whether the game wrote it. Any other video, such as one of real shots, cannot be made again."""
    try:
        with path.open("rb") as file, av.open(file, "r", format="mp4", metadata_errors="replace") as content:
            return content.metadata.get("comment") == _SIGNATURE
    except (OSError, av.FFmpegError):
        return False
