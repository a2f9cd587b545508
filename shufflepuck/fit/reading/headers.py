"""What each column of a recording holds, as its header says."""

import enum
import math
import re
from typing import NamedTuple

from shufflepuck.table.errors import LONGEST_QUOTE
from shufflepuck.table.units import DEGREES, METRES, SECONDS, Unit


class Quantity(enum.Enum):
    TIME = "time"
    X = "x"
    Y = "y"
    ANGLE = "angle"
    RUN = "run"


_NAMES = {
    Quantity.X: {"x", "posx", "xpos"},
    Quantity.Y: {"y", "posy", "ypos"},
    Quantity.ANGLE: {"angle", "theta", "θ", "rotation", "orientation", "yaw"},
    Quantity.TIME: {"t", "time", "timestamp", "timecode"},
    Quantity.RUN: {"run", "shot", "trial", "take", "track", "trajectory", "id"},
}
# Trackers also export what they work out from the path, under names such as v_{x}, pixel_{y} and θ_{r}.
_DERIVED_PREFIXES = {"v", "a", "p", "d", "pixel"}
_DERIVED_WORDS = {"vel", "velocity", "speed", "acc", "accel", "acceleration", "momentum", "error", "delta"}
_DERIVED_SUFFIXES = {"r", "v", "a", "p"}

_UNITS = {Quantity.TIME: SECONDS, Quantity.X: METRES, Quantity.Y: METRES, Quantity.ANGLE: DEGREES}
_USUAL_UNITS = {SECONDS: "s or ms", METRES: "m, cm, mm, in, ft or px", DEGREES: "rad or deg"}
_PIXELS = {"px", "pix", "pixel", "pixels"}
_FRAMES = {"frame", "frames"}
_STEP = "dt"
_STEP_NAMES = {_STEP, "δt", "delta t", "delta time", "time step", "timestep"}
_MALLETS = {"mallet", "paddle", "striker", "pusher", "bat", "hand"}
_MOST_WORDS_IN_A_NAME = 3  # more are a title

_BRACKETED = re.compile(r"[(\[]\s*(?:in\s+)?([^()\[\]]*?)\s*[)\]]\s*$")
_WORD = re.compile(r"[^\W_]+|°")
_LONGEST_HEADER = 200  # characters


class HeaderError(Exception):
    """A fault in the row of headers. The reader knows its file and line."""


class Column(NamedTuple):
    place: int  # in the row, from 0
    header: str
    quantity: Quantity
    label: str  # the header's other words, which may name what was tracked
    unit_name: str

    @property
    def unit(self) -> Unit:
        return _UNITS[self.quantity]

    @property
    def counts_frames(self) -> bool:
        return self.unit is SECONDS and self.unit_name in _FRAMES

    @property
    def holds_steps(self) -> bool:
        """Whether each cell is the time since the row before."""
        return self.label == _STEP

    def size_of(self, unit_name: str) -> float:
        """How many s, m or rad a unit is. Pixels, frames and numbers with no unit stay as they are."""
        if not unit_name or unit_name in {METRES: _PIXELS, SECONDS: _FRAMES}.get(self.unit, ()):
            return 1.0
        size = self.unit.size_of(unit_name)
        if size is None:
            header, usual = self.header[:LONGEST_QUOTE], _USUAL_UNITS[self.unit]
            raise HeaderError(f"the unit of '{header}' is not known. Use {usual}.")
        return math.radians(size) if self.unit is DEGREES else size


class PathColumns(NamedTuple):
    """The columns that give one path. A tracker may export several side by side."""

    time: Column
    x: Column
    y: Column
    angle: Column | None
    run: Column | None

    @property
    def is_in_pixels(self) -> bool:
        return self.x.unit_name in _PIXELS

    @property
    def is_a_mallets(self) -> bool:
        return "puck" not in self.x.label and not _MALLETS.isdisjoint(self.x.label.split())

    @property
    def measures(self) -> list[Column]:
        return [column for column in (self.time, self.x, self.y, self.angle) if column]


def columns_in(row: list[str]) -> list[Column]:
    columns = (_column(place, header.strip()) for place, header in enumerate(row))
    return [column for column in columns if column]


def tracks_in(row: list[str], names: list[str] | None = None) -> list[PathColumns]:
    """None, unless the row has headers for the time, x and y. `names` is the row above it."""
    columns = [_named(column, names or []) for column in columns_in(row)]
    times, xs, ys, angles, runs = (
        [column for column in columns if column.quantity is quantity] for quantity in Quantity
    )
    # A clock is better than steps, and steps are better than a count of frames.
    times = (
        [time for time in times if not time.holds_steps and not time.counts_frames]
        or [time for time in times if time.holds_steps]
        or times
    )
    if not times:
        return []
    pairs = list(zip(xs, ys, strict=False))
    tracks = [
        PathColumns(
            time=times[number] if len(times) == len(pairs) else times[0],
            x=x._replace(unit_name=x.unit_name or y.unit_name),
            y=y._replace(unit_name=y.unit_name or x.unit_name),
            angle=angles[number] if len(angles) >= len(pairs) else None,
            run=runs[0] if runs else None,
        )
        for number, (x, y) in enumerate(pairs)
    ]
    calibrated = [track for track in tracks if not track.is_in_pixels] or tracks
    return [track for track in calibrated if "puck" in track.x.label] or calibrated


def _named(column: Column, names: list[str]) -> Column:
    """Tracker writes each track's name above the first of its columns."""
    name = next((cell for cell in reversed(names[: column.place + 1]) if cell.strip()), "")
    words = _WORD.findall(name[:_LONGEST_HEADER].lower())
    if column.quantity is not Quantity.X or len(words) > _MOST_WORDS_IN_A_NAME:
        return column
    return column._replace(label=" ".join([*words, column.label]))


def _column(place: int, header: str) -> Column | None:
    if len(header) > _LONGEST_HEADER:
        return None
    words, unit_name = _words_and_unit(header.lower())
    if " ".join(words) in _STEP_NAMES:
        return Column(place, header, Quantity.TIME, _STEP, unit_name)
    if len(words) == 1 and words[0] in _FRAMES:
        return Column(place, header, Quantity.TIME, "", words[0])
    if not words or _is_derived(words) or "/s" in unit_name:
        return None
    for quantity, names in _NAMES.items():
        if names.intersection(words):
            label = " ".join(word for word in words if word not in names)
            return Column(place, header, quantity, label, unit_name)
    return None


def _words_and_unit(header: str) -> tuple[list[str], str]:
    """As in `x (cm)`, `x [cm]`, `x_cm`, `x / cm` and `x in cm`."""
    bracketed = _BRACKETED.search(header)
    if bracketed:
        return _WORD.findall(header[: bracketed.start()]), bracketed[1]
    words = _WORD.findall(header)
    if len(words) > 1 and is_unit(words[-1]):
        return words[:-1], words[-1]
    return words, ""


def is_unit(word: str) -> bool:
    return word in _PIXELS | _FRAMES or any(unit.size_of(word) for unit in _USUAL_UNITS)


def _is_derived(words: list[str]) -> bool:
    if _DERIVED_WORDS.intersection(words):
        return True
    if len(words) != 2:
        return False
    first, second = words
    return (first in _DERIVED_PREFIXES and second in {"x", "y"}) or (
        first in {"θ", "theta"} and second in _DERIVED_SUFFIXES
    )
