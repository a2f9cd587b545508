"""All that the player has won, and its JSON form. Every format that has been released is read."""

from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

import msgspec

from shufflepuck.bots.sparring import FIRST_LEVEL, HIGHEST_LEVEL, LOWEST_LEVEL
from shufflepuck.career.records import Count, Record
from shufflepuck.career.tournament import CHAMPION, OPPONENTS, TournamentRun

FORMAT = 3
PLAIN = "plain"  # the design that everybody starts with
_ROUNDS_OF_FORMAT_1 = ("pip", "bollard", "moxie", "echo", "carom", "vesper")  # which it counted by position

Choice = TypeVar("Choice")


@dataclass
class Progress:
    tournament: TournamentRun = field(default_factory=TournamentRun)  # the current tournament
    titles: int = 0  # tournaments won
    records: dict[str, Record] = field(default_factory=dict)  # by opponent
    challenges: frozenset[str] = frozenset()  # the keys of those that have been met
    mallet_design: str = PLAIN
    puck_design: str = PLAIN
    sparring_level: float = FIRST_LEVEL
    drills: dict[str, int] = field(default_factory=dict)  # the best score in each that has been finished

    def win_round(self, opponent: str) -> None:
        self.tournament = self.tournament.after_beating(opponent)
        if opponent == CHAMPION:
            self.titles += 1

    def start_again(self) -> None:
        """Only the tournament starts again. Titles, records and challenges are for good."""
        self.tournament = TournamentRun()

    def record_against(self, opponent: str) -> Record:
        return self.records.get(opponent, Record())

    def finish_drill(self, drill: str, score: int) -> None:
        self.drills[drill] = max(score, self.drills.get(drill, 0))

    def merged(self, before: "Progress", stored: "Progress") -> "Progress":
        """`stored`, with what has been won or chosen here since `before`."""
        records = dict(stored.records)
        for opponent, record in self.records.items():
            earlier = before.record_against(opponent)
            if record != earlier:
                records[opponent] = record.merged(earlier, stored.record_against(opponent))
        drills = dict(stored.drills)
        for drill, best in self.drills.items():
            drills[drill] = max(best, drills.get(drill, 0))
        return Progress(
            tournament=self.tournament.merged(before.tournament, stored.tournament),
            titles=stored.titles + self.titles - before.titles,
            records=records,
            challenges=stored.challenges | (self.challenges - before.challenges),
            mallet_design=_latest(self.mallet_design, before.mallet_design, stored.mallet_design),
            puck_design=_latest(self.puck_design, before.puck_design, stored.puck_design),
            sparring_level=_latest(self.sparring_level, before.sparring_level, stored.sparring_level),
            drills=drills,
        )

    def to_json(self) -> Any:
        stored = _Format3(
            format=FORMAT,
            beaten=sorted(self.tournament.beaten),
            reached=self.tournament.reached,
            titles=self.titles,
            records=dict(sorted(self.records.items())),
            challenges=sorted(self.challenges),
            mallet_design=self.mallet_design,
            puck_design=self.puck_design,
            sparring_level=self.sparring_level,
            drills=dict(sorted(self.drills.items())),
        )
        return msgspec.to_builtins(stored)

    @staticmethod
    def from_json(content: dict[str, Any]) -> "Progress":
        """Raises `ValueError` if it is damaged, or from a later release. A missing key has its default."""
        if content.get("format") == 1:
            stored = msgspec.convert(content, _Format1).migrated()
        else:
            stored = msgspec.convert(content, _Format3)
        return Progress(
            tournament=TournamentRun(frozenset(stored.beaten), stored.reached),
            titles=stored.titles,
            records=stored.records,
            challenges=frozenset(stored.challenges),
            mallet_design=stored.mallet_design,
            puck_design=stored.puck_design,
            sparring_level=stored.sparring_level,
            drills=stored.drills,
        )


class _Format3(msgspec.Struct, forbid_unknown_fields=True):
    """Format 2 lacks only the drills."""

    format: float
    beaten: list[str] = msgspec.field(default_factory=list)
    reached: str = OPPONENTS[0]
    titles: Count = 0
    records: dict[str, Record] = msgspec.field(default_factory=dict)
    challenges: list[str] = msgspec.field(default_factory=list)
    mallet_design: str = PLAIN
    puck_design: str = PLAIN
    sparring_level: Annotated[float, msgspec.Meta(ge=LOWEST_LEVEL, le=HIGHEST_LEVEL)] = FIRST_LEVEL
    drills: dict[str, Count] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.format not in (2, FORMAT):
            raise ValueError("not a known format")
        if self.reached not in OPPONENTS:
            raise ValueError("`reached` names no opponent")


class _Format1(msgspec.Struct, forbid_unknown_fields=True):
    format: float
    beaten: Annotated[int, msgspec.Meta(ge=0, le=len(_ROUNDS_OF_FORMAT_1))] = 0
    titles: Count = 0

    def migrated(self) -> _Format3:
        """The round that was next is still next, whoever has joined the roster below it."""
        reached = _ROUNDS_OF_FORMAT_1[min(self.beaten, len(_ROUNDS_OF_FORMAT_1) - 1)]
        return _Format3(FORMAT, list(_ROUNDS_OF_FORMAT_1[: self.beaten]), reached, self.titles)


def _latest(here: Choice, before: Choice, stored: Choice) -> Choice:
    return stored if here == before else here
