"""Text as pictures. Scripts that the game's own font lacks are set in one of the system's fonts."""

import contextlib
import functools
import itertools
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FOLDER = Path(__file__).parent.parent / "fonts"
_FALLBACKS = (
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf"),  # Linux
    *("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf"),  # Windows
    *("Arial Unicode.ttf", "Hiragino Sans GB.ttc"),  # macOS
)
_FINE = 3  # text is set this much larger and reduced, as letters on whole pixels are unevenly spaced
_LINE_HEIGHT = 1.4  # in sizes
_BASELINE = 1.06


@functools.lru_cache(maxsize=64)
def _load(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    return _load(str(_FOLDER / f"Manrope-{'ExtraBold' if bold else 'Medium'}.ttf"), size)


@functools.cache
def _installed_fallbacks() -> list[str]:
    found = []
    for name in _FALLBACKS:
        with contextlib.suppress(OSError):
            found.append(str(_load(name, 20).path))
    return found


def _has(typeface: ImageFont.FreeTypeFont, char: str) -> bool:
    return bytes(typeface.getmask(char)) != bytes(typeface.getmask("\U0010ffff"))


@functools.lru_cache(maxsize=4096)
def _fallback_for(char: str) -> str | None:
    if char.isascii() or _has(font(20), char):
        return None
    return next((file for file in _installed_fallbacks() if _has(_load(file, 20), char)), None)


def _runs(text: str, size: int, bold: bool) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    for file, chars in itertools.groupby(text, _fallback_for):
        yield "".join(chars), _load(file, size) if file else font(size, bold)


@functools.lru_cache(maxsize=4096)
def width_of(text: str, size: int, bold: bool) -> float:
    return sum(typeface.getlength(run) for run, typeface in _runs(text, size * _FINE, bold)) / _FINE


def _fitting(text: str, size: int, bold: bool, width: float) -> int:
    """How many characters fit, and at least one."""
    low, high = 1, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width_of(text[:middle], size, bold) <= width else (low, middle - 1)
    return low


@functools.lru_cache(maxsize=1024)
def wrapped(text: str, size: int, bold: bool, width: float, most_lines: int) -> tuple[str, ...]:
    """Broken at spaces where there are any, and cut short with an ellipsis."""
    lines: list[str] = []
    rest = " ".join(text[:2000].split())
    while width_of(rest, size, bold) > width and len(rest) > 1:
        if len(lines) == most_lines - 1:
            rest = rest[: _fitting(rest, size, bold, width - size)].rstrip() + "…"
            break
        fits = _fitting(rest, size, bold, width)
        cut = rest.rfind(" ", 0, fits + 1) + 1 or fits
        lines.append(rest[:cut].rstrip())
        rest = rest[cut:]
    return (*lines, rest)


def picture(text: str, size: int, bold: bool) -> Image.Image:
    width, height = int(width_of(text, size, bold)) + 3, int(size * _LINE_HEIGHT) + 1
    image = Image.new("L", (width * _FINE, height * _FINE))
    pen, x = ImageDraw.Draw(image), float(_FINE)
    for run, typeface in _runs(text, size * _FINE, bold):
        pen.text((x, round(size * _BASELINE) * _FINE), run, 255, typeface, anchor="ls")
        x += typeface.getlength(run)
    return image.reduce(_FINE)
