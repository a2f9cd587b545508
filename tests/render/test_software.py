"""The short cuts of software drawing change no pixel, and leave nobody out."""

import numpy as np
import pytest

from shufflepuck import load_table
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.gl.gpu import texture_of
from shufflepuck.render.renderer import RedrawSchedule
from shufflepuck.render.software import WindowFormatTexture
from tests.render.drawing import FRAME

SIZE = (40, 24)


@pytest.mark.parametrize("shift", [(0, 0), (3, -2), (-3, 2)])
def test_a_texture_in_the_windows_format_gives_back_its_picture(shift, gpu, pool):
    source, target = pool.target(SIZE), pool.target(SIZE)
    first, second = np.random.default_rng(0).integers(0, 256, (2, SIZE[1], SIZE[0], 4), np.uint8)
    kept = WindowFormatTexture(gpu, pool, SIZE)
    texture_of(source).write(first)
    kept.update(source, (0, 0, *SIZE))
    texture_of(source).write(second)
    kept.update(source, (5, 4, 10, 6))
    kept.copy_to(target, shift)
    printed = np.frombuffer(target.read(components=4), np.uint8).reshape(first.shape)

    first[4:10, 5:15] = second[4:10, 5:15]
    expected = np.roll(first, shift, axis=(1, 0))
    assert (printed[2:-2, 3:-3] == expected[2:-2, 3:-3]).all()


def test_the_opponent_never_waits_two_frames_nor_one_while_its_hand_is_behind():
    schedule = RedrawSchedule()
    hurries = np.random.default_rng(0).random(200) < 0.3
    redraws = [schedule.next_frame(is_hand_behind=bool(hurry), is_between_points=False) for hurry in hurries]
    drawn = np.array([turn.opponent for turn in redraws])
    assert drawn[hurries].all() and (drawn[1:] | drawn[:-1]).all()
    assert [turn.patrons for turn in redraws] == list(~drawn)
    assert sum(turn.reflection for turn in redraws) >= (~drawn).sum() // 2


def test_a_room_that_was_asked_for_but_never_drawn_can_be_left(software, pool, classic):
    """A new table's first frame still shows the old one, so a single frame in the room draws no room."""
    display, target, cafe = pool.own(Display(software)), pool.target(SIZE), load_table("cafe")
    for table, in_room in ((classic, False), (cafe, True), (cafe, False)):
        display.draw(
            target, SIZE, SceneRequest(table, "pip", FRAME, 0.0, in_room=in_room), "player", "low", False
        )
    assert not display.scene.is_in_room
