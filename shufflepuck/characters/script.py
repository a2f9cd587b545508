"""Reads a character's `lines.toml`: its voice, its part in the story, and what it says on each occasion."""

import enum
import functools
import tomllib
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent
_FILE = "lines.toml"


class Occasion(enum.StrEnum):
    """The keys under `[lines]`. Each is named as the character sees it: "you" is the player."""

    GREETING = enum.auto()  # it is pointed at in the room
    START = enum.auto()
    I_SCORE = enum.auto()
    YOU_SCORE = enum.auto()
    MY_OWN_GOAL = enum.auto()
    YOUR_OWN_GOAL = enum.auto()
    MY_BANK_SHOT = enum.auto()
    YOUR_BANK_SHOT = enum.auto()
    LONG_RALLY = enum.auto()
    MY_COMEBACK = enum.auto()
    YOUR_COMEBACK = enum.auto()
    MY_MATCH_POINT = enum.auto()
    YOUR_MATCH_POINT = enum.auto()
    I_WIN = enum.auto()
    YOU_WIN = enum.auto()
    MY_SHUTOUT = enum.auto()
    YOUR_SHUTOUT = enum.auto()
    YOUR_THIRD_LOSS = enum.auto()  # in a row, or any after it


class Voice(NamedTuple):
    """The blips that stand for speech."""

    pitch: float  # Hz
    pace: float  # s from one blip to the next
    brightness: float  # from 0, a hum, to 1, a buzz
    slide: float  # semitones by which each blip rises


class Story(NamedTuple):
    """What it says in the tournament."""

    before: str  # its round
    after: str  # losing its round
    farewell: str  # in the ending


class Script(NamedTuple):
    voice: Voice
    story: Story
    lines: dict[Occasion, list[str]]


def speakers() -> list[str]:
    """The names of all who have lines."""
    return sorted(path.parent.name for path in _FOLDER.glob(f"*/{_FILE}"))


@functools.cache
def script_of(name: str) -> Script:
    content = tomllib.loads((_FOLDER / name / _FILE).read_text(encoding="utf-8"))
    lines = {Occasion(key): texts for key, texts in content["lines"].items()}
    return Script(Voice(**content["voice"]), Story(**content["story"]), lines)
