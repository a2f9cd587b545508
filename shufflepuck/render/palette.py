"""Colours. Those of the two sides differ in hue and lightness for every common colour blindness."""

Colour = tuple[float, float, float]

NEAR, FAR = "#2fd0ff", "#ff8531"
SIDE_COLOURS = {"near": NEAR, "far": FAR}
INK, MUTED, PANEL, BUTTON, ALARM, GOLD = "#ffffff", "#a9a7b8", "#0e0c16", "#272435", "#ff6b6b", "#ffd75e"


def srgb(code: str) -> Colour:
    red, green, blue = (value / 255 for value in bytes.fromhex(code[1:]))
    return red, green, blue


def linear(code: str, gain: float = 1.0) -> Colour:
    """As light, for shading."""
    red, green, blue = (value**2.2 * gain for value in srgb(code))
    return red, green, blue
