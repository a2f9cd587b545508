import numpy as np
import pytest
from pytest import approx

from shufflepuck import load_table
from shufflepuck.render.cameras import CAMERAS, SIDE, CloseUp, close_up_camera, fitted
from shufflepuck.render.room.stage import Stage
from tests.maps import MAPS, SHIPPED


@pytest.fixture(scope="module")
def shipped():
    return [Stage.of(load_table(name)) for name in SHIPPED]


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """Tile maps of every shape, and a very long table."""
    file = tmp_path_factory.mktemp("maps") / "map.txt"
    tables = [load_table("classic", {"surface.length": 40})]
    for rows in MAPS.values():
        file.write_bytes(rows if isinstance(rows, bytes) else rows.encode())
        tables.append(load_table(file))
    return [Stage.of(table) for table in tables]


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("aspect", [0.3, 1, 4 / 3, 16 / 9, 32 / 9])
@pytest.mark.slow
def test_every_camera_fits_every_table_in_any_window(camera, aspect, shipped, odd):
    for stage in shipped + odd:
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
@pytest.mark.slow
def test_both_goals_show_above_what_a_screen_covers(camera, aspect, covered, shipped):
    for stage in shipped:
        goals = np.array([(0, -stage.far_edge, 0, 1), (0, stage.far_edge, stage.rail_height, 1)])
        near, far = fitted(stage, camera, aspect, covered).to_screen(goals)[:, 1]
        assert covered < near < far < 1


@pytest.mark.parametrize("aspect", [9 / 16, 3 / 4])
@pytest.mark.slow
def test_the_table_fills_a_tall_window(aspect, shipped):
    for stage in shipped:
        x, y = stage.side_edge, stage.far_edge
        corners = np.array([(-x, -y, 0, 1), (x, -y, 0, 1), (x, y, 0, 1), (-x, y, 0, 1)])
        width, height = np.ptp(fitted(stage, "player", aspect).to_screen(corners), axis=0)
        assert width > 0.8 and height > 0.55


@pytest.mark.parametrize("aspect", [9 / 16, 4 / 3, 21 / 9])
def test_the_side_camera_shows_each_end_as_the_mirror_image_of_the_other(aspect, shipped):
    for stage in shipped:
        x, y = stage.side_edge, stage.far_edge
        near_end = np.array([(-x, -y, 0, 1), (x, -y, 0, 1), (0.1, -0.3, 0.05, 1)])
        camera = fitted(stage, SIDE, aspect, covered_below=0.12)
        near, far = camera.to_screen(near_end), camera.to_screen(near_end * (1, -1, 1, 1))
        assert far == approx((1, 0) + near * (-1, 1))
        assert (near > (0, 0.12)).all() and (near < (0.5, 1)).all()


@pytest.mark.parametrize("aspect", [32 / 9, 16 / 9, 1, 9 / 16])
@pytest.mark.parametrize("name", ["classic", "cafe", "quarry"])
@pytest.mark.slow
def test_a_close_up_holds_the_whole_shot_and_faces_the_rail_that_it_nears(name, aspect):
    stage = Stage.of(load_table(name))
    corner = np.array([stage.half_width, stage.half_length]) / stage.scale
    rng = np.random.default_rng(1)
    for end in 5 * (-1, 1):
        path = np.vstack([rng.uniform(-1, 1, (3, 2)), (rng.uniform(-0.3, 0.3), end)]) * corner
        camera = close_up_camera(stage, CloseUp(tuple(map(tuple, path))), aspect, covered_below=0.15)
        seen = camera.to_screen(np.array([(*stage.scaled(point), 0, 1) for point in path]))
        assert (seen > (0, 0.15)).all() and (seen < 1).all()
        assert camera.eye[0] * max(path[:, 0], key=abs) < 0
