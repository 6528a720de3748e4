"""A rating from pairs of games against opponents of known strength."""

import math

import numpy as np
from numpy.typing import NDArray

_Z = 1.96
_ELO_PER_LOGIT = 400 / math.log(10)
# No rating is put further than this from every opponent, as no number of games could show it.
_REACH = 800


def estimate(opponents: NDArray[np.float64], scores: NDArray[np.float64]) -> tuple[float, float, float]:
    """The rating that expects the points that were scored, and its 95% interval.

    `scores` has the mean of each pair of games, which share an opening and so are not independent. The interval
    holds each rating whose expected points are within 1.96 standard errors of those scored, and may be open.
    """
    grid = np.arange(opponents.min() - _REACH, opponents.max() + _REACH + 1)
    expected = 1 / (1 + np.exp((opponents - grid[:, None]) / _ELO_PER_LOGIT))
    surplus = (scores - expected).sum(axis=1)
    best = int(np.abs(surplus).argmin())
    # Draws and openings change the spread of a pair from that of two coins. Two imagined pairs, one won and one
    # lost, keep a short run of equal results from looking certain.
    coins = (expected * (1 - expected) / 2).sum(axis=1)
    dispersion = (((scores - expected[best]) ** 2).sum() + 0.5) / (coins[best] + 0.25)
    inside = np.abs(surplus) <= _Z * np.sqrt(dispersion * coins)
    inside[best] = True
    low, high = (float(end) for end in grid[inside][[0, -1]])
    return float(grid[best]), -math.inf if inside[0] else low, math.inf if inside[-1] else high
