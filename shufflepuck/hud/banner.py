"""A word or two about what has just happened, such as GOAL. None of it covers a puck that is in play."""

import math

from shufflepuck.hud.scoreboard import Hud
from shufflepuck.match import Event
from shufflepuck.match.highlights import Highlight, HighlightFinder
from shufflepuck.match.messages import SIDES, Side
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.render.gl.transforms import clamp
from shufflepuck.ui import style

_LASTS = 1.0  # s
_SAVE_LASTS = 1.4  # s
_FADE = 1 / 6  # s
_THUNDERBOLT = 0.7  # the least power of one

_WORDS_SIZE = 44
_WORDS_Y = 0.465  # of the window's height
_DETAIL_BELOW = 40
_MOST_WIDTH = 640
_SLACK = 4  # so that rounding never cuts a text that fits
_PADDING = 28
_HEIGHT = 76
_HEIGHT_WITH_DETAIL = 104

# A goal's letters drop into place, one after another, and bounce.
_GOAL_SIZE = 124
_TIGHT_GOAL_SIZE = 84
_GOAL_Y = 0.53  # of the window's height
_STAGGER = 0.035  # s from one letter to the next
_DROP = 0.55  # in sizes of the letters, like the next two
_SHADOW = 0.05
_RIBBON_BELOW = 0.8
_BOUNCE_RATE = 24.0  # rad/s
_BOUNCE_DECAY = 11.0  # 1/s

_REPLAY_TAG = Rect(18, 18, 128, 40)

_CALLOUT_SIZE = 38
_TIGHT_CALLOUT_SIZE = 28
_CALLOUT_HEIGHT = 1.6  # in sizes of the text
_CALLOUT_PADDING = 0.55  # likewise
_ABOVE_THE_SURFACE = 14


class Banner:
    def __init__(self) -> None:
        self._highlights = HighlightFinder()
        self._words = ""
        self._detail = ""
        self._colour = palette.INK
        self._is_goal = False
        self._age = math.inf  # s
        self._saver: Side = "near"
        self._save_age = math.inf  # s

    def update(self, canvas: Canvas, hud: Hud, showing: SceneRequest, is_calm: bool) -> None:
        """Call for each frame, after the scores. Calm letters stand still."""
        self._age += showing.elapsed
        self._save_age += showing.elapsed
        for event in showing.events:
            self._react(event, self._highlights.of(event, showing.table), showing)
        if self._save_age < _SAVE_LASTS:
            hud.acclaim(
                SIDES.index(self._saver), ("GREAT", "SAVE"), clamp((_SAVE_LASTS - self._save_age) / _FADE)
            )
        if self._age < _LASTS and not showing.frame.in_play:
            opacity = clamp((_LASTS - self._age) / _FADE)
            if self._is_goal:
                self._draw_goal(canvas, opacity, is_calm)
            else:
                self._draw_call(canvas, opacity)

    def _react(self, event: Event, highlight: Highlight, showing: SceneRequest) -> None:
        colour = palette.SIDE_COLOURS.get(event.side or "", palette.INK)
        match event.kind:
            case "strike" if highlight.is_great_save and event.side:
                self._saver = event.side
                self._save_age = 0.0
            case "goal":
                self._show("GOAL!", _about_goal(highlight, showing), colour, is_goal=True)
                self._save_age = math.inf
            case "over":
                self._show("GAME!", "", palette.GOLD if event.side == "near" else colour, is_goal=True)
            case "foul":
                self._show("SHOT CLOCK", "The serve goes across", palette.ALARM)
            case "dead":
                self._show("NEW SERVE", "No foul")
            case "hole":
                self._show("SUNK")

    def _show(self, words: str, detail: str = "", colour: str = palette.INK, is_goal: bool = False) -> None:
        self._words = words
        self._detail = detail
        self._colour = colour
        self._is_goal = is_goal
        self._age = 0.0

    def _draw_goal(self, canvas: Canvas, opacity: float, is_calm: bool) -> None:
        size = _TIGHT_GOAL_SIZE if style.is_tight(canvas) else _GOAL_SIZE
        widths = [canvas.width_of(letter, size, bold=True) for letter in self._words]
        x = (canvas.width - sum(widths)) / 2
        middle = canvas.height * _GOAL_Y
        for number, (letter, width) in enumerate(zip(self._words, widths, strict=True)):
            age = self._age - number * _STAGGER
            if age < 0 and not is_calm:
                break
            lift = 0.0 if is_calm else _DROP * math.exp(-_BOUNCE_DECAY * age) * math.cos(_BOUNCE_RATE * age)
            y = middle - lift * size
            for colour, down in ((palette.PANEL, 2), (self._colour, 1), (palette.INK, 0)):
                canvas.text(letter, x, y + down * _SHADOW * size, size, colour, bold=True, opacity=opacity)
            x += width
        if self._detail:
            _draw_ribbon(canvas, self._detail, middle + _RIBBON_BELOW * size, self._colour, opacity)

    def _draw_call(self, canvas: Canvas, opacity: float) -> None:
        x = canvas.width / 2
        y = canvas.height * _WORDS_Y
        words_width = canvas.width_of(self._words, _WORDS_SIZE, bold=True)
        detail_width = canvas.width_of(self._detail, style.LEAD)
        width = min(_MOST_WIDTH, max(words_width, detail_width) + _SLACK)
        height = _HEIGHT_WITH_DETAIL if self._detail else _HEIGHT
        box = Rect(x - width / 2 - _PADDING, y - _HEIGHT / 2, width + 2 * _PADDING, height)
        canvas.panel(box, palette.PANEL, opacity=0.75 * opacity, radius=20)

        def line(text: str, y: float, size: float, colour: str, bold: bool) -> None:
            canvas.text(
                text, x, y, size, colour, bold=bold, align=style.CENTRED, opacity=opacity, width=width
            )

        line(self._words, y, _WORDS_SIZE, self._colour, bold=True)
        line(self._detail, y + _DETAIL_BELOW, style.LEAD, palette.INK, bold=False)


def _about_goal(highlight: Highlight, showing: SceneRequest) -> str:
    if max(showing.frame.score) + 1 >= showing.table.rules.points:
        return "MATCH POINT"
    if any(event.kind == "own_goal" for event in showing.events):
        return "OWN GOAL"
    if highlight.power >= _THUNDERBOLT:
        return "THUNDERBOLT"
    return "BANK SHOT" if highlight.has_banked else ""


def _draw_ribbon(canvas: Canvas, words: str, y: float, colour: str, opacity: float) -> None:
    size = style.heading_size(canvas)
    width = canvas.width_of(words, size, bold=True) + 2 * _CALLOUT_PADDING * size
    height = _CALLOUT_HEIGHT * size
    box = Rect((canvas.width - width) / 2, y - height / 2, width, height)
    canvas.panel(box, colour, opacity, radius=height / 2)
    canvas.text(words, *box.centre, size, palette.PANEL, bold=True, align=style.CENTRED, opacity=opacity)


def draw_replay_tag(canvas: Canvas) -> None:
    canvas.panel(_REPLAY_TAG, palette.GOLD, radius=_REPLAY_TAG.height / 2)
    canvas.text(
        "REPLAY", *_REPLAY_TAG.centre, style.SUBHEADING, palette.PANEL, bold=True, align=style.CENTRED
    )


def draw_callout(canvas: Canvas, words: str, colour: str, top_of_surface: float) -> Rect:
    """A word or a number over the table's far end, where it hides none of the play. Returns its place."""
    size = _TIGHT_CALLOUT_SIZE if style.is_tight(canvas) else _CALLOUT_SIZE
    height = _CALLOUT_HEIGHT * size
    width = canvas.width_of(words, size, bold=True) + 2 * _CALLOUT_PADDING * size
    y = max(style.GAP, top_of_surface - _ABOVE_THE_SURFACE - height)
    box = Rect((canvas.width - width) / 2, y, width, height)
    canvas.panel(box, palette.PANEL, opacity=0.85, radius=height / 2)
    canvas.text(words, *box.centre, size, colour, bold=True, align=style.CENTRED)
    return box
