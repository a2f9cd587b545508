"""Every name, argument, flag and JSON key that has been released, less the breaks in the changelog."""

import copy
import dataclasses
import json
import math
import pickle

import pytest
from pytest import approx

import shufflepuck
from shufflepuck import (
    Body,
    BotError,
    Command,
    Event,
    Impact,
    Match,
    Table,
    TableError,
    View,
    World,
    load_bot,
    load_table,
    table_world,
)
from shufflepuck.cli import main

OPPONENTS = ["pip", "bollard", "moxie", "echo", "carom", "vesper"]
TABLES = ["classic", "cafe", "glacier", "pinball", "quarry", "velvet", "windmill"]
FLAGS = {
    "play": "--table --set --opponent --demo --seed --size --fullscreen --quality --mute --lockstep --record "
    "--frames --json",
    "render": "--out --table --set --opponent --size --quality",
    "replay": "--verify --json",
    "match": "--table --set --games --seed --jobs --record --json",
    "shot": "--from --velocity --spin --seconds --table --set --sweep --csv --plot --json",
    "list": "--json",
    "check": "--set --json",
    "new": "--from --set",
}
SECTIONS = {
    "surface": "width length friction drag",
    "rails": "restitution friction",
    "goal": "width pane",
    "puck": "radius mass max_speed",
    "paddle": "shape radius size mass restitution friction max_speed max_force",
    "rules": "points serve shot_clock",
    "colours": "surface markings frame puck neon",
    "map": "rows tile",
}
OBSTACLES = {
    "block": "position size angle_degrees spin restitution friction",
    "post": "position radius restitution friction",
    "hole": "position radius",
}
SAMPLE_TABLE = "tests/samples/table-1.toml"
GAME_KEYS = "score winner seconds fouls own_goals"
SHOT_KEYS = "outcome seconds position velocity spin impacts"


def has_keys(document, names):
    return set(names.split()) <= set(document)


def test_the_names():
    names = "Body BotError Command Event Impact Match Table TableError View World"
    assert has_keys(shufflepuck.__all__, f"{names} load_bot load_table table_world")


def test_a_world_and_its_bodies():
    world = World(friction=0, drag=0)
    material = {"restitution": 1, "friction": 0}
    at_rest = {"velocity": (0, 0), "spin": 0, **material}
    wall = world.add_block(position=(1.1, 0), size=(0.2, 2), angle=0, mass=math.inf, **at_rest)
    puck = world.add_disc(position=[0, 0], radius=0.1, mass=1, max_speed=5, **at_rest)
    paddle = world.add_disc(position=(-1, 0), radius=0.1, mass=1)
    assert isinstance(puck, Body) and world.bodies == (wall, puck, paddle)

    puck.position, puck.velocity, puck.angle, puck.spin = (0.4, 0), (1, 0), 1, 2
    paddle.drive(target=(-1, 1), angle=None, max_speed=8, max_force=200)
    assert world.step() == []
    [impact] = world.step(cycles=999)
    time, a, b, point, normal, speed = impact
    assert impact == Impact(time=time, a=wall, b=puck, point=point, normal=normal, speed=speed)
    assert (impact.a, impact.b) == (a, b)
    assert (impact.time, impact.point.x, impact.normal.x, impact.speed) == approx((0.5, 1, -1, 1))

    x, y = puck.position
    assert (x, y, puck.velocity.x, puck.velocity.y, puck.angle, puck.spin) == approx((0.4, 0, -1, 0, 3, 2))
    assert (*puck.position, *puck.velocity) == (x, y, *puck.velocity)
    assert (world.time, *paddle.position) == approx((1, -1, 1))


def test_bodies_may_be_moved_through_each_other():
    world = World(0.01, 0.1)
    first, second = (world.add_disc(position=(x, 0), radius=0.1, mass=1) for x in (0, 1))
    first.position = (1, 0)
    second.position = (0, 0)
    world.step()
    for twin in (world.copy(), copy.deepcopy(world), pickle.loads(pickle.dumps(world))):
        assert [body.position for body in twin.bodies] == [(1, 0), (0, 0)]


def test_a_table_and_its_world():
    table = load_table(table=SAMPLE_TABLE, overrides={"rails.restitution": 0.5})
    assert isinstance(table, Table) and (table.name, table.rails.restitution) == ("Sample", 0.5)
    assert table.format == 1 and isinstance(table.description, str) and table.map.file == "map-1.txt"
    data = dataclasses.asdict(table)
    assert all(has_keys(data[section], names) for section, names in SECTIONS.items())
    assert all(has_keys(data[kind][0], names) for kind, names in OBSTACLES.items())
    world, puck = table_world(table=table)
    assert isinstance(world, World) and puck in world.bodies and puck.velocity == (0, 0)
    assert issubclass(TableError, ValueError) and issubclass(BotError, ValueError)
    with pytest.raises(TableError):
        load_table("no such table")


def test_a_match_with_its_views_commands_and_events():
    table = load_table("classic", {"rules.points": 1})
    match = Match(table=table, seed=1)
    assert (match.table, match.time, match.score, match.over) == (table, 0, (0, 0), False)

    view = match.view(side="near")
    time, score, seen_table, puck, me, opponent, in_play = view[:7]
    assert view == View(time, score, seen_table, puck, me, opponent)
    assert view[:7] == (view.time, view.score, view.table, view.puck, view.me, view.opponent, view.in_play)
    assert isinstance(view, View) and view._replace(in_play=not in_play).in_play is False
    assert list(view._asdict())[:7] == ["time", "score", "table", "puck", "me", "opponent", "in_play"]
    assert pickle.loads(pickle.dumps(view)) == view
    position, velocity, angle, spin = me
    assert (me.position, me.velocity, me.angle, me.spin) == (position, velocity, angle, spin)

    target, angle = command = Command(target=(0, -1), angle=0)
    assert command == Command((0, -1)) == (command.target, command.angle) == (target, angle)

    near, far, events = load_bot(name="vesper", seed=1), load_bot("Pip"), []
    while not match.over:
        events += match.tick(near=near.act(match.view("near")), far=far.act(view=match.view("far")))
    kind, time, side, position, speed = last = events[-1]
    assert last == Event(kind="over", time=time, side=side, position=position)
    assert (last.kind, last.time, last.side, last.position, last.speed) == (kind, time, side, position, speed)
    assert {"serve", "strike", "goal", "over"} <= {event.kind for event in events}
    with pytest.raises(BotError):
        load_bot("nobody")


@pytest.mark.parametrize("seed", [0, -5, 2**70, "text", 0.5])
def test_any_seed_that_random_takes_will_do(seed, classic):
    assert Match(classic, seed).view("near") == Match(classic, seed).view("near")


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags(command, cli):
    offered = {flag for parameter in main.commands[command].params for flag in parameter.opts}
    assert has_keys(offered, FLAGS[command])
    assert cli(command, "-h") == cli(command, "--help")


def test_the_documents_about_tables(cli, home, tmp_path):
    assert cli("--version").startswith("shufflepuck ")
    (home / "tables").mkdir(parents=True)
    cli("new", home / "tables" / "mine.toml", "--from", "cafe", "--set", "rules.points=3")
    listed = json.loads(cli("list", "--json"))
    assert [name for name in listed["tables"] if name in [*TABLES, "mine"]] == [*TABLES, "mine"]
    assert [name for name in listed["opponents"] if name in OPPONENTS] == OPPONENTS
    assert listed["opponents"][-1] == "vesper"

    checked = json.loads(cli("check", SAMPLE_TABLE, "--set", "rules.points=3", "--json"))
    assert has_keys(checked, "format name description") and checked["rules"]["points"] == 3
    assert all(has_keys(checked[section], names) for section, names in SECTIONS.items())
    assert all(has_keys(checked[kind][0], names) for kind, names in OBSTACLES.items())

    shot = ["shot", "--from", 0, 0, "--velocity", 2, 0, "--spin", 1, "--seconds", 0.5, "--table", "mine"]
    single = json.loads(cli(*shot, "--csv", tmp_path / "s.csv", "--plot", tmp_path / "s.png", "--json"))
    assert has_keys(single, SHOT_KEYS) and has_keys(single["impacts"][0], "time point speed")
    assert (tmp_path / "s.csv").read_text().startswith("time,x,y,vx,vy,angle,spin,speed\n")
    swept = json.loads(cli(*shot, "--sweep", "surface.drag=0,1", "--json"))["sweep"]
    assert has_keys(swept[0], SHOT_KEYS) and swept[1]["set"] == {"surface.drag": "1"}


def test_the_documents_about_matches(cli, tmp_path):
    short = ["--table", "classic", "--set", "rules.points=1", "--games", 1, "--seed", 1, "--jobs", 1]
    pair = json.loads(cli("match", "vesper", "pip", *short, "--record", tmp_path / "m.puck", "--json"))
    assert sum(pair["wins"]) == 1 and has_keys(pair["games"][0], GAME_KEYS)

    robin = json.loads(cli("match", "vesper", "pip", "moxie", *short, "--json"))
    assert has_keys(robin["ratings"][0], "bot rating uncertainty wins losses")
    assert has_keys(robin["pairs"][0], "bots wins games")

    replay = json.loads(cli("replay", tmp_path / "m.puck", "--verify", "--json"))
    assert has_keys(replay, "score verified ticks first_difference cut_short") and replay["verified"]
