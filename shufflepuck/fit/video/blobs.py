"""Whatever moves in a frame and is round enough to be a puck, measured to a fraction of a pixel."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from shufflepuck.fit.video.background import BLACK
from shufflepuck.fit.video.frames import Plane, Planes

_SIDES = (3, 80)  # pixels at half the size: the least and the most for the box round a blob
_MOST_BLOBS = 6  # in a frame
_MARGIN = 3  # pixels at half the size

_COLOUR_SITES = np.array([[2, 0, 0], [0, 2, 0.5]])  # video samples colour on even columns, between two rows
_SHADE_IGNORED = 0.9  # the share of a change in brightness alone that does not count
_CORE = 0.6  # of the greatest squared difference from the background
_BLUR = (5, 5)  # pixels, which bridge a marking of the puck's own colour
_FAINT, _SOLID = 0.35, 0.75  # the cover at which a pixel begins to count, and at which it counts fully
_FILLS_ITS_ELLIPSE = 0.93
_LONGEST = 3.0  # times its width, by blur and slant

Patch = NDArray[np.float32]


class Blob(NamedTuple):
    x: float  # pixels from the frame's top left corner
    y: float
    area: float
    colour: tuple[float, float, float]  # in each plane, from black

    @property
    def radius(self) -> float:
        return math.sqrt(self.area / math.pi)


def blobs_in(frame: Planes, foreground: Plane, background: Planes) -> list[Blob]:
    height, width = foreground.shape
    outlines, _ = cv2.findContours(foreground, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [
        (x - _MARGIN, y - _MARGIN, across + 2 * _MARGIN, down + 2 * _MARGIN)
        for x, y, across, down in map(cv2.boundingRect, outlines)
        if _SIDES[0] <= min(across, down) and max(across, down) <= _SIDES[1]
        if _MARGIN <= x <= width - across - _MARGIN and _MARGIN <= y <= height - down - _MARGIN
    ]
    largest = sorted(boxes, key=lambda box: -box[2] * box[3])[:_MOST_BLOBS]
    blobs = (
        _measured(_patch(frame, *box), _patch(background, *box), 2 * box[0], 2 * box[1]) for box in largest
    )
    return [blob for blob in blobs if blob]


def _patch(planes: Planes, x: int, y: int, across: int, down: int) -> Patch:
    """At full size, with three numbers from black for each pixel. The box is given at half the size."""
    luma = planes.luma[2 * y : 2 * (y + down), 2 * x : 2 * (x + across)]
    colours = [
        cv2.warpAffine(
            plane[y : y + down, x : x + across],
            _COLOUR_SITES,
            luma.shape[::-1],
            borderMode=cv2.BORDER_REPLICATE,
        )
        for plane in planes[1:]
    ]
    return np.subtract(cv2.merge([luma, *colours]), np.array(BLACK, np.float32), dtype=np.float32)


def _measured(seen: Patch, behind: Patch, left: int, top: int) -> Blob | None:
    """Each pixel mixes the blob's colour with what is behind, and counts by how much of it is covered.

    A blur spreads that cover evenly about the centre, so the centroid is the place at mid-exposure.
    """
    behind = behind * np.median((_rim(seen) + 1) / (abs(_rim(behind)) + 1))  # a shadow, or the exposure
    per_brightness = _SHADE_IGNORED / (_dot(behind, behind) + 1)

    def product(first: Patch, second: Patch) -> Patch:
        """Of two changes in colour. A shadow only scales the background, so that direction counts little."""
        return _dot(first, second) - _dot(first, behind) * _dot(second, behind) * per_brightness

    change = seen - behind
    strength = product(change, change)
    colour = seen[strength >= _CORE * strength.max()].mean(axis=0)
    contrast = colour - behind
    cover = cv2.blur(product(change, contrast), _BLUR) / (cv2.blur(product(contrast, contrast), _BLUR) + 1)
    weights = np.clip((cover - _FAINT) / (_SOLID - _FAINT), 0, 1).astype(np.float32)
    # A highlight or a label is part of the puck.
    outlines, _ = cv2.findContours(
        (weights >= 1).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    cv2.drawContours(weights, outlines, -1, (1.0,), cv2.FILLED)

    moments = cv2.moments(weights)
    area = moments["m00"]
    if area < _SIDES[0] ** 2:
        return None
    spread = np.array([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]) / area
    narrow, long = 2 * np.sqrt(abs(np.linalg.eigvalsh(spread)))  # the half axes of an ellipse like it
    # Its soft edge widens that ellipse by about half a pixel.
    if long > _LONGEST * narrow or area < _FILLS_ITS_ELLIPSE * math.pi * (narrow - 0.5) * (long - 0.5):
        return None
    luma, blue, red = colour.tolist()
    return Blob(
        left + moments["m10"] / area + 0.5, top + moments["m01"] / area + 0.5, area, (luma, blue, red)
    )


def _dot(first: Patch, second: Patch) -> Patch:
    products: Patch = (first * second) @ np.ones(3, np.float32)
    return products


def _rim(patch: Patch) -> Patch:
    """The brightness round its edge."""
    return np.concatenate([patch[0, :, 0], patch[-1, :, 0], patch[:, 0, 0], patch[:, -1, 0]])
