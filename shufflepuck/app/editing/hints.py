"""The controls that matter just now in the editor, for the device in use. The most useful come first."""

from shufflepuck.app.editing.plan_controls import PLAN, PlanControls
from shufflepuck.editor.editor import Editor
from shufflepuck.editor.tools import Tool
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.ui import layout
from shufflepuck.ui.text import Hint, Hints
from shufflepuck.ui.widgets import Ui

_LEAST_LINES = 2
_MARGIN = 5


def write_hints(ui: Ui, editor: Editor, controls: PlanControls, spare: Rect, plan: Rect) -> Rect:
    """In the toolbox's spare room if they fit there, or else under the plan. Returns the plan's room."""
    canvas = ui.canvas
    hints = _hints_for(ui, editor, controls)
    line = Hints(hints[:1]).height(canvas, spare.width)
    if spare.height < _LEAST_LINES * line:
        spare, plan = layout.cut_bottom(plan, _LEAST_LINES * line, gap=0)
        canvas.panel(spare, palette.PANEL, opacity=0.8)
    room = spare._replace(x=spare.x + _MARGIN, width=spare.width - 2 * _MARGIN)
    while len(hints) > 1 and Hints(hints).height(canvas, room.width) > room.height:
        hints.pop()
    Hints(hints, palette.GOLD).draw(canvas, room)
    return plan


def _hints_for(ui: Ui, editor: Editor, controls: PlanControls) -> list[Hint]:
    prompts = ui.prompts
    is_mouse, is_pad = prompts.device == "mouse", prompts.device == "pad"
    always = [
        ("R stick" if is_pad else prompts.button("restart"), "flick"),
        (prompts.button("pause") if is_pad else prompts.key("pause"), "play"),
        ("LT" if is_pad else "Ctrl+Z", "undo"),
    ]
    if not (is_mouse or controls.is_active):
        entering = [(prompts.confirm_label, "work on the plan")] if ui.focus == PLAN else []
        hints = [*entering, *prompts.hints({"tune": "to the plan"}), *always]
    elif controls.pointer.is_drawing:
        hints = [(prompts.confirm_label, "next point"), *prompts.hints({"square": "end the wall"})]
    else:
        leaving = [] if is_mouse else prompts.hints({"back": "tools", "tune": "properties"})
        hints = [_pressing(ui, controls), *_shaping(ui, editor), *leaving, *always]
    return [(key, words) for key, words in hints if key]


def _pressing(ui: Ui, controls: PlanControls) -> Hint:
    pointer, press = controls.pointer, ui.prompts.confirm_label
    take = "Drag" if ui.prompts.device == "mouse" else press
    if pointer.tool is Tool.FLICK:
        return take, "aim a shot"
    if pointer.is_holding and take == press:
        return press, "put it down"
    if controls.is_active and (handle := pointer.handle_at(controls.cursor)):
        return take, handle.purpose.value
    if pointer.tool is Tool.SELECT or (controls.is_active and pointer.target_at(controls.cursor)):
        return take, "move a piece"
    return press, "start a wall" if pointer.tool is Tool.WALL else "place it"


def _shaping(ui: Ui, editor: Editor) -> list[Hint]:
    prompts = ui.prompts
    if editor.selected is None:
        return []
    turners = ", ".join(filter(None, (prompts.button("turn left"), prompts.button("turn right"))))
    turning = "Wheel" if prompts.device == "mouse" else turners
    if editor.is_round_selected:
        shaping = [(turning, "resize")]
    else:
        shaping = [(turning, "turn"), (f"{prompts.button('hard')} + {turning}", "resize")]
    return [*shaping, *prompts.hints({"camera": "copy", "square": "delete"})]
