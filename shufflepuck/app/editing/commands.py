"""What the editor's buttons do, and the keys that do the same."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.app.editing.plan_controls import PlanControls
from shufflepuck.editor.analysis import faults_of
from shufflepuck.editor.document import Document
from shufflepuck.editor.tools import Tool
from shufflepuck.table import TableError
from shufflepuck.table.schema import Obstacle
from shufflepuck.ui.widgets import Action, Ui


class Callbacks(NamedTuple):
    play: Callable[[str], None]  # against that opponent
    type_text: Callable[[str], None]  # of that key
    open: Action
    back: Action


class Commands:
    """Each first lets go of whatever the pointer holds, since it may change just that."""

    def __init__(self, ui: Ui, document: Document, opponent: str, callbacks: Callbacks) -> None:
        self.document = document
        self.editor = document.editor
        self.controls = PlanControls(self.editor)
        self.opponent = opponent
        self.leaving: Action | None = None  # the screen takes it at the end of the frame
        self._ui = ui
        self._callbacks = callbacks
        self._clipboard: Obstacle | None = None

    def use_shortcuts(self) -> None:
        inputs, controls = self._ui.inputs, self.controls
        with_ctrl: dict[str, Action] = {
            "Z": self.undo,
            "Y": self.redo,
            "Shift+Z": self.redo,
            "S": self.save,
            "Shift+S": self.save_a_copy,
            "O": self.open,
            "C": self._copy,
            "X": self._cut,
            "V": self._paste,
            "D": self.duplicate,
        }
        by_meaning: dict[str, Action] = {
            "pause": self.play,
            "restart": controls.flick,
            "camera": self.duplicate,
            "square": lambda: controls.erase(prefers_selection=False),
        }
        is_hard = any("hard" in device.held for device in inputs.gamepads)
        if_unbound: dict[tuple[str, str], Action] = {
            ("keys", "DELETE"): lambda: controls.erase(prefers_selection=True),
            ("keys", "BACKSPACE"): lambda: controls.erase(prefers_selection=True),
            ("pad", "LT"): self.redo if is_hard else self.undo,
            ("pad", "RIGHT_THUMB"): controls.flick,
        }
        if inputs.shortcuts:
            inputs.pressed = []  # Ctrl+S is no step down
        actions = [with_ctrl[shortcut] for shortcut in inputs.shortcuts if shortcut in with_ctrl]
        actions += [action for meaning, action in by_meaning.items() if inputs.consume(meaning)]
        unbound = [button for button in inputs.buttons if not self._ui.prompts.bindings.slot_of(*button)]
        actions += [if_unbound[button] for button in unbound if button in if_unbound]
        for action in actions:
            action()
            if not controls.is_busy:
                self.editor.settle()

    def choose(self, tool: Tool) -> None:
        self.controls.let_go()
        self.controls.pointer.choose(tool)
        if tool is Tool.FLICK:
            self.controls.flick()
        if self._ui.prompts.device != "mouse":
            self.controls.enter(self._ui)

    def undo(self) -> None:
        self.controls.let_go()
        self.editor.undo()

    def redo(self) -> None:
        self.controls.let_go()
        self.editor.redo()

    def duplicate(self) -> None:
        """With a gamepad, the copy then follows the cursor."""
        self.controls.let_go()
        if self.editor.duplicate() and self._ui.prompts.device == "pad":
            self.controls.carry(self._ui)

    def delete(self) -> None:
        self.controls.let_go()
        self.editor.delete()

    def save(self, as_copy: bool = False) -> None:
        self.controls.let_go()
        try:
            self._ui.notify(f"Saved to {self.document.save(as_copy)}")
        except TableError as error:
            self._ui.notify(str(error))

    def save_a_copy(self) -> None:
        self.save(as_copy=True)

    def revert(self) -> None:
        self.controls.let_go()
        try:
            self.document.revert()
            self._ui.notify("This is the table as it was saved. Undo brings your changes back.")
        except TableError as error:
            self._ui.notify(str(error))

    def play(self) -> None:
        if faults := faults_of(self.editor.table):
            self._ui.notify(faults[0].words)
        else:
            self.leaving = functools.partial(self._callbacks.play, self.opponent)

    def type_text(self, key: str) -> None:
        self.leaving = functools.partial(self._callbacks.type_text, key)

    def open(self) -> None:
        self.leaving = self._callbacks.open

    def go_back(self) -> None:
        self.leaving = self._callbacks.back

    def _copy(self) -> None:
        self._clipboard = self.editor.copy() or self._clipboard

    def _cut(self) -> None:
        self._copy()
        self.delete()

    def _paste(self) -> None:
        self.controls.let_go()
        if self._clipboard:
            self.editor.paste(self._clipboard, self.controls.cursor if self.controls.is_active else None)
