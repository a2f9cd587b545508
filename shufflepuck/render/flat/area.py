"""Places in a Pillow image."""

from typing import NamedTuple

Pixel = tuple[float, float]


class Area(NamedTuple):
    """A part of an image, in pixels from its top left."""

    left: float
    top: float
    right: float
    bottom: float
