"""The sliders that tune the table. A match stands still meanwhile; in practice, the puck is flicked."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from shufflepuck.app.match_view import MatchView
from shufflepuck.app.practice.flick import Flick
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.sliders import PRESETS, Preset, Slider, sliders_of
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.table import TableError
from shufflepuck.table.files.hot_reload import LiveTable
from shufflepuck.table.schema import value_of
from shufflepuck.ui import layout, style
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Action, Ui

_WIDTH = 284
_TIGHT_WIDTH = 236
_HEIGHT = 696
_TALL_HEIGHT_SHARE = 0.42  # of a tall window, where it lies under the table
_FROM_MIDDLE = 400
_PADDING = 12
_LINE = 24  # of the title, and of the status
_LEAST_SLIDER_HEIGHT = 46
_PRESET_HEIGHT = 32
_PRESET_GAP = 4
_EFFECT_LINES = 2
_MOST_SLIDERS = 8  # on a page


class TuningScreen(Screen):
    def __init__(
        self, view: MatchView, display: Display, save: Callable[[], Path], on_play: Action, on_back: Action
    ) -> None:
        """`save` returns where it wrote. Tab flips between the panel and play, and all else leads back."""
        self._view = view
        self._on_play = on_play
        self._on_back = on_back
        self._panel = _Panel(view.session.live, save)
        self._flick = Flick(view.session, display) if view.session.traits.has_flicks else None

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        view = self._view
        canvas = ui.canvas
        is_closed = self._panel.update(ui) or ui.inputs.consume("back", "pause")
        is_flipped = ui.inputs.consume("tune")
        if is_closed:
            self._on_back()
        elif is_flipped:
            self._on_play()
        if view.career and view.career.is_round and view.career.counts:
            view.hud(canvas).tag("Tournament", "Changing the table makes this round unranked.", palette.GOLD)
        view.session.is_parked = self._flick is not None and not (is_closed or is_flipped)
        showing = self._showing(ui, elapsed)
        if canvas.is_portrait:
            return showing._replace(covered_below=1 - _panel_box(canvas).y / canvas.height)
        return showing

    def _showing(self, ui: Ui, elapsed: float) -> SceneRequest:
        session = self._view.session
        if session.traits.tuning_stops_play:
            return self._view.hold(ui, elapsed)
        showing = self._view.advance(ui, Inputs(), elapsed)
        if self._flick:
            guides = self._flick.update(ui, _panel_box(ui.canvas), elapsed)  # which may move the puck
            return showing._replace(frame=session.frame, guides=guides)
        return showing


def _panel_box(canvas: Canvas) -> Rect:
    view = layout.view_of(canvas)
    if canvas.is_portrait:
        return layout.at_foot(view, 2 * _WIDTH, _TALL_HEIGHT_SHARE * canvas.height)
    box = layout.centred(view, _TIGHT_WIDTH if style.is_tight(canvas) else _WIDTH, _HEIGHT)
    return box._replace(x=min(view.right - box.width, canvas.width / 2 + _FROM_MIDDLE))


class _Panel:
    def __init__(self, live: LiveTable, save: Callable[[], Path]) -> None:
        self._live = live
        self._save = save
        self._page = 0
        self._before_preset: dict[str, Any] = {}  # the sliders' changes, when a preset was last chosen

    def update(self, ui: Ui) -> bool:
        """Returns whether the player has closed it."""
        canvas = ui.canvas
        live = self._live
        gap = style.gap_on(canvas)
        box = _panel_box(canvas)
        across = 4 if canvas.is_portrait else 2
        button_height = style.button_height(canvas)
        title, room = layout.cut_top(box.inset(_PADDING), _LINE, gap)
        buttons, room = layout.cut_bottom(room, layout.height_of_rows(4 // across, button_height, gap), gap=0)
        status, room = layout.cut_bottom(room, _LINE, gap=0)
        presets, room = layout.cut_bottom(room, _PRESET_HEIGHT, gap)
        effect, room = layout.cut_bottom(room, _EFFECT_LINES * canvas.line_height(style.CAPTION), gap)
        canvas.panel(box, palette.PANEL, opacity=0.9, radius=18)
        Paragraph(f"Tune {live.table.name}", style.LEAD, bold=True, most_lines=1).draw(canvas, title)
        canvas.text(
            _status(live), status.x, status.middle_y, style.CAPTION, palette.MUTED, width=status.width
        )
        sliders = sliders_of(live.table)
        self._draw_page(ui, sliders, room)
        self._draw_presets(ui, presets)
        effects = {each.label: each.effect for each in sliders} | {each.name: each.effect for each in PRESETS}
        Paragraph(effects.get(ui.focus or "", ""), style.CAPTION, palette.GOLD).draw(canvas, effect)

        save, revert, more, done = layout.grid(buttons, 4, across, button_height, gap)
        if ui.button("Save", save):
            _report_save(ui, live, self._save)
        if ui.button("Revert", revert):
            live.revert()
            self._before_preset = {}
        if ui.button("More", more):
            self._page += 1
        return ui.button("Done", done, is_main=True)

    def _draw_page(self, ui: Ui, sliders: list[Slider], room: Rect) -> None:
        gap = style.gap_on(ui.canvas)
        shown = min(_MOST_SLIDERS, int((room.height + gap) / (_LEAST_SLIDER_HEIGHT + gap)))
        self._page %= math.ceil(len(sliders) / shown)
        boxes = layout.rows(room, shown, style.SLIDER_HEIGHT, gap)
        for slider, box in zip(sliders[self._page * shown :], boxes, strict=False):
            value = value_of(self._live.table, slider.key)
            moved_to = ui.slider(slider.label, box, slider.share_of(value), slider.reading(value))
            if moved_to is not None and not math.isclose(slider.value_at(moved_to), value):
                self._live.adjust({slider.key: slider.value_at(moved_to)})

    def _draw_presets(self, ui: Ui, row: Rect) -> None:
        """Each is as wide as its name needs."""
        widths = [ui.canvas.width_of(preset.name, style.CAPTION, bold=True) for preset in PRESETS]
        spare = (row.width - sum(widths) - _PRESET_GAP * (len(PRESETS) - 1)) / len(PRESETS)
        for preset, width in zip(PRESETS, widths, strict=True):
            box, row = layout.cut_left(row, width + spare, _PRESET_GAP)
            if ui.tile(preset.name, box, is_selected=preset.is_on(self._live.table)):
                self._switch(preset)
            ui.canvas.text(preset.name, *box.centre, style.CAPTION, bold=True, align=style.CENTRED)

    def _switch(self, preset: Preset) -> None:
        """One takes another's place, and a second press goes back. The player's own changes stay."""
        live = self._live
        was_on = preset.is_on(live.table)
        own = dict(live.changes)
        for other in PRESETS:
            if other.is_on(live.table):
                own = {key: value for key, value in own.items() if key not in other.values}
                own |= {key: value for key, value in self._before_preset.items() if key in other.values}
        self._before_preset = own
        live.revert()
        live.adjust(own if was_on else {**own, **preset.values})


def _status(live: LiveTable) -> str:
    changes = f"{len(live.changes)} unsaved" if live.changes else "No changes"
    return f"{live.path.name}: {changes}"


def _report_save(ui: Ui, live: LiveTable, save: Callable[[], Path]) -> None:
    if not live.changes:
        ui.notify("Nothing to save yet: move a slider first.")
        return
    try:
        ui.notify(f"Saved to {save()}")
    except TableError as error:
        ui.notify(str(error))
