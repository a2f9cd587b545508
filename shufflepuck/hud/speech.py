"""The line that a patron is saying: its bubble, and the blips of its voice."""

import math
import re
from collections.abc import Callable, Sequence

from shufflepuck.characters.script import script_of
from shufflepuck.hud.speech_bubble import Bubble, draw_bubble, placed
from shufflepuck.render.display import Display, Point
from shufflepuck.render.draw2d.canvas import Canvas, Rect

_LEAST_TIME = 1.4  # s for which a line stays
_TIME_PER_CHARACTER = 0.04  # s more
_LONGEST_BABBLE = 1.0  # s, so that the voice has stopped by the next serve
_STRAYING = 90  # until the speaker has moved this far, the bubble stands still to be read
_SYLLABLE = re.compile("[aeiou]+")
_HEAD_SHARE = 0.5  # of the width of the surface's far end: the room that is left for the opponent's head
_LARGEST_HEAD = 190  # beside a wide table


class Speech:
    def __init__(self, blip: Callable[[str, str], None]) -> None:
        """`blip` is called with the speaker and a vowel, for each syllable that is heard."""
        self.speaker: str | None = None
        self.words = ""
        self.bubble: Bubble | None = None  # as it was last drawn
        self._blip = blip
        self._vowels: list[str] = []  # still to be heard
        self._until_blip = 0.0  # s
        self._seconds_left = 0.0
        self._placed_for: object = None
        self._placed_by: Point = (0, 0)  # where the head then was

    @property
    def is_babbling(self) -> bool:
        return bool(self._vowels)

    def say(self, speaker: str, words: str | None, stays: bool = False) -> None:
        """In place of any other line. One that `stays` is shown until the next, or a `hush`."""
        self.hush()
        if not words:
            return
        self.speaker = speaker
        self.words = words
        most_blips = int(_LONGEST_BABBLE / script_of(speaker).voice.pace)
        self._vowels = [vowels[0] for vowels in _SYLLABLE.findall(words.lower())][:most_blips]
        self._seconds_left = math.inf if stays else _LEAST_TIME + _TIME_PER_CHARACTER * len(words)

    def hush(self) -> None:
        self.speaker = None
        self.words = ""
        self.bubble = None
        self._vowels = []
        self._until_blip = 0.0
        self._placed_for = None

    def drop_voice(self) -> None:
        """So that play can be heard. The bubble stays."""
        self._vowels = []

    def advance(self, elapsed: float) -> None:
        if self.speaker is None:
            return
        self._until_blip -= elapsed
        if self._vowels and self._until_blip <= 0:
            self._blip(self.speaker, self._vowels.pop(0))
            self._until_blip += script_of(self.speaker).voice.pace
        self._seconds_left -= elapsed
        if self._seconds_left <= 0:
            self.hush()

    def draw(self, canvas: Canvas, display: Display, panels: Sequence[Rect]) -> None:
        """Clear of the `panels`. Call once the display has drawn, so that the surface is where it says."""
        if self.speaker is None:
            return
        surface = [(x * canvas.width, y * canvas.height) for x, y in display.surface_outline()]
        patron = display.patron_boxes().get(self.speaker)
        figure = on_canvas(canvas, patron) if patron else _opponent(canvas, display, surface)
        head = figure._replace(height=min(figure.width, figure.height))
        layout = (surface, list(panels), canvas.width, canvas.height)
        if layout != self._placed_for or math.dist(head.centre, self._placed_by) > _STRAYING:
            self._placed_for = layout
            self._placed_by = head.centre
            self.bubble = placed(canvas, self.words, head, surface, [*panels, figure])
        if self.bubble:
            draw_bubble(canvas, self.bubble, head.centre)


def on_canvas(canvas: Canvas, shares: Rect) -> Rect:
    """From shares of the window to the canvas's units."""
    x, y, width, height = shares
    return Rect(x * canvas.width, y * canvas.height, width * canvas.width, height * canvas.height)


def _opponent(canvas: Canvas, display: Display, surface: list[Point]) -> Rect:
    """The room round whoever is at the table, from over its head down to the surface."""
    anchor = display.speech_anchor()
    assert anchor is not None
    _, _, far_right, far_left = surface
    radius = min(_HEAD_SHARE * math.dist(far_left, far_right), _LARGEST_HEAD) / 2
    head = on_canvas(canvas, Rect(*anchor, 0, 0)).inset(-radius)
    _, far_end_y = far_left
    return head._replace(height=max(head.height, far_end_y - head.y))
