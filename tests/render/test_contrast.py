"""From rendered pixels, by the WCAG's ratio of luminances."""

import itertools
from unittest import mock

import numpy as np
import pytest

from shufflepuck import load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.match.frame import Pose
from shufflepuck.match.internal import InternalMatch
from shufflepuck.render import palette
from shufflepuck.render.designs import PUCKS, Designs
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.render.scene import Scene, ViewSettings
from tests.maps import SHIPPED
from tests.render.drawing import photographer, pixel_of, posed

SIZE = (640, 360)  # the least that the game is meant for, where a line is thinnest
LUMINANCE = (0.2126, 0.7152, 0.0722)
SHOWN = np.arange(256) / 255
LIGHT = np.where(SHOWN < 0.04045, SHOWN / 12.92, ((SHOWN + 0.055) / 1.055) ** 2.4)  # of each sRGB value
DEFICIENCIES = {  # Machado, Oliveira and Fernandes (2009), at full severity
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
VISIONS = {"usual": np.eye(3), **DEFICIENCIES}
ELSEWHERE = Pose(50, 0, 0)

# Surfaces of a user's, in the colours of the bodies and in the grey that is worst for black and white.
CAMOUFLAGES = [palette.NEAR, palette.FAR, "#ffe93a", "#ffffff", "#777777"]
TABLES = [(name, {}) for name in SHIPPED] + [("classic", {"colours.surface": c}) for c in CAMOUFLAGES]


def weakest_side(with_body, without, row, column):
    """The least, over all ways out from the body's middle, of the best contrast that is met on the way."""
    first, second = with_body + 0.05, without + 0.05
    ratios = np.maximum(first / second, second / first)
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)[:, None]
    steps = np.arange(0, 45, 0.5)
    rows = np.clip(row + steps * np.sin(angles), 0, len(ratios) - 1).astype(int)
    columns = (column + steps * np.cos(angles)).astype(int)
    corners_cut = ratios[rows[:, 1:], columns[:, :-1]]  # a way does not slip between two pixels that touch
    return np.hstack([ratios[rows, columns], corners_cut]).max(axis=1).min()


@pytest.fixture(scope="module", params=TABLES, ids=str)
def bare_table(request, gpu):
    """A scene with nobody in it, and its photographer."""
    scene = Scene(load_table(*request.param), "", ViewSettings(SIZE))
    scene.patrons = {}
    scene.opponent_solids = lambda detail: []
    pool = Pool(gpu)
    yield scene, photographer(gpu, pool, scene)
    pool.release()


@pytest.mark.slow
def test_the_puck_and_both_paddles_contrast_by_three_to_one_on_every_side(bare_table):
    scene, photograph_frame = bare_table
    table = scene.stage.table
    start = InternalMatch(table).frame()._replace(in_play=True)

    def photograph(poses):
        return photograph_frame(start._replace(poses=(*poses, *[ELSEWHERE] * len(start.blocks))))

    bare = photograph([ELSEWHERE] * 3)
    in_the_rails_glow = Pose(0.8 * table.surface.width / 2, 0.75 * start.near.y, 0)
    zones = [Pose(*zone.position, 0) for zone in table.zone]
    for body, place in itertools.product(range(3), [start.near, start.far, in_the_rails_glow, *zones]):
        drawn = photograph([place if other == body else ELSEWHERE for other in range(3)])
        column, row = scene.camera.to_screen(np.array([*scene.stage.scaled(place[:2]), 0.008, 1])) * SIZE
        top, left = max(0, int(row) - 50), int(column) - 50
        around = slice(top, int(row) + 50), slice(left, left + 100)
        lights = [LIGHT[pixels[around]] for pixels in (drawn, bare)]
        for kind, vision in VISIONS.items():
            seen = (np.clip(light @ np.transpose(vision), 0, 1) @ LUMINANCE for light in lights)
            assert weakest_side(*seen, row - top, column - left) >= 3, (body, place, kind)


@pytest.mark.slow
def test_the_puck_stands_out_where_it_is_and_its_spin_shows(bare_table):
    scene, photograph = bare_table
    frame = posed(InternalMatch(scene.stage.table).frame(), puck=(0.2, -0.5, 0))
    picture = photograph(frame)
    row, column = pixel_of(scene, 0.2, -0.5, scene.stage.puck_height)
    red, green, blue = puck = picture[row, column]
    assert min(red, green) - blue > 80
    if scene.stage.table.colours.surface not in CAMOUFLAGES:  # there, its outline does this job
        assert puck @ (0.2, 0.7, 0.1) > 1.7 * picture[pixel_of(scene, -0.05, -0.55)] @ (0.2, 0.7, 0.1)
    changed = np.argwhere(abs(photograph(posed(frame, puck=(0.2, -0.5, 1))) - picture).max(axis=2) > 60)
    assert len(changed) > 10 and abs(changed - (row, column)).max() < 15


@pytest.mark.slow
def test_every_puck_is_seen_against_the_table_whoever_reaches_over_it(gpu, pool, classic):
    scene = Scene(classic, "", ViewSettings(SIZE))
    photograph = photographer(gpu, pool, scene)
    start = InternalMatch(classic).frame()._replace(in_play=True)
    lunging = posed(start, far=(0, 0.1, 0), puck=(-0.03, 1.08, 0))  # under the playing hand
    row, column = pixel_of(scene, *lunging.puck[:2], 0.008)
    close, wider = (np.s_[row - up : row + up + 1, column - up - 3 : column + up + 4] for up in (3, 15))

    def with_each_puck():
        scene.patrons = {}
        for puck in PUCKS:
            scene.bodies.set_designs(Designs(puck=puck))
            yield photograph(lunging, 1.0)

    with mock.patch.object(scene, "opponent_solids", lambda detail: []):
        alone = list(with_each_puck())
        bare = photograph(posed(lunging, puck=ELSEWHERE))
    for picture in alone:
        assert weakest_side(LIGHT[picture] @ LUMINANCE, LIGHT[bare] @ LUMINANCE, row, column) >= 3
    for name in ROSTER:
        scene.set_opponent(name)
        for picture, expected in zip(with_each_puck(), alone, strict=True):
            assert abs(picture - expected)[close].mean() < 2, name
            assert abs(picture - expected)[wider].max() > 40, name  # the figure is all round it


@pytest.mark.parametrize("kind", DEFICIENCIES)
def test_the_sides_differ_for_colour_blind_players(kind):
    near, far = (
        np.clip(np.dot(DEFICIENCIES[kind], palette.linear(colour)), 0, 1)
        for colour in (palette.NEAR, palette.FAR)
    )
    assert np.linalg.norm(near - far) > 0.8
