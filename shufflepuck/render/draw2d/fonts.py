"""Text as pictures. Scripts that the game's own font lacks are set in one of the system's fonts.

Sizes and widths are in pixels.
"""

import bisect
import contextlib
import functools
import itertools
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FOLDER = Path(__file__).parent.parent / "fonts"
_LINUX_FONTS = ("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf")
_WINDOWS_FONTS = ("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf")
_MAC_FONTS = ("Arial Unicode.ttf", "Hiragino Sans GB.ttc")

_FINE = 3  # text is set this much larger and reduced, as letters on whole pixels are unevenly spaced
_LINE_HEIGHT = 1.4  # in sizes
_BASELINE = 1.06  # in sizes, from the top
_PADDING = 1  # pixels to each side of a line
_WHITE = 255
_LONGEST_TEXT = 2000  # characters

_TRIAL_SIZE = 20  # at which a font is asked what it has
_NO_SUCH_CHARACTER = "\U0010ffff"


@functools.lru_cache(maxsize=64)
def _load(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    file = "Manrope-ExtraBold.ttf" if bold else "Manrope-Medium.ttf"
    return _load(str(_FOLDER / file), size)


@functools.cache
def _installed_fallbacks() -> list[str]:
    found = []
    for name in (*_LINUX_FONTS, *_WINDOWS_FONTS, *_MAC_FONTS):
        with contextlib.suppress(OSError):
            found.append(str(_load(name, _TRIAL_SIZE).path))
    return found


def _has(typeface: ImageFont.FreeTypeFont, character: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    return bytes(typeface.getmask(character)) != bytes(typeface.getmask(_NO_SUCH_CHARACTER))


@functools.lru_cache(maxsize=4096)
def _fallback_for(character: str) -> str | None:
    """The file of a font to set it in, or None for the game's own."""
    if character.isascii() or _has(font(_TRIAL_SIZE), character):
        return None
    for file in _installed_fallbacks():
        if _has(_load(file, _TRIAL_SIZE), character):
            return file
    return None


def _runs(text: str, size: int, bold: bool) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    """The stretches of it that are each in one font."""
    for file, characters in itertools.groupby(text, _fallback_for):
        typeface = _load(file, size) if file else font(size, bold)
        yield "".join(characters), typeface


@functools.lru_cache(maxsize=4096)
def width_of(text: str, size: int, bold: bool) -> float:
    return sum(typeface.getlength(run) for run, typeface in _runs(text, size * _FINE, bold)) / _FINE


def _fitting(text: str, size: int, bold: bool, width: float) -> int:
    """How many characters fit, and at least one."""
    counts = range(1, len(text) + 1)
    return max(1, bisect.bisect(counts, width, key=lambda count: width_of(text[:count], size, bold)))


@functools.lru_cache(maxsize=1024)
def wrapped(text: str, size: int, bold: bool, width: float, most_lines: int) -> tuple[str, ...]:
    """Broken at spaces where there are any, and cut short with an ellipsis."""
    lines: list[str] = []
    rest = " ".join(text[:_LONGEST_TEXT].split())
    while width_of(rest, size, bold) > width and len(rest) > 1:
        is_last_line = len(lines) == most_lines - 1
        if is_last_line:
            before_ellipsis = _fitting(rest, size, bold, width - size)
            return (*lines, rest[:before_ellipsis].rstrip() + "…")
        fits = _fitting(rest, size, bold, width)
        last_space = rest.rfind(" ", 0, fits + 1)
        cut = last_space + 1 if last_space >= 0 else fits
        lines.append(rest[:cut].rstrip())
        rest = rest[cut:]
    return (*lines, rest)


def picture(text: str, size: int, bold: bool) -> Image.Image:
    """One line, white on black."""
    width = int(width_of(text, size, bold)) + 1 + 2 * _PADDING
    height = int(size * _LINE_HEIGHT) + 1
    image = Image.new("L", (width * _FINE, height * _FINE))
    pen = ImageDraw.Draw(image)
    x: float = _PADDING * _FINE
    baseline = round(size * _BASELINE) * _FINE
    for run, typeface in _runs(text, size * _FINE, bold):
        pen.text((x, baseline), run, _WHITE, typeface, anchor="ls")
        x += typeface.getlength(run)
    return image.reduce(_FINE)
