"""Reading a replay. It holds only numbers and JSON, so opening one runs no code."""

import json
import math
import re
import struct
import typing
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from shufflepuck.files import printable
from shufflepuck.match import Event
from shufflepuck.match.messages import SIDES, Kind
from shufflepuck.physics import Vector
from shufflepuck.replay import format
from shufflepuck.replay.format import ReplayError
from shufflepuck.replay.reel import Reel
from shufflepuck.table import TableError
from shufflepuck.table.files.load import table_from_data

_KINDS = typing.get_args(Kind)


@dataclass(frozen=True)
class Replay:
    reel: Reel
    seed: int
    engine: str
    rows: format.Rows
    is_cut_short: bool  # the file ends in a partial or damaged chunk

    @property
    def score(self) -> tuple[int, int]:
        return self.reel.frame(self.reel.ticks - 1).score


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
        self.path, self.offset = path, 0
        self._content = b""

    def replay(self) -> Replay:
        self._open()
        chunks = self._chunks()
        kind, payload = next(chunks, (None, b""))
        if kind != format.HEADER:
            raise ReplayError(f"{self.path}: the recording ends before the match begins. Record it again.")
        header = json.loads(payload)
        tables, parts, ticks = [(0, header["table"])], [], 0
        events: list[Event] = []
        for kind, payload in chunks:
            if kind == format.TABLE:
                tables.append((ticks, json.loads(payload)))
            elif kind == format.PLAY:
                rows, listed = format.unpack_play(payload)
                parts.append(rows)
                events += map(_event, listed)
                ticks += len(rows)
            if ticks > format.MAX_TICKS or len(tables) > format.MAX_TABLES:
                raise self._too_large(f"one hour of play or {format.MAX_TABLES} changes of table")
        if not ticks:
            raise ReplayError(f"{self.path}: the recording ends before the match begins. Record it again.")
        rows = np.concatenate(parts)
        near, far = (printable(name[:100]) for name in header["names"])
        loaded = [(tick, table_from_data(data, f"{self.path}, its table")) for tick, data in tables]
        reel = Reel((near, far), ticks, partial(format.frame_from, rows), events, loaded)
        return Replay(
            reel,
            int(header["seed"]),
            printable(header["engine"][:100]),
            rows,
            self.offset < len(self._content),
        )

    def _open(self) -> None:
        try:
            if not self.path.is_file():
                raise ReplayError(f"{self.path}: there is no such file. Check the path.")
            if self.path.stat().st_size > format.MAX_FILE_BYTES:
                raise self._too_large(f"{format.MAX_FILE_BYTES:,} bytes")
            self._content = self.path.read_bytes()
        except OSError as error:
            raise ReplayError(f"{self.path}: cannot be read ({error.strerror}).") from None
        first_line = re.match(re.escape(format.MAGIC) + rb"(\d{1,6})\n", self._content)
        if not first_line:
            raise ReplayError(
                f"{self.path}: this is not a ShufflePuck replay. `play --record FILE` makes one."
            )
        if int(first_line[1]) > format.FORMAT:
            raise ReplayError(
                f"{self.path}: format {int(first_line[1])} is newer than this release. Update ShufflePuck."
            )
        self.offset = first_line.end()

    def _chunks(self) -> Iterator[tuple[bytes, bytes]]:
        """Up to the first that is not whole."""
        total = 0
        while (start := self.offset + format.CHUNK.size) <= len(self._content):
            kind, length = format.CHUNK.unpack_from(self._content, self.offset)
            stream = zlib.decompressobj()
            try:
                payload = stream.decompress(self._content[start : start + length], format.MAX_CHUNK_BYTES + 1)
            except zlib.error:
                return
            total += max(len(payload), 1000)  # so that a flood of empty chunks meets the limit too
            if len(payload) > format.MAX_CHUNK_BYTES or total > format.MAX_TOTAL_BYTES:
                raise self._too_large(
                    f"{format.MAX_CHUNK_BYTES:,} unpacked bytes a chunk, {format.MAX_TOTAL_BYTES:,} in all"
                )
            if not stream.eof:
                return
            yield kind, payload
            self.offset = start + length

    def _too_large(self, limit: str) -> ReplayError:
        return ReplayError(f"{self.path}: past the limit of {limit}. The game does not write such files.")


def _event(fields: Any) -> Event:
    kind, time, side, x, y, speed = fields
    if (
        kind not in _KINDS
        or side not in (*SIDES, None)
        or not math.hypot(time, x, y, speed) < 1e7
        or speed < 0
    ):
        raise ValueError(fields)
    return Event(kind, time, side, Vector(x, y), speed)
