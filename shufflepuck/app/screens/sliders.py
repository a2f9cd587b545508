"""The panel of sliders that tunes a table."""

import math
from typing import NamedTuple

from shufflepuck.app import style
from shufflepuck.app.game import Game
from shufflepuck.app.prose import Text
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table import TableError
from shufflepuck.table.files.live import LiveTable
from shufflepuck.table.schema import Table, keys_in, value_of

_WIDTH = 284
_TIGHT_WIDTH = 236
_HEIGHT = 696
_TALL_HEIGHT_SHARE = 0.42  # of a tall window, where it lies under the table
_FROM_MIDDLE = 400
_PADDING = 12
_LINE = 24  # of the title, and of the status
_LEAST_SLIDER_HEIGHT = 46
_MOST_SLIDERS = 8  # on a page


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
    view = style.view_of(canvas)
    if canvas.is_portrait:
        return style.at_foot(view, 2 * _WIDTH, _TALL_HEIGHT_SHARE * canvas.height)
    box = style.centred(view, _TIGHT_WIDTH if style.is_tight(canvas) else _WIDTH, _HEIGHT)
    return box._replace(x=min(style.right_of(view) - box.width, canvas.width / 2 + _FROM_MIDDLE))


class TuningPanel:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._page = 0

    def update(self, game: Game) -> bool:
        """Returns whether the player has closed it."""
        canvas = game.canvas
        live = self._live
        gap = style.gap_on(canvas)
        box = panel_box(canvas)
        across = 4 if canvas.is_portrait else 2
        button_height = style.button_height(canvas)
        title, room = style.cut_top(box.inset(_PADDING), _LINE, gap)
        buttons, room = style.cut_bottom(room, style.height_of_rows(4 // across, button_height, gap), gap=0)
        status, room = style.cut_bottom(room, _LINE, gap=0)
        canvas.panel(box, palette.PANEL, opacity=0.9, radius=18)
        Text(f"Tune {live.table.name}", style.LEAD, bold=True, most_lines=1).draw(canvas, title)
        canvas.text(
            _status(live), status.x, style.middle_y(status), style.CAPTION, palette.MUTED, width=status.width
        )
        self._draw_page(game, room)

        save, revert, more, done = style.grid(buttons, 4, across, button_height, gap)
        if game.widgets.button("Save", save):
            _save(game, live)
        if game.widgets.button("Revert", revert):
            live.revert()
        if game.widgets.button("More", more):
            self._page += 1
        return game.widgets.button("Done", done, is_main=True)

    def _draw_page(self, game: Game, room: Box) -> None:
        gap = style.gap_on(game.canvas)
        sliders = _sliders_of(self._live.table)
        shown = min(_MOST_SLIDERS, int((room.height + gap) / (_LEAST_SLIDER_HEIGHT + gap)))
        self._page %= math.ceil(len(sliders) / shown)
        boxes = style.rows(room, shown, style.SLIDER_HEIGHT, gap)
        _draw_sliders(game, self._live, sliders[self._page * shown :], boxes)


def _draw_sliders(game: Game, live: LiveTable, sliders: list[_Slider], boxes: list[Box]) -> None:
    for slider, box in zip(sliders, boxes, strict=False):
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
