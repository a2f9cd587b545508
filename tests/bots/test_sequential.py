import random

from tests.sequential import SEED, SEEDS, succeeds


def test_the_sequential_test_tells_a_sound_coin_from_a_broken_one():
    rng = random.Random(SEED)

    def passes(chance):
        return sum(
            succeeds((rng.random() < chance for _ in SEEDS), sound=0.8, broken=0.5) for _ in range(1000)
        )

    assert passes(0.8) >= 998
    assert passes(0.5) <= 25  # ten are expected at the most
