"""Nothing that is given on the command line is dropped in silence."""

import csv
import json
import math

import click
import pytest
from PIL import Image
from pytest import approx

from shufflepuck import load_table
from shufflepuck.cli import main
from tests.maps import ROOM

SHOT = ["shot", "--from", 0, 0, "--velocity", 2, 0, "--seconds", 0.5, "--set", "surface.friction=0"]
SINGLE_VALUED = [
    pytest.param(command.name, option, id=f"{command.name} {option.opts[0]}")
    for command in main.commands.values()
    for option in command.params
    if isinstance(option, click.Option) and not (option.multiple or option.is_flag)
]
TAKING_SET = [
    name for name, command in main.commands.items() if "overrides" in [p.name for p in command.params]
]


@pytest.mark.parametrize(("command", "option"), SINGLE_VALUED)
def test_an_option_that_is_given_twice_is_refused(command, option, cli):
    given = [option.opts[0], *["1"] * option.nargs]
    assert f"{option.opts[0]} is given 2 times" in cli(command, *given, *given, code=2)


@pytest.mark.parametrize("command", TAKING_SET)
def test_a_key_that_is_set_twice_is_refused_in_any_spelling(command, cli):
    message = cli(command, "--set", "puck.max_speed=5", "--set", "Puck.Max-Speed=6", code=2)
    assert "puck.max_speed is given 2 times" in message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--sweep surface.friction=0.1,0.2", "surface.friction is given 2 times"),
        ("--sweep surface.drag=0,1 --sweep surface.drag=2", "surface.drag is given 2 times"),
        ("--sweep surface.drag=0,1,0", "the same value twice"),
        ("--sweep surface.drag=1,2,3,4,5,6,7,8,9", "limit of 8"),
        ("--sweep a=1,2,3,4,5 --sweep b=1,2,3,4,5 --sweep c=1,2,3", "75 combinations"),
    ],
)
def test_a_sweep_that_cannot_be_honoured_is_refused(arguments, words, cli):
    assert words in cli(*SHOT, *arguments.split(), code=2)


def test_many_long_shots_are_refused_with_a_length_that_would_do(cli):
    sweeps = "--sweep surface.drag=0,1,2 --sweep rails.friction=0,0.1,0.2,0.3"
    assert "--seconds 400" in cli(*f"shot --from 0 0 --velocity 1 0 --seconds 600 {sweeps}".split(), code=2)


@pytest.mark.slow
def test_several_sweeps_give_every_combination_in_every_output(cli, tmp_path):
    arguments = [*SHOT, "--sweep", "surface.drag=0,0.5", "--sweep", "rails.restitution=0.5,0.7,0.9"]
    pairs = [(drag, restitution) for drag in ("0", "0.5") for restitution in ("0.5", "0.7", "0.9")]
    speeds = [2 * float(restitution) * math.exp(-0.5 * float(drag)) for drag, restitution in pairs]

    found = json.loads(cli(*arguments, "--json"))["sweep"]
    assert [shot["set"] for shot in found] == [{"surface.drag": d, "rails.restitution": r} for d, r in pairs]
    assert [-shot["velocity"][0] for shot in found] == approx(speeds, rel=1e-3)

    printed = cli(*arguments, "--csv", tmp_path / "s.csv", "--plot", tmp_path / "s.png")
    assert all(f"surface.drag={d}, rails.restitution={r}" in printed for d, r in pairs)
    with (tmp_path / "s.csv").open(newline="") as file:
        last = {(row["surface.drag"], row["rails.restitution"]): row for row in csv.DictReader(file)}
    assert list(last) == pairs
    assert [float(row["speed"]) for row in last.values()] == approx(speeds, rel=1e-3)
    with Image.open(tmp_path / "s.png") as picture:
        assert picture.size == (2 * 1200, 760)


@pytest.mark.parametrize(
    ("sweeps", "panels"),
    [
        (
            "--sweep surface.drag=0,1 --sweep rails.friction=0,1",
            [(f"surface.drag={drag}", 1.2, ["rails.friction=0", "rails.friction=1"]) for drag in (0, 1)],
        ),
        ("--sweep surface.width=1,2", [("Classic", width, [f"surface.width={width}"]) for width in (1, 2)]),
    ],
)
def test_each_panel_of_a_plot_names_its_shots_and_shows_their_own_table(
    sweeps, panels, cli, tmp_path, monkeypatch
):
    drawn = []

    def picture(panels):
        drawn.extend((table.name, table.surface.width, list(shots)) for table, shots in panels)
        return Image.new("RGB", (4, 4))

    monkeypatch.setattr("shufflepuck.plot.shots.picture", picture)
    cli(*SHOT, *sweeps.split(), "--plot", tmp_path / "s.png")
    assert drawn == panels


def test_a_delay_that_would_slow_nobody_is_refused(cli):
    assert "only bots from files" in cli("match", "sparring:80", "pip", "--delay", 500, code=2)


def test_a_new_map_keeps_the_keys_that_it_was_given(cli, table_file, tmp_path):
    cli("new", tmp_path / "a.txt", "--from", table_file(ROOM, "room.txt"), "--set", "rules.points=3")
    cli("new", tmp_path / "b.txt", "--from", "quarry")
    assert load_table(tmp_path / "a.txt") == load_table(tmp_path / "room.txt", {"rules.points": 3})
    assert load_table(tmp_path / "b.txt") == load_table("quarry")


@pytest.mark.parametrize(
    ("arguments", "fullscreen"),
    [("", None), ("--size 640x480", False), ("--size 640x480 --fullscreen", True)],
)
def test_a_size_overrides_a_saved_fullscreen(arguments, fullscreen, cli, monkeypatch):
    opened = {}
    monkeypatch.setattr("shufflepuck.cli.play.open_window", lambda _, **options: opened.update(options))
    cli("play", *arguments.split())
    assert opened["forced"].get("fullscreen") is fullscreen
