"""A table that follows its file and the tuning sliders."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from shufflepuck.files import unused_path, write_atomically
from shufflepuck.table.errors import TableError
from shufflepuck.table.files import library
from shufflepuck.table.files.load import Loader
from shufflepuck.table.files.rewriting import with_changes
from shufflepuck.table.files.validation import key_name
from shufflepuck.table.files.writing import naming_map
from shufflepuck.table.schema import FIRST_FORMAT, OBSTACLES, Table, Wall, keys_in, value_of


class LiveTable:
    """`table` is always the last good table, and `error` says what is wrong with a newer one."""

    def __init__(self, table: str | os.PathLike[str], overrides: Mapping[str, Any] | None = None) -> None:
        self.path = library.find_table(table)
        self.changes: dict[str, Any] = {}  # from the sliders, not yet saved
        self.error: str | None = None
        self._overrides = {key_name(key): value for key, value in (overrides or {}).items()}
        self._loader = Loader(self.path, overrides or {})  # the last that found no fault
        self._from_file = self._loader.load()  # without the sliders' changes
        self.table = self._from_file
        self._contents = self._loader.contents  # as last seen, with or without a fault

    def poll(self) -> bool:
        """Reload if a file has changed, and say whether one had. Comparing bytes works for any editor."""
        if all(library.content_of(path) == content for path, content in self._contents.items()):
            return False
        loader = Loader(self.path, self._overrides)
        try:
            edited = loader.load()
        except TableError as error:
            self.error = str(error)
        else:
            self._follow(edited, loader)
        self._contents = loader.contents
        return True

    def _follow(self, edited: Table, loader: Loader) -> None:
        """Where the file and a slider disagree, the later change wins."""
        kept = {}
        for key, value in self.changes.items():
            new_key = self._renumbered(key, edited)
            if new_key and loader.written.get(new_key) == self._loader.written.get(key):
                kept[new_key] = value
        self._from_file = edited
        self._loader = loader
        self.error = None
        self.revert()
        if kept:
            self.adjust(kept)

    def _renumbered(self, key: str, edited: Table) -> str | None:
        """An obstacle's key goes by its number, which an edit may change. None if the obstacle has gone."""
        if key.partition(".")[0] not in OBSTACLES:
            return key
        section, number, name = key.split(".")
        before, after = (
            [one.points if isinstance(one, Wall) else one.position for one in getattr(table, section)]
            for table in (self._from_file, edited)
        )
        index = int(number) - 1
        if after[index : index + 1] == [before[index]]:
            return key
        if before[index] in after:
            return f"{section}.{after.index(before[index]) + 1}.{name}"
        is_only_moved = len(before) == len(after) and after[index] not in before
        return key if is_only_moved else None

    def adjust(self, changes: Mapping[str, Any]) -> None:
        changes = {key_name(key): value for key, value in changes.items()}
        try:
            self.table = Loader(self.path, {**self._overrides, **self.changes, **changes}).load()
        except TableError as error:
            self.error = str(error)
        else:
            self.error = None
            self.changes |= {key: value_of(self.table, key) for key in changes}

    def revert(self) -> None:
        self.changes = {}
        self.table = self._from_file

    def save(self) -> Path:
        """Write the sliders' changes, and return where. A file that must stay as it is gets a copy."""
        old_content = self._loader.contents[self.path]
        assert old_content is not None
        path, content = self._file_to_save(old_content)
        if library.content_of(self.path) != old_content:
            raise TableError(
                f"{self.path} was just edited, so nothing was saved. Look it over and save again."
            )
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
        except OSError as error:
            raise TableError(
                f"{path} cannot be written ({error.strerror}). The sliders still apply."
            ) from None
        self._overrides = {key: value for key, value in self._overrides.items() if key not in self.changes}
        self.changes = {}
        self.path = path
        self._contents = {path: None}  # so that it is read afresh
        self.poll()
        return path

    def _file_to_save(self, content: bytes) -> tuple[Path, bytes]:
        path = self.path
        changes = dict(self.changes)
        keys = keys_in(self.table)
        version = max([self.table.format, *(keys[key].since for key in changes)])
        if version > FIRST_FORMAT:  # so that an older release asks to be updated, and blames no key
            changes["format"] = version
        if self._loader.is_bare_map:
            path = library.name_for_a_copy(self.path)
            content = naming_map(self.path.name).encode()
            changes["name"] = self.table.name
        elif library.is_shipped(self.path):
            path = unused_path(library.user_tables_folder() / f"my-{self.path.name}")
            changes["name"] = f"My {self.table.name}"
        elif library.is_read_only(self.path):
            path = library.name_for_a_copy(self.path)
        return path, with_changes(content, changes)
