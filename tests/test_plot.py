"""Plots are judged by their pixels, against the shapes' own measures."""

import gc
import json
import math
import os
import re
import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure
from PIL import Image, ImageColor
from pytest import approx

from shufflepuck import World, load_table, table_world
from shufflepuck.plot import animate, draw, shapes, style
from shufflepuck.plot.table import draw_table

FIRST, SECOND = style.SERIES[:2]


@pytest.fixture(autouse=True)
def no_window():
    pyplot.close("all")
    pyplot.switch_backend("agg")


class Seen:
    """What some axes show, by the world's own coordinates."""

    def __init__(self, axes):
        self.pixels = np.asarray(style.image_of(axes.figure)).astype(int)[::-1]
        self.to_pixels = axes.transData

    def _is(self, colour):
        return np.abs(self.pixels - ImageColor.getrgb(colour)).max(axis=2) < 8

    def has(self, colour, x, y, within=0):
        column, row = self.to_pixels.transform((x, y)).astype(int)
        return self._is(colour)[row - within : row + within + 1, column - within : column + within + 1].any()

    def places_of(self, colour):
        return self.to_pixels.inverted().transform(np.argwhere(self._is(colour))[:, ::-1] + 0.5)

    def area_of(self, colour):
        return self._is(colour).sum() / np.linalg.det(self.to_pixels.get_matrix())


def ball(world, **given):
    return world.add_disc(**{"position": (0, 0), "radius": 0.1, "mass": 1, **given})


def test_each_shape_has_its_own_area_and_place():
    world = World(friction=0.1)
    ball(world, radius=0.4)
    world.add_block(position=(1, 0), size=(0.8, 0.3), angle=1, mass=1)
    world.add_block(position=(0, 1), size=(1, 0.4), angle=-0.3)
    world.add_disc(position=(1.2, 1), radius=0.3, kick=1)
    world.add_zone(position=(0, -1), radius=0.35, friction=0)
    world.add_zone(position=(1, -1), size=(0.5, 0.7), drag=3)
    axes = draw(world)
    axes.figure.set_size_inches(14, 14)  # so that the rims are a small part of the areas
    seen = Seen(axes)
    for colour, area, centre in [
        (FIRST, math.pi * 0.4**2, (0, 0)),
        (SECOND, 0.24, (1, 0)),
        (style.BUMPER, math.pi * 0.3**2, (1.2, 1)),
        (style.ICE, math.pi * 0.35**2, (0, -1)),
        (style.CLOTH, 0.35, (1, -1)),
    ]:
        assert seen.area_of(colour) == approx(area, rel=0.03)
        assert seen.places_of(colour).mean(axis=0) == approx(centre, abs=0.01)
    assert seen.has(SECOND, 1 + 0.38 * math.cos(1), 0.38 * math.sin(1))
    assert seen.has(style.SOLID, 0.35, 0.72) and not seen.has(style.SOLID, -0.35, 0.72)


@pytest.mark.parametrize(("start", "end", "turn"), [(0.5, 2, 0), (5, 1, 0), (0, 1, 2.5)])
def test_an_arc_runs_counter_clockwise_from_its_start_and_turns_with_its_angle(start, end, turn):
    world = World()
    world.add_arc(position=(3, 4), radius=2, start=start, end=end).angle = turn
    axes = draw(world)
    axes.set_axis_off()
    x, y = (Seen(axes).places_of(style.SOLID) - (3, 4)).T
    assert np.hypot(x, y) == approx(2, abs=0.02)
    past_start = (np.arctan2(y, x) - start - turn + 0.1) % math.tau - 0.1
    assert (past_start.min(), past_start.max()) == approx((0, (end - start) % math.tau), abs=0.02)


def test_a_recording_shows_its_path_its_track_and_how_far_a_disc_has_turned():
    world = World()
    world.add_block(position=(1.2, 0.5), size=(0.2, 2))
    ball(world, velocity=(2, 1), spin=2)
    world.add_block(position=(0, -0.4), size=(0.1, 0.1), mass=1, track=((-0.5, -0.4), (0.5, -0.4)))
    recording = world.record(1000)
    world.step(300)
    seen = Seen(draw(recording))
    assert all(seen.has(FIRST, x, y, within=1) for x, y in [(0.5, 0.25), (0.98, 0.49), (0.5, 0.75)])
    assert seen.has(style.FLOOR, 0.5, 0.5) and seen.has(style.TRACK, -0.49, -0.4)
    assert seen.has("white", 0.06 * math.cos(2), 1 + 0.06 * math.sin(2), within=1)
    assert seen.has(FIRST, 0.06 * math.cos(2), 1 - 0.06 * math.sin(2))


@pytest.mark.parametrize("seed", range(3))
def test_a_thinned_path_keeps_every_corner_and_follows_every_curve(seed):
    rng = np.random.default_rng(seed)
    bends = np.repeat(rng.choice([0, 1e-5, 1e-3], 20), 1000) + (rng.random(20_000) < 1e-3) * math.pi
    speeds = np.repeat(rng.choice([0, 1e-3, 2e-3], 20), 1000)
    places = np.cumsum(speeds * np.exp(1j * np.cumsum(bends)))
    kept = shapes.turns_in(np.column_stack([places.real, places.imag]))
    along = np.cumsum(speeds)
    assert np.abs(np.interp(along, along[kept], places[kept]) - places).max() < 1e-3
    assert len(kept) < 3000


def test_a_crowd_takes_no_more_artists_than_a_few_and_an_odd_one_stands_out():
    def crowd(count):
        world = World()
        for number in range(count):
            ball(world, position=divmod(number, 32), velocity=(1, 0))
        ball(world, position=(-2, 0), radius=1)
        return draw(world.record(10))

    many = crowd(1000)
    assert len(many.get_children()) == len(crowd(9).get_children())
    assert Seen(many).has(SECOND, -2.5, 0)


def test_it_draws_on_the_axes_given_and_changes_no_setting_nor_the_world():
    world, settings = World(), dict(matplotlib.rcParams)
    axes = Figure().add_subplot(xlim=(-5, 5), xlabel="mine")
    assert draw(World(), ax=axes) is axes
    ball(world, velocity=(1, 0))
    draw(world, axes)
    assert (axes.get_xlim(), axes.get_xlabel(), world.time) == ((-5, 5), "mine", 0)
    assert not pyplot.get_fignums() and dict(matplotlib.rcParams) == settings


def test_the_wrong_thing_is_refused_with_the_mend():
    with pytest.raises(TypeError, match=r"world\.record, not a World"):
        animate(World())
    with pytest.raises(TypeError, match="a World, or a recording"):
        draw(World().motions())


@pytest.mark.parametrize("name", ["quarry", "orbit", "windmill"])
def test_a_table_and_its_world_show_the_same_obstacles(name):
    table = load_table(name)
    axes = [Figure(figsize=(3, 4)).add_subplot() for _ in range(2)]
    draw_table(axes[0], table)
    draw(table_world(table)[0], axes[1])
    side, end = table.surface.width / 2 - 0.25, table.surface.length / 2 - 0.25
    for each in axes:
        each.set(xlim=(-side, side), ylim=(-end, end), xticks=[], yticks=[], xlabel="", ylabel="")
    planned, built = map(Seen, axes)
    covered = [
        sum(map(seen.area_of, (style.SOLID, style.BUMPER, *style.SERIES))) for seen in (planned, built)
    ]
    puck = math.pi * table.puck.radius**2
    assert covered[0] + planned.area_of(style.HOLE) > 2 * puck
    assert covered[1] == approx(covered[0], abs=1.5 * puck)
    assert built.area_of(style.HOLE) == approx(planned.area_of(style.HOLE), abs=puck / 2)


def test_a_saved_animation_moves_in_real_time(tmp_path):
    world = World()
    ball(world, velocity=(1, 0))
    animate(world.record(1500, every=500)).save(tmp_path / "a.gif", writer="pillow")
    lefts, rights = [], []
    with Image.open(tmp_path / "a.gif") as film:
        for frame in range(film.n_frames):
            film.seek(frame)
            assert film.info["duration"] == 500
            is_ball = np.abs(np.asarray(film.convert("RGB"), int) - ImageColor.getrgb(FIRST)).max(axis=2) < 8
            columns = np.flatnonzero(is_ball.sum(axis=0) > 5)
            lefts.append(columns[0])
            rights.append(columns[-1])
    assert np.diff(rights) / (rights[0] - lefts[0]) == approx([0.5 / 0.2] * 3, rel=0.05)


@pytest.mark.parametrize(
    ("cycles", "every", "frames"), [(0, 1, 1), (5, 1, 6), (3000, 1, 76), (60_000, 10, 501)]
)
def test_an_animation_has_both_ends_and_a_bounded_length(cycles, every, frames):
    world = World()
    ball(world, velocity=(1, 0))
    shown = list(animate(world.record(cycles, every)).new_frame_seq())
    assert (len(shown), shown[0], shown[-1]) == (frames, 0, cycles // every)
    pyplot.gcf().canvas.draw()  # or matplotlib warns that it was never shown


def test_a_notebook_gets_a_player_with_every_frame_and_no_still_picture():
    world = World()
    ball(world, velocity=(1, 0))
    with matplotlib.rc_context({"animation.embed_limit": 0.001}):
        page = animate(world.record(2))._repr_html_()
    assert len(set(re.findall(r"data:image/png;base64,[^\"]+", page))) == 3
    assert not pyplot.get_fignums()


def test_an_animation_lives_as_long_as_its_figure(recwarn):
    animate(World().record(2))
    gc.collect()
    assert not recwarn.list  # matplotlib warns of one that is lost unseen
    pyplot.gcf().canvas.draw()


def test_a_users_settings_and_a_tables_odd_name_do_not_upset_a_commands_plot(cli, tmp_path, recwarn):
    shot = ["shot", "--from", 0, 0, "--velocity", 0, 0, "--seconds", 0, "--set", "name=$\\x$ 卓球", "--plot"]
    with matplotlib.rc_context({"figure.dpi": 10, "text.usetex": True}):
        cli(*shot, tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (1200, 760) and not recwarn.list


def test_without_matplotlib_the_mend_is_named_before_any_work(tmp_path):
    program = """
import json, sys
sys.modules["matplotlib"] = None
import shufflepuck, shufflepuck.cli
try:
    shufflepuck.plot.draw
except ImportError as error:
    print(json.dumps(str(error)))
shufflepuck.cli.main("shot --from 0 0 --velocity 1 1 --csv a.csv --plot a.png".split())
"""
    environment = {**os.environ, "PYTHONPATH": os.getcwd()}
    environment.pop("SHUFFLEPUCK_LAUNCHER", None)
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert "pip install '.[plot]'" in json.loads(result.stdout)
    assert result.returncode == 1 and "'.[plot]'" in result.stderr and "Traceback" not in result.stderr
    assert not list(tmp_path.glob("a.*"))
