"""A table as it is being edited, which may not be playable yet, and the text of its file."""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from shufflepuck.table import Table, TableError
from shufflepuck.table.files.load import Loader
from shufflepuck.table.files.map_checks import DECIDED_BY_MAP
from shufflepuck.table.files.rewriting import edited
from shufflepuck.table.geometry.layout import Placed, obstacles
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.schema import (
    FIRST_FORMAT,
    OBSTACLES,
    Obstacle,
    dotted_keys,
    format_needed,
    inherited_values,
    keys_of,
    value_of,
)

_KINDS = {section: kind for kind, section in OBSTACLES.items()}


class ObstacleId(NamedTuple):
    """An obstacle or a zone, as its keys name it."""

    kind: str
    number: int  # from 1

    def __str__(self) -> str:
        return f"{self.kind}.{self.number}"


@dataclass(frozen=True)
class Source:
    """The text that a design started from. Every save is made from it, so undo brings comments back too."""

    text: str
    path: Path  # beside which any map's file lies
    table: Table
    written: Mapping[str, Any]  # what it gives, by dotted key


@dataclass(frozen=True)
class Design:
    table: Table
    source: Source
    removed: frozenset[ObstacleId] = frozenset()  # by the source's numbers. New obstacles follow the rest.

    @classmethod
    def read(cls, text: str, loader: Loader) -> "Design":
        """Raises `TableError` for a mistake in the text, but not for a table that is only unplayable."""
        table = loader.load_text(text)
        return cls(table, Source(text, loader.path, table, loader.written))

    def __getitem__(self, which: ObstacleId) -> Obstacle:
        obstacle: Obstacle = getattr(self.table, which.kind)[which.number - 1]
        return obstacle

    def __iter__(self) -> Iterator[ObstacleId]:
        for kind in OBSTACLES:
            for number in range(1, len(getattr(self.table, kind)) + 1):
                yield ObstacleId(kind, number)

    @functools.cached_property
    def placed(self) -> list[Placed]:
        """Every obstacle and twin, with its pieces."""
        return obstacles(self.table)

    def with_table(self, table: Table) -> "Design":
        """Its obstacles must be this design's own, in their order, however they have changed."""
        return replace(self, table=replace(table, format=format_needed(table)))

    def with_obstacle(self, which: ObstacleId, obstacle: Obstacle) -> "Design":
        siblings = list(getattr(self.table, which.kind))
        siblings[which.number - 1] = obstacle
        return self._with_all(which.kind, siblings)

    def with_added(self, obstacle: Obstacle) -> tuple["Design", ObstacleId]:
        kind = _KINDS[type(obstacle)]
        siblings = [*getattr(self.table, kind), obstacle]
        return self._with_all(kind, siblings), ObstacleId(kind, len(siblings))

    def without(self, which: ObstacleId) -> "Design":
        siblings = list(getattr(self.table, which.kind))
        del siblings[which.number - 1]
        origin = self._kept(which.kind)[which.number - 1 : which.number]
        return replace(self._with_all(which.kind, siblings), removed=self.removed.union(origin))

    def text(self, path: Path | None = None) -> str:
        """The source, changed no more than it must be.

        Raises `TableError` unless a file of that text gives this table, at `path` or else the source's own.
        """
        changes = self._changed_settings()
        added = []
        for kind in OBSTACLES:
            origins, siblings = self._kept(kind), getattr(self.table, kind)
            for origin, obstacle in zip(origins, siblings, strict=False):
                changes |= {f"{origin}.{name}": value for name, value in self._keys(obstacle, origin).items()}
            added += [(kind, self._keys(obstacle, None)) for obstacle in siblings[len(origins) :]]
        text = edited(self.source.text, changes, [str(which) for which in sorted(self.removed)], added)
        if Loader(path or self.source.path, {}, must_be_playable=False).load_text(text) != self.table:
            raise TableError(f"{self.source.path} cannot be edited safely, and was left as it is.")
        return text

    def _with_all(self, kind: str, siblings: list[Obstacle]) -> "Design":
        changes: dict[str, Any] = {kind: tuple(siblings)}
        return self.with_table(replace(self.table, **changes))

    def _kept(self, kind: str) -> list[ObstacleId]:
        """Those of the source's obstacles that are still here."""
        numbers = range(1, len(getattr(self.source.table, kind)) + 1)
        return [ObstacleId(kind, number) for number in numbers if (kind, number) not in self.removed]

    def _changed_settings(self) -> dict[str, Any]:
        table, before = self.table, self.source.table
        names = [name for name in dotted_keys() if value_of(table, name) != value_of(before, name)]
        if "paddle.shape" in names:  # the other shape's size may stand only beside this one's
            names.append(paddle_of(table).size_key)
        changes = {name: _plain(value_of(table, name)) for name in names}
        if table.format <= float(self.source.written.get("format", FIRST_FORMAT)):
            changes.pop("format", None)  # never lowered, since a newer key may still be written
        if table.map:
            for name in changes.keys() & DECIDED_BY_MAP:
                del changes[name]
                if name in self.source.written:
                    changes[name] = None
        return changes

    def _keys(self, obstacle: Obstacle, origin: ObstacleId | None) -> dict[str, Any]:
        """Those that must be written for an obstacle. None is for one that must go."""
        section = type(obstacle)
        implied = {name: key.default for name, key in keys_of(section).items()}
        implied |= inherited_values(self.table, section)
        for name in implied:
            if f"{origin}.{name}" in self.source.written:
                implied[name] = value_of(self.source.table, f"{origin}.{name}")
        values: Mapping[str, Any] = vars(obstacle)
        return {name: _plain(values[name]) for name in implied if values[name] != implied[name]}


def _plain(value: Any) -> Any:
    """As a person would write it: 45, and not 45.0."""
    if isinstance(value, tuple):
        return tuple(_plain(part) for part in value)
    return int(value) if isinstance(value, float) and value.is_integer() else value
