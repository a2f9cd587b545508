"""Writing a replay as the match goes, so that a crash loses at most its last second."""

import contextlib
import json
from pathlib import Path

from shufflepuck.match import Command, Event
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.match.messages import TICK
from shufflepuck.replay import format
from shufflepuck.replay.rows import row_of
from shufflepuck.table.schema import as_data

_TICKS_PER_CHUNK = round(1 / TICK)
_EVENTS_PER_CHUNK = 2000  # more than this in a second is a rattle, which neither eye nor ear can follow


class Recorder:
    """Raises `OSError` if the file cannot be created. Later trouble only stops it, and sets `error`."""

    def __init__(self, path: Path, match: HostedMatch, seed: int, names: tuple[str, str]) -> None:
        self.path = path
        self.error: str | None = None
        self._match = match
        self._rows: list[list[int]] = []
        self._events: list[Event] = []
        self._bodies = len(match.kinematics())  # in each of those rows
        self._bytes = 0
        self._tables = 0
        self._ticks = 0
        self._file = path.open("wb")
        self._write(format.MAGIC + b"%d\n" % format.FORMAT)
        header = {
            "engine": format.engine_name(),
            "arithmetic": format.ARITHMETIC,
            "seed": seed,
            "names": names,
            "table": as_data(match.table),
        }
        self._write_chunk(format.HEADER, json.dumps(header).encode())

    def retuned(self) -> None:
        """Call after each change of the match's table."""
        self._flush()
        self._bodies = len(self._match.kinematics())
        self._tables += 1
        self._write_chunk(format.TABLE, json.dumps(as_data(self._match.table)).encode())

    def ticked(self, near: Command, far: Command, events: list[Event]) -> None:
        """Call after each tick, with its commands and what it returned."""
        self._rows.append(row_of(self._match, near, far))
        for event in events:
            is_impact = event.speed > 0
            if len(self._events) < _EVENTS_PER_CHUNK or not is_impact:
                self._events.append(event)
        self._ticks += 1
        if len(self._rows) == _TICKS_PER_CHUNK:
            self._flush()

    def close(self) -> None:
        self._flush()
        self._stop(self.error)

    def _flush(self) -> None:
        if self._rows:
            self._write_chunk(format.PLAY, format.pack_play(self._rows, self._events, self._bodies))
            self._rows.clear()
            self._events.clear()

    def _write_chunk(self, kind: bytes, payload: bytes) -> None:
        self._bytes += len(payload)
        if (
            self._ticks > format.MAX_TICKS
            or self._tables >= format.MAX_TABLES
            or self._bytes > format.MAX_TOTAL_BYTES
        ):
            self._stop(f"{self.path}: the recording has reached its limit, and ends here.")
        self._write(format.chunk(kind, payload))

    def _write(self, content: bytes) -> None:
        try:
            if not self._file.closed:
                self._file.write(content)
                self._file.flush()
        except OSError as error:
            self._stop(f"{self.path}: the recording ends here ({error.strerror}).")

    def _stop(self, error: str | None) -> None:
        self.error = error
        with contextlib.suppress(OSError):
            self._file.close()
