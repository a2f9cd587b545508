"""Reading a replay. It holds only numbers and JSON, so opening one runs no code."""

import bisect
import functools
import json
import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from shufflepuck.files import printable
from shufflepuck.match import Event
from shufflepuck.match.frame import FIRST_BLOCK, Frame, block_poses
from shufflepuck.match.messages import TICK
from shufflepuck.replay import format
from shufflepuck.replay.format import ARITHMETIC, ReplayError
from shufflepuck.replay.playback import Playback
from shufflepuck.replay.rows import Rows, column_count, frame_in
from shufflepuck.table import Table, TableError
from shufflepuck.table.files.load import table_from_data
from shufflepuck.table.geometry.layout import layout_of

_FIRST_LINE = re.compile(re.escape(format.MAGIC) + rb"(\d{1,6})\n")
_LONGEST_NAME = 100  # characters
_LEAST_CHUNK_COST = 1000  # bytes counted for any chunk, so that a flood of empty ones meets the limit too


class TableSpan(NamedTuple):
    """The play on one table. Live tuning starts a new span."""

    ticks_before: int
    table: Table
    rows: Rows


@dataclass(frozen=True)
class Replay:
    names: tuple[str, str]
    seed: int
    engine: str  # the release and the system that recorded it
    arithmetic: int
    table_spans: list[TableSpan]
    events: list[Event]
    is_cut_short: bool  # the file ends in a partial or damaged chunk

    @property
    def has_our_arithmetic(self) -> bool:
        """If not, its commands give another match here, and it can only be watched."""
        return self.arithmetic == ARITHMETIC

    @property
    def score(self) -> tuple[int, int]:
        return self.playback.frame(self.playback.ticks - 1).score

    @functools.cached_property
    def playback(self) -> Playback:
        ticks = sum(len(span.rows) for span in self.table_spans)
        tables = [(span.ticks_before, span.table) for span in self.table_spans]
        return Playback(self.names, ticks, self._frame, self.events, tables)

    def _frame(self, index: int) -> Frame:
        started = bisect.bisect(self.table_spans, index, key=lambda span: span.ticks_before)
        span = self.table_spans[started - 1]
        frame = frame_in(span.rows[index - span.ticks_before], (index + 1) * TICK)
        if frame.blocks:
            return frame
        # Format 1 stored no windmills, since their poses follow from the time.
        return frame._replace(poses=(*frame.poses, *block_poses(span.table, frame.time)))


@dataclass
class _RawTableSpan:
    """A `TableSpan` whose table is not yet loaded. That is slow, so the limits are checked first."""

    ticks_before: int
    table: Any
    parts: list[Rows] = field(default_factory=list)


def read_replay(path: Path) -> Replay:
    reader = _Reader(path)
    try:
        return reader.replay()
    except (ReplayError, TableError) as error:
        raise ReplayError(str(error)) from None
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError, struct.error):
        raise ReplayError(
            f"{path}: the replay is damaged near byte {reader.offset}. Get a fresh copy."
        ) from None


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.offset = 0
        self._version = 0
        self._content = b""

    def replay(self) -> Replay:
        self._open()
        chunks = self._chunks()
        kind, payload = next(chunks, (None, b""))
        if kind != format.HEADER:
            raise self._too_short()
        header = msgspec.convert(json.loads(payload), format.Header)
        table_spans, events = self._play(header.table, chunks)
        near, far = (printable(name[:_LONGEST_NAME]) for name in header.names)
        return Replay(
            names=(near, far),
            seed=header.seed,
            engine=printable(header.engine[:_LONGEST_NAME]),
            arithmetic=header.arithmetic,
            table_spans=[self._loaded(span) for span in table_spans],
            events=events,
            is_cut_short=self.offset < len(self._content),
        )

    def _play(
        self, first_table: Any, chunks: Iterator[tuple[bytes, bytes]]
    ) -> tuple[list[_RawTableSpan], list[Event]]:
        table_spans = [_RawTableSpan(0, first_table)]
        events: list[Event] = []
        ticks = 0
        for kind, payload in chunks:
            if kind == format.TABLE:
                table_spans.append(_RawTableSpan(ticks, json.loads(payload)))
            elif kind == format.PLAY:
                rows, listed = format.unpack_play(payload, self._version)
                table_spans[-1].parts.append(rows)
                events += listed
                ticks += len(rows)
            if ticks > format.MAX_TICKS or len(table_spans) > format.MAX_TABLES:
                raise self._too_large(f"one hour of play or {format.MAX_TABLES} changes of table")
        if ticks == 0:
            raise self._too_short()
        return table_spans, events

    def _loaded(self, raw: _RawTableSpan) -> TableSpan:
        table = table_from_data(raw.table, f"{self.path}, its table")
        blocks = 0 if self._version == 1 else len(layout_of(table).moving_blocks)
        no_rows = np.zeros((0, column_count(FIRST_BLOCK + blocks)), np.int32)
        rows = np.concatenate([no_rows, *raw.parts])  # this refuses rows with another number of bodies
        return TableSpan(raw.ticks_before, table, rows)

    def _open(self) -> None:
        try:
            if not self.path.is_file():
                raise ReplayError(f"{self.path}: there is no such file. Check the path.")
            if self.path.stat().st_size > format.MAX_FILE_BYTES:
                raise self._too_large(f"{format.MAX_FILE_BYTES:,} bytes")
            self._content = self.path.read_bytes()
        except OSError as error:
            raise ReplayError(f"{self.path}: cannot be read ({error.strerror}).") from None
        first_line = _FIRST_LINE.match(self._content)
        if not first_line:
            raise ReplayError(
                f"{self.path}: this is not a ShufflePuck replay. `play --record FILE` makes one."
            )
        self._version = int(first_line[1])
        if self._version > format.FORMAT:
            raise ReplayError(
                f"{self.path}: format {self._version} is newer than this release. Update ShufflePuck."
            )
        self.offset = first_line.end()

    def _chunks(self) -> Iterator[tuple[bytes, bytes]]:
        """Up to the first that is not whole."""
        total = 0
        while self.offset + format.CHUNK.size <= len(self._content):
            start = self.offset + format.CHUNK.size
            kind, length = format.CHUNK.unpack_from(self._content, self.offset)
            stream = zlib.decompressobj()
            try:
                payload = stream.decompress(self._content[start : start + length], format.MAX_CHUNK_BYTES + 1)
            except zlib.error:
                return
            total += max(len(payload), _LEAST_CHUNK_COST)
            if len(payload) > format.MAX_CHUNK_BYTES or total > format.MAX_TOTAL_BYTES:
                raise self._too_large(
                    f"{format.MAX_CHUNK_BYTES:,} unpacked bytes a chunk, {format.MAX_TOTAL_BYTES:,} in all"
                )
            if not stream.eof:
                return
            yield kind, payload
            self.offset = start + length

    def _too_short(self) -> ReplayError:
        return ReplayError(f"{self.path}: the recording ends before the match begins. Record it again.")

    def _too_large(self, limit: str) -> ReplayError:
        return ReplayError(f"{self.path}: past the limit of {limit}. The game does not write such files.")
