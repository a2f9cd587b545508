"""Which screen leads to which in the table editor, and the document that lies behind them."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from shufflepuck.app.editing.commands import Callbacks, Commands
from shufflepuck.app.match_view import MatchView
from shufflepuck.app.navigation import Navigator
from shufflepuck.app.screens.editor import EditorScreen
from shufflepuck.app.screens.open_table import OpenTableScreen
from shufflepuck.app.screens.play import PlayScreen
from shufflepuck.app.screens.text_entry import TextEntryScreen
from shufflepuck.app.screens.tuning import TuningScreen
from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.bots.kernel.rollout import load_kernels
from shufflepuck.bots.roster import ROSTER
from shufflepuck.desktop import key_debounce
from shufflepuck.editor.document import Document
from shufflepuck.render.display import Display
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.storage.profile import Profile
from shufflepuck.table import TableError
from shufflepuck.table.files.writing import commented
from shufflepuck.table.schema import value_of
from shufflepuck.ui.widgets import Ui

_LONGEST_TEXT = {"name": 40, "description": 120}  # characters


class EditorNavigator:
    """The editor stays open behind the other screens, so it is as it was left, with its undo."""

    def __init__(
        self, navigator: Navigator, ui: Ui, profile: Profile, display: Display, thumbnails: Thumbnails
    ) -> None:
        self._navigator = navigator
        self._ui = ui
        self._profile = profile
        self._display = display
        self._thumbnails = thumbnails
        self._screen: EditorScreen | None = None
        self._trial: MatchView | None = None
        self._trial_folder: tempfile.TemporaryDirectory[str] | None = None

    def show(self) -> None:
        """With the table that was last worked on, if that is still open or was left unsaved."""
        if self._screen:
            self._navigator.show(self._screen, key_debounce.RELEASED)
        else:
            self.edit(Document.resumed(None))

    def edit(self, document: Document) -> None:
        self.close()
        load_kernels()  # here, where a first start shows its wait, and not in the analyser's thread
        opponent = self._profile.settings.opponent
        callbacks = Callbacks(self._play, self._type_text, self._choose_table, self._go_home)
        commands = Commands(
            self._ui, document, opponent if opponent in ROSTER else next(iter(ROSTER)), callbacks
        )
        self._screen = EditorScreen(commands, self._thumbnails)
        self.show()
        if document.is_recovered:
            self._ui.notify("Here is the work that was left unsaved.")

    def close(self) -> None:
        self._end_trial()
        if self._screen:
            self._screen.analyser.stop()
            self._screen.document.close()
        self._screen = None

    @property
    def _document(self) -> Document:
        assert self._screen is not None
        return self._screen.document

    def _go_home(self) -> None:
        self._navigator.go_home()
        if self._document.has_unsaved_work and not self._document.draft_error:
            self._ui.notify("The table is not saved yet. It will be waiting in the editor.")

    def _choose_table(self) -> None:
        def open_one(opener: Callable[[], Document]) -> None:
            try:
                document = opener()
            except TableError as error:
                self._ui.notify(str(error))
                return
            current = self._document
            if document.path and document.path == current.path and not document.is_recovered:
                document.close()
                self.show()
            else:
                self.edit(document)

        if self._document.draft_error:
            self._ui.notify("This table has no draft, and would be lost. Save it first, or choose Revert.")
        else:
            self._navigator.show(OpenTableScreen(self._thumbnails, open_one, self.show))

    def _type_text(self, key: str) -> None:
        editor = self._document.editor

        def done(text: str) -> None:
            if text.strip() or key != "name":
                editor.set({key: text})
            self.show()

        title = f"The table's {key}"
        self._navigator.show(
            TextEntryScreen(title, value_of(editor.table, key), _LONGEST_TEXT[key], done, self.show)
        )

    # Trying the table.

    def _play(self, opponent: str) -> None:
        """From a file of its own, so that nothing in the match can touch the player's."""
        try:
            self._trial_folder = tempfile.TemporaryDirectory(
                prefix="shufflepuck-", ignore_cleanup_errors=True
            )
            path = Path(self._trial_folder.name) / "trial.toml"
            path.write_text(commented(self._document.editor.table), encoding="utf-8")
        except OSError as error:
            self._ui.notify(f"The table cannot be tried, since no temporary file can be written ({error}).")
            return
        view = self._trial = self._navigator.try_to_open_match(MatchSetup(Mode.TRIAL, str(path), opponent))
        if view is None:
            return

        def resume() -> None:
            self._navigator.show(play)

        def save() -> Path:
            self._take_tuning(view)
            path = self._document.save()
            view.session.live.save()  # so that the panel counts no change as unsaved
            return path

        def tune() -> None:
            tuning = TuningScreen(view, self._display, save, resume, resume)
            self._navigator.show(tuning, key_debounce.RELEASED)

        play = PlayScreen(
            view, None, self._come_back, tune, self._come_back, pause_words="back to the editor"
        )
        view.start_countdown()
        resume()

    def _come_back(self) -> None:
        if self._trial and self._trial.session.match.over:
            near, far = self._trial.session.match.score
            self._ui.notify(f"You {'won' if near > far else 'lost'} {near} to {far}.")
        self._end_trial()
        self._navigator.end_match()
        self.show()

    def _take_tuning(self, trial: MatchView) -> None:
        """Whatever was tuned during it becomes a change of the design."""
        editor = self._document.editor
        tuned = replace(trial.session.live.table, name=editor.table.name, map=editor.table.map)
        if tuned != editor.table:
            editor.replace_all(editor.design.with_table(tuned))

    def _end_trial(self) -> None:
        if self._trial:
            self._take_tuning(self._trial)
        if self._trial_folder:
            self._trial_folder.cleanup()
        self._trial = self._trial_folder = None
