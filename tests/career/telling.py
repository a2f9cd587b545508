"""Matches that are written as events, with no physics."""

from shufflepuck import Event, Vector, load_table
from shufflepuck.career.match_log import MatchLog

OTHER = {"near": "far", "far": "near"}
RAIL_XS = {"left": -0.6, "right": 0.6, "end": 0.25}


def point(
    scorer, *, turns=1, rails=(), speed=3.5, x=0.0, seconds=6.0, from_y=-0.5, gap=2.0, hit=2.0, own=False
):
    """The scorer has the last of the `turns`, which are `gap` seconds apart and each met at `hit` m/s."""
    sides = [scorer if left % 2 == 0 else OTHER[scorer] for left in reversed(range(turns))]
    events = [Event("serve", 100.0, sides[0], Vector(0, 0))]
    events += [
        Event("strike", 100 + turn * gap, side, Vector(0, from_y), hit) for turn, side in enumerate(sides)
    ]
    events += [Event("rail", 100.0, None, Vector(RAIL_XS[rail], 0), 1.0) for rail in rails]
    events.append(Event("goal", 100 + seconds, scorer, Vector(x, 1.2), speed))
    if own:
        events.append(Event("own_goal", 100 + seconds, OTHER[scorer], Vector(x, 1.2), speed))
    return events


def points(outline):
    """Plain goals, with an n for each of the near side's, and an f for each of the far side's."""
    return [event for letter in outline for event in point("near" if letter == "n" else "far")]


def whole_match(outline):
    return [*points(outline), Event("over", 200.0, "near" if outline[-1] == "n" else "far", Vector(0, 0))]


def told(events):
    log = MatchLog(load_table("classic"))
    log.follow(events)
    return log
