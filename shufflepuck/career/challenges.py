"""Three challenges for each opponent, drawn from its habit. Each is to be met within one match."""

from typing import NamedTuple

from shufflepuck.career import feats
from shufflepuck.career.chronicle import Chronicle
from shufflepuck.career.feats import Feat


class Challenge(NamedTuple):
    key: str  # in saved progress, so it never changes
    title: str
    task: str
    feat: Feat
    needed: int = 1

    def is_met(self, match: Chronicle) -> bool:
        return self.feat(match) >= self.needed


CHALLENGES: dict[str, tuple[Challenge, ...]] = {
    "pip": (
        Challenge("pip-fast", "Boo!", "Score 3 goals at over 4 m/s", feats.goals_faster_than(4), 3),
        Challenge("pip-rally", "There, there", "Keep up a rally of 6", feats.longest_rally, 6),
        Challenge("pip-shutout", "Goose egg", "Win without conceding", feats.shutouts),
    ),
    "mallow": (
        Challenge("mallow-opening", "Early bird", "Score the first 2 goals", feats.opening_goals, 2),
        Challenge("mallow-soft", "On tiptoe", "Score at under 2 m/s", feats.goals_slower_than(2)),
        Challenge("mallow-comeback", "Lie-in", "Win from 2 goals behind", feats.comebacks),
    ),
    "bollard": (
        Challenge("bollard-banks", "Bypass", "Score 3 bank shots", feats.bank_goals, 3),
        Challenge("bollard-posts", "Tight parking", "Score 2 just inside a post", feats.goals_by_a_post, 2),
        Challenge("bollard-speed", "Speeding ticket", "Score at over 6 m/s", feats.goals_faster_than(6)),
    ),
    "tusk": (
        Challenge("tusk-banks", "Olé", "Score 4 bank shots", feats.bank_goals, 4),
        Challenge("tusk-deep", "Safe distance", "Score from near your own goal", feats.goals_from_deep),
        Challenge("tusk-run", "Stampede", "Score 4 goals in a row", feats.goals_in_a_row, 4),
    ),
    "moxie": (
        Challenge("moxie-counter", "Counterpunch", "Score with a reply inside 1 s", feats.replies_within(1)),
        Challenge("moxie-saves", "Guard up", "Send back 4 hard shots", feats.hard_saves, 4),
        Challenge("moxie-margin", "Knockout", "Win by 4 or more", feats.wins_by(4)),
    ),
    "echo": (
        Challenge("echo-soft", "Pianissimo", "Score at under 3 m/s", feats.goals_slower_than(3)),
        Challenge("echo-rally", "Duet", "Keep up a rally of 10", feats.longest_rally, 10),
        Challenge("echo-routes", "Variations", "Score straight, and off each rail", feats.routes, 3),
    ),
    "juke": (
        Challenge("juke-returns", "Not buying it", "Send back 6 shots in a row", feats.returns_in_a_row, 6),
        Challenge(
            "juke-quick", "Pickpocket", "Score within 4 s of a serve", feats.goals_after_serve_within(4)
        ),
        Challenge("juke-run", "Hat trick", "Score 3 goals in a row", feats.goals_in_a_row, 3),
    ),
    "carom": (
        Challenge("carom-straight", "How vulgar", "Score 2 straight shots", feats.straight_goals, 2),
        Challenge("carom-double", "Masterpiece", "Score off both rails in one shot", feats.double_bank_goals),
        Challenge("carom-returns", "The critic", "Send back 8 shots in a row", feats.returns_in_a_row, 8),
    ),
    "vesper": (
        Challenge("vesper-routes", "Something new", "Score by 2 different routes", feats.routes, 2),
        Challenge("vesper-rally", "Night shift", "Keep up a rally of 14", feats.longest_rally, 14),
        Challenge("vesper-win", "Unforgettable", "Win the match", feats.wins_by(1)),
    ),
}
