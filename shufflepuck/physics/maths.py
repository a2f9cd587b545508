"""Functions that give the same bits on every machine, in Python and in the kernel alike.

Only + - * / and the square root are rounded alike everywhere. A system's own sin, cos, exp, hypot and pow
differ in their last bit, and a match would soon follow that bit. So nothing that decides a match uses them.
"""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from shufflepuck.physics.compiler import inlined, kernel

Numbers = Any  # a float, or an array of them

_QUARTER_TURN = Fraction("1.570796326794896619231321691639751442098584699687553")

# A quarter turn as the sum of two floats. The first has few enough bits to be multiplied with no rounding.
_COARSE_QUARTER_TURN = math.floor(_QUARTER_TURN * 2**26) / 2**26
_FINE_QUARTER_TURN = float(_QUARTER_TURN - Fraction(_COARSE_QUARTER_TURN))
_QUARTER_TURNS_PER_RADIAN = float(1 / _QUARTER_TURN)

# Taylor's series, in powers of the angle's square, highest first. Up to an eighth of a turn they are exact.
_SINE_SERIES = tuple((-1) ** n / math.factorial(2 * n + 1) for n in range(8, -1, -1))
_COSINE_SERIES = tuple((-1) ** n / math.factorial(2 * n) for n in range(8, -1, -1))

_SMALL_EXPONENT = 0.25  # up to here, the exponential's series is exact with the terms below
_EXPONENTIAL_SERIES = tuple(1 / math.factorial(n + 1) for n in range(13, -1, -1))


@inlined
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def lengths(xs: Numbers, ys: Numbers) -> Numbers:
    return np.sqrt(xs * xs + ys * ys)


@inlined
def square(value: float) -> float:
    """Python's `**` goes through the system's pow."""
    return value * value


@kernel
def cos_sin(angle: float) -> tuple[float, float]:
    quarter_turns = math.floor(angle * _QUARTER_TURNS_PER_RADIAN + 0.5)
    rest = angle - quarter_turns * _COARSE_QUARTER_TURN - quarter_turns * _FINE_QUARTER_TURN
    cos = _polynomial(_COSINE_SERIES, rest * rest)
    sin = _polynomial(_SINE_SERIES, rest * rest) * rest
    quadrant = quarter_turns % 4
    if quadrant == 0:
        return cos, sin
    if quadrant == 1:
        return -sin, cos
    if quadrant == 2:
        return -cos, -sin
    return sin, -cos


def expm1(exponent: float) -> float:
    """exp(exponent) - 1, with no loss of digits when that is small."""
    if abs(exponent) <= _SMALL_EXPONENT:
        return _polynomial(_EXPONENTIAL_SERIES, exponent) * exponent
    half = expm1(exponent / 2)
    return half * (half + 2)


@inlined
def _polynomial(coefficients: tuple[float, ...], value: float) -> float:
    total = 0.0
    for coefficient in coefficients:
        total = total * value + coefficient
    return total
