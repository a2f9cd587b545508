"""Play always goes on: the puck comes back, and one that nobody can strike is called dead."""

import contextlib
import math
import random

import numpy as np
import pytest

from shufflepuck import Command, Match, TableError, load_bot, load_table
from tests.chaser import chase
from tests.oracles import box_gap

PARKED = Command((9, -9))
PLAIN_TABLES = 24  # seeds: later ones add rounded corners, blockers and zones
SEEDS = range(PLAIN_TABLES + 16)


def random_map(rng):
    width, length = rng.randint(1, 9), rng.randint(4, 16)

    def end():
        left = rng.randrange(width)
        return ("1" * (left + 1) + "0" * rng.randint(1, width - left)).ljust(width + 2, "1")

    rows = ["1" + "".join(rng.choices("012", (30, 2, 1), k=width)) + "1" for _ in range(length)]
    return {"map.rows": "\n".join([end(), *rows, end()]), "map.tile": rng.uniform(0.09, 0.3)}


def random_obstacles(rng):
    def place():
        return f"position = [{rng.uniform(-0.6, 0.6)}, {rng.uniform(-1.2, 1.2)}]\n"

    def block(spin):
        size = f"size = [{rng.uniform(0.05, 0.5)}, {rng.uniform(0.02, 0.1)}]\n"
        return f"[[block]]\n{place()}{size}angle_degrees = {rng.uniform(0, 180)}\nspin = {spin}\n"

    kinds = [
        lambda: f"[[post]]\n{place()}radius = {rng.uniform(0.01, 0.15)}\n",
        lambda: f"[[hole]]\n{place()}radius = {rng.uniform(0.01, 0.15)}\n",
        lambda: block(spin=rng.choice([0, 0, 3])),
    ]
    return "".join(rng.choice(kinds)() for _ in range(rng.randrange(7)))


def random_blocker(rng):
    x, y = rng.uniform(-0.3, 0.3), rng.uniform(-1, 1)
    across, along = rng.uniform(0.02, 0.3), rng.choice([0, rng.uniform(-0.2, 0.2)])
    return f"""
        [[block]]
        position = [{x}, {y}]
        size = [{rng.uniform(0.03, 0.2)}, {rng.uniform(0.02, 0.1)}]
        angle_degrees = {rng.choice([0, rng.uniform(0, 180)])}
        mass = {rng.choice([0.002, 0.1, 20])}
        track = [[{x - across}, {y - along}], [{x + across}, {y + along}]]
    """


def random_zone(rng):
    shape = rng.choice([f"radius = {rng.uniform(0.05, 0.4)}", f"size = [{rng.uniform(0.1, 1)}, 0.3]"])
    return f"""
        [[zone]]
        position = [{rng.uniform(-0.3, 0.3)}, {rng.uniform(-0.6, 0.6)}]
        {shape}
        friction = {rng.choice([0, 0.1, 2])}
        drag = {rng.choice([0, 5])}
    """


def random_novelties(rng, has_blocker):
    rails = f"[rails]\ncorner_radius = {rng.uniform(0.01, 0.6)}\ntangential_restitution = {rng.random()}\n"
    zones = "".join(random_zone(rng) for _ in range(rng.randint(1, 3)))
    return rails + zones + (random_blocker(rng) if has_blocker else "")


def random_table(seed, path):
    """The first that is accepted."""
    rng = random.Random(seed)
    while True:
        overrides = {
            "paddle.shape": rng.choice(["round", "block"]),
            "paddle.radius": rng.uniform(0.03, 0.14),
            "paddle.size": (rng.uniform(0.08, 0.4), 0.04),
            "rules.shot_clock": rng.choice([0, 2]),
            "rules.points": 999,
        }
        is_map = seed % 2 == 0
        content = "format = 1\n" + ("" if is_map else random_obstacles(rng))
        if seed >= PLAIN_TABLES:
            content += random_novelties(rng, has_blocker=seed % 4 != 0)
        path.write_text(content)
        with contextlib.suppress(TableError):
            return load_table(path, overrides | (random_map(rng) if is_map else {}))


@pytest.fixture(scope="module")
def starts(tmp_path_factory):
    """A new match on each random table, to be copied."""
    path = tmp_path_factory.mktemp("tables") / "table.toml"
    return [Match(random_table(seed, path), seed) for seed in SEEDS]


def idle(match):
    return [Command(match.view(side).me.position) for side in ("near", "far")]


def parked(match):
    return PARKED, PARKED


def squatting(match):
    """Both sit where the serve is due."""
    return [Command((0, -match.table.surface.length / 4))] * 2


def place_anywhere(match, rng, speed):
    surface = match.table.surface
    while True:
        position = rng.uniform(-0.5, 0.5) * surface.width, rng.uniform(-0.5, 0.5) * surface.length
        with contextlib.suppress(ValueError):
            return match.place_puck(position, (rng.gauss(0, speed), rng.gauss(0, speed)))


@pytest.mark.slow
@pytest.mark.parametrize("players", [idle, parked, squatting, chase])
def test_a_puck_that_is_out_of_play_comes_back_within_three_seconds(players, starts):
    comebacks = 0
    for seed, start in enumerate(starts):
        match = start.copy()
        match.tick(*players(match))  # which takes the first serve's event
        place_anywhere(match, random.Random(f"{players.__name__} {seed}"), speed=4)
        last_in_play = match.time
        while match.time < 3.5 or match.time > last_in_play:
            comebacks += sum(event.kind == "serve" for event in match.tick(*players(match)))
            if match.view("near").in_play:
                last_in_play = match.time
            assert match.time - last_in_play < 3, seed
    assert comebacks >= 5


def is_touchable(table, puck):
    """By brute force: whether a paddle fits anywhere against the puck, however it would get there."""
    paddle = table.paddle
    radius = math.hypot(*paddle.size) / 2 if paddle.shape == "block" else paddle.radius
    fixed = [block for block in table.block if not (block.spin or block.track)]
    boxes = [(one.position, one.size, math.radians(one.angle_degrees)) for one in fixed]
    if table.map:
        rows, tile = table.map.rows.split(), table.map.tile
        walls = [
            (c + 0.5 - len(row) / 2, len(rows) / 2 - r - 0.5)
            for r, row in enumerate(rows)
            for c in range(len(row))
            if row[c] == "1"
        ]
        boxes += [((x * tile, y * tile), (tile, tile), 0) for x, y in walls]

    # Many places are tried, since a paddle may fit a lane with only a millimetre to spare.
    ring = np.exp(1j * np.linspace(0, math.tau, 2000)) * (radius + table.puck.radius)
    centres = complex(*puck) + np.append(0, np.outer([0.5, 1], ring))
    centres = centres[abs(centres.real) < table.surface.width / 2 - radius]
    centres = centres[abs(centres.imag) < table.surface.length / 2 - radius]
    for post in table.post:
        centres = centres[abs(centres - complex(*post.position)) > radius + post.radius]
    for box in boxes:
        if math.dist(puck, box[0]) < 2 * radius + table.puck.radius + math.hypot(*box[1]) / 2:
            centres = centres[box_gap((centres.real, centres.imag), radius, *box)[0] > 0]
    return len(centres) > 0


@pytest.mark.slow
def test_a_puck_at_rest_that_no_paddle_can_touch_is_called_dead(starts, table_file):
    beside_alleys = ["101000101"] * 5  # few random tables have such places, so this one makes sure of some
    rows = ["111101111", *beside_alleys, "100000001", "100000001", *beside_alleys, "111101111"]
    alleys = load_table(table_file("\n".join(rows), "alleys.txt"), {"map.tile": 0.2, "paddle.radius": 0.12})
    untouchable = 0
    for seed, start in enumerate([*starts, *(Match(alleys, seed) for seed in range(3))]):
        table, rng = start.table, random.Random(seed)
        for _ in range(60):
            match = start.copy()
            place_anywhere(match, rng, speed=0)
            if not is_touchable(table, match.view("near").puck.position):
                untouchable += 1
                kinds = {event.kind for _ in range(400) for event in match.tick(*idle(match))}
                assert kinds & {"dead", "hole", "post"} and "foul" not in kinds, seed
    assert untouchable >= 10


def test_paddles_that_cover_every_serve_spot_are_sent_home(table_file):
    rows = "10001\n" * 10
    table = load_table(
        table_file(rows, "lane.txt"), {"map.tile": 0.1, "paddle.shape": "block", "rules.shot_clock": 1}
    )
    match = Match(table)
    events = [event for _ in range(2500) for event in match.tick(Command((0, -0.1)), Command((0, -0.1)))]
    stoppages = [event.time for event in events if event.kind in ("foul", "dead", "goal") and event.time < 9]
    serves = [event.time for event in events if event.kind == "serve"]
    assert len(stoppages) >= 2
    assert serves[1:] == pytest.approx([time + 1 for time in stoppages], abs=0.01)


def test_a_puck_that_bounces_for_ever_behind_a_paddle_is_called_dead():
    lossless = {"surface.friction": 0, "surface.drag": 0, "rails.restitution": 1, "rules.shot_clock": 0}
    match = Match(load_table("cafe", lossless))
    match.place_puck((0, -1.16), (1, 0))
    events = [event for _ in range(1900) for event in match.tick(*idle(match))]
    assert [event.kind for event in events if event.kind != "rail"] == ["serve", "dead"]


@pytest.mark.slow
@pytest.mark.parametrize("x", [0, 0.25, 0.459])
@pytest.mark.parametrize("y", [0.98, 1.02, 1.06, 1.1, 1.16])
def test_a_puck_before_the_cafes_goal_is_played_or_called_dead(x, y):
    match, bot = Match(load_table("cafe")), load_bot("vesper")
    for _ in range(100):
        match.tick(PARKED, Command((-0.4, -0.2)))
    match.place_puck((x, y))
    events = []
    while not events:
        events = match.tick(PARKED, bot.act(match.view("far")))
    assert events[0].kind in ("strike", "dead")
