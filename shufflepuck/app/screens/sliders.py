"""The panel of sliders that tunes a table."""

import math
from typing import NamedTuple

from shufflepuck.app import style
from shufflepuck.app.game import Game
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table import TableError
from shufflepuck.table.files.live import LiveTable
from shufflepuck.table.schema import Table, keys_in, value_of

_WIDTH = 284
_HEIGHT = 696
_MARGIN = 12  # the least that is left to the window's right edge
_FROM_MIDDLE = 400
_PADDING = 14
_TEXT_INDENT = 2
_BUTTON_HEIGHT = 46
_SLIDERS_SHOWN = 8

# From the top of the room inside the padding.
_TITLE_Y = 16
_SLIDERS_Y = 42
_STATUS_Y = 546
_SAVE_Y = 568
_DONE_Y = 622


class _Slider(NamedTuple):
    key: str
    low: float
    high: float
    unit: str

    @property
    def label(self) -> str:
        words = self.key.replace(".", " ").replace("max_", "top ")
        return words.replace("tangential_restitution", "tangential").capitalize()

    @property
    def curve(self) -> int:
        """A range that is mostly of interest near its low end gets more of the slider there."""
        is_a_share = self.high == 1
        return 1 if is_a_share else 2

    def share_of(self, value: float) -> float:
        return math.pow(max(0, (value - self.low) / (self.high - self.low)), 1 / self.curve)

    def value_at(self, share: float) -> float:
        """To the three figures that are shown."""
        value = self.low + (self.high - self.low) * share**self.curve
        return float(f"{value:.3g}")

    def reading(self, value: float) -> str:
        unit = self.unit.removeprefix("1")  # "0.1 /s" for a unit of 1/s
        return f"{value:.3g} {unit}".strip()


def _sliders_of(table: Table) -> list[_Slider]:
    """The keys that every table uses come first. A blocker's mass and a zone's surface are among the rest."""
    sliders = []
    for name, key in sorted(keys_in(table).items(), key=lambda item: item[1].since):
        if key.slider and value_of(table, name) is not None:
            sliders.append(_Slider(name, *key.slider, key.unit))
    return sliders


def panel_box(canvas: Canvas) -> Box:
    x = min(canvas.width - _WIDTH - _MARGIN, canvas.width / 2 + _FROM_MIDDLE)
    return Box(x, (canvas.height - _HEIGHT) / 2, _WIDTH, _HEIGHT)


class TuningPanel:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._page = 0

    def update(self, game: Game) -> bool:
        """Returns whether the player has closed it."""
        sliders = _sliders_of(self._live.table)
        pages = math.ceil(len(sliders) / _SLIDERS_SHOWN)
        self._page %= pages
        first = self._page * _SLIDERS_SHOWN
        room = panel_box(game.canvas).inset(_PADDING)
        _draw_page(game, self._live, sliders[first : first + _SLIDERS_SHOWN])
        more, done = style.columns(style.moved(room, down=_DONE_Y), 2, _BUTTON_HEIGHT, style.GAP)
        if game.widgets.button("More", more):
            self._page += 1
        return game.widgets.button("Done", done, is_main=True)


def _draw_page(game: Game, live: LiveTable, sliders: list[_Slider]) -> None:
    canvas = game.canvas
    box = panel_box(canvas)
    room = box.inset(_PADDING)
    text_x = room.x + _TEXT_INDENT
    canvas.panel(box, palette.PANEL, opacity=0.9, radius=18)
    title = f"Tune {live.table.name}"
    canvas.text(title, text_x, room.y + _TITLE_Y, style.SUBHEADING, bold=True, width=room.width)
    _draw_sliders(game, live, sliders, style.moved(room, down=_SLIDERS_Y))
    canvas.text(_status(live), text_x, room.y + _STATUS_Y, style.CAPTION, palette.MUTED, width=room.width)

    save, revert = style.columns(style.moved(room, down=_SAVE_Y), 2, _BUTTON_HEIGHT, style.GAP)
    if game.widgets.button("Save", save):
        _save(game, live)
    if game.widgets.button("Revert", revert):
        live.revert()


def _draw_sliders(game: Game, live: LiveTable, sliders: list[_Slider], room: Box) -> None:
    boxes = style.rows(room, len(sliders), style.SLIDER_HEIGHT, style.SLIDER_PITCH)
    for slider, box in zip(sliders, boxes, strict=True):
        value = value_of(live.table, slider.key)
        moved_to = game.widgets.slider(slider.label, box, slider.share_of(value), slider.reading(value))
        if moved_to is None:
            continue
        wanted = slider.value_at(moved_to)
        if not math.isclose(wanted, value):
            live.adjust({slider.key: wanted})


def _status(live: LiveTable) -> str:
    changes = f"{len(live.changes)} unsaved" if live.changes else "No changes"
    return f"{live.path.name}: {changes}"


def _save(game: Game, live: LiveTable) -> None:
    if not live.changes:
        game.say("Nothing to save yet: move a slider first.")
        return
    try:
        game.say(f"Saved to {live.save()}")
    except TableError as error:
        game.say(str(error))
