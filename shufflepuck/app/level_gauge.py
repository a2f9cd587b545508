"""The sparring partner's level, as a number that counts up or down after each goal."""

from shufflepuck.app import hud, style
from shufflepuck.bots.sparring import HIGHEST_LEVEL
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_COUNTING = 4.0  # levels a second
_PADDING = 18
_NUMBER_Y = 20  # from the top of the room inside the padding
_NUMBER_SIZE = 44
_BAR_HEIGHT = 7


class LevelGauge:
    def __init__(self, level: float) -> None:
        self._shown = level

    def draw(self, canvas: Canvas, level: float, elapsed: float) -> None:
        """Over the far player's card. It is gold while it rises."""
        colour = palette.GOLD if level > self._shown else palette.INK
        most_change = _COUNTING * elapsed
        self._shown = min(max(level, self._shown - most_change), self._shown + most_change)
        box = hud.over_far_card(canvas)
        room = box.inset(_PADDING)
        y = room.y + _NUMBER_Y
        bar = Box(room.x, style.bottom_of(room) - _BAR_HEIGHT, room.width, _BAR_HEIGHT)
        canvas.panel(box, palette.PANEL, opacity=0.82, radius=style.CARD_RADIUS)
        canvas.text("LEVEL", room.x, y, style.CAPTION, palette.MUTED, bold=True)
        number = f"{self._shown:.0f}"
        canvas.text(number, style.right_of(room), y, _NUMBER_SIZE, colour, bold=True, align=style.RIGHT)
        canvas.panel(bar, palette.BUTTON)
        canvas.panel(bar._replace(width=bar.width * self._shown / HIGHEST_LEVEL), palette.GOLD)
