"""Which match to play."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from shufflepuck.app.modes import Mode
from shufflepuck.files import unused_path


@dataclass(frozen=True)
class Fixture:
    mode: Mode
    table: str
    opponent: str
    overrides: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None  # None for a fresh one
    record: Path | None = None  # where the user has asked for a replay

    def again(self) -> "Fixture":
        """The rematch, which has a seed and a recording of its own."""
        record = unused_path(self.record) if self.record else None
        return replace(self, seed=None, record=record)
