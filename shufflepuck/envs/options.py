"""The arguments that all the environments share, checked."""

import math
import operator
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from shufflepuck.bots.delay import LONGEST_DELAY_MS
from shufflepuck.match.messages import TICK
from shufflepuck.physics import checks
from shufflepuck.table import Table, load_table

TICKS_PER_STEP = 5  # by default
DEFAULT_METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 1 / (TICKS_PER_STEP * TICK)}

_MOST_TICKS = round(1.0 / TICK)


@dataclass(frozen=True)
class EnvOptions:
    table: Table
    ticks: int
    delay_ms: int
    random_start: bool
    max_seconds: float
    render_mode: str | None
    max_steps: float = math.inf  # Gymnasium's own `max_episode_steps`, which it leaves to a batch

    @property
    def metadata(self) -> dict[str, Any]:
        return DEFAULT_METADATA | {"render_fps": 1 / (self.ticks * TICK)}


def checked_options(
    *,
    table: str | os.PathLike[str] | Table = "classic",
    overrides: Mapping[str, Any] | None = None,
    ticks: int = TICKS_PER_STEP,
    delay_ms: int = 0,
    random_start: bool = False,
    max_seconds: float = 60.0,
    render_mode: str | None = None,
    **unknown: object,
) -> EnvOptions:
    """docs/learning.md says what each means."""
    if unknown:
        known = ", ".join(checked_options.__kwdefaults__ or ())
        raise TypeError(f"this environment has no option {min(unknown)!r}. They all take: {known}.")
    if random_start not in (True, False):
        raise ValueError(f"random_start must be True or False, not {random_start!r}")
    if render_mode not in (None, "rgb_array"):
        raise ValueError(f"render_mode must be 'rgb_array' or None, not {render_mode!r}")
    return EnvOptions(
        table=_loaded(table, overrides),
        ticks=checked_ticks(ticks),
        delay_ms=checked_delay(delay_ms),
        random_start=bool(random_start),
        max_seconds=checks.number("max_seconds", max_seconds, TICK, math.inf),
        render_mode=render_mode,
    )


def check_reset_options(options: object, known: tuple[str, ...] = ()) -> None:
    if not isinstance(options, Mapping | None):
        raise TypeError(f"the options of reset must be a dict, not {options!r:.200}")
    for name in options or ():
        if name not in known:
            raise ValueError(f"reset has no option {name!r}. Give options when you make the environment.")


def checked_ticks(ticks: int) -> int:
    return whole_number("ticks", ticks, 1, _MOST_TICKS)


def checked_delay(delay_ms: int) -> int:
    return whole_number("delay_ms", delay_ms, 0, LONGEST_DELAY_MS)


def checked_seed(seed: Any) -> int | None:
    if seed is not None and (not hasattr(seed, "__index__") or seed < 0):
        raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}")
    return None if seed is None else operator.index(seed)


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    if not hasattr(value, "__index__") or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return operator.index(value)


def _loaded(table: object, overrides: Mapping[str, Any] | None) -> Table:
    if not isinstance(overrides, Mapping | None):
        raise TypeError(f"overrides must be a dict, as in {{'rails.restitution': 0.9}}, not {overrides!r}")
    if overrides and overrides.get("rules.points", 1) != 1:
        warnings.warn("rules.points has no effect here, since an episode is always one point", stacklevel=2)
    if isinstance(table, str | os.PathLike):
        return load_table(table, overrides)
    if not isinstance(table, Table):
        raise TypeError(f"table must be a name, a path or a Table, not {table!r}")
    if overrides:
        raise ValueError("overrides cannot change a loaded Table: give them to load_table, or name the table")
    return table
