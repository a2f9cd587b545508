"""`shufflepuck fit`, from a tracker's file to a table that plays."""

import json
import math
import re
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageColor
from pytest import approx

from shufflepuck import load_table, table_world
from shufflepuck.cli import main
from shufflepuck.fit import figure
from shufflepuck.fit.parameters import values_in
from tests.fit.simulator import Truth, View, any_glide, as_csv, film, path

PAGE = Path("docs/fitting.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def glides(table_file):
    """A recording with no bounce, which is quick to fit."""
    rows = film(Truth(), 1, shots=8, seconds=1, start=any_glide)
    return table_file(as_csv(rows), "glides.csv")


@pytest.mark.slow
def test_files_from_trackers_become_a_table_that_plays_and_a_picture(cli, table_file):
    rows = film(Truth(), seed=1)
    first, second = np.split(rows, 2)
    table_file(as_csv(first), "first.csv")
    in_cm = as_csv(second * [1, 1000, 100, 100, 1] + [0, 0, 60, 120, 0], "Run,Time (ms),X (cm),Y (cm)")
    table_file("Sunday\n" + in_cm.replace(",", ";").replace(".", ","), "second.csv")
    options = "--set rules.points=3 --out mine.toml --plot fit.png --json"
    document = json.loads(cli("fit", "first.csv", "second.csv", *options.split()))

    assert document.keys() == {"values", "miss_mm"}
    assert document["values"].keys() == Truth().by_key().keys()
    for key, true_value in Truth().by_key().items():
        assert document["values"][key]["value"] == approx(
            true_value, abs=4 * document["values"][key]["error"]
        )
    assert document["miss_mm"]["after"] < 5 < 20 < document["miss_mm"]["before"]

    table = load_table("mine.toml")
    assert values_in(table) == {key: found["value"] for key, found in document["values"].items()}
    assert (table.name, table.rules.points) == ("mine", 3)
    assert re.search(r"# +rails.restitution +0\.7\d+ ± 0\.00", Path("mine.toml").read_text(encoding="utf-8"))
    world, puck = table_world(table)
    puck.position, puck.velocity, puck.spin = (0, -0.8), (2.5, 1), 0
    world.step(1000)
    [true_place] = path([0, -0.8, 2.5, 1, 0, 0], np.array([1.0]), Truth())[:, :2]
    assert math.dist(puck.position, true_place) < 0.01

    with Image.open("fit.png") as picture:
        paths = np.array(picture)[750:1000]
    for colour in (figure.RECORDED, figure.BEFORE, figure.AFTER):
        assert (paths == ImageColor.getrgb(colour)).all(axis=2).sum() > 100


@pytest.mark.slow
def test_the_manuals_commands_recover_the_values_of_a_shot(cli):
    [block] = [block for block in re.findall(r"```sh\n(.*?)```", PAGE, re.S) if "shufflepuck shot" in block]
    shot, fit = (shlex.split(line)[1:] for line in block.replace("\\\n", "").splitlines())
    cli(*shot)
    expected = values_in(load_table("classic", dict(word.split("=") for word in shot if "=" in word)))
    found = json.loads(cli(*fit, "--json"))["values"]
    assert {key: found[key]["value"] for key in found} == approx(expected, abs=0.001)
    assert all(estimate["error"] for estimate in found.values())


@pytest.mark.slow
def test_what_is_not_determined_is_marked_everywhere_with_advice(cli, glides):
    report = cli("fit", glides, "--set", "rails.restitution=0.6", "--out", "mine.toml")
    for text in (report, Path("mine.toml").read_text(encoding="utf-8")):
        assert re.search(r"rails.restitution .*0\.6 +not determined", text)
        assert "To determine rails.restitution, film shots that bounce squarely" in text
    found = json.loads(cli("fit", glides, "--json"))["values"]
    assert found["rails.restitution"] == {"value": 0.81, "error": None}


@pytest.mark.slow
def test_corners_place_a_recording_that_its_bounces_cannot(cli, table_file):
    view = View(slant=25, bearing=70)
    name = table_file(as_csv(view.seen(film(Truth(), 1, shots=10, seconds=0.8, start=any_glide))), "px.csv")
    assert re.search(r"To determine surface.friction, film shots that bounce off each", cli("fit", name))
    corners = [
        f"{x:.0f},{y:.0f}" for x, y in view.pixels(np.array([[1, 2], [-1, -2], [1, -2], [-1, 2]]) * 0.6)
    ]
    found = json.loads(cli("fit", name, "--json", "--corners", *corners))["values"]["surface.friction"]
    assert found["value"] == approx(Truth().friction, abs=3 * found["error"])


def test_tracks_of_no_known_scale_are_not_passed_off_as_metres(cli, table_file):
    rows = View(slant=20).seen(film(Truth(), 1, shots=2, seconds=0.8, start=any_glide))
    assert "no known scale" in cli("fit", table_file(as_csv(rows), "px.csv"), "--tracks", "tracks.csv")
    assert Path("tracks.csv").read_text().startswith("run,time (s),picture x (px),picture y (px)\n")
    assert np.loadtxt("tracks.csv", delimiter=",", skiprows=1) == approx(rows, abs=1e-4)


@pytest.mark.slow
def test_the_report_opens_with_what_was_seen_so_that_a_wrong_clock_shows(cli, table_file):
    rows = film(Truth(), 1, shots=8, seconds=1, rate=120, start=any_glide)
    top_speed = (
        np.linalg.norm(np.diff(rows[:, 2:4].reshape(8, -1, 2)[:, [0, 36]], axis=1), axis=2).max() / 0.3
    )
    slowed = table_file(as_csv(rows * [1, 4, 1, 1, 1]), "slowed.csv")
    report = cli("fit", slowed)
    assert report.startswith("Saw 32.0 s at 30 frames a second")
    assert "If this is slow motion" in report
    assert cli("fit", slowed, "--fps", "120").startswith(
        f"Saw 8.0 s at 120 frames a second: 8 shots, with a top speed of {top_speed:.1f} m/s."
    )


@pytest.mark.slow
def test_clips_of_one_shot_each_are_placed_together(cli, table_file):
    rows = View(slant=20).seen(film(Truth(), seed=2, shots=6))
    names = [table_file(as_csv(part), f"{number}.csv") for number, part in enumerate(np.split(rows, 6))]
    found = json.loads(cli("fit", *names, "--json"))["values"]["rails.restitution"]
    assert found["value"] == approx(Truth().restitution, abs=0.003)
    assert found["error"] < 0.002


@pytest.mark.slow
def test_a_recording_too_short_to_leave_any_out_says_so_and_is_still_drawn(cli, table_file):
    short = table_file(
        as_csv(film(Truth(), 1, 1, seconds=0.3, start=lambda rng: [0, 0, 0, 1, 0, 0])), "a.csv"
    )
    assert "The miss was not measured" in cli("fit", short, "--plot", "fit.png")
    assert json.loads(cli("fit", short, "--json"))["miss_mm"] == {"before": None, "after": None}
    assert Path("fit.png").exists()


def test_obstacles_that_are_like_the_rails_or_the_surface_follow_the_fit(cli, glides, table_file):
    start = table_file("format = 2\n[[zone]]\nposition = [0.4, 0.5]\nradius = 0.05\nfriction = 0.2\n")
    cli("fit", glides, "--table", start, "--out", "mine.toml")
    table = load_table("mine.toml")
    assert table.surface.drag == approx(Truth().drag, abs=0.04)
    assert (table.zone[0].friction, table.zone[0].drag) == (0.2, table.surface.drag)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--out glides.csv", "--out would replace glides.csv"),
        ("--plot glides.csv", "--plot would replace glides.csv"),
        ("--out both --plot both", "--out and --plot both name both"),
        ("--out nowhere/mine.toml", "its folder does not exist"),
        ("--corners 0,0 9,0 9,9 nine", "'nine' is not a point"),
        ("--corners 0,0 1,1 2,2 0,9", "are not the corners of a table"),
        ("--tracks glides.csv", "--tracks would replace glides.csv"),
        ("--fps nan", "not a number"),
        ("missing.csv", "missing.csv: cannot be read"),
    ],
)
def test_a_mistake_is_refused_with_nothing_lost(options, message, cli, glides):
    before = glides.read_bytes()
    assert message in cli("fit", glides.name, *options.split(), code=2)
    assert glides.read_bytes() == before
    assert list(Path().iterdir()) == [Path(glides.name)]


def test_a_long_fit_shows_its_progress_apart_from_its_result(glides, monkeypatch):
    monkeypatch.setattr("shufflepuck.cli.fit._BETWEEN_PROGRESS_LINES", 0)
    result = CliRunner().invoke(main, ["fit", str(glides), "--json"])
    shares = [int(share) for share in re.findall(r"(\d+)% ", result.stderr)]
    assert shares == sorted(shares)
    assert (shares[0] <= 10, shares[-1]) == (True, 100)
    assert "values" in json.loads(result.stdout)


def test_without_scipy_it_says_how_to_get_it(glides, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    monkeypatch.delenv("SHUFFLEPUCK_LAUNCHER", raising=False)
    result = CliRunner().invoke(main, ["fit", str(glides)], catch_exceptions=False)
    assert result.exit_code == 1
    assert "pip install '.[fit]'" in result.stderr
