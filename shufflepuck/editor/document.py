"""An editor joined to its file: opening, saving, the draft, and changes that are made outside."""

import hashlib
import os
import re
from pathlib import Path

from shufflepuck.editor.design import Design
from shufflepuck.editor.drafts import Draft, DraftContent, left_drafts
from shufflepuck.editor.editor import Editor
from shufflepuck.files import clean_text, printable, unused_path, write_atomically
from shufflepuck.table import Table, TableError
from shufflepuck.table.errors import BadKeyError, BadTileError
from shufflepuck.table.files import library
from shufflepuck.table.files.load import Loader
from shufflepuck.table.files.rewriting import edited, saved_like
from shufflepuck.table.files.writing import commented, naming_map
from shufflepuck.table.geometry.playable import check_playable

_NEW_NAME = "My table"
_NEW_TEXT = "# Lengths are in metres, from the table's centre. Any key that is left out is as in `classic`.\n"
_LONGEST_STEM = 40  # characters of a name that go into its file's
_LONGEST_NAME = 100  # characters
_DIGEST_LENGTH = 16  # hex digits


class Document:
    """The file is written only by `save`, and never if it holds something that the editor has not shown."""

    def __init__(self, path: Path | None = None, draft: Path | None = None) -> None:
        """With no path, or with no file there yet, it is a new table. Raises `TableError`.

        The work goes on from `draft`, whatever has become of the file.
        """
        self.path = path and path.absolute()
        self.conflict: str | None = None  # what has happened to the file, that the editor does not show
        self.draft_error: str | None = None
        self.is_recovered = draft is not None
        self._content: bytes | None = None  # of the file, as it was read or saved
        self._seen: dict[Path, bytes | None] = {}  # the file and its map's, as they last were
        self._is_bare_map = False
        self._saved: Table | None = None  # None if the work is in no file
        self._digest = _digest_of(None)  # of the content that the work is based on
        self._drafted: Design | None = None  # what the draft was last brought up to
        self._draft = Draft(draft)
        try:
            self.editor = self._recover(self._draft.read()) if draft else Editor(self._read())
        except TableError:
            self._draft.close()
            raise
        self._redraft()

    @classmethod
    def resumed(cls, path: Path | None) -> "Document":
        """With any work that was left unsaved on that file. With no path, the latest on any table."""
        for draft, content in left_drafts().items():
            if path is None or (content.path and content.path.resolve() == path.resolve()):
                try:
                    return cls(content.path, draft)
                except TableError:
                    continue  # it stays on the list of drafts, where choosing it shows what is wrong
        return cls(path)

    @property
    def has_unsaved_work(self) -> bool:
        return self.editor.table != self._saved

    @property
    def needs_a_copy(self) -> bool:
        """Whether its own file must be left as it is."""
        if self.path is None:
            return False
        is_protected = library.is_shipped(self.path) or library.is_read_only(self.path)
        return is_protected or self._is_bare_map or bool(self.conflict)

    def keep_draft(self) -> None:
        """Call after any change has settled."""
        design = self.editor.settled
        if design is self._drafted:
            return
        self._drafted = design
        self.draft_error = None
        if design.table == self._saved:
            self._draft.discard()
            return
        try:
            content = DraftContent(design.text(self.path), self.path, self._digest)
        except TableError:  # then the draft lacks the file's comments, and must never take its place
            content = DraftContent(commented(design.table), self.path, _digest_of(None))
        try:
            self._draft.write(content)
        except OSError as error:
            self.draft_error = (
                f"No draft can be kept in {self._draft.path.parent} ({error.strerror}). Save often."
            )

    def poll(self) -> str | None:
        """Follow the file, unless there is unsaved work. Returns a notice if it was read again."""
        if self.path is None or all(library.content_of(path) == seen for path, seen in self._seen.items()):
            return None
        self._seen = {path: library.content_of(path) for path in self._seen}
        if not os.path.lexists(self.path):
            self._content, self._saved, self._digest, self.conflict = None, None, _digest_of(None), None
            self._redraft()
            return f"{self.path.name} has gone. Save writes it again."
        if self.has_unsaved_work:
            is_as_it_was = _digest_of(self._seen[self.path]) == self._digest and len(self._seen) == 1
            self.conflict = None if is_as_it_was else self._changed_outside()
            return None
        try:
            self.revert()
        except TableError as error:
            self.conflict = str(error)
            return None
        return f"Reloaded {self.path.name}"

    def revert(self) -> None:
        """To what the file holds now. Undo brings the work back. Raises `TableError`."""
        self.editor.replace_all(self._read())
        self.conflict = None
        self._redraft()

    def save(self, as_copy: bool = False) -> Path:
        """Returns where. Raises `TableError` for a table that cannot be played, so every saved one loads."""
        editor = self.editor
        editor.settle()
        self.poll()
        try:
            check_playable(editor.table)
        except (BadKeyError, BadTileError):
            raise TableError("Mend what is marked in red first. Your work is kept as a draft.") from None
        is_copy = as_copy or self.needs_a_copy
        path = self._new_path() if is_copy or self.path is None else self.path
        if self.path and library.is_shipped(self.path) and editor.table.name == self._name_in_file():
            editor.set({"name": f"My {editor.table.name}"})
            editor.settle()
        try:
            text, is_written_afresh = editor.design.text(path), False
        except TableError:  # as when the map's file has changed, or is not beside the copy
            if not is_copy:
                raise
            text, is_written_afresh = commented(editor.table), True
        content = (
            saved_like(self._content, text) if self._content and not self._is_bare_map else text.encode()
        )
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
        except OSError as error:
            raise TableError(f"{path} cannot be written ({error.strerror}). Try saving a copy.") from None
        maps = {other: seen for other, seen in self._seen.items() if other != self.path or self._is_bare_map}
        self.path, self._seen = path, {**maps, path: content}
        self._content, self._digest, self._saved = content, _digest_of(content), editor.table
        self._is_bare_map = False
        self.conflict = None
        if is_written_afresh:  # later changes are made to the new text
            editor.replace_all(self._read())
        self._redraft()
        return path

    def close(self) -> None:
        self.editor.settle()
        self.keep_draft()
        self._draft.close()

    def _read(self) -> Design:
        """The file as it is now, which becomes what the work is based on."""
        path = self.path
        loader = self._loader()
        if path is None or not os.path.lexists(path):
            name = printable(library.name_of(path))[:_LONGEST_NAME] if path else _NEW_NAME
            design = Design.read(edited(_NEW_TEXT, {"format": 1, "name": name}), loader)
            content = None
        else:
            try:
                table = loader.load()
            finally:
                self._seen = loader.contents
            content = loader.contents[path]
            text = clean_text(content or b"")
            if loader.is_bare_map:
                text = edited(naming_map(path.name), {"name": table.name})
            design = Design.read(text, self._loader())
        self._seen = {path: content, **loader.contents} if path else {}
        self._content, self._digest, self._saved = content, _digest_of(content), design.table
        self._is_bare_map = loader.is_bare_map
        return design

    def _loader(self) -> Loader:
        return Loader(self.path or self._draft.path, {}, must_be_playable=False)

    def _recover(self, draft: DraftContent) -> Editor:
        """The first undo leads back to the file."""
        work = Design.read(draft.text, self._loader())
        try:
            editor = Editor(self._read())
        except TableError as error:
            self.conflict = str(error)
            editor = Editor(work)
        editor.replace_all(work)
        if self._content is not None and self._digest != draft.digest:
            self.conflict = self._changed_outside()
        if self.conflict:
            self._digest = draft.digest
        return editor

    def _redraft(self) -> None:
        self._drafted = None
        self.keep_draft()

    def _changed_outside(self) -> str:
        return f"{self.path.name if self.path else ''} was changed outside the editor."

    def _name_in_file(self) -> str | None:
        return self._saved.name if self._saved else None

    def _new_path(self) -> Path:
        """Beside the original if it can be, and otherwise among the player's own tables."""
        old, table = self.path, self.editor.table
        if old and not library.is_shipped(old) and os.access(old.parent, os.W_OK):
            return library.name_for_a_copy(old)
        stem = "-".join(re.findall(r"\w+", table.name.lower()))[:_LONGEST_STEM].removeprefix("my-")
        return unused_path(library.user_tables_folder() / f"my-{stem or 'table'}.toml")


def _digest_of(content: bytes | None) -> str:
    return "nothing" if content is None else hashlib.sha256(content).hexdigest()[:_DIGEST_LENGTH]
