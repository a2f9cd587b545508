"""All that the player has won."""

from dataclasses import dataclass, field
from typing import TypeVar

from shufflepuck.bots.sparring import FIRST_LEVEL
from shufflepuck.career.climb import CHAMPION, Climb
from shufflepuck.career.records import Record

PLAIN = "plain"  # the design that everybody starts with

Choice = TypeVar("Choice")


@dataclass
class Progress:
    climb: Climb = field(default_factory=Climb)  # the current tournament
    titles: int = 0  # tournaments won
    records: dict[str, Record] = field(default_factory=dict)  # by opponent
    challenges: frozenset[str] = frozenset()  # the keys of those that have been met
    mallet_design: str = PLAIN
    puck_design: str = PLAIN
    sparring_level: float = FIRST_LEVEL
    drills: dict[str, int] = field(default_factory=dict)  # the best score in each that has been finished

    def win_round(self, opponent: str) -> None:
        self.climb = self.climb.after_beating(opponent)
        if opponent == CHAMPION:
            self.titles += 1

    def start_again(self) -> None:
        """Only the tournament starts again. Titles, records and challenges are for good."""
        self.climb = Climb()

    def record_against(self, opponent: str) -> Record:
        return self.records.get(opponent, Record())

    def finish_drill(self, drill: str, score: int) -> None:
        self.drills[drill] = max(score, self.drills.get(drill, 0))

    def merged(self, before: "Progress", stored: "Progress") -> "Progress":
        """`stored`, with what has been won or chosen here since `before`."""
        records = dict(stored.records)
        for opponent, record in self.records.items():
            if record != before.record_against(opponent):
                records[opponent] = record.merged(
                    before.record_against(opponent), stored.record_against(opponent)
                )
        drills = dict(stored.drills)
        for drill, best in self.drills.items():
            drills[drill] = max(best, drills.get(drill, 0))
        return Progress(
            climb=self.climb.merged(before.climb, stored.climb),
            titles=stored.titles + self.titles - before.titles,
            records=records,
            challenges=stored.challenges | (self.challenges - before.challenges),
            mallet_design=_latest(self.mallet_design, before.mallet_design, stored.mallet_design),
            puck_design=_latest(self.puck_design, before.puck_design, stored.puck_design),
            sparring_level=_latest(self.sparring_level, before.sparring_level, stored.sparring_level),
            drills=drills,
        )


def _latest(here: Choice, before: Choice, stored: Choice) -> Choice:
    return stored if here == before else here
