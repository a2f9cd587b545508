"""Which stretch of a replay a clip shows."""

from typing import NamedTuple

from shufflepuck.match import Event
from shufflepuck.match.messages import TICK
from shufflepuck.replay import Playback

_LONGEST_RUN_UP = 6.0  # s before a goal
_HOLD = 2.0  # s after a goal or the end, for the banner and the cheers
_PUCK_PLACED = 2 * TICK  # s before a serve, when the puck is not yet back on the table
_MOST_BYTES_FOR_A_GOAL = 8_000_000  # so that any chat takes it


class ClipError(Exception):
    """Its message is for the player."""


class Clip(NamedTuple):
    """Times are the match's own, in seconds. From `play_ends` to `end`, the puck and paddles stand still."""

    playback: Playback
    start: float
    play_ends: float
    end: float
    most_bytes: int | None = None

    @property
    def seconds(self) -> float:
        return self.end - self.start

    def events_between(self, start: float, end: float) -> list[Event]:
        return self.playback.events_between(start, min(end, self.play_ends))


def whole_match(playback: Playback) -> Clip:
    return Clip(playback, playback.start, playback.end, playback.end + _HOLD)


def last_goal(playback: Playback) -> int:
    if not playback.goals:
        raise ClipError("Nobody scored.")
    return len(playback.goals)


def one_goal(playback: Playback, number: int) -> Clip:
    """Goals count from 1. The clip shows nothing of the rallies before and after."""
    count = last_goal(playback)
    if number < 1:
        raise ClipError(f"There is no goal {number}. Goals count from 1.")
    if number > count:
        raise ClipError(f"There is no goal {number}: the last is goal {count}.")
    scored = playback.goals[number - 1].time
    serves = [event.time for event in playback.events if event.kind == "serve"]
    start = max(playback.start, scored - _LONGEST_RUN_UP, *(time for time in serves if time < scored))
    play_ends = min([playback.end, *(time - _PUCK_PLACED for time in serves if time > scored)])
    return Clip(playback, start, play_ends, scored + _HOLD, _MOST_BYTES_FOR_A_GOAL)
