"""The replay file, as docs/replays.md describes it: a first line, then chunks that each stand alone."""

import functools
import importlib.metadata
import json
import platform
import struct
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shufflepuck.match import Event
from shufflepuck.match.frame import FIRST_BLOCK, Frame, Pose
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.match.messages import TICK

FORMAT = 1
SUFFIX = ".puck"
MAGIC = b"ShufflePuck replay "

MAX_FILE_BYTES = 64_000_000
MAX_CHUNK_BYTES = 1_000_000  # once decompressed
MAX_TOTAL_BYTES = 128_000_000  # once decompressed
MAX_TICKS = round(3600 / TICK)
MAX_TABLES = 5000

HEADER, TABLE, PLAY = b"H", b"T", b"P"
CHUNK = struct.Struct("<cI")  # the kind, and the length of the zlib stream that follows

# A tick is a row of whole numbers.
COMMANDS, POSES, DIGEST = slice(0, 6), slice(6, 15), 19
COLUMNS = 20
_POSE_STEPS = 4096  # per metre or radian
_LENGTH = struct.Struct("<I")
_MOTIONS = struct.Struct("<18d")

Rows = NDArray[np.int32]


class ReplayError(ValueError):
    """A replay cannot be read. The message names the file and the cause."""


@functools.cache
def engine_name() -> str:
    """Re-simulation is exact only where this is the same."""
    return (
        f"shufflepuck {importlib.metadata.version('shufflepuck')} on {platform.system()} {platform.machine()}"
    )


def digest(match: HostedMatch) -> int:
    """Sixteen bits that depend on every bit of the motion."""
    puck, near, far = match.kinematics()[:FIRST_BLOCK]
    return zlib.crc32(_MOTIONS.pack(*puck, *near, *far)) & 0xFFFF


def row_of(commands: Sequence[int], frame: Frame, match_digest: int) -> list[int]:
    poses = [round(value * _POSE_STEPS) for value in (*frame.puck, *frame.near, *frame.far)]
    clock = -1 if frame.shot_clock is None else round(frame.shot_clock / TICK)
    return [*commands, *poses, *frame.score, frame.in_play, clock, match_digest]


def frame_from(rows: Rows, index: int) -> Frame:
    puck, near, far = (
        Pose(x, y, angle) for x, y, angle in (rows[index, POSES] / _POSE_STEPS).reshape(3, 3).tolist()
    )
    near_score, far_score, in_play, clock = rows[index, POSES.stop : DIGEST].tolist()
    return Frame(
        (index + 1) * TICK,
        (puck, near, far),
        (near_score, far_score),
        bool(in_play),
        None if clock < 0 else clock * TICK,
    )


def chunk(kind: bytes, payload: bytes) -> bytes:
    packed = zlib.compress(payload)
    return CHUNK.pack(kind, len(packed)) + packed


def pack_play(rows: list[list[int]], events: list[Event]) -> bytes:
    """Smooth motion has tiny second differences. Folded to be positive and split by byte, they pack well."""
    values = np.array(rows, np.int64).astype(np.int32)
    for _ in range(2):
        values[1:, :DIGEST] = np.diff(values[:, :DIGEST], axis=0)
    folded = ((values << 1) ^ (values >> 31)).astype("<i4")
    text = json.dumps(
        [
            (kind, round(time, 4), side, round(x, 4), round(y, 4), round(speed, 2))
            for kind, time, side, (x, y), speed in events
        ]
    )
    return _LENGTH.pack(len(text)) + text.encode() + folded.view(np.uint8).T.tobytes()


def unpack_play(payload: bytes) -> tuple[Rows, Any]:
    end = _LENGTH.size + _LENGTH.unpack_from(payload)[0]
    folded = np.frombuffer(payload, np.uint8, offset=end).reshape(4 * COLUMNS, -1).T.copy().view("<u4")
    values = ((folded >> 1) ^ -(folded & 1)).astype(np.int32)
    for _ in range(2):
        values[:, :DIGEST] = values[:, :DIGEST].cumsum(axis=0, dtype=np.int32)
    return values, json.loads(payload[_LENGTH.size : end])
