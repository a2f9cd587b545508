import math
import random

from pytest import approx

from shufflepuck.physics.maths import cos_sin, expm1


def test_cosine_and_sine_agree_with_the_systems():
    rng = random.Random(1)
    angles = [rng.uniform(-1, 1) * 10 ** rng.uniform(-9, 7) for _ in range(20_000)]
    for angle in [*angles, *(eighths * math.pi / 4 for eighths in range(-16, 17))]:
        cos, sin = cos_sin(angle)
        assert max(abs(cos - math.cos(angle)), abs(sin - math.sin(angle))) <= 3e-16, angle
    assert cos_sin(0.0) == (1, 0)


def test_the_exponential_agrees_with_the_systems():
    rng = random.Random(1)
    for exponent in (-(10 ** rng.uniform(-12, 3)) for _ in range(5000)):
        assert expm1(exponent) == approx(math.expm1(exponent), rel=1e-15, abs=0)
