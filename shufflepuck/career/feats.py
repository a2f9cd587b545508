"""Things to count in a match. A challenge asks for so many of one of them."""

import itertools
from collections.abc import Callable

from shufflepuck.career.chronicle import Chronicle, Goal

Feat = Callable[[Chronicle], int]

_BY_THE_POST = 0.55  # of the way from the goal's middle to a post
_DEEP = 0.6  # of the way from the centre line to the player's goal line


def goals_faster_than(speed: float) -> Feat:
    """`speed` is in m/s."""
    return lambda match: len([goal for goal in match.scored if goal.speed > speed])


def goals_slower_than(speed: float) -> Feat:
    """`speed` is in m/s."""
    return lambda match: len([goal for goal in match.scored if goal.speed < speed])


def goals_after_serve_within(seconds: float) -> Feat:
    return lambda match: len([goal for goal in match.scored if goal.seconds < seconds])


def replies_within(seconds: float) -> Feat:
    """Goals from a shot that was struck so soon after the opponent's."""

    def is_quick(goal: Goal) -> bool:
        return goal.shot is not None and goal.shot.reply_time is not None and goal.shot.reply_time < seconds

    return lambda match: len([goal for goal in match.scored if is_quick(goal)])


def wins_by(margin: int) -> Feat:
    def count(match: Chronicle) -> int:
        mine, theirs = match.score
        return 1 if match.has_won and mine - theirs >= margin else 0

    return count


def bank_goals(match: Chronicle) -> int:
    return len([goal for goal in match.scored if goal.banks])


def double_bank_goals(match: Chronicle) -> int:
    return len([goal for goal in match.scored if len(set(goal.banks)) == 2])


def straight_goals(match: Chronicle) -> int:
    return len([goal for goal in match.scored if not goal.banks])


def goals_by_a_post(match: Chronicle) -> int:
    return len([goal for goal in match.scored if goal.off_centre > _BY_THE_POST])


def goals_from_deep(match: Chronicle) -> int:
    depth = -_DEEP * match.table.surface.length / 2
    return len([goal for goal in match.scored if goal.shot and goal.shot.strike.position.y < depth])


def routes(match: Chronicle) -> int:
    """Of the three ways to score: straight, off the left rail first, and off the right rail first."""
    return len({goal.banks[:1] for goal in match.scored})


def opening_goals(match: Chronicle) -> int:
    """Those before the opponent's first."""
    return len(list(itertools.takewhile(lambda goal: goal.is_players, match.goals)))


def goals_in_a_row(match: Chronicle) -> int:
    runs = itertools.groupby(match.goals, lambda goal: goal.is_players)
    return max((len(list(run)) for is_players, run in runs if is_players), default=0)


def shutouts(match: Chronicle) -> int:
    _, theirs = match.score
    return 1 if match.has_won and theirs == 0 else 0


def comebacks(match: Chronicle) -> int:
    """A win from two or more behind."""
    deficits = [theirs - mine for mine, theirs in (goal.score for goal in match.goals)]
    return 1 if match.has_won and max(deficits) >= 2 else 0


def longest_rally(match: Chronicle) -> int:
    return match.longest_rally


def hard_saves(match: Chronicle) -> int:
    return match.hard_saves


def returns_in_a_row(match: Chronicle) -> int:
    return match.most_returns
