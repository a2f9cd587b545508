"""Three challenges for each opponent, drawn from its habit. Each is to be met within one match."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.career.match_log import LoggedGoal, MatchLog

Measure = Callable[[MatchLog], int]  # something to count in a match

_BY_THE_POST = 0.55  # of the way from the goal's middle to a post
_DEEP = 0.6  # of the way from the centre line to the player's goal line


class Challenge(NamedTuple):
    key: str  # in saved progress, so it never changes
    title: str
    task: str
    measure: Measure
    needed: int = 1

    def is_met(self, match: MatchLog) -> bool:
        return self.measure(match) >= self.needed


def goals_faster_than(speed: float) -> Measure:
    """`speed` is in m/s."""
    return lambda match: len([goal for goal in match.scored if goal.speed > speed])


def goals_slower_than(speed: float) -> Measure:
    """`speed` is in m/s."""
    return lambda match: len([goal for goal in match.scored if goal.speed < speed])


def goals_after_serve_within(seconds: float) -> Measure:
    return lambda match: len([goal for goal in match.scored if goal.seconds < seconds])


def replies_within(seconds: float) -> Measure:
    """Goals from a shot that was struck so soon after the opponent's."""

    def is_quick(goal: LoggedGoal) -> bool:
        return goal.shot is not None and goal.shot.reply_time is not None and goal.shot.reply_time < seconds

    return lambda match: len([goal for goal in match.scored if is_quick(goal)])


def wins_by(margin: int) -> Measure:
    def count(match: MatchLog) -> int:
        mine, theirs = match.score
        return 1 if match.has_won and mine - theirs >= margin else 0

    return count


def bank_goals(match: MatchLog) -> int:
    return len([goal for goal in match.scored if goal.banks])


def double_bank_goals(match: MatchLog) -> int:
    return len([goal for goal in match.scored if len(set(goal.banks)) == 2])


def straight_goals(match: MatchLog) -> int:
    return len([goal for goal in match.scored if not goal.banks])


def goals_by_a_post(match: MatchLog) -> int:
    return len([goal for goal in match.scored if goal.off_centre > _BY_THE_POST])


def goals_from_deep(match: MatchLog) -> int:
    depth = -_DEEP * match.table.surface.length / 2
    return len([goal for goal in match.scored if goal.shot and goal.shot.strike.position.y < depth])


def routes(match: MatchLog) -> int:
    """Of the three ways to score: straight, off the left rail first, and off the right rail first."""
    return len({goal.banks[:1] for goal in match.scored})


def opening_goals(match: MatchLog) -> int:
    """Those before the opponent's first."""
    return len(list(itertools.takewhile(lambda goal: goal.is_players, match.goals)))


def goals_in_a_row(match: MatchLog) -> int:
    runs = itertools.groupby(match.goals, lambda goal: goal.is_players)
    return max((len(list(run)) for is_players, run in runs if is_players), default=0)


def shutouts(match: MatchLog) -> int:
    _, theirs = match.score
    return 1 if match.has_won and theirs == 0 else 0


def comebacks(match: MatchLog) -> int:
    """A win from two or more behind."""
    deficits = [theirs - mine for mine, theirs in (goal.score for goal in match.goals)]
    return 1 if match.has_won and max(deficits) >= 2 else 0


def longest_rally(match: MatchLog) -> int:
    return match.longest_rally


def hard_saves(match: MatchLog) -> int:
    return match.hard_saves


def returns_in_a_row(match: MatchLog) -> int:
    return match.most_returns


CHALLENGES: dict[str, tuple[Challenge, ...]] = {
    "pip": (
        Challenge("pip-fast", "Boo!", "Score 3 goals at over 4 m/s", goals_faster_than(4), 3),
        Challenge("pip-rally", "There, there", "Keep up a rally of 6", longest_rally, 6),
        Challenge("pip-shutout", "Goose egg", "Win without conceding", shutouts),
    ),
    "mallow": (
        Challenge("mallow-opening", "Early bird", "Score the first 2 goals", opening_goals, 2),
        Challenge("mallow-soft", "On tiptoe", "Score at under 2 m/s", goals_slower_than(2)),
        Challenge("mallow-comeback", "Lie-in", "Win from 2 goals behind", comebacks),
    ),
    "bollard": (
        Challenge("bollard-banks", "Bypass", "Score 3 bank shots", bank_goals, 3),
        Challenge("bollard-posts", "Tight parking", "Score 2 just inside a post", goals_by_a_post, 2),
        Challenge("bollard-speed", "Speeding ticket", "Score at over 6 m/s", goals_faster_than(6)),
    ),
    "tusk": (
        Challenge("tusk-banks", "Olé", "Score 4 bank shots", bank_goals, 4),
        Challenge("tusk-deep", "Safe distance", "Score from near your own goal", goals_from_deep),
        Challenge("tusk-run", "Stampede", "Score 4 goals in a row", goals_in_a_row, 4),
    ),
    "moxie": (
        Challenge("moxie-counter", "Counterpunch", "Score with a reply inside 1 s", replies_within(1)),
        Challenge("moxie-saves", "Guard up", "Send back 4 hard shots", hard_saves, 4),
        Challenge("moxie-margin", "Knockout", "Win by 4 or more", wins_by(4)),
    ),
    "echo": (
        Challenge("echo-soft", "Pianissimo", "Score at under 3 m/s", goals_slower_than(3)),
        Challenge("echo-rally", "Duet", "Keep up a rally of 10", longest_rally, 10),
        Challenge("echo-routes", "Variations", "Score straight, and off each rail", routes, 3),
    ),
    "juke": (
        Challenge("juke-returns", "Not buying it", "Send back 6 shots in a row", returns_in_a_row, 6),
        Challenge("juke-quick", "Pickpocket", "Score within 4 s of a serve", goals_after_serve_within(4)),
        Challenge("juke-run", "Hat trick", "Score 3 goals in a row", goals_in_a_row, 3),
    ),
    "carom": (
        Challenge("carom-straight", "How vulgar", "Score 2 straight shots", straight_goals, 2),
        Challenge("carom-double", "Masterpiece", "Score off both rails in one shot", double_bank_goals),
        Challenge("carom-returns", "The critic", "Send back 8 shots in a row", returns_in_a_row, 8),
    ),
    "vesper": (
        Challenge("vesper-routes", "Something new", "Score by 2 different routes", routes, 2),
        Challenge("vesper-rally", "Night shift", "Keep up a rally of 14", longest_rally, 14),
        Challenge("vesper-win", "Unforgettable", "Win the match", wins_by(1)),
    ),
}
