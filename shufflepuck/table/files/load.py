"""Loading a table, and placing each fault at its file and line."""

import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from shufflepuck.files import clean_text, printable
from shufflepuck.table.errors import BadKeyError, BadTileError, TableError
from shufflepuck.table.files import library, syntax, tilemap
from shufflepuck.table.files.values import Values, key_name, read_values
from shufflepuck.table.geometry.playable import check_playable
from shufflepuck.table.geometry.tiles import FLOOR, runs
from shufflepuck.table.schema import DEFAULT_MAP_LENGTH, OBSTACLES, SECTIONS, Rails, Table, dotted_keys


def load_table(table: str | os.PathLike[str], overrides: Mapping[str, Any] | None = None) -> Table:
    """Load a table by its name or path, with dotted keys such as `rails.restitution` overridden.

    Raises `TableError`.
    """
    return Loader(library.find_table(table), overrides or {}).load()


def table_from_data(data: Mapping[str, Any], label: str) -> Table:
    """The reverse of `as_data`. It reads no file."""
    return Loader(Path(label), {}).build(data, may_read_files=False)


class Loader:
    def __init__(self, path: Path, overrides: Mapping[str, Any]) -> None:
        self.path = path
        self.overrides = overrides
        self.contents: dict[Path, bytes | None] = {}  # each file that was read, or tried
        self._text = ""
        self._row_places: list[str] = []

    def load(self) -> Table:
        text = self._read(self.path)
        if not text.strip():
            raise TableError(
                f"{self.path}:1: the file is empty. `shufflepuck new FILE` writes a table to start from."
            )
        if library.is_map(self.path):
            return self.build({"name": self.path.stem, "map": {"rows": text}})
        self._text = text
        return self.build(syntax.parse(text, str(self.path)))

    def build(self, data: Mapping[str, Any], may_read_files: bool = True) -> Table:
        try:
            values = read_values(data, self.overrides)
            if "map" in values:
                _fit_to_map(values, self._read_map(values["map"], may_read_files))
            table = _assemble(values)
            check_playable(table)
        except BadKeyError as fault:
            raise TableError(printable(f"{self._place_of(fault.keys)}: {fault}")) from None
        except BadTileError as fault:
            places = self._row_places or [self._place_of(("map.file", "map.rows"))]
            raise TableError(printable(f"{places[min(fault.row, len(places)) - 1]}: {fault}")) from None
        return table

    def _read(self, path: Path) -> str:
        self.contents[path] = None
        self.contents[path] = content = library.read_limited(path)
        return clean_text(content)

    def _read_map(self, given: Values, may_read_files: bool) -> list[str]:
        if ("rows" in given) == ("file" in given) or ("file" in given and not may_read_files):
            raise BadKeyError("[map] takes either rows or file. Give just one.", "map")
        path, first_line = self.path, 1
        if "file" in given:
            path = library.in_any_case(self.path.parent / given["file"].replace("\\", "/"))
            try:
                text = self._read(path)
            except TableError as error:
                raise BadKeyError(f"map.file {error}", "map.file") from None
        else:
            text = given["rows"]
            if line := syntax.key_lines(self._text).get("map.rows"):
                first_line = line + self._text.split("\n")[line - 1].endswith(('"""', "'''"))
        found = tilemap.find_rows(text)
        self._row_places = [f"{path}:{first_line + line - 1}" for line, _ in found]
        rows = [row for _, row in found]
        tilemap.check_rows(rows)
        return rows

    def _place_of(self, keys: tuple[str, ...]) -> str:
        overridden = {key_name(key) for key in self.overrides}
        if culprit := next((key for key in keys if key in overridden), None):
            return f"{self.path}, override {culprit[:60]}"
        lines = syntax.key_lines(self._text)
        parents = [key.rsplit(".", depth)[0] for depth in (0, 1, 2) for key in keys]
        return f"{self.path}:{next((lines[key] for key in parents if key in lines), 1)}"


def _fit_to_map(values: Values, rows: list[str]) -> None:
    """A map decides the size of the surface and of the goal."""
    tile = values["map"].setdefault("tile", DEFAULT_MAP_LENGTH / max(len(rows), len(rows[0])))
    values["map"]["rows"] = "\n".join(rows)
    near_goal = max(right - left for left, right in runs(rows[-1], FLOOR))
    sizes = {"surface.width": len(rows[0]) - 2, "surface.length": len(rows) - 2, "goal.width": near_goal}
    for dotted, tiles in sizes.items():
        section, key = dotted.split(".")
        given = values.setdefault(section, {}).get(key)
        if given is not None and not math.isclose(given, tiles * tile):
            raise BadKeyError(
                f"the map decides {dotted}. Remove this key, and set map.tile to scale it.", dotted
            )
        low, high = dotted_keys()[dotted].limits
        if not low <= tiles * tile <= high:
            message = (
                f"the map makes {dotted} {tiles * tile:g} m, outside {low:g} to {high:g} m. Change map.tile."
            )
            raise BadTileError(message, len(rows), 2)
        values[section][key] = tiles * tile


def _assemble(values: Values) -> Table:
    sections = {name: kind(**values[name]) for name, kind in SECTIONS.items() if name in values}
    rails: Rails = sections.get("rails", Rails())
    for name, kind in OBSTACLES.items():
        inherited = {} if name == "hole" else vars(rails)
        sections[name] = tuple(kind(**inherited | one) for one in values[name])
    return Table(**values | sections)
