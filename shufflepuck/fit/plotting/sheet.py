"""The whole picture: its headings, its table of values, and the places of its other parts."""

from PIL import Image, ImageDraw

from shufflepuck.fit.fitting import Fit
from shufflepuck.fit.plotting import style
from shufflepuck.fit.plotting.misses import draw_misses
from shufflepuck.fit.plotting.paths import draw_paths
from shufflepuck.fit.values import values_in
from shufflepuck.render import palette
from shufflepuck.render.flat.area import Area
from shufflepuck.table import Table

# In pixels, before the image is reduced.
_SIZE = (1200 * style.SMOOTHING, 880 * style.SMOOTHING)
_LEFT, _RIGHT = 100, 3500
_TITLE_LINE = 125
_TITLE_SIZE = 78
_SUBTITLE_LINE = 225
_BETWEEN_LABELS = 70
_PATHS_AREA = Area(_LEFT, top=340, right=_RIGHT, bottom=1650)
_HEADINGS_LINE = 1880
_LINE_SPACING = 122
_BEFORE_RIGHT, _AFTER_RIGHT, _ERROR_LEFT, _VALUES_RIGHT = 1010, 1330, 1370, 1750
_MISSES_AREA = Area(left=2010, top=1945, right=3410, bottom=2545)

_LEGEND = {"••• recorded": style.RECORDED, "— before the fit": style.BEFORE, "— after it": style.AFTER}


def plot(fit: Fit, table: Table) -> Image.Image:
    """The table has the starting values."""
    image = Image.new("RGB", _SIZE, style.BACKGROUND)
    pen = ImageDraw.Draw(image)
    _draw_headings(pen, fit)
    draw_paths(pen, _PATHS_AREA, fit.trials, table)
    _draw_values(pen, fit, table)
    heading = f"Every miss {fit.challenge}" if fit.misses else "Too little was left out to measure the miss"
    middle = (_MISSES_AREA.left + _MISSES_AREA.right) / 2
    style.write(pen, (middle, _HEADINGS_LINE), heading, palette.MUTED, "mm")
    if fit.misses:
        draw_misses(pen, _MISSES_AREA, fit.misses)
    return image.reduce(style.SMOOTHING)


def _draw_headings(pen: ImageDraw.ImageDraw, fit: Fit) -> None:
    style.write(pen, (_LEFT, _TITLE_LINE), f"Fitted to {fit.basis}", palette.INK, size=_TITLE_SIZE, bold=True)
    subtitle = "Shots from best to worst, each predicted from its start"
    subtitle += " by a fit that left it out" if fit.misses else ""
    style.write(pen, (_LEFT, _SUBTITLE_LINE), subtitle, palette.MUTED)
    right: float = _RIGHT
    for label, colour in reversed(_LEGEND.items()):
        right -= style.write(pen, (right, _SUBTITLE_LINE), label, colour, "rm") + _BETWEEN_LABELS


def _draw_values(pen: ImageDraw.ImageDraw, fit: Fit, table: Table) -> None:
    style.write(pen, (_BEFORE_RIGHT, _HEADINGS_LINE), "Before", palette.MUTED, "rm")
    style.write(pen, (_AFTER_RIGHT, _HEADINGS_LINE), "After", palette.MUTED, "rm")
    style.write(pen, (_ERROR_LEFT, _HEADINGS_LINE), "± standard error", palette.MUTED)
    starting = values_in(table)
    for number, (key, estimate) in enumerate(fit.estimates.items(), 1):
        line = _HEADINGS_LINE + number * _LINE_SPACING
        above = line - _LINE_SPACING / 2
        pen.line([(_LEFT, above), (_VALUES_RIGHT, above)], style.RULE, style.RULE_WIDTH)
        colour = palette.MUTED if estimate.error is None else style.AFTER
        style.write(pen, (_LEFT, line), key, palette.INK)
        style.write(pen, (_BEFORE_RIGHT, line), f"{starting[key]:g}", style.BEFORE, "rm")
        style.write(pen, (_AFTER_RIGHT, line), estimate.shown_value, colour, "rm", bold=True)
        style.write(pen, (_ERROR_LEFT, line), estimate.shown_error, colour)
