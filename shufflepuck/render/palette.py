"""Colours. Those of the two sides differ in hue and lightness for every common colour blindness."""

import functools

Colour = tuple[float, float, float]

NEAR = "#2fd0ff"
FAR = "#ff8531"
SIDE_COLOURS = {"near": NEAR, "far": FAR}

INK = "#ffffff"
MUTED = "#a9a7b8"
PANEL = "#0e0c16"
BUTTON = "#272435"
UNLIT = "#3a3748"
ALARM = "#ff6b6b"
GOLD = "#ffd75e"
BLACK = "#000000"

_GAMMA = 2.2  # of a display


@functools.lru_cache(maxsize=256)
def srgb(code: str) -> Colour:
    """As a display takes it, from 0 to 1."""
    red, green, blue = (value / 255 for value in bytes.fromhex(code.removeprefix("#")))
    return red, green, blue


def code_of(colour: Colour) -> str:
    """The reverse of `srgb`."""
    return "#" + bytes(round(255 * value) for value in colour).hex()


@functools.lru_cache(maxsize=64)
def mixed(code: str, other: str, share: float) -> str:
    """That share of the way to the other."""
    red, green, blue = (old + share * (new - old) for old, new in zip(srgb(code), srgb(other), strict=True))
    return code_of((red, green, blue))


def linear(code: str, gain: float = 1.0) -> Colour:
    """As light, for shading."""
    red, green, blue = (value**_GAMMA * gain for value in srgb(code))
    return red, green, blue
