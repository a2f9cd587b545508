"""Elo ratings with their uncertainty, by the Bradley-Terry model."""

import math

import numpy as np
from numpy.typing import NDArray

MEAN = 1500
_ELO = 400 / math.log(10)  # points per unit of log odds
_PRIOR = 1000 / _ELO  # a wide prior keeps an unbeaten bot's rating finite


def ratings(wins: NDArray[np.float64]) -> list[tuple[float, float]]:
    """Each player's rating and its standard error, given how often each row's player beat each column's."""
    count, games = len(wins), wins + wins.T
    strengths = np.zeros(count)
    for _ in range(100):  # Newton's method, in bounded steps
        expected = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = games * expected * (1 - expected)
        information = np.diag(weights.sum(axis=1) + _PRIOR**-2) - weights
        slope = (wins - games * expected).sum(axis=1) - strengths * _PRIOR**-2
        step = np.linalg.solve(information, slope)
        strengths += step / max(1.0, abs(step).max())
    centring = np.eye(count) - 1 / count  # only differences are known, so errors are about the mean
    errors = np.sqrt(np.diag(centring @ np.linalg.inv(information) @ centring))
    return list(zip((MEAN + _ELO * strengths).tolist(), (_ELO * errors).tolist(), strict=True))
