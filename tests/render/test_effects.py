import numpy as np
import pytest

from shufflepuck import Event, Vector, load_table
from shufflepuck.match.highlights import Highlight
from shufflepuck.render.effects import Effects
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.render.room.stage import Stage
from shufflepuck.render.scene import Scene, ViewSettings
from tests.render.drawing import FRAME, photographer, pixel_of, posed

SIZE = (321, 180)  # odd, so that the middle lies within a pixel
GOAL = Event("goal", 5.0, "near", Vector(0, 1.2))
BETWEEN_POINTS = FRAME._replace(in_play=False)
FLOOR = np.s_[5:50, 5:45]


@pytest.fixture(scope="module")
def studio(gpu):
    scene = Scene(load_table("classic"), "", ViewSettings(SIZE))
    scene.patrons = {}
    scene.opponent_solids = lambda detail: []
    pool = Pool(gpu)
    yield scene, photographer(gpu, pool, scene)
    pool.release()


@pytest.fixture
def take(studio):
    """Each call starts afresh, and returns the picture of the last of some (frame, elapsed, events)."""
    scene, photograph = studio

    def last_picture(*moments, is_calm=False, shakes=False):
        scene.advance(FRAME._replace(time=1e9), 0.0)  # so that time goes back
        scene.effects.is_calm = is_calm
        with pytest.MonkeyPatch.context() as patch:
            if not shakes:
                patch.setattr(Effects, "shake", (0, 0))
            return [photograph(*moment) for moment in moments][-1]

    return last_picture


def shot(speed):
    """It ends in the same place at any speed."""
    times = np.linspace(-0.1, 0, 6)
    return [(posed(FRAME, puck=(0.2, 0.3 + speed * time, 0))._replace(time=5 + time), 0.02) for time in times]


def test_a_shot_at_12_metres_a_second_marks_the_table_many_times_as_much_as_one_at_4(take):
    still = take(*shot(0))
    soft, hard, calm = (
        (abs(take(*shot(speed), is_calm=is_calm) - still).max(axis=2) > 40).sum()
        for speed, is_calm in ((4, False), (11.9, False), (11.9, True))
    )
    assert hard > 8 * soft and hard > 1.5 * calm > 3 * soft > 0


def test_only_a_hard_strike_shakes_the_picture_and_a_calm_one_never_shakes(classic):
    def shakes(kind, highlight, is_calm=False):
        effects = Effects(Stage.of(classic), is_calm)
        effects.react(GOAL._replace(kind=kind, speed=5.0), highlight)
        return any(effects.shake)

    assert shakes("strike", Highlight(power=1)) and not shakes("strike", Highlight(power=0))
    assert shakes("strike", Highlight(is_great_save=True)) and shakes("goal", Highlight())
    assert not shakes("goal", Highlight(power=1), is_calm=True)


def test_the_room_takes_the_scorers_colour_goes_dark_at_match_point_and_comes_back(take):
    def floor(*moments, **options):
        return take(*moments, **options)[FLOOR].mean(axis=(0, 1))

    usual = floor((FRAME, 0.5))
    red, _, blue = floor((BETWEEN_POINTS, 0.5, [GOAL])) - usual
    assert blue > red + 20
    red, _, blue = floor((BETWEEN_POINTS, 0.5, [GOAL._replace(side="far")])) - usual
    assert red > blue + 20
    assert (floor((BETWEEN_POINTS, 1.0, [GOAL]), (FRAME, 0.5)) == usual).all()
    match_point = FRAME._replace(score=(2, 6)), 0.5
    assert (floor(match_point) < usual / 2).all()
    assert (floor(match_point, is_calm=True) == usual).all()
    assert (floor((BETWEEN_POINTS, 0.5, [GOAL]), is_calm=True, shakes=True) == usual).all()


def test_a_win_is_lit_alike_if_slow_motion_parts_it_from_its_goal(take):
    over = GOAL._replace(kind="over")
    together = take((BETWEEN_POINTS, 0.1, [GOAL, over]), (BETWEEN_POINTS, 0.4))
    parted = take((BETWEEN_POINTS, 0.1, [GOAL]), (BETWEEN_POINTS, 0.4, [over]))
    assert abs(together - parted)[FLOOR].mean() < 1


def test_match_point_leaves_the_playing_surface_as_it_was(studio, take):
    scene, _ = studio
    usual, dimmed = (take((FRAME._replace(score=score), 0.5)) for score in ((0, 0), (6, 6)))
    for x, y in np.random.default_rng(0).uniform((-0.6, -1.2), (0.6, 1.2), (200, 2)):
        assert abs(usual - dimmed)[pixel_of(scene, x, y)].max() <= 1


@pytest.mark.slow
def test_lights_that_are_drawn_in_bands_match_those_drawn_whole(take, monkeypatch):
    steps = np.random.default_rng(0).uniform(0, 0.06, 60)
    moments = [
        (BETWEEN_POINTS._replace(score=(6, 0)), step, [GOAL] * (n == 1)) for n, step in enumerate(steps)
    ]
    in_bands = [take(*moments[:count]) for count in (6, 14, 32)]
    monkeypatch.setattr("shufflepuck.render.house_lights.Sweep.changed_since", lambda *_: (0.0, 1.0))
    for count, picture in zip((6, 14, 32), in_bands, strict=True):
        assert abs(take(*moments[:count]) - picture).max() <= 1


def test_nothing_is_drawn_over_the_puck(studio, take):
    """It lies in the fountain of a goal's sparks."""
    scene, _ = studio
    frame = posed(FRAME, puck=(0, -1.05, 0), near=(0.5, -0.5, 0))
    row, column = pixel_of(scene, 0, -1.05, scene.stage.puck_height)
    face, round_it = (np.s_[row - up : row + up + 1, column - 2 * up : column + 2 * up + 1] for up in (1, 8))
    alone = take((frame, 0.0))
    events = [Event(kind, 5.0, "far", Vector(0, -1.1), 9.0) for kind in ("strike", "goal", "over")]
    for elapsed in (0.005, 0.02, 0.06):
        change = abs(take((frame, elapsed, events * 3)) - alone)
        assert change[face].max() <= 1 and change[round_it].max() > 100
