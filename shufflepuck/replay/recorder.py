"""Writing a replay as the match goes, so that a crash loses at most its last second."""

import contextlib
import errno
import json
import os
from pathlib import Path
from typing import BinaryIO

import msgspec

from shufflepuck.files import check_writable, is_stream, open_stream, unused_path
from shufflepuck.match import Command, Event
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.messages import TICK
from shufflepuck.replay import format
from shufflepuck.replay.rows import row_of
from shufflepuck.table.schema import as_data

_TICKS_PER_CHUNK = round(1 / TICK)
_POSES_PER_CHUNK = 50_000  # which leaves room for the events within the format's limit
_EVENTS_PER_CHUNK = 2000  # more than this in a second is a rattle, which neither eye nor ear can follow


class Recorder:
    """The file appears with the first second of play, so a match that never starts leaves none.

    An old replay at the path then moves to a numbered name. Raises `OSError` if anything else is there,
    or if the folder cannot be written. Later trouble only stops the recording, and sets `error`.
    """

    def __init__(self, path: Path, match: InternalMatch, seed: int, names: tuple[str, str]) -> None:
        self._has_old_replay = _check_place(path)
        self.path = path  # it gains a number if another game takes the name first
        self.error: str | None = None
        self._match = match
        self._rows: list[list[int]] = []
        self._events: list[Event] = []
        self._bodies = len(match.kinematics())  # in each of those rows
        self._bytes = 0
        self._tables = 0
        self._ticks = 0
        self._file: BinaryIO | None = None
        self._is_stopped = False
        self._unwritten = format.MAGIC + b"%d\n" % format.FORMAT
        header = format.Header(
            engine=format.engine_name(),
            arithmetic=format.ARITHMETIC,
            seed=seed,
            names=names,
            table=as_data(match.table),
        )
        self._write_chunk(format.HEADER, json.dumps(msgspec.structs.asdict(header)).encode())

    def retuned(self) -> None:
        """Call after each change of the match's table."""
        self._flush()
        self._bodies = len(self._match.kinematics())
        self._tables += 1
        self._write_chunk(format.TABLE, json.dumps(as_data(self._match.table)).encode())

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        """Call after each tick, with its commands and what it returned."""
        self._rows.append(row_of(self._match, near, far))
        for event in events:
            is_impact = event.speed > 0
            if len(self._events) < _EVENTS_PER_CHUNK or not is_impact:
                self._events.append(event)
        self._ticks += 1
        if len(self._rows) == _TICKS_PER_CHUNK or len(self._rows) * self._bodies >= _POSES_PER_CHUNK:
            self._flush()

    def close(self) -> None:
        self._flush()
        self._stop(self.error)
        if self._file is None:  # then a file at the path is another game's, which must not be pruned as ours
            self.path = unused_path(self.path)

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
        if self._is_stopped:
            return
        self._unwritten += format.chunk(kind, payload)
        if kind == format.PLAY or self._file:  # a file with no play in it could not be opened
            self._write()

    def _write(self) -> None:
        is_first_write = self._file is None
        try:
            self._file = self._file or self._create_file()
            self._file.write(self._unwritten)
            self._file.flush()
            self._unwritten = b""
        except OSError as error:
            self._stop(f"{self.path}: the recording ends here ({error.strerror}).")
            if is_first_write and self._file and not is_stream(self.path):
                with contextlib.suppress(OSError):
                    self.path.unlink()

    def _create_file(self) -> BinaryIO:
        wanted = self.path
        if is_stream(wanted):
            return open_stream(wanted)
        if self._has_old_replay:
            with contextlib.suppress(OSError):  # if it cannot move, the new one takes the numbered name
                wanted.rename(unused_path(wanted))
        while True:
            self.path = unused_path(wanted)
            with contextlib.suppress(FileExistsError):  # another game has just taken that name
                return self.path.open("xb")

    def _stop(self, error: str | None) -> None:
        self.error = error
        self._is_stopped = True
        if self._file:
            with contextlib.suppress(OSError):
                self._file.close()


def _check_place(path: Path) -> bool:
    """Returns whether an old replay is there."""
    if is_stream(path):
        return False
    is_taken = os.path.lexists(path)
    if is_taken and not format.is_replay(path):
        raise FileExistsError(errno.EEXIST, "it exists, and is not a replay", str(path))
    check_writable(path)
    return is_taken
