"""Vector arithmetic, against that of complex numbers."""

import operator
import random

import numpy as np
import pytest
from pytest import approx

from shufflepuck import Vector


@pytest.mark.parametrize("pair", [Vector._make, tuple, list, np.array])
def test_vectors_add_and_multiply_with_any_pair_on_either_side(pair):
    rng = random.Random(1)
    for _ in range(50):
        a, b = (complex(rng.gauss(0, 3), rng.gauss(0, 3)) for _ in range(2))
        vector, other = Vector(a.real, a.imag), pair([b.real, b.imag])
        results = vector + other, other + vector, vector - other, other - vector, -vector
        assert [complex(*result) for result in results] == [a + b, b + a, a - b, b - a, -a]
        assert complex(vector.dot(other), vector.cross(other)) == approx(a.conjugate() * b)
        assert abs(vector) == approx(abs(a))


@pytest.mark.parametrize("two", [2, 2.0, np.int64(2), np.float32(2)])
def test_a_number_scales_a_vector(two):
    vector = Vector(3, -4)
    assert vector * two == tuple(two * vector) == (6, -8)
    assert vector / two == (1.5, -2)


def test_results_are_vectors_which_still_unpack_and_equal_tuples():
    vector = Vector(1, 2)
    results = vector + vector, operator.add((1, 2), vector), [3, 6] - vector, 2 * vector, -vector / -0.5
    for result in results:
        assert (result.x, result.y) == (*result,) == result == (2, 4)
        assert hash(result) == hash((2, 4))


def test_a_vector_moves_an_array_of_points():
    vector, points = Vector(1, 2), np.array([[10, 20], [30, 40]])
    assert (vector + points).tolist() == (points + vector).tolist() == [[11, 22], [31, 42]]
    assert (vector - points).tolist() == [[-9, -18], [-29, -38]]


@pytest.mark.parametrize("other", [(), (1, 2, 3), [1], "ab", ((1, 2), (3, 4)), 1, None])
@pytest.mark.parametrize("operation", [operator.add, operator.sub])
def test_what_is_no_pair_is_refused_and_never_joined_on(operation, other):
    for sides in ((Vector(1, 2), other), (other, Vector(1, 2))):
        with pytest.raises(TypeError):
            operation(*sides)


@pytest.mark.parametrize("operation", [operator.mul, operator.truediv])
def test_two_vectors_have_no_plain_product(operation):
    with pytest.raises(TypeError):
        operation(Vector(1, 2), Vector(3, 4))
