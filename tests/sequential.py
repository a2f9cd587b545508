"""Judging a player by trials that it sometimes fails, in a way that holds on any seed.

Set SHUFFLEPUCK_TEST_SEED to a whole number to run the players' tests on other seeds.
"""

import os

_TRIALS_AT_MOST = 1000
SEED = _TRIALS_AT_MOST * int(os.environ.get("SHUFFLEPUCK_TEST_SEED", "0"))
SEEDS = range(SEED, SEED + _TRIALS_AT_MOST)

_FALSE_ALARM = 1e-5
_FALSE_PASS = 1e-2


def succeeds(trials, *, sound, broken):
    """Wald's sequential test. It takes only as many trials, each true or false, as it needs to decide.

    If the chance of a success is at least `sound`, it says no less than once in 100,000 seeds.
    If that chance is at most `broken`, it says yes less than once in 100. Running out of trials is a no.
    """
    likelihood_ratio = 1.0
    for is_success in trials:
        likelihood_ratio *= sound / broken if is_success else (1 - sound) / (1 - broken)
        if likelihood_ratio >= 1 / _FALSE_PASS:
            return True
        if likelihood_ratio <= _FALSE_ALARM:
            return False
    return False
