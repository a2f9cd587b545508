"""The short cuts of software drawing change no pixel, and leave nobody out."""

import numpy as np
import pytest

from shufflepuck.render.gl.gpu import Pool, texture_of
from shufflepuck.render.gl.negative import Negative
from shufflepuck.render.renderer import RedrawSchedule

SIZE = (40, 24)


@pytest.mark.parametrize("shift", [(0, 0), (3, -2)])
def test_a_negative_prints_the_picture_that_it_took(shift, gpu):
    pool = Pool(gpu)
    source, target = pool.target(SIZE), pool.target(SIZE)
    first, second = np.random.default_rng(0).integers(0, 256, (2, SIZE[1], SIZE[0], 4), np.uint8)
    negative = Negative(gpu, pool, SIZE)
    texture_of(source).write(first)
    negative.take(source, (0, 0, *SIZE))
    texture_of(source).write(second)
    negative.take(source, (5, 4, 10, 6))
    negative.print_on(target, shift)
    printed = np.frombuffer(target.read(components=4), np.uint8).reshape(first.shape)
    pool.release()

    first[4:10, 5:15] = second[4:10, 5:15]
    expected = np.roll(first, shift, axis=(1, 0))
    assert (printed[:-2, 3:] == expected[:-2, 3:]).all()


def test_the_opponent_never_waits_two_frames_nor_one_while_its_hand_is_behind():
    schedule = RedrawSchedule()
    hurries = np.random.default_rng(0).random(200) < 0.3
    redraws = [schedule.at_table(is_hand_behind=bool(hurry), is_between_points=False) for hurry in hurries]
    drawn = np.array([turn.opponent for turn in redraws])
    assert drawn[hurries].all() and (drawn[1:] | drawn[:-1]).all()
    assert [turn.patrons for turn in redraws] == list(~drawn)
    assert sum(turn.reflection for turn in redraws) >= (~drawn).sum() // 2
