"""Loading a table, and placing each fault at its file and line."""

import dataclasses
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from shufflepuck.files import clean_text, printable
from shufflepuck.table.errors import LONGEST_QUOTE, BadKeyError, BadTileError, TableError
from shufflepuck.table.files import library, map_checks, map_parser, toml_text
from shufflepuck.table.files.validation import (
    Values,
    check_key_combinations,
    check_paddle_size,
    key_name,
    read_values,
    written_values,
)
from shufflepuck.table.geometry.playable import check_playable
from shufflepuck.table.schema import (
    MAX_FILE_BYTES,
    OBSTACLES,
    SECTIONS,
    Table,
    format_needed,
    inherited_values,
    keys_of,
)


def load_table(table: str | os.PathLike[str], overrides: Mapping[str, Any] | None = None) -> Table:
    """Load a table by its name or path, with dotted keys such as `rails.restitution` overridden.

    Raises `TableError`.
    """
    return Loader(library.find_table(table), overrides or {}).load()


def table_from_data(data: object, label: str) -> Table:
    """The reverse of `as_data`. The data may be anybody's: it has a file's limits, and no file is read.

    Raises `TableError`.
    """
    try:
        size = len(json.dumps(data))
    except (TypeError, ValueError, RecursionError):
        size = None
    if size is None or not isinstance(data, dict):
        raise TableError(f"{label}: this is not a table, which holds only keys, text and plain numbers.")
    if size > MAX_FILE_BYTES:
        raise TableError(f"{label}: larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    return Loader(Path(label), {}).build(data, is_from_file=False)


class Loader:
    """One attempt to load a table. It remembers what it read, to say where a fault lies."""

    def __init__(self, path: Path, overrides: Mapping[str, Any], must_be_playable: bool = True) -> None:
        self.path = path
        self.overrides = overrides
        self._must_be_playable = must_be_playable
        self.contents: dict[Path, bytes | None] = {}  # each file that was read, or None if that failed
        self.written: Values = {}  # what the table file itself gives, by dotted key
        self.is_bare_map = False  # with no table file round it
        self._toml = ""
        self._row_places: list[str] = []  # the file and line of each row of the map

    def load(self) -> Table:
        text = self._read(self.path)
        if not text.strip():
            raise TableError(
                f"{self.path}:1: the file is empty. `shufflepuck new FILE` writes a table to start from."
            )
        self.is_bare_map = _is_bare_map(self.path, text)
        if self.is_bare_map:
            return self.build({"name": self.path.stem, "map": {"rows": text}})
        return self.load_text(text)

    def load_text(self, text: str) -> Table:
        """As if the file held this TOML."""
        self._toml = text
        return self.build(toml_text.parse(text, str(self.path)))

    def build(self, data: Mapping[str, Any], is_from_file: bool = True) -> Table:
        """Data that is not from a file has the sizes of both shapes of paddle, and may name no file."""
        try:
            values = read_values(data, self.overrides)
            if "map" in values:
                rows = self._read_map(values["map"], is_from_file)
                map_checks.fit_to_map(values, rows)
            table = _assemble(values)
            check_key_combinations(table)
            if is_from_file:
                self.written = written_values(data)
                check_paddle_size(table, self.written, self.overrides)
            if self._must_be_playable:
                check_playable(table)
        except BadKeyError as fault:
            raise TableError(printable(f"{self._place_of_keys(*fault.keys)}: {fault}")) from None
        except BadTileError as fault:
            raise TableError(printable(f"{self._place_of_row(fault.row)}: {fault}")) from None
        return table

    def _read(self, path: Path) -> str:
        self.contents[path] = None
        content = library.read_limited(path)
        self.contents[path] = content
        # The first guess at an encoding takes a tenth of a second, which every start would pay.
        return clean_text(content, "utf-8" if library.is_shipped(path) else None)

    def _read_map(self, section: Values, may_read_files: bool) -> list[str]:
        sources = section.keys() & {"rows", "file"}
        if sources == {"rows"}:
            lines_above = toml_text.lines_above_text(self._toml, "map.rows")
            return self._checked_rows(section["rows"], self.path, lines_above)
        if sources == {"file"} and may_read_files:
            return self._read_map_file(section["file"])
        raise BadKeyError("[map] takes either rows or file. Give just one.", "map")

    def _read_map_file(self, name: str) -> list[str]:
        path = library.as_saved(self.path.parent / name.replace("\\", "/"))
        try:
            text = self._read(path)
        except TableError as error:
            raise BadKeyError(f"map.file {error}", "map.file") from None
        return self._checked_rows(text, path, lines_above=0)

    def _checked_rows(self, text: str, path: Path, lines_above: int) -> list[str]:
        rows = map_parser.find_rows(text)
        _refuse_keys_among_rows(text, path, lines_above)
        self._row_places = [f"{path}:{lines_above + row.line_number}" for row in rows]
        map_checks.check_rows(rows)
        return [row.tiles for row in rows]

    def _place_of_row(self, row: int) -> str:
        """A row that is missing is blamed on the last one."""
        if not self._row_places:
            return self._place_of_keys("map.file", "map.rows")
        return self._row_places[min(row, len(self._row_places)) - 1]

    def _place_of_keys(self, *keys: str) -> str:
        overridden = {key_name(key) for key in self.overrides}
        for key in keys:
            if key in overridden:
                return f"{self.path}, override {key[:LONGEST_QUOTE]}"
        return f"{self.path}:{toml_text.line_of(self._toml, keys)}"


def _is_bare_map(path: Path, text: str) -> bool:
    """A table that was saved as plain text is still a table, and a map with a key for a title is a map."""
    if path.suffix.lower() not in library.MAP_SUFFIXES:
        return False
    keys = toml_text.key_lines(text)
    if "map.rows" in keys or toml_text.is_toml(text):
        return False
    top_level = {field.name for field in dataclasses.fields(Table)}
    has_keys = any(key.partition(".")[0] in top_level for key in keys)
    if library.is_map(path) and not has_keys:
        return True
    return map_parser.has_rows(text)


def _refuse_keys_among_rows(text: str, path: Path, lines_above: int) -> None:
    """They would be taken for a title or a legend, and do nothing."""
    names = {name for section in (SECTIONS | OBSTACLES).values() for name in keys_of(section)}
    lines = text.split("\n")
    for dotted, number in toml_text.key_lines(text).items():
        name = dotted.rpartition(".")[2]
        if name in names and "=" in lines[number - 1]:
            raise TableError(
                f"{path}:{lines_above + number}: {name} is a key of a table, and does nothing among a map's "
                "rows. Set it in a .toml file, outside [map] rows, or start this line with # and a space."
            )


def _assemble(values: Values) -> Table:
    top_level = {name: values[name] for name in keys_of(Table) if name in values}
    sections = {name: section(**values[name]) for name, section in SECTIONS.items() if name in values}
    bare_table = Table(**top_level, **sections)

    obstacles: Values = {}
    for name, section in OBSTACLES.items():
        inherited = inherited_values(bare_table, section)
        obstacles[name] = tuple(section(**(inherited | given)) for given in values[name])
    table = dataclasses.replace(bare_table, **obstacles)
    return dataclasses.replace(table, format=format_needed(table))
