"""A video as a recording of the puck. It is streamed, so only a few frames are ever held."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from shufflepuck.fit.samples import Recording, RecordingError, Samples
from shufflepuck.fit.video.background import Background
from shufflepuck.fit.video.blobs import blobs_in
from shufflepuck.fit.video.frames import Video
from shufflepuck.fit.video.tracking import Tracker

_SAMPLES = 15  # frames, whose median is the background
_MOST_SHAKEN = 0.4  # of the frames. A few are only left out, as when the button is pressed.


class FilmedScene:
    """A video that has passed every check which is quick to make."""

    def __init__(self, path: Path, rate: float | None) -> None:
        """Raises `RecordingError`."""
        self._name = str(path)
        self._video = Video(path, rate)
        self.frame_count = self._video.frame_count
        samples = self._video.samples(_SAMPLES)
        self._background = Background(samples)
        masks = [self._background.foreground(sample) for sample in samples]
        self._check_stillness(sum(mask is None for mask in masks) / len(masks))
        if not any(mask is not None and mask.any() for mask in masks):
            raise RecordingError(
                f"{path}: no puck was found, since nothing moves. Check that it is the right file."
            )

    def recording(self, count_frame: Callable[[], None]) -> Recording:
        """Raises `RecordingError`."""
        video, background = self._video, self._background
        tracker = Tracker(video.rate)
        shaken = 0
        for time, frame in video.frames():
            foreground = background.foreground(frame)
            if foreground is None:
                shaken += 1
                self._check_stillness(shaken / video.frame_count)
            else:
                tracker.see(time, blobs_in(frame, foreground, background.planes))
            count_frame()
        rows = tracker.puck()
        if rows is None:
            raise RecordingError(
                f"{self._name}: no puck was found, since nothing round glides through the picture. Use a "
                "puck whose colour stands out, and film in good light, with the table filling the view."
            )
        unknown = np.full(len(rows), math.nan)
        return Recording(
            self._name,
            [Samples(rows[:, 0], video.upright(rows[:, 1:]), angles=unknown, noise=unknown)],
            has_angle_unit=False,
            length_unit=None,
            still=video.upright_image(background.planes),
            seconds=video.seconds,
        )

    def _check_stillness(self, share_shaken: float) -> None:
        if share_shaken > _MOST_SHAKEN:
            raise RecordingError(
                f"{self._name}: the camera moves. Stand the phone on something firm, or fix it to a tripod, "
                "and film again. It need not look straight down."
            )
