"""What an opponent says in a match, chosen by what has happened."""

import random

from shufflepuck.career.match_log import LoggedGoal, MatchLog
from shufflepuck.characters.script import Occasion, Script

_LONG_RALLY = 10  # turns at the puck
_COMEBACK = 3  # goals behind
_LOSSES_TO_CONSOLE = 3  # in a row
_SMALL_TALK = 0.6  # the chance of a word on a goal that was nothing special


class LinePicker:
    """One match's worth of talk, in which no line comes twice."""

    def __init__(self, script: Script, rng: random.Random) -> None:
        self._unsaid = {occasion: rng.sample(lines, len(lines)) for occasion, lines in script.lines.items()}
        self._rng = rng

    def opening(self) -> str | None:
        return self._first_for([Occasion.START])

    def on_goal(self, match: MatchLog) -> str | None:
        """For a goal that has not ended the match. None is a silence."""
        occasions = occasions_of_goal(match)
        is_ordinary = occasions[0] in (Occasion.I_SCORE, Occasion.YOU_SCORE)
        if is_ordinary and self._rng.random() > _SMALL_TALK:
            return None
        return self._first_for(occasions)

    def closing(self, match: MatchLog, losses_in_a_row: int) -> str | None:
        return self._first_for(occasions_of_end(match, losses_in_a_row))

    def _first_for(self, occasions: list[Occasion]) -> str | None:
        for occasion in occasions:
            if self._unsaid[occasion]:
                return self._unsaid[occasion].pop()
        return None


def occasions_of_goal(match: MatchLog) -> list[Occasion]:
    """All that the latest goal was, the most remarkable first."""
    goal = match.goals[-1]
    scorers_points, _ = _as_scorer_sees(goal, goal)
    is_match_point = scorers_points == match.table.rules.points - 1
    is_bank_shot = bool(goal.banks) and not goal.is_own_goal
    candidates = [  # whether it applies, and the occasion if the player scored, and if the opponent did
        (goal.is_own_goal, Occasion.MY_OWN_GOAL, Occasion.YOUR_OWN_GOAL),
        (is_match_point, Occasion.YOUR_MATCH_POINT, Occasion.MY_MATCH_POINT),
        (_is_comeback(match), Occasion.YOUR_COMEBACK, Occasion.MY_COMEBACK),
        (goal.rally >= _LONG_RALLY, Occasion.LONG_RALLY, Occasion.LONG_RALLY),
        (is_bank_shot, Occasion.YOUR_BANK_SHOT, Occasion.MY_BANK_SHOT),
        (not goal.is_own_goal, Occasion.YOU_SCORE, Occasion.I_SCORE),
    ]
    return [yours if goal.is_players else mine for applies, yours, mine in candidates if applies]


def occasions_of_end(match: MatchLog, losses_in_a_row: int) -> list[Occasion]:
    """`losses_in_a_row` are the player's, with this match."""
    is_shutout = min(match.score) == 0
    if match.has_won:
        return [Occasion.YOUR_SHUTOUT] if is_shutout else [Occasion.YOU_WIN]
    if losses_in_a_row >= _LOSSES_TO_CONSOLE:
        return [Occasion.YOUR_THIRD_LOSS]
    return [Occasion.MY_SHUTOUT] if is_shutout else [Occasion.I_WIN]


def _is_comeback(match: MatchLog) -> bool:
    """Whether the latest goal has levelled the score, for the first time since its scorer was far behind."""
    latest = match.goals[-1]
    leads = [own - other for own, other in (_as_scorer_sees(latest, goal) for goal in match.goals)]
    if leads.pop() != 0:
        return False
    while leads and leads[-1] < 0:
        if leads.pop() <= -_COMEBACK:
            return True
    return False


def _as_scorer_sees(latest: LoggedGoal, goal: LoggedGoal) -> tuple[int, int]:
    """The score after `goal`, with the points of whoever scored `latest` first."""
    mine, theirs = goal.score
    return (mine, theirs) if latest.is_players else (theirs, mine)
