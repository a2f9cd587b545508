"""What a table's balance means, in plain words."""

from typing import NamedTuple

import numpy as np

from shufflepuck.balance.measuring import Balance, Fate
from shufflepuck.physics.records import Rows

CLASSIC_SCORES = 0.6  # the share of shots that score on `classic`, which a player knows as normal

# The word for goals that let in at least so many times as much as those of `classic`.
_OPENNESS = ((1.25, "wide open"), (0.75, "open"), (0.4, "guarded"), (0.1, "tight"), (0.0, "all but shut"))
_RARELY = 0.01  # below this share of shots, dead pucks are no trouble
_OFTEN = 0.05  # the share of shots at which dead pucks spoil a game
_PATCHES_PER_LENGTH = 12  # the side of the squares in which dead pucks are counted
_MOST_PLACES = 2
_WORTH_NAMING = 0.5  # a second place has at least this share of the first one's pucks


class Verdict(NamedTuple):
    """A few words, and then a sentence or two on each of three questions."""

    headline: str
    ends: str
    goals: str
    dead_pucks: str


def verdict(balance: Balance) -> Verdict:
    return Verdict(_headline(balance), _ends(balance), _goals(balance), _dead_pucks(balance))


def _headline(balance: Balance) -> str:
    if not balance.fair:
        favoured = "near" if balance.near.scores > balance.far.scores else "far"
        return f"The table favours the {favoured} player."
    if balance.share(Fate.SCORES) == 0:
        return "No shot scores from either end."
    if balance.share(Fate.DIES) >= _OFTEN:
        return "The ends are even, but pucks often die."
    return "The ends are even."


def _ends(balance: Balance) -> str:
    near, far = balance.near.scores, balance.far.scores
    shares = f"{near:.1%} of shots score from the near end, and {far:.1%} from the far end."
    if not balance.fair:
        return f"{shares} The {'far' if near > far else 'near'} goal is the easier to score in."
    return shares if f"{near:.1%}" == f"{far:.1%}" else f"{shares} That is within chance."


def _goals(balance: Balance) -> str:
    near, far = _openness(balance.far.scores), _openness(balance.near.scores)
    if balance.fair or near == far:
        words = f"The goals are {_openness(balance.share(Fate.SCORES))}."
    else:
        words = f"The near goal is {near}, and the far one is {far}."
    return f"{words} On classic, about {CLASSIC_SCORES:.0%} of shots score."


def _openness(scores: float) -> str:
    return next(word for least, word in _OPENNESS if scores >= least * CLASSIC_SCORES)


def _dead_pucks(balance: Balance) -> str:
    dying, dropping = balance.share(Fate.DIES), balance.share(Fate.DROPS)
    words = "No puck dies where it cannot be played."
    if dying:
        places = _thickest(balance.places_of(Fate.DIES), balance.table.surface.length / _PATCHES_PER_LENGTH)
        words = f"{_per_cent(dying)} of shots die where they cannot be played, most thickly near {places}."
    if 0 < dying < _RARELY:
        words = f"Few pucks die. {words}"
    return f"{words} {_per_cent(dropping)} fall into holes." if dropping else words


def _per_cent(share: float) -> str:
    return "Under 0.1%" if share < 0.001 else f"{share:.1%}"


def _thickest(points: Rows, side: float) -> str:
    """The middlemost point of each square that has most. One square is centred on the table."""
    _, squares, counts = np.unique(np.round(points / side), axis=0, return_inverse=True, return_counts=True)
    fullest = (-counts).argsort(kind="stable")[:_MOST_PLACES]
    named = fullest[counts[fullest] >= _WORTH_NAMING * counts.max()]
    groups = [points[squares.ravel() == square] for square in named]
    middles = [group[np.linalg.norm(group - group.mean(axis=0), axis=1).argmin()] for group in groups]
    return " and ".join(f"({x:z.2f}, {y:z.2f})" for x, y in middles)
