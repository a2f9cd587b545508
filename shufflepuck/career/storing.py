"""Progress as the content of its JSON file. Every format that has been released is read."""

import dataclasses
from collections.abc import Callable
from typing import Any

from shufflepuck.bots.sparring import HIGHEST_LEVEL, LOWEST_LEVEL
from shufflepuck.career.climb import OPPONENTS, Climb
from shufflepuck.career.progress import Progress
from shufflepuck.career.records import Record

FORMAT = 3
_ROUNDS_OF_FORMAT_1 = ("pip", "bollard", "moxie", "echo", "carom", "vesper")  # which it counted by position
_LONGEST_TIME = 1e9  # s

Content = dict[str, Any]
Checks = dict[str, Callable[[Any], bool]]  # by key


def content_of(progress: Progress) -> Content:
    records = sorted(progress.records.items())
    return {
        "format": FORMAT,
        "beaten": sorted(progress.climb.beaten),
        "reached": progress.climb.reached,
        "titles": progress.titles,
        "records": {opponent: dataclasses.asdict(record) for opponent, record in records},
        "challenges": sorted(progress.challenges),
        "mallet_design": progress.mallet_design,
        "puck_design": progress.puck_design,
        "sparring_level": progress.sparring_level,
        "drills": dict(sorted(progress.drills.items())),
    }


def progress_from(content: Content) -> Progress:
    """Raises `ValueError` if it is damaged, or from a later release. A key left out has its first value."""
    given = dict(content)
    version = given.pop("format", None)
    if version == 1:
        return _from_format_1(given)
    if version not in (2, FORMAT):  # format 2 lacks only the drills
        raise ValueError("not a known format")
    _check(given, _PROGRESS)
    climb = Climb(frozenset(given.pop("beaten", [])), given.pop("reached", Climb().reached))
    records = {opponent: _record_from(record) for opponent, record in given.pop("records", {}).items()}
    challenges = frozenset(given.pop("challenges", []))
    return Progress(climb=climb, records=records, challenges=challenges, **given)


def _from_format_1(given: Content) -> Progress:
    """The round that was next is still next, whoever has joined the roster below it."""
    _check(given, _PROGRESS_1)
    rounds_won = given.get("beaten", 0)
    reached = _ROUNDS_OF_FORMAT_1[min(rounds_won, len(_ROUNDS_OF_FORMAT_1) - 1)]
    return Progress(Climb(frozenset(_ROUNDS_OF_FORMAT_1[:rounds_won]), reached), given.get("titles", 0))


def _record_from(given: Content) -> Record:
    _check(given, _RECORD)
    score = given.get("best_score")
    return Record(**{**given, "best_score": tuple(score) if score else None})


def _check(given: Content, checks: Checks) -> None:
    for key, value in given.items():
        if key not in checks or not checks[key](value):
            raise ValueError(key)


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_number(value: Any, least: float, most: float) -> bool:
    """True and false are not numbers."""
    return type(value) in (int, float) and least <= value <= most


def _is_name(value: Any) -> bool:
    return isinstance(value, str)


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(_is_name(name) for name in value)


def _is_score(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(_is_count(points) for points in value)


def _are_records(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(record, dict) for record in value.values())


_PROGRESS_1: Checks = {
    "beaten": lambda value: _is_count(value) and value <= len(_ROUNDS_OF_FORMAT_1),
    "titles": _is_count,
}
_PROGRESS: Checks = {
    "beaten": _are_names,
    "reached": lambda value: value in OPPONENTS,
    "titles": _is_count,
    "records": _are_records,
    "challenges": _are_names,
    "mallet_design": _is_name,
    "puck_design": _is_name,
    "sparring_level": lambda value: _is_number(value, LOWEST_LEVEL, HIGHEST_LEVEL),
    "drills": lambda value: isinstance(value, dict) and all(_is_count(best) for best in value.values()),
}
_RECORD: Checks = {
    "wins": _is_count,
    "losses": _is_count,
    "losses_in_a_row": _is_count,
    "best_score": lambda value: value is None or _is_score(value),
    "fastest_goal": lambda value: value is None or _is_number(value, 0, _LONGEST_TIME),
    "longest_rally": _is_count,
}
