import math
import random

import pytest
from pytest import approx

from shufflepuck import Match, TableError, load_table, table_world
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.tiles import rectangles
from shufflepuck.table.geometry.transforms import turned_round
from shufflepuck.table.shot import Moment, shoot
from tests.maps import MAPS, ROOM, SHIPPED


@pytest.mark.parametrize(
    "content",
    [
        *(
            "\n".join(separator.join(row) for row in ROOM.split())
            for separator in (" ", ",", ";", "\t", ", ", "\xa0")
        ),
        *(
            title + ROOM
            for title in ("My room\n\n", "# 1 is a wall\n", "Level 2\n", "2026-12-25\n", "Room,,,,\n,,,,\n")
        ),
        ROOM.replace("\n", " \r\n\r\n").encode("utf-16"),
    ],
)
def test_a_map_as_people_type_it_reads_like_a_clean_one(content, table_file):
    assert load_table(table_file(content, "комната.TXT")).map.rows == ROOM.strip()


def edited(row, column, text, length=1):
    rows = ROOM.split()
    rows[row - 1] = rows[row - 1][: column - 1] + text + rows[row - 1][column - 1 + length :]
    return "\n".join(rows)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (edited(1, 4, "111", 3), "row 1, column 7: the far end has no goal"),
        (edited(4, 5, ""), "row 4, column 12: this row has 11 tiles"),
        (edited(1, 5, "00"), "row 1, column 13: this row has 13 tiles"),
        (edited(3, 6, "O"), "row 3, column 6: 'O' is not a tile"),
        (edited(1, 2, "l"), "row 1, column 2: 'l' is not a tile"),
        (edited(5, 12, "0"), "row 5, column 12: there is a gap in the side"),
        (edited(5, 2, "1" * 10, 10), r"row 5, column \d+: the way between the goals ends"),
        (edited(5, 2, "2" * 10, 10), r"row \d, column \d+: the way between the goals ends"),
        ("11011\n" + "10001\n" * 320 + "11011", "limit of 320 x 320"),
        ("just words", "3 or more rows"),
    ],
    ids=range(10),
)
def test_an_unplayable_map_is_refused_with_its_row_and_column(content, words, table_file):
    with pytest.raises(TableError, match=rf"room.txt:\d+: .*{words}"):
        load_table(table_file(content, "room.txt"))


@pytest.mark.parametrize(("gap", "is_playable"), [("0", False), ("00", True)])
def test_a_path_must_be_wider_than_the_puck(gap, is_playable, table_file):
    end, floor = "1" * 10 + "0" * 6 + "1" * 10, ["1" + "0" * 24 + "1"] * 14
    path = table_file("\n".join([end, *floor, ("1" * 5 + gap).ljust(26, "1"), *floor, end]), "gap.txt")
    if is_playable:
        assert load_table(path).map.tile == approx(2.4 / 31)
    else:
        with pytest.raises(TableError, match="row 16"):
            load_table(path)


def test_merged_rectangles_cover_exactly_the_walls():
    rng = random.Random(1)
    for _ in range(100):
        rows = ["".join(rng.choices("0112", k=9)) for _ in range(7)]
        covered = [
            (r, c)
            for top, end, left, right in rectangles(rows, "1")
            for r in range(top, end)
            for c in range(left, right)
        ]
        assert sorted(covered) == [(r, c) for r in range(7) for c in range(9) if rows[r][c] == "1"]


def test_goals_lie_where_the_gaps_are_and_the_far_player_sees_them_turned(table_file):
    table = load_table(table_file(ROOM, "room.txt"))
    assert [tuple(end[0]) for end in layout_of(table).goals] == [approx((0, 1)), approx((-0.6, 0))]
    turned = Match(table).view("far").table
    assert [tuple(end[0]) for end in layout_of(turned).goals] == [approx((0, 0.6)), approx((-1, 0))]
    assert turned_round(turned).map == table.map


@pytest.mark.parametrize("name", MAPS)
def test_a_match_starts_on_clear_floor(name, table_file):
    table = load_table(table_file(MAPS[name], "map.txt"))
    rows, tile = table.map.rows.split(), table.map.tile
    for seed in range(10):
        view = Match(table, seed).view("near")
        assert view.me.position.y < 0 < view.opponent.position.y
        for x, y in (view.puck.position, view.me.position, view.opponent.position):
            assert rows[int(len(rows) / 2 - y / tile)][int(len(rows[0]) / 2 + x / tile)] == "0"


def test_the_largest_map_loads_and_plays(table_file):
    rng = random.Random(1)
    end = "1" * 150 + "0" * 20 + "1" * 150
    rows = ["1" + "".join(rng.choices("01", (99, 1), k=318)) + "1" for _ in range(318)]
    table = load_table(table_file("\n".join([end, *rows, end]), "vast.txt"), {"map.tile": 0.1})
    world, puck = table_world(table)
    puck.velocity = (11, 3)
    assert world.step(5000)
    assert max(map(abs, puck.position)) < table.surface.width / 2 == approx(15.9)


@pytest.mark.parametrize(("offset", "outcome"), [(-1e-4, "hole"), (1e-4, "moving")])
def test_a_puck_drops_exactly_when_its_centre_is_over_a_hole(offset, outcome, table_file):
    """It clips the hole for well under a millisecond."""
    round_hole = load_table(table_file("[[hole]]\nposition = [0, 0]\nradius = 0.05"))
    assert shoot(round_hole, Moment(0, 0.05 + offset, -0.3, 0, 12, 0, 0), 0.05).outcome == outcome
    tiles = load_table(table_file(ROOM, "room.txt"))  # the hole's near right corner is (0.4, -0.1)
    assert shoot(tiles, Moment(0, 0.2 + offset, -0.3, 8, 8, 0, 0), 0.05).outcome == outcome


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.slow
def test_no_shot_leaves_a_shipped_table_except_by_a_goal_or_a_hole(name):
    table, rng = load_table(name), random.Random(name)
    for _ in range(30):
        angle = rng.uniform(0, math.tau)
        shot = shoot(
            table, Moment(0, 0, -0.5, 12 * math.cos(angle), 12 * math.sin(angle), 0, 0), 5, stride=10
        )
        end = shot.path[-1]
        assert abs(end.x) <= table.surface.width / 2 - table.puck.radius + 1e-6
        assert (abs(end.y) == approx(table.surface.length / 2 + table.puck.radius)) == (
            shot.outcome == "goal"
        )
