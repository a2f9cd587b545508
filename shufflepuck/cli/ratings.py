"""Elo ratings with their uncertainty, by the Bradley-Terry model."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MEAN = 1500
_ELO = 400 / math.log(10)  # points per unit of log odds
_PRIOR = 1000 / _ELO  # a wide prior keeps an unbeaten bot's rating finite
_NEWTON_STEPS = 100
_LONGEST_STEP = 1.0  # in log odds


class Rating(NamedTuple):
    elo: float
    standard_error: float


def ratings(wins: NDArray[np.float64]) -> list[Rating]:
    """Each player's rating, given how often each row's player beat each column's."""
    count = len(wins)
    games = wins + wins.T
    strengths = np.zeros(count)  # in log odds
    for _ in range(_NEWTON_STEPS):
        chance_to_win = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = games * chance_to_win * (1 - chance_to_win)
        information = np.diag(weights.sum(axis=1) + _PRIOR**-2) - weights
        slope = (wins - games * chance_to_win).sum(axis=1) - strengths * _PRIOR**-2
        step = np.linalg.solve(information, slope)
        strengths += step / max(1.0, abs(step).max() / _LONGEST_STEP)
    centring = np.eye(count) - 1 / count  # only differences are known, so errors are about the mean
    errors = np.sqrt(np.diag(centring @ np.linalg.inv(information) @ centring))
    return [
        Rating(MEAN + _ELO * float(strength), _ELO * float(error))
        for strength, error in zip(strengths, errors, strict=True)
    ]
