"""All that two games say to each other. One is a stranger's, so everything has a type and a limit."""

import enum
import importlib.metadata
import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from shufflepuck.files import printable
from shufflepuck.match.messages import Steps
from shufflepuck.replay.format import ARITHMETIC

MOST_HELLO_BYTES = 1000
MOST_WELCOME_BYTES = 1_000_000
MOST_STATUS_BYTES = 1000  # which any path carries in one datagram
MOST_COMMANDS = 300  # in a status
LONGEST_NAME = 24  # characters

_MOST_STEPS = 2**27  # of a command's x, y or angle

Count = Annotated[int, Meta(ge=0, lt=2**40)]
Words = Annotated[str, Meta(max_length=200)]
Column = Annotated[list[Annotated[int, Meta(gt=-(2**30), lt=2**30)]], Meta(max_length=MOST_COMMANDS)]


class Cause(enum.Enum):
    """Why a game was refused or has ended. Only its name travels, so no stranger writes the message."""

    OTHER_RELEASE = "The two games are of different releases. Both players need the same one."
    WRONG_CODE = "That code is not this game's. Ask the host to copy it again."
    FULL = "That game is full: its code has been used. Ask the host for a new one."
    DECLINED = "The host did not let you in."
    NO_ANSWER = (
        "Nobody answers to that code. It works only once, and only while its host waits. "
        "A code for a local network works only on that network."
    )
    LEFT = "The other player has left."
    LOST = "The connection was lost for more than 15 seconds, so the match has ended."
    IDLE = "Nobody has played for 10 minutes, so the match has ended."
    DESYNC = "The two games no longer agree on the match (a desync), so it has ended."
    BAD_DATA = "The other game sent something that this one cannot use, so the match has ended."

    @property
    def is_a_fault(self) -> bool:
        """Then the match's replay is kept for good."""
        return self in (Cause.LOST, Cause.DESYNC, Cause.BAD_DATA)

    def explained(self, replay: Path | None) -> str:
        if replay is None or not self.is_a_fault:
            return self.value
        words = f"{self.value} Its replay is kept as {replay}."
        if self is Cause.DESYNC:
            words += " Verify the other player's replay here, to find the first tick that differs."
        return words


class OnlineError(Exception):
    """Its message is for the player."""


class BadDataError(OnlineError):
    def __init__(self) -> None:
        super().__init__(Cause.BAD_DATA.value)


class Hello(msgspec.Struct):
    """From the guest. It and `Refusal` never change, so that any two releases can tell that they differ."""

    release: Words
    name: Words
    secret: Words  # from the code, or empty for a game that was picked from the list


class Refusal(msgspec.Struct, tag="refusal"):
    release: Words
    cause: Words


class Welcome(msgspec.Struct, tag="welcome"):
    release: Words
    name: Words
    table: dict[str, Any]
    seed: Count


class Status(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """Sent many times a second. Each says all that is needed, so that a lost one costs nothing."""

    sent_ms: Count  # on the sender's own clock
    echo_ms: Count | None  # the receiver's latest `sent_ms`, plus the time since that arrived
    game: Count  # each rematch adds one
    is_ready: bool
    wants_rematch: bool
    countdown_ms: Count
    clock_ms: Count  # how far the sender has played
    received: Count  # of the receiver's commands
    first: Count  # the tick of the first command here
    count: Annotated[int, Meta(ge=0, le=MOST_COMMANDS)]
    columns: tuple[Column, Column, Column]  # see `packed`
    checked_tick: Count  # a confirmed one
    checksum: Annotated[int, Meta(ge=0, lt=2**32)]  # of the match after it


Message = TypeVar("Message")


def release() -> str:
    return f"{importlib.metadata.version('shufflepuck')} (arithmetic {ARITHMETIC})"


def encode(message: msgspec.Struct) -> bytes:
    return msgspec.msgpack.encode(message)


def decode_hello(content: bytes) -> Hello:
    return _decode(content, Hello, MOST_HELLO_BYTES)


def decode_answer(content: bytes) -> Welcome | Refusal:
    answer: Welcome | Refusal = _decode(content, Welcome | Refusal, MOST_WELCOME_BYTES)  # type: ignore[arg-type]
    return answer


def decode_status(content: bytes) -> Status:
    return _decode(content, Status, MOST_STATUS_BYTES)


def _decode(content: bytes, kind: type[Message], most_bytes: int) -> Message:
    """Raises `BadDataError`."""
    if len(content) > most_bytes:
        raise BadDataError
    try:
        return msgspec.msgpack.decode(content, type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise BadDataError from None


def as_name(text: str) -> str:
    """A stranger's words as one short line, with nothing that a terminal or a font would act on."""
    return printable(" ".join(text.split()))[:LONGEST_NAME] or "Nameless"


def packed(commands: Sequence[Steps]) -> tuple[list[int], list[int], list[int]]:
    """Second differences, less any zeros at the end. A smooth hand then costs about a byte a number."""
    x, y, angle = (_differences(_differences([command[axis] for command in commands])) for axis in range(3))
    for column in (x, y, angle):
        while column and column[-1] == 0:
            column.pop()
    return x, y, angle


def commands_in(status: Status) -> list[Steps]:
    """Raises `BadDataError`."""
    columns = []
    for column in status.columns:
        padded = column + [0] * (status.count - len(column))
        values = list(itertools.accumulate(itertools.accumulate(padded)))
        if len(values) != status.count or any(abs(value) > _MOST_STEPS for value in values):
            raise BadDataError
        columns.append(values)
    x, y, angle = columns
    return list(zip(x, y, angle, strict=True))


def _differences(values: list[int]) -> list[int]:
    return [value - before for before, value in itertools.pairwise([0, *values])]
