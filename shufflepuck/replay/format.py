"""The replay file, as docs/replays.md describes it: a first line, then chunks that each stand alone."""

import functools
import importlib.metadata
import json
import platform
import struct
import zlib
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import FIRST_BLOCK
from shufflepuck.match.messages import TICK, Kind, Side
from shufflepuck.physics import Vector
from shufflepuck.replay.rows import Rows, column_count

FORMAT = 3
SUFFIX = ".puck"
MAGIC = b"ShufflePuck replay "

# This goes up with any release in which the same commands give another match, if only by a bit.
ARITHMETIC = 5

MAX_FILE_BYTES = 64_000_000
MAX_CHUNK_BYTES = 1_000_000  # once decompressed
MAX_TOTAL_BYTES = 128_000_000  # once decompressed
MAX_TICKS = round(3600 / TICK)
MAX_TABLES = 5000

HEADER, TABLE, PLAY = b"H", b"T", b"P"
CHUNK = struct.Struct("<cI")  # the kind, and the length of the zlib stream that follows

_TEXT_LENGTH = struct.Struct("<I")
_DIFFERENCINGS = 2  # smooth motion has tiny second differences
_BYTES_PER_VALUE = 4
_SIGN_BIT = 31

_Number = Annotated[float, msgspec.Meta(gt=-1e7, lt=1e7)]  # far past any in play, and so not NaN
_Speed = Annotated[float, msgspec.Meta(ge=0, lt=1e7)]


class Header(msgspec.Struct, kw_only=True):
    engine: str
    arithmetic: int = 1  # format 1 did not say
    seed: int
    names: tuple[str, str]
    table: dict[str, Any]


class _PlayListing(msgspec.Struct):
    bodies: Annotated[int, msgspec.Meta(ge=FIRST_BLOCK)]  # a match has a puck and two paddles
    events: list[tuple[Kind, _Number, Side | None, _Number, _Number, _Speed]]


class ReplayError(ValueError):
    """A replay cannot be read. The message names the file and the cause."""


@functools.cache
def engine_name() -> str:
    version = importlib.metadata.version("shufflepuck")
    return f"shufflepuck {version} on {platform.system()} {platform.machine()}"


def is_replay(path: Path) -> bool:
    """Whether it starts as a replay of any format does. Raises `OSError`."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def chunk(kind: bytes, payload: bytes) -> bytes:
    packed = zlib.compress(payload)
    return CHUNK.pack(kind, len(packed)) + packed


def pack_play(rows: list[list[int]], events: list[Event], bodies: int) -> bytes:
    """Differences, folded to be positive and split by byte, are mostly zeros, and so compress well."""
    values = np.array(rows, np.int64).astype(np.int32)
    smooth = values[:, :-1]  # all but the digest
    for _ in range(_DIFFERENCINGS):
        smooth[1:] = np.diff(smooth, axis=0)
    folded = ((values << 1) ^ (values >> _SIGN_BIT)).astype("<i4")
    text = json.dumps({"bodies": bodies, "events": [_event_fields(event) for event in events]}).encode()
    return _TEXT_LENGTH.pack(len(text)) + text + folded.view(np.uint8).T.tobytes()


def unpack_play(payload: bytes, version: int) -> tuple[Rows, list[Event]]:
    [text_length] = _TEXT_LENGTH.unpack_from(payload)
    text_end = _TEXT_LENGTH.size + text_length
    content = json.loads(payload[_TEXT_LENGTH.size : text_end])
    if version == 1:
        content = {"bodies": FIRST_BLOCK, "events": content}
    listing = msgspec.convert(content, _PlayListing)
    events = [
        Event(kind, time, side, Vector(x, y), speed) for kind, time, side, x, y, speed in listing.events
    ]

    planes = np.frombuffer(payload, np.uint8, offset=text_end)
    folded = planes.reshape(_BYTES_PER_VALUE * column_count(listing.bodies), -1).T.copy().view("<u4")
    values = ((folded >> 1) ^ -(folded & 1)).astype(np.int32)
    smooth = values[:, :-1]
    for _ in range(_DIFFERENCINGS):
        smooth[:] = smooth.cumsum(axis=0, dtype=np.int32)
    return values, events


def _event_fields(event: Event) -> tuple[Any, ...]:
    """Rounded to 0.1 ms, 0.1 mm and 1 cm/s."""
    x, y = event.position
    return event.kind, round(event.time, 4), event.side, round(x, 4), round(y, 4), round(event.speed, 2)
