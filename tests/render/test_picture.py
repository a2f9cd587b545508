import gc

import moderngl
import numpy as np
import pytest
from pytest import approx

from shufflepuck import Event, load_table
from shufflepuck.app.display import Display, Showing
from shufflepuck.bots.roster import ROSTER
from shufflepuck.match.frame import Pose
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.physics import Vector
from shufflepuck.render.effects import Effects
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.render.renderer import Renderer
from shufflepuck.render.room.camera import CAMERAS, SIDE, fitted
from shufflepuck.render.room.seats import SEATS
from shufflepuck.render.room.stage import Stage
from shufflepuck.render.scene import Look, Scene
from tests.maps import MAPS, SHIPPED

SIZE = (640, 480)


@pytest.fixture
def pool(gpu):
    pool = Pool(gpu)
    yield pool
    pool.release()


def photograph(view, target, frame, elapsed=0.0, events=()):
    view.scene.advance(frame, elapsed, events)
    view.draw(target, target.size)
    return np.frombuffer(target.read(), np.uint8).reshape(target.height, target.width, 3).astype(int)


def posed(frame, **poses):
    bodies = [Pose(*poses.get(name, getattr(frame, name))) for name in ("puck", "near", "far")]
    return frame._replace(poses=(*bodies, *frame.blocks))


def pixel_of(scene, x, y, z=0.0):
    point = np.array([x * scene.stage.scale, y * scene.stage.scale, z, 1])
    column, row = (scene.camera.to_screen(point) * scene.look.size).astype(int)
    return row, column


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("aspect", [0.3, 1, 4 / 3, 16 / 9, 32 / 9])
def test_every_camera_fits_every_table_in_any_window(camera, aspect, table_file):
    tables = [*map(load_table, SHIPPED), *(load_table(table_file(rows, "map.txt")) for rows in MAPS.values())]
    for stage in map(Stage.of, [*tables, load_table("classic", {"surface.length": 40})]):
        x, y = stage.half_width + stage.border, stage.far_edge
        view = fitted(stage, camera, aspect)
        seen = view.to_screen(np.array([(-x, -y, 0, 1), (x, -y, 0, 1), (x, y, 0, 1)]))
        assert seen.min() > 0 and seen.max() < 1
        assert seen[0, 0] < seen[1, 0] and seen[1, 1] < seen[2, 1]  # right is right, and far is up
        assert np.ptp(seen, axis=0).max() > 0.5
        assert view.to_surface(*seen[2]) == approx((x, y))


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("aspect", [1, 16 / 9, 32 / 9])
@pytest.mark.parametrize("covered", [0.11, 0.3])
def test_both_goals_show_above_what_a_screen_covers(camera, aspect, covered):
    for stage in map(Stage.of, map(load_table, SHIPPED)):
        goals = np.array([(0, -stage.far_edge, 0, 1), (0, stage.far_edge, stage.rail_height, 1)])
        near, far = fitted(stage, camera, aspect, covered).to_screen(goals)[:, 1]
        assert covered < near < far < 1


@pytest.mark.parametrize("aspect", [9 / 16, 3 / 4])
def test_the_table_fills_a_tall_window(aspect):
    for stage in map(Stage.of, map(load_table, SHIPPED)):
        x, y = stage.side_edge, stage.far_edge
        corners = np.array([(-x, -y, 0, 1), (x, -y, 0, 1), (x, y, 0, 1), (-x, y, 0, 1)])
        width, height = np.ptp(fitted(stage, "player", aspect).to_screen(corners), axis=0)
        assert width > 0.8 and height > 0.55


@pytest.mark.parametrize("aspect", [9 / 16, 4 / 3, 21 / 9])
def test_the_side_camera_shows_each_end_as_the_mirror_image_of_the_other(aspect):
    for stage in map(Stage.of, map(load_table, SHIPPED)):
        x, y = stage.side_edge, stage.far_edge
        near_end = np.array([(-x, -y, 0, 1), (x, -y, 0, 1), (0.1, -0.3, 0.05, 1)])
        camera = fitted(stage, SIDE, aspect, covered_below=0.12)
        near, far = camera.to_screen(near_end), camera.to_screen(near_end * (1, -1, 1, 1))
        assert far == approx((1, 0) + near * (-1, 1))
        assert (near > (0, 0.12)).all() and (near < (0.5, 1)).all()


def test_the_near_paddle_is_drawn_where_it_is_in_mid_draw(gpu, pool, classic):
    target, frame = pool.target((160, 90)), HostedMatch(classic).frame()
    moved = posed(frame, near=(0.3, -0.5, 0))

    def picture_of(frame, latest=None):
        showing = Showing(classic, "pip", frame, 0.0, latest=latest)
        pool.own(Display(gpu, is_hurried=False)).draw(target, target.size, showing, "player", "low", False)
        return target.read()

    assert picture_of(frame, lambda: moved) == picture_of(moved) != picture_of(frame)


def test_the_display_draws_the_near_goal_above_a_bar(gpu, pool, classic):
    display, target = pool.own(Display(gpu, is_hurried=False)), pool.target((320, 180))

    def height_of_near_goal(covered):
        showing = Showing(classic, "pip", HostedMatch(classic).frame(), 0.0, covered_below=covered)
        display.draw(target, target.size, showing, "player", "low", False)
        heights = np.linspace(0, 0.5, 101)
        return next(up for up in heights if display.scene.point_at(0.5, up)[1] > -classic.surface.length / 2)

    assert height_of_near_goal(0.0) < 0.11 < height_of_near_goal(0.11)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_puck_stands_out_where_it_is_and_its_spin_shows(name, gpu, pool):
    table = load_table(name)
    scene = Scene(table, "", Look(SIZE))
    view, target = pool.own(Renderer(gpu, scene)), pool.target(SIZE)
    frame = posed(HostedMatch(table).frame(), puck=(0.2, -0.5, 0))
    picture = photograph(view, target, frame)
    row, column = pixel_of(scene, 0.2, -0.5, scene.stage.puck_height)
    yellowness = picture[..., :2].min(axis=2) - picture[..., 2]
    assert yellowness[row, column] > 80
    assert picture[row, column] @ (0.2, 0.7, 0.1) > 1.7 * picture[pixel_of(scene, -0.05, -0.55)] @ (
        0.2,
        0.7,
        0.1,
    )
    changed = np.argwhere(
        abs(photograph(view, target, posed(frame, puck=(0.2, -0.5, 1))) - picture).max(axis=2) > 60
    )
    assert len(changed) > 10 and abs(changed - (row, column)).max() < 15


def test_what_is_drawn_is_what_collides(gpu, pool):
    table = load_table("quarry", {"colours.surface": "#0000ff", "colours.frame": "#00ff00"})
    scene = Scene(table, "", Look((700, 900), "overhead"))
    picture = photograph(
        pool.own(Renderer(gpu, scene)),
        pool.target((700, 900)),
        posed(HostedMatch(table).frame(), puck=(9, 9, 0), near=(9, 9, 0), far=(0, 3, 0)),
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


def test_each_opponent_has_its_own_figure_which_follows_play_and_reacts(gpu, pool, classic):
    assert set(SEATS) == set(ROSTER)
    scene = Scene(classic, "", Look(SIZE))
    view, target = pool.own(Renderer(gpu, scene)), pool.target(SIZE)
    frame, behind_table = HostedMatch(classic).frame(), pixel_of(scene, 0, 1.3, 0.1)[0]

    def figure(name, frame=frame, *events):
        scene.set_opponent(name)
        scene.patrons = {}  # so that any difference is the opponent's
        return photograph(view, target, frame, 0.5, events)[behind_table:]

    assert len({figure(name).tobytes() for name in [*ROSTER, "MyBot"]}) == len(ROSTER) + 1
    assert (figure("pip") == figure("pip")).all()
    goals = [(frame, Event("goal", 0, side, Vector(0, -1.2))) for side in ("near", "far")]
    moved = [(posed(frame, puck=(0.5, 0.9, 0)),), (posed(frame, far=(0.4, 0.3, 0)),)]
    assert len({figure("pip", *change).tobytes() for change in [(frame,), *moved, *goals]}) == 5


def test_when_time_goes_back_the_mood_and_the_effects_are_dropped(gpu, pool, classic):
    target, start = pool.target((320, 180)), HostedMatch(classic).frame()
    win = [Event(kind, 9.0, "far", Vector(0, -1.2)) for kind in ("goal", "over")]

    def last_picture(*moments):
        display = pool.own(Display(gpu, is_hurried=False))
        for time, events in moments:
            showing = Showing(classic, "pip", start._replace(time=time), 0.05, events)
            display.draw(target, target.size, showing, "player", "low", False)
        return target.read()

    unmoved = last_picture((9.0, []), (8.0, []))
    assert last_picture((9.0, win), (8.0, [])) == unmoved
    assert last_picture((9.0, win), (9.0, [])) != unmoved  # a pause forgets nothing
    assert last_picture((9.0, []), (8.0, win)) != unmoved  # nor are the new moment's own events lost


@pytest.mark.parametrize(
    "first_look", [((160, 90), "high", "low"), ((160, 90), "player", "high"), ((90, 160), "player", "low")]
)
def test_a_change_of_look_keeps_what_is_happening(first_look, gpu, pool, classic, monkeypatch):
    monkeypatch.setattr("shufflepuck.app.display._RESIZE_SETTLES", 0.0)
    last_look = (160, 90), "player", "low"
    frame, goal = HostedMatch(classic).frame(), Event("goal", 0, "far", Vector(0, -1.2))

    def last_picture(*moments):
        display = pool.own(Display(gpu, is_hurried=False))
        for (size, camera, quality), events in moments:
            target = pool.target(size)
            display.draw(target, size, Showing(classic, "pip", frame, 0.1, events), camera, quality, False)
        return target.read()

    changed = last_picture((first_look, [goal]), (last_look, []))
    assert changed == last_picture((last_look, [goal]), (last_look, []))
    assert changed != last_picture((last_look, []), (last_look, []))


def test_a_moving_block_is_drawn_where_the_frame_has_it(gpu, pool):
    table = load_table("windmill", {"colours.surface": "#000040"})
    scene = Scene(table, "", Look(SIZE, "overhead"))
    view, target = pool.own(Renderer(gpu, scene)), pool.target(SIZE)
    start = HostedMatch(table).frame()

    def with_blocks(*blocks):
        poses = start.puck, start.near, start.far, *blocks
        return photograph(view, target, start._replace(time=5.3, poses=poses))

    at_rest = with_blocks(*start.blocks)
    moved = with_blocks(Pose(0.3, -0.7, np.pi / 2), *start.blocks[1:])
    blade = pixel_of(scene, 0.3, -0.7 + 0.2 * table.block[0].size[0], 1.2 * scene.stage.rail_height)
    assert at_rest[blade].min() < 80 and moved[blade].min() > 150  # the blade is ivory

    # A frame of another table has too few blocks, or too many.
    assert (with_blocks() == at_rest).all()
    assert (with_blocks(Pose(0.3, -0.7, 1), *start.blocks) == at_rest).all()


def test_shake_can_be_turned_off(classic):
    effects = Effects(Stage.of(classic))
    effects.react(Event("goal", 0, "near", Vector(0, 1.2)))
    assert any(effects.shake)
    effects.is_calm = True
    assert not any(effects.shake)


def test_nothing_leaks_over_100_changes_of_table(gpu, pool, monkeypatch):
    kinds = moderngl.Buffer, moderngl.Texture, moderngl.Framebuffer, moderngl.VertexArray, moderngl.Program
    made = []
    for maker in ("buffer", "texture", "depth_texture", "framebuffer", "vertex_array", "program"):
        make = getattr(gpu.context, maker)
        monkeypatch.setattr(
            gpu.context, maker, lambda *a, make=make, **k: made.append(make(*a, **k)) or made[-1]
        )

    def alive():
        gc.collect()
        return sum(
            isinstance(thing, kinds) and not isinstance(thing.mglo, moderngl.InvalidObject) for thing in made
        )

    monkeypatch.setattr("shufflepuck.app.display._REFINING_TIME", 60.0)
    display, target, tables, counts = Display(gpu), pool.target((32, 32)), list(map(load_table, SHIPPED)), []
    for change in range(7 + 105):
        table = tables[change % 7]
        showing = Showing(table, list(ROSTER)[change % 7 % 6], HostedMatch(table).frame(), 0.016)
        for _ in range(2):  # one frame makes the scene, and the next its picture
            display.draw(target, target.size, showing, "player", "low" if change % 7 else "high", False)
        if change % 7 == 6:
            display.draw(target, target.size, showing, "player", "low", False)
            assert display.is_settled  # the other six were dropped as drafts
            counts.append(alive())
    display.release()
    assert len(set(counts)) == 1 and alive() < counts[0] < len(made) / 10
