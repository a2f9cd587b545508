"""Working on the plan. The mouse drags; the keys and a gamepad move a cursor that picks up and puts down."""

from shufflepuck.app.editing.plan import Plan
from shufflepuck.desktop.buttons import DIRECTIONS
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.editor.editor import Editor
from shufflepuck.editor.handles import Purpose
from shufflepuck.editor.pointer import Pointer
from shufflepuck.editor.snapping import rounded, step_of
from shufflepuck.editor.tools import Tool
from shufflepuck.editor.transforms import centre_of
from shufflepuck.editor.trial_shot import TrialShot
from shufflepuck.physics import Vector
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.ui.widgets import Ui, steps_taken

PLAN = "plan"  # its widget's name

# In the canvas's units.
_REACH = 10
_SLACK = 4  # that a mouse may slip in a click
_GLIDE = 330  # a second, of the cursor

_GLIDE_DELAY = 0.25  # s for which an arrow is held before the cursor glides


class PlanControls:
    def __init__(self, editor: Editor) -> None:
        self.pointer = Pointer(editor)
        self.cursor = Vector(0.0, 0.0)
        self.is_active = False  # the arrows move the cursor, and not the focus
        self.trial: TrialShot | None = None
        self._editor = editor
        self._mouse = (-1.0, -1.0)  # where it was in the last frame
        self._is_mouse_down = False
        self._held_for: float | None = None  # s since an arrow went down
        self._aimed_from: Vector | None = None

    @property
    def is_busy(self) -> bool:
        """In the middle of a gesture."""
        return self.pointer.is_holding or self._aimed_from is not None

    def enter(self, ui: Ui) -> None:
        ui.focus = PLAN
        self.is_active = True

    def update(self, ui: Ui, plan: Plan, room: Rect, elapsed: float) -> None:
        self.pointer.reach = _REACH / plan.scale
        was_clicked = ui.inputs.clicked
        if self.trial:
            self.trial.age += elapsed
        was_active = self.is_active
        is_chosen = ui.region(PLAN, room)
        self._follow_mouse(ui, plan, room, is_clicked=is_chosen and was_clicked)
        if ui.focus != PLAN:
            self.is_active = False
            if self.is_busy:
                self.let_go()
        elif is_chosen and not was_clicked:
            self.is_active = True
            if was_active:
                self._confirm()
        if self.is_active and not self._is_mouse_down:
            self._follow_arrows(ui.inputs, plan, room, elapsed)
        self._turn_or_resize(ui.inputs, wheel=round(ui.inputs.wheel) if room.holds(*ui.pointer) else 0)

    def let_go(self) -> None:
        self.pointer.let_go()
        self._aimed_from = None

    def flick(self) -> None:
        """Toward the cursor if that is on the plan, and otherwise as before."""
        self.trial = self.trial or TrialShot(self._editor.table)
        self.trial.aim_at(self.cursor if self.is_active else self.trial.origin)

    def carry(self, ui: Ui) -> None:
        """The selection follows the cursor until it is put down."""
        if obstacle := self._editor.obstacle:
            self.cursor = centre_of(obstacle)
        self.enter(ui)
        self.pointer.pick_up(self.cursor)

    def erase(self, prefers_selection: bool) -> None:
        pointer = self.pointer
        handle = pointer.handle_at(self.cursor) if self.is_active else None
        is_on_a_point = handle is not None and handle.purpose is Purpose.POINT
        if pointer.is_drawing:
            self.let_go()
        elif (
            pointer.is_holding
            or not self.is_active
            or (prefers_selection and self._editor.selected and not is_on_a_point)
        ):
            self.let_go()
            self._editor.delete()
        else:
            pointer.erase(self.cursor)

    def _follow_mouse(self, ui: Ui, plan: Plan, room: Rect, is_clicked: bool) -> None:
        inputs = ui.inputs
        has_moved = inputs.pointer != self._mouse
        self._mouse = inputs.pointer
        if is_clicked:
            x, y = inputs.clicked_at or inputs.pointer
            self.cursor = plan.on_table((x * ui.canvas.width, y * ui.canvas.height))
            self._is_mouse_down = True
            self._press()
        if self._is_mouse_down or (has_moved and room.holds(*ui.pointer) and ui.dragged is None):
            self.enter(ui)
            self._move_to(plan.on_table(ui.pointer), plan, room, _SLACK / plan.scale)
        elif has_moved and ui.prompts.device == "mouse":
            self.is_active = False
        if self._is_mouse_down and inputs.is_down:
            ui.dragged = PLAN
        elif self._is_mouse_down:
            self._is_mouse_down = False
            self._release()

    def _follow_arrows(self, inputs: Inputs, plan: Plan, room: Rect, elapsed: float) -> None:
        """A tap is one step of the grid. A stick, or an arrow that is held, glides."""
        tapped = sum(DIRECTIONS[meaning] for meaning in inputs.pressed if meaning in DIRECTIONS)
        inputs.consume(*DIRECTIONS)
        heading = sum(device.heading for device in inputs.devices)
        has_stick = any(device.stick for device in inputs.devices)
        if not heading:
            self._held_for = None
        elif self._held_for is not None or tapped:
            self._held_for = 0.0 if self._held_for is None else self._held_for + elapsed
        if has_stick or (self._held_for or 0) > _GLIDE_DELAY:
            glide = heading * _GLIDE * elapsed / plan.scale
            self._move_to(self.cursor + Vector(glide.real, glide.imag), plan, room)
        elif tapped:
            step = step_of(self._editor.table, self._editor.snapping)
            x, y = self.cursor + step * Vector(tapped.real, tapped.imag)
            self._move_to(
                Vector(x, y) if self.is_busy else Vector(rounded(x, step), rounded(y, step)), plan, room
            )

    def _move_to(self, point: Vector, plan: Plan, room: Rect, slack: float = 0.0) -> None:
        x, y = plan.on_table((room.right, room.y))
        self.cursor = Vector(min(max(point.x, -x), x), min(max(point.y, -y), y))
        self.pointer.drag(self.cursor, slack)
        start = self._aimed_from
        if (
            start is not None
            and self.trial
            and (abs(self.cursor - start) > slack or self.trial.origin == start)
        ):
            self.trial.origin = start
            self.trial.pull_to(self.cursor, self._editor.table)

    def _confirm(self) -> None:
        """What is put down stays down, and what is picked up is carried until the next press."""
        if self.is_busy:
            self._release()
            return
        before = self._editor.design
        self._press()
        if self._editor.design is not before:
            self._release()

    def _press(self) -> None:
        if self.pointer.tool is Tool.FLICK:
            self.trial = self.trial or TrialShot(self._editor.table)
            self._aimed_from = self.cursor
        else:
            self.pointer.press(self.cursor)

    def _release(self) -> None:
        """With the flick, a press that did not move is where to aim."""
        if self._aimed_from is not None and self.trial and self.trial.origin != self._aimed_from:
            self.trial.aim_at(self._aimed_from)
        self._aimed_from = None
        self.pointer.release(self.cursor)

    def _turn_or_resize(self, inputs: Inputs, wheel: int) -> None:
        """A round thing cannot turn, so it is resized."""
        editor = self._editor
        steps = steps_taken(inputs, "turn left", "turn right")
        if editor.selected is None or not (steps or wheel) or self.pointer.is_drawing:
            return
        if editor.is_round_selected or any("hard" in device.held for device in inputs.devices):
            editor.resize(steps + wheel)
        else:
            editor.turn(wheel - steps)
        if self.pointer.is_holding:
            self.pointer.pick_up(self.cursor)
