"""From rendered pixels, by the WCAG's ratio of luminances."""

import itertools

import numpy as np
import pytest

from shufflepuck import load_table
from shufflepuck.match.frame import Pose
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.render import palette
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.render.renderer import Renderer
from shufflepuck.render.scene import Look, Scene
from tests.maps import SHIPPED

SIZE = (640, 360)  # the least that the game is meant for, where a line is thinnest
LUMINANCE = (0.2126, 0.7152, 0.0722)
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


def luminances(picture, vision):
    shown = picture / 255
    light = np.where(shown < 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4)
    return np.clip(light @ np.transpose(vision), 0, 1) @ LUMINANCE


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


@pytest.mark.parametrize(("name", "overrides"), TABLES, ids=str)
def test_the_puck_and_both_paddles_contrast_by_three_to_one_on_every_side(name, overrides, gpu):
    table = load_table(name, overrides)
    scene = Scene(table, "", Look(SIZE))
    scene.patrons = {}
    scene.opponent_solids = lambda detail: []
    pool = Pool(gpu)
    picture, target = pool.own(Renderer(gpu, scene)), pool.target(SIZE)
    start = HostedMatch(table).frame()._replace(in_play=True)

    def photograph(poses):
        scene.advance(start._replace(poses=(*poses, *[ELSEWHERE] * len(start.blocks))), 0.0)
        picture.draw(target, SIZE)
        return np.frombuffer(target.read(), np.uint8).reshape(SIZE[1], SIZE[0], 3)

    bare = photograph([ELSEWHERE] * 3)
    in_the_rails_glow = Pose(0.8 * table.surface.width / 2, 0.75 * start.near.y, 0)
    zones = [Pose(*zone.position, 0) for zone in table.zone]
    for body, place in itertools.product(range(3), [start.near, start.far, in_the_rails_glow, *zones]):
        drawn = photograph([place if other == body else ELSEWHERE for other in range(3)])
        column, row = scene.camera.to_screen(np.array([*scene.stage.scaled(place[:2]), 0.008, 1])) * SIZE
        top, left = max(0, int(row) - 50), int(column) - 50
        around = slice(top, int(row) + 50), slice(left, left + 100)
        for kind, vision in VISIONS.items():
            seen = (luminances(pixels[around], vision) for pixels in (drawn, bare))
            assert weakest_side(*seen, row - top, column - left) >= 3, (body, place, kind)
    pool.release()


@pytest.mark.parametrize("kind", DEFICIENCIES)
def test_the_sides_differ_for_colour_blind_players(kind):
    near, far = (
        np.clip(np.dot(DEFICIENCIES[kind], palette.linear(colour)), 0, 1)
        for colour in (palette.NEAR, palette.FAR)
    )
    assert np.linalg.norm(near - far) > 0.8
