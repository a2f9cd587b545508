"""The table editor: the tools, a plan of the table to work on, and its properties."""

import math

from shufflepuck.app.editing import overlays
from shufflepuck.app.editing.commands import Commands
from shufflepuck.app.editing.hints import write_hints
from shufflepuck.app.editing.panel_layout import places_on, sizes_on
from shufflepuck.app.editing.plan import Plan
from shufflepuck.app.editing.plan_controls import PLAN
from shufflepuck.app.editing.side_panel import SidePanel
from shufflepuck.app.editing.toolbox import TOOL, toolbox
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.editor.analysis import Analyser
from shufflepuck.editor.snapping import Snapping
from shufflepuck.editor.tools import Tool
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.ui import style
from shufflepuck.ui.widgets import Ui

_PLAN_MARGIN = 14
_POLL = 0.25  # s between looks at the file
_REPEAT_DELAY = 0.4  # s for which a gamepad's arrow is held before it repeats
_REPEAT_EVERY = 0.06  # s


class EditorScreen(Screen):
    has_camera = False

    def __init__(self, commands: Commands, thumbnails: Thumbnails) -> None:
        self.document = commands.document
        self.analyser = Analyser()
        self.plan: Plan | None = None  # as it was last drawn
        self._commands = commands
        self._editor = commands.editor
        self._controls = commands.controls
        self._thumbnails = thumbnails
        self._side_panel = SidePanel(commands, self.analyser, thumbnails)
        self._time = 0.0  # s
        self._polled_at = -math.inf
        self._pad_held_for = 0.0  # s

    def update(self, ui: Ui, elapsed: float) -> None:
        canvas = ui.canvas
        self._time += elapsed
        self._follow_file(ui)
        self._commands.use_shortcuts()
        if ui.inputs.consume("back"):
            self._step_back(ui)
        if ui.inputs.consume("tune"):
            self._switch_sides(ui)
        self._repeat_held_arrow(ui.inputs, elapsed)

        tools, room, side = places_on(canvas)
        padding = sizes_on(canvas).padding
        canvas.panel(Rect(0, 0, canvas.width, canvas.height), palette.PANEL, opacity=0.5, radius=0)
        for panel in (tools, side):
            canvas.panel(panel, palette.PANEL, opacity=0.96, radius=style.CARD_RADIUS)
        spare = toolbox(ui, tools.inset(padding), self._commands)
        self._work_on_plan(ui, write_hints(ui, self._editor, self._controls, spare, room), elapsed)
        self._side_panel.update(ui, side.inset(padding))
        self._finish_frame(ui)

    def _follow_file(self, ui: Ui) -> None:
        if self._time - self._polled_at >= _POLL and not self._controls.is_busy:
            self._polled_at = self._time
            if notice := self.document.poll():
                self._controls.let_go()
                ui.notify(notice)

    def _step_back(self, ui: Ui) -> None:
        """One step at a time: out of a gesture, off the plan, and only then out of the editor."""
        editor, controls = self._editor, self._controls
        if controls.is_busy or controls.pointer.is_drawing:
            if controls.pointer.is_holding and editor.design != editor.settled:
                editor.cancel()
            controls.let_go()
        elif controls.is_active or editor.selected or controls.trial:
            editor.select(None)
            controls.trial = None
            controls.is_active = False
            controls.pointer.choose(Tool.SELECT)
            ui.set_focus(TOOL + Tool.SELECT.label)
        else:
            self._commands.go_back()

    def _switch_sides(self, ui: Ui) -> None:
        if self._controls.is_active:
            ui.set_focus(self._side_panel.page)
        else:
            self._controls.enter(ui)

    def _repeat_held_arrow(self, inputs: Inputs, elapsed: float) -> None:
        """As the keys do by themselves, so that a gamepad can run a number up."""
        held = [way for pad in inputs.gamepads for way in ("left", "right") if way in pad.held]
        self._pad_held_for = self._pad_held_for + elapsed if held and not self._controls.is_active else 0.0
        if self._pad_held_for > _REPEAT_DELAY:
            self._pad_held_for -= _REPEAT_EVERY
            inputs.pressed.append(held[0])

    def _work_on_plan(self, ui: Ui, room: Rect, elapsed: float) -> None:
        canvas, editor, controls = ui.canvas, self._editor, self._controls
        controls.update(ui, Plan.fitted(canvas, editor.table, room.inset(_PLAN_MARGIN)), room, elapsed)
        plan = self.plan = Plan.fitted(canvas, editor.table, room.inset(_PLAN_MARGIN))
        with canvas.clipped(room.inset(-style.GAP)):
            plan.draw_table(self._thumbnails, has_grid=editor.snapping is not Snapping.OFF)
            overlays.draw_work(plan, room, editor, controls, self.analyser, self._time)
        if ui.prompts.device != "mouse" and controls.is_active:
            overlays.cursor(canvas, plan.on_canvas(controls.cursor))
        elif ui.prompts.device != "mouse" and ui.focus == PLAN:
            canvas.panel(plan.frame.inset(-style.GAP), palette.INK, outline=2.5, radius=style.SHEET_RADIUS)

    def _finish_frame(self, ui: Ui) -> None:
        """A drag, or an arrow that is held, is one step to undo. Each step goes into the draft."""
        editor, inputs = self._editor, ui.inputs
        if editor.refusal:
            ui.notify(editor.refusal)
            editor.refusal = None
        leaving, self._commands.leaving = self._commands.leaving, None
        if leaving:
            self._controls.let_go()
        is_held = self._controls.is_busy or inputs.is_down or any(device.heading for device in inputs.devices)
        if leaving or not is_held:
            editor.settle()
        self.document.keep_draft()
        self.analyser.follow(editor.table, is_settled=not is_held)
        if leaving:
            self.analyser.stop()
            leaving()
