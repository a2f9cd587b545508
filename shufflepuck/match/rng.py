"""A match's random numbers. The whole generator is one integer, so it fits in a record."""

import random

from shufflepuck.physics.compiler import inlined

# Park and Miller's generator. Its products fit in 64 bits, so Python and the kernel agree.
_MODULUS = 2**31 - 1
_MULTIPLIER = 48271


def new_dice(seeded: random.Random) -> int:
    return seeded.randrange(1, _MODULUS)


@inlined
def roll(dice: int, faces: int) -> tuple[int, int]:
    """The dice as they are afterwards, and a whole number from 0 up to, but not including, `faces`."""
    rolled = dice * _MULTIPLIER % _MODULUS
    return rolled, rolled * faces // _MODULUS


@inlined
def draw(dice: int, low: float, high: float) -> tuple[int, float]:
    """The dice as they are afterwards, and any number between `low` and `high`."""
    rolled = dice * _MULTIPLIER % _MODULUS
    return rolled, low + (high - low) * rolled / _MODULUS
