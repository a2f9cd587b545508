import moderngl
import numpy as np
import pytest

from shufflepuck import Event, load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.match.frame import Pose
from shufflepuck.match.internal import InternalMatch
from shufflepuck.physics import Vector
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.room.seats import SEATS
from shufflepuck.render.scene import Scene, ViewSettings
from tests.maps import SHIPPED
from tests.render.drawing import FRAME, photographer, pixel_of, posed

SIZE = (640, 480)


def test_the_near_paddle_is_drawn_where_it_is_in_mid_draw(gpu, pool, classic):
    target, frame = pool.target((160, 90)), InternalMatch(classic).frame()
    moved = posed(frame, near=(0.3, -0.5, 0))

    def picture_of(frame, latest=None):
        request = SceneRequest(classic, "pip", frame, 0.0, latest=latest)
        pool.own(Display(gpu, is_real_time=False)).draw(target, target.size, request, "player", "low", False)
        return target.read()

    assert picture_of(frame, lambda: moved) == picture_of(moved) != picture_of(frame)


def test_the_display_draws_the_near_goal_above_a_bar(gpu, pool, classic):
    display, target = pool.own(Display(gpu, is_real_time=False)), pool.target((320, 180))

    def height_of_near_goal(covered):
        request = SceneRequest(classic, "pip", InternalMatch(classic).frame(), 0.0, covered_below=covered)
        display.draw(target, target.size, request, "player", "low", False)
        heights = np.linspace(0, 0.5, 101)
        return next(up for up in heights if display.scene.point_at(0.5, up)[1] > -classic.surface.length / 2)

    assert height_of_near_goal(0.0) < 0.11 < height_of_near_goal(0.11)


@pytest.mark.slow
def test_what_is_drawn_is_what_collides(gpu, pool):
    table = load_table("quarry", {"colours.surface": "#0000ff", "colours.frame": "#00ff00"})
    scene = Scene(table, "", ViewSettings((700, 900), "overhead"))
    picture = photographer(gpu, pool, scene)(
        posed(InternalMatch(table).frame(), puck=(9, 9, 0), near=(9, 9, 0), far=(0, 3, 0))
    )
    rows = table.map.rows.split()
    for row, tiles in enumerate(rows[1:-1], 1):
        for column, tile in enumerate(tiles):
            x, y = (column + 0.5 - len(tiles) / 2) * 0.1, (len(rows) / 2 - row - 0.5) * 0.1
            patch = [
                picture[pixel_of(scene, x + dx, y + dy, scene.stage.rail_height)]
                for dx in (-0.012, 0, 0.012)
                for dy in (-0.012, 0, 0.012)
            ]
            _, green, blue = np.median(patch, axis=0)
            seen = "2" if max(green, blue) < 70 else "1" if green > 1.5 * blue else "0"
            assert seen == tile, (row, column)


@pytest.mark.slow
def test_each_opponent_has_its_own_figure_which_follows_play_and_reacts(gpu, pool, classic):
    assert set(SEATS) == set(ROSTER)
    scene = Scene(classic, "", ViewSettings(SIZE))
    photograph = photographer(gpu, pool, scene)
    frame, behind_table = InternalMatch(classic).frame(), pixel_of(scene, 0, 1.3, 0.1)[0]

    def figure(name, frame=frame, *events):
        scene.set_opponent(name)
        scene.patrons = {}  # so that any difference is the opponent's
        return photograph(frame, 0.5, events)[behind_table:]

    assert len({figure(name).tobytes() for name in [*ROSTER, "MyBot"]}) == len(ROSTER) + 1
    assert (figure("pip") == figure("pip")).all()
    goals = [(frame, Event("goal", 0, side, Vector(0, -1.2))) for side in ("near", "far")]
    moved = [(posed(frame, puck=(0.5, 0.9, 0)),), (posed(frame, far=(0.4, 0.3, 0)),)]
    assert len({figure("pip", *change).tobytes() for change in [(frame,), *moved, *goals]}) == 5


@pytest.mark.slow
def test_when_time_goes_back_the_mood_and_the_effects_are_dropped(gpu, pool, classic):
    target, start = pool.target((320, 180)), InternalMatch(classic).frame()
    win = [Event(kind, 9.0, "far", Vector(0, -1.2)) for kind in ("goal", "over")]

    def last_picture(*moments):
        display = pool.own(Display(gpu, is_real_time=False))
        for time, events in moments:
            request = SceneRequest(classic, "pip", start._replace(time=time), 0.05, events)
            display.draw(target, target.size, request, "player", "low", False)
        return target.read()

    unmoved = last_picture((9.0, []), (8.0, []))
    assert last_picture((9.0, win), (8.0, [])) == unmoved
    assert last_picture((9.0, win), (9.0, [])) != unmoved  # a pause forgets nothing
    assert last_picture((9.0, []), (8.0, win)) != unmoved  # nor are the new moment's own events lost


@pytest.mark.slow
def test_a_change_of_view_keeps_what_is_happening(gpu, pool, classic, monkeypatch):
    monkeypatch.setattr("shufflepuck.render.display._RESIZE_SETTLES", 0.0)
    last_view = (160, 90), "player", "low"
    frame, goal = InternalMatch(classic).frame(), Event("goal", 0, "far", Vector(0, -1.2))

    def last_picture(*moments):
        display = pool.own(Display(gpu, is_real_time=False))
        for (size, camera, quality), events in moments:
            target = pool.target(size)
            display.draw(
                target, size, SceneRequest(classic, "pip", frame, 0.1, events), camera, quality, False
            )
        return target.read()

    unchanged = last_picture((last_view, [goal]), (last_view, []))
    assert unchanged != last_picture((last_view, []), (last_view, []))
    for first_view in [
        ((160, 90), "high", "low"),
        ((160, 90), "player", "high"),
        ((90, 160), "player", "low"),
    ]:
        assert last_picture((first_view, [goal]), (last_view, [])) == unchanged, first_view


def test_a_moving_block_is_drawn_where_the_frame_has_it(gpu, pool):
    table = load_table("windmill", {"colours.surface": "#000040"})
    scene = Scene(table, "", ViewSettings(SIZE, "overhead"))
    photograph = photographer(gpu, pool, scene)
    start = InternalMatch(table).frame()

    def with_blocks(*blocks):
        poses = start.puck, start.near, start.far, *blocks
        return photograph(start._replace(time=5.3, poses=poses))

    at_rest = with_blocks(*start.blocks)
    moved = with_blocks(Pose(0.3, -0.7, np.pi / 2), *start.blocks[1:])
    blade = pixel_of(scene, 0.3, -0.7 + 0.2 * table.block[0].size[0], 1.2 * scene.stage.rail_height)
    assert at_rest[blade].min() < 80 and moved[blade].min() > 150  # the blade is ivory

    # A frame of another table has too few blocks, or too many.
    assert (with_blocks() == at_rest).all()
    assert (with_blocks(Pose(0.3, -0.7, 1), *start.blocks) == at_rest).all()


@pytest.mark.slow
def test_nothing_leaks_as_the_table_changes(software, pool, monkeypatch):
    gpu = software
    target = pool.target((32, 32))
    made = []
    for maker in ("buffer", "texture", "depth_texture", "framebuffer", "vertex_array", "program"):
        make = getattr(gpu.context, maker)
        monkeypatch.setattr(
            gpu.context, maker, lambda *a, make=make, **k: made.append(make(*a, **k)) or made[-1]
        )

    def alive():
        return [thing for thing in made if not isinstance(thing.mglo, moderngl.InvalidObject)]

    display, counts = Display(gpu), []
    for _ in range(3):
        for name, opponent in zip(SHIPPED[:4], ROSTER, strict=False):
            request = SceneRequest(load_table(name), opponent, FRAME, 0.016)
            quality = "high" if name == SHIPPED[0] else "low"
            for _ in range(2):  # one frame makes the scene, and the next its renderer
                display.draw(target, target.size, request, "player", quality, False)
        display.finish_draft()
        display.draw(target, target.size, request, "player", "low", False)
        assert display.is_settled  # the others were dropped as drafts
        counts.append(len(alive()))
    display.release()
    assert len(set(counts)) == 1 and counts[0] > 0
    kept_by_the_gpu = [*(shader.program for shader in gpu._shaders.values()), *gpu._covers.values()]
    assert [thing for thing in alive() if not any(thing is kept for kept in kept_by_the_gpu)] == []
