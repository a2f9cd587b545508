import itertools

import numpy as np
import pytest

from shufflepuck import Event, load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.physics import Vector
from shufflepuck.render import palette
from shufflepuck.render.cameras import ROOM
from shufflepuck.render.designs import MALLETS, PUCKS, Designs
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.room.mugs import GLAZES, Wins
from shufflepuck.render.room.seats import watching
from shufflepuck.render.scene import Scene, ViewSettings
from tests.maps import SHIPPED
from tests.render.drawing import FRAME, photographer

SIZE = (320, 180)


def pixels(target):
    """From the top left."""
    return np.frombuffer(target.read(), np.uint8).reshape(target.height, target.width, 3)[::-1].astype(int)


def shown(display, target, request, is_calm=False):
    display.draw(target, target.size, request, "player", "low", is_calm)
    return pixels(target)


def inside(picture, box):
    height, width, _ = picture.shape
    rows = slice(round(box.y * height), round((box.y + box.height) * height))
    return picture[rows, round(box.x * width) : round((box.x + box.width) * width)]


@pytest.mark.parametrize("table", SHIPPED)
@pytest.mark.slow
def test_the_room_shows_all_nine_faces_and_leaves_a_quarter_for_the_menu(table, gpu):
    display = Display(gpu, is_real_time=False)
    display.scene = Scene(load_table(table), "pip", ViewSettings((1280, 720), ROOM))
    boxes = display.patron_boxes()
    assert set(boxes) == set(ROSTER)
    for name, box in boxes.items():
        assert box.x > 0.25 and box.x + box.width < 1, name
        assert box.y > 0 and box.y + box.height < 1, name
        display.scene.cues = display.scene.cues._replace(pointed_at=name)
        assert [other for other in boxes if boxes[other].holds(*display.speech_anchor())] == [name]


@pytest.mark.slow
def test_a_win_fills_that_mug_alone_but_not_until_the_room_is_shown(gpu, pool, classic):
    assert list(GLAZES) == list(ROSTER)
    target = pool.target(SIZE)
    display = pool.own(Display(gpu, is_real_time=False))
    room = SceneRequest(classic, "pip", FRAME, 0.0, in_room=True)

    def middle_of_change(wins):
        rows, columns = np.nonzero(
            abs(shown(display, target, room._replace(wins=wins)) - bare).max(axis=2) > 60
        )
        assert len(rows) > 20 and np.ptp(columns) < SIZE[0] / 20 and columns.max() < SIZE[0] - 1
        return columns.mean()

    bare = shown(display, target, room)
    assert middle_of_change(Wins(frozenset(["pip"]))) + SIZE[0] / 6 < middle_of_change(Wins(has_title=True))
    scene = display.scene
    shown(display, target, room._replace(in_room=False, wins=Wins(frozenset(ROSTER))))
    assert display.scene is scene


@pytest.mark.parametrize("player", [*ROSTER, "MyBot"])
def test_everybody_but_the_player_watches_from_a_seat_of_their_own(player):
    seats = watching(player)
    assert set(seats) == set(ROSTER) - {player}
    assert len(set(seats.values())) == len(seats)


def test_each_patron_reacts_to_a_goal_and_to_being_pointed_at(gpu, pool, classic):
    target = pool.target(SIZE)
    display = pool.own(Display(gpu, is_real_time=False))
    still = SceneRequest(classic, "pip", FRAME, 0.0, in_room=True)

    def after(**changes):
        if display.scene:
            display.scene.patrons = {}  # they come back as they began
            display.scene.set_opponent("pip")
        return shown(display, target, still._replace(elapsed=0.4, **changes), is_calm=True)

    def changed(first, second, name):
        return (abs(inside(first - second, display.patron_boxes()[name])).max(axis=2) > 30).mean()

    calm = after()
    pointed = after(pointed_at="carom")
    assert changed(calm, pointed, "carom") > 0.2 and changed(calm, pointed, "moxie") == 0
    stirred = after(events=[Event("goal", 0, "near", Vector(0, 1.2))])
    assert all(changed(calm, stirred, name) > 0.08 for name in ROSTER)


@pytest.mark.slow
def test_a_draft_is_like_the_picture_and_is_refined_into_just_that(software, pool, classic, monkeypatch):
    gpu = software
    monkeypatch.setattr("shufflepuck.render.software._SHARPENING_TIME", 0.0)  # one step in each frame
    target = pool.target((480, 270))
    request = SceneRequest(classic, "tusk", FRAME, 0.0)
    finished = shown(pool.own(Display(gpu, is_real_time=False)), target, request)

    display = pool.own(Display(gpu))
    display.draw(target, target.size, request, "high", "low", False)
    before = pixels(target)
    drafts = [shown(display, target, request) for _ in range(4)]
    assert not display.is_settled
    assert 0 < abs(drafts[-1] - finished).mean() < abs(before - finished).mean() / 4
    assert display.is_blurred
    while display.is_blurred:
        sharp = shown(display, target, request)
    assert not display.is_settled
    assert abs(sharp - finished).mean() < abs(drafts[-1] - finished).mean() / 2
    display.finish_draft()
    for _ in range(2 * len(ROSTER)):  # each patron has its turn
        refined = shown(display, target, request)
    assert display.is_settled
    assert abs(refined - finished).max() <= 1


@pytest.mark.slow
def test_the_view_moves_from_the_room_to_the_table_unless_it_is_to_be_calm(gpu, pool, classic):
    target = pool.target(SIZE)
    display = pool.own(Display(gpu, is_real_time=False))
    at_table = SceneRequest(classic, "pip", FRAME, 0.1)

    def surface_widths(is_calm):
        """Of the table's blue surface and lights, across the lowest third of each frame."""
        requests = [at_table._replace(in_room=True), *[at_table] * 9]
        pictures = [shown(display, target, request, is_calm)[2 * SIZE[1] // 3 :] for request in requests]
        return [(picture[..., 2] > picture[..., 0] + 40).sum(axis=1).max() for picture in pictures]

    moving = surface_widths(is_calm=False)
    in_room, *_, arrived = moving
    assert display.is_settled and arrived > in_room + SIZE[0] / 10
    assert all(
        -3 <= later - earlier < (arrived - in_room) / 2 for earlier, later in itertools.pairwise(moving)
    )
    assert surface_widths(is_calm=True)[1] == pytest.approx(arrived, abs=2)


def test_each_design_is_its_own_and_keeps_the_mallet_blue_and_the_puck_bright(gpu, pool, classic):
    assert len(MALLETS) >= 10 and len(PUCKS) >= 10
    size = (640, 360)
    scene = Scene(classic, "", ViewSettings(size))
    scene.patrons = {}
    photograph = photographer(gpu, pool, scene)

    def round_body(picture, pose, reach):
        across, up = scene.camera.to_screen(np.array([pose.x, pose.y, 0.015, 1])) * size
        row, column = round(size[1] - up), round(across)
        return picture[row - reach : row + reach + 1, column - reach : column + reach + 1]

    mallets, pucks = set(), set()
    for designs in map(Designs, MALLETS, PUCKS):
        scene.bodies.set_designs(designs)
        picture = photograph(FRAME)[::-1]
        mallet, puck = round_body(picture, FRAME.near, 9), round_body(picture, FRAME.puck, 5)
        hues = mallet / np.maximum(1, np.linalg.norm(mallet, axis=2, keepdims=True))
        blue = np.array(palette.srgb(palette.NEAR))
        assert (hues @ blue / np.linalg.norm(blue) > 0.98).mean() > 0.5, designs
        assert (puck @ (0.2, 0.7, 0.1)).mean() > 140, designs
        mallets.add(mallet.tobytes())
        pucks.add(puck.tobytes())
    assert len(mallets) == len(MALLETS) and len(pucks) == len(PUCKS)
