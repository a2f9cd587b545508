"""The scene with nothing moving in it, and where a frame differs from that by more than a shadow would."""

import cv2
import numpy as np

from shufflepuck.fit.video.frames import Plane, Planes

BLACK = (16, 128, 128)  # in each plane

_DEEPEST_SHADOW = 0.6  # the share of the light that is left in it
_MARGINS = ((6, 28), (11, 11), (11, 11))  # levels below and above, in each plane, for noise and compression
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_ACROSS_A_MARKING = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_SPARSE = np.s_[::8, ::8]
_SAME_EXPOSURE = 0.03

_EDGE_PIXELS = 1500  # for each axis
_FAINTEST_EDGE = 5.0  # levels a pixel
_FEWEST_EDGE_PIXELS = 100
_SHAKEN = 0.45  # pixels at half the size


class Background:
    """It works at half a frame's size, which is that of the planes of colour."""

    def __init__(self, samples: list[Planes]) -> None:
        middle = len(samples) // 2
        self.planes = Planes(
            *(np.partition(planes, middle, axis=0)[middle].copy() for planes in zip(*samples, strict=True))
        )
        self._luma = _halved(self.planes.luma)
        self._bounds = []
        for plane, black, (below, above) in zip((self._luma, *self.planes[1:]), BLACK, _MARGINS, strict=True):
            shaded = black + (plane.astype(float) - black) * _DEEPEST_SHADOW
            lowest = np.clip(np.minimum(plane, shaded) - below, 0, 255).astype(np.uint8)
            highest = np.clip(np.maximum(plane, shaded) + above, 0, 255).astype(np.uint8)
            self._bounds.append((cv2.erode(lowest, _NEIGHBOURS), cv2.dilate(highest, _NEIGHBOURS)))
        self._edges = []  # the sharpest across x and across y, each as its pixels and their slopes
        for slopes in np.gradient(self._luma.astype(float)):
            steepness = abs(slopes).ravel()
            pixels = np.argsort(steepness)[-_EDGE_PIXELS:]
            pixels = pixels[steepness[pixels] >= _FAINTEST_EDGE]
            if len(pixels) >= _FEWEST_EDGE_PIXELS:
                self._edges.append((pixels, steepness[pixels]))

    def foreground(self, frame: Planes) -> Plane | None:
        """A mask of what is not the background. None if the camera has moved."""
        luma = self._as_exposed(_halved(frame.luma))
        for pixels, steepness in self._edges:
            changes = luma.ravel()[pixels].astype(float) - self._luma.ravel()[pixels]
            if np.median(abs(changes) / steepness) > _SHAKEN:
                return None
        is_same = np.full_like(luma, 255)
        for plane, (lowest, highest) in zip((luma, *frame[1:]), self._bounds, strict=True):
            is_same &= np.asarray(cv2.inRange(plane, lowest, highest), np.uint8)
        return np.asarray(cv2.morphologyEx(~is_same, cv2.MORPH_CLOSE, _ACROSS_A_MARKING), np.uint8)

    def _as_exposed(self, luma: Plane) -> Plane:
        """A phone changes its exposure as it films."""
        gain = float(np.median((self._luma[_SPARSE] + 1.0) / (luma[_SPARSE] + 1.0)))
        if abs(gain - 1) < _SAME_EXPOSURE:
            return luma
        return np.asarray(cv2.convertScaleAbs(luma, alpha=gain), np.uint8)


def _halved(plane: Plane) -> Plane:
    return np.asarray(cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
