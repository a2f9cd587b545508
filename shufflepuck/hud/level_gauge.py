"""The sparring partner's level, as a number that counts up or down after each goal."""

from shufflepuck.bots.sparring import HIGHEST_LEVEL
from shufflepuck.hud.scoreboard import Hud
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas
from shufflepuck.table.geometry.layout import FAR
from shufflepuck.ui import layout, style

_COUNTING = 4.0  # levels a second
_HEIGHT = 64
_PADDING = 12
_NUMBER_SIZE = 28
_BAR_HEIGHT = 6


class LevelGauge:
    def __init__(self, level: float) -> None:
        self._shown = level

    def draw(self, canvas: Canvas, hud: Hud, level: float, elapsed: float) -> None:
        """It is gold while it rises."""
        colour = palette.GOLD if level > self._shown else palette.INK
        most_change = _COUNTING * elapsed
        self._shown = min(max(level, self._shown - most_change), self._shown + most_change)
        box = hud.corner(FAR, _HEIGHT)
        bar, room = layout.cut_bottom(box.inset(_PADDING), _BAR_HEIGHT)
        y = room.middle_y
        canvas.panel(box, palette.PANEL, opacity=0.82, radius=style.CARD_RADIUS)
        canvas.text("LEVEL", room.x, y, style.CAPTION, palette.MUTED, bold=True)
        number = f"{self._shown:.0f}"
        canvas.text(number, room.right, y, _NUMBER_SIZE, colour, bold=True, align=style.RIGHT)
        canvas.panel(bar, palette.BUTTON)
        canvas.panel(bar._replace(width=bar.width * self._shown / HIGHEST_LEVEL), palette.GOLD)
