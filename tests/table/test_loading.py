import dataclasses
import functools
import math
import os

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from shufflepuck import Command, Match, Table, TableError, load_table
from shufflepuck.table import schema
from shufflepuck.table.files.library import find_table, known_tables
from shufflepuck.table.files.load import table_from_data
from shufflepuck.table.files.writing import commented
from shufflepuck.table.value_types import Number
from tests.maps import ROOM, SHIPPED

CLEAN = """\
name = "Café"
[rails]
restitution = 0.9  # lively
[paddle]
shape = "block"
size = [0.2, 0.05]
[[post]]
position = [0.3, 0]
radius = 0.04
"""


def test_classic_has_the_documented_defaults(classic, table_file):
    assert classic.surface == schema.Surface(1.2, 2.4, 0.005, 0.1)
    assert (classic.rails, classic.goal.width) == (schema.Rails(0.81, 0.17), 0.38)
    assert classic.puck == schema.Puck(0.04, 0.03, 12)
    assert classic.rules == schema.Rules(7, "conceder", 7)
    assert load_table(table_file("format = 1")) == dataclasses.replace(classic, description="") == Table()


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_tables_survive_being_written_out(name, table_file):
    table = load_table(name)
    assert load_table(table_file(commented(table))) == table == table_from_data(schema.as_data(table), "data")
    assert list(known_tables()) == SHIPPED


@pytest.mark.parametrize(
    "content",
    [
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "  \t\n", "\n\n\n", "\r\r\n")),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.rstrip() + "\x1a",
        CLEAN.replace("rails", "RAILS").replace("restitution", "Restitution").replace("block", "Block"),
        CLEAN.replace("0.9", '"0.9"').replace("[0.2, 0.05]", '["0.2", " 0.05"]'),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content, table_file):
    table = load_table(table_file(content, "стол 桌.TOML"))
    assert table == load_table(table_file(CLEAN))
    assert (table.name, table.rails.restitution, table.post[0].restitution) == ("Café", 0.9, 0.9)


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("[rails]\nrestitusion = 0.8", 2, "Did you mean 'restitution'"),
        ("\n[rail]\nrestitution = 0.8", 2, "Did you mean 'rails'"),
        ("[puck]\nfriction = 0.1", 2, "surface.friction"),
        ("[rails]\n\nrestitution = 0,8", 3, "decimal comma. Write 0.8"),
        ('[rails]\nrestitution = "0,8"', 2, "decimal comma. Write 0.8"),
        ("[rails]\nrestitution = .8", 2, "Write 0.8"),
        ("[rails]\nfriction = 0.1\nfriction = 0.2\n", 3, "duplicate"),
        ("[rails]\nfriction = 0.1\nFriction = 0.2", 3, "twice"),
        ("[surface]\ndrag = nan", 2, "plain number"),
        ("[surface]\ndrag = NaN", 2, "plain number"),
        ("[surface]\ndrag = true", 2, "plain number"),
        ("[rails]\nrestitution = 81", 2, "write 0.81"),
        ("rails.restitution = -1", 1, "from 0 to 1"),
        ("[puck]\nradius = 40", 2, "millimetres, write 0.04"),
        ("[puck]\nradius = 40mm", 2, "leave the unit out"),
        ("[puck]\nradius = 0.3\n[surface]\nwidth = 0.5", 2, "smaller"),
        ("[goal]\nwidth = 0.07", 2, "too narrow for the 0.08 m puck"),
        ("[goal]\nwidth = 1.3", 2, "1.2 at most"),
        ("[rules]\npoints = 2.5", 2, "whole number"),
        ("[paddle]\nshape = block", 2, "in quotes"),
        ('[paddle]\nshape = "square"', 2, '"round" or "block"'),
        ("[post]\nradius = 1", 1, "[[post]]"),
        ("\n[[post]]\nradius = 0.1", 2, "post.1.position is missing"),
        (
            "[[post]]\nposition = [0, 0]\nradius = 0.1\n[[post]]\nposition = [0, -0.6]\nradius = 0.1",
            5,
            "serve spot",
        ),
        ("[[hole]]\nposition = [3, 0]\nradius = 0.1", 2, "off the table"),
        ("[[block]]\nposition = [0, 0]\nsize = [1.1, 0.1]", 1, "Open a path"),
        ("[[block]]\nposition = [0.35, 0]\nsize = [0.4, 0.02]\nspin = 1", 2, "could crush"),
        ("[[block]]\nposition = [0, 0]\nsize = [0.6, 0.02]\nspin = 50", 4, "outrun"),
        ('[map]\nfile = "missing.txt"', 2, "missing.txt"),
        (f'[surface]\nwidth = 1\n[map]\nrows = """\n{ROOM}"""', 2, "the map decides"),
        ('\n[map]\nrows = """\n11011\n1x001\n11011"""', 5, "row 2, column 2"),
        (" \n", 1, "empty"),
        ("[rails]\nfriction = 0.1\n[rails]\nrestitution = 0.5", 3, "duplicate"),
        ("[rails]\nfriction = 0.1\n[Rails]\nrestitution = 0.5", 3, "twice"),
        ("[paddle]\nsize = [0.3, 0.04]", 2, 'set paddle.shape to "block"'),
        ('[paddle]\nshape = "block"\nradius = 0.08', 3, "Set paddle.size instead"),
        (f'[map]\nrows = """\n{ROOM}tile = 0.1\n"""', 14, "does nothing among a map's rows"),
        ("```toml\nformat = 1\n```", 1, "Remove it"),
        (f"\nformat = {schema.FORMAT + 1}\nnovelty = 1", 2, "Update ShufflePuck"),
        ("a." * 100_000 + "a = 1", 1, "not a key"),
        ("[[ " + """'a,=' . "\\"#".""" * 50_000 + "a]]", 1, "not a key"),
        ("[[post]]\nposition = [0, 0]\nradius = 0.01\n" * 201, 1, "limit of 200"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_file_line_and_mend(content, line, words, table_file):
    path = table_file(content)
    with pytest.raises(TableError) as error:
        load_table(path)
    assert str(error.value).startswith(f"{path}:{line}: ")
    assert words in str(error.value)


def test_joiners_in_a_name_are_kept():
    name = "\U0001f469\u200d\U0001f4bb می\u200cز"
    assert load_table("classic", {"name": name}).name == name


def test_what_is_not_a_table_is_refused(tmp_path, table_file):
    cases = [
        ("clasic", "Did you mean 'classic'"),
        ("a/b.toml", "no such file"),
        (tmp_path, "not a plain file"),
    ]
    cases += [
        (table_file(b"#" * 1_000_001), "limit"),
        (table_file("a = " + "[" * 5000, "deep.toml"), "nested"),
    ]
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        cases.append((tmp_path / "pipe", "not a plain file"))
    for wanted, words in cases:
        with pytest.raises(TableError, match=words):
            load_table(wanted)


def test_overrides_apply_and_are_blamed_for_their_own_faults():
    table = load_table(
        "windmill",
        {"Rails.Restitution": "0.5", "block.1.spin": -1, "paddle.shape": "block", "paddle.size": "0.1, 0.02"},
    )
    assert (table.rails.restitution, table.block[0].spin, table.paddle.size) == (0.5, -1, (0.1, 0.02))
    for key, value in {"rails.restitution": 2, "rails.bounce": 1, "block.2.spin": 1, "drag": 1}.items():
        with pytest.raises(TableError, match=f"override {key}"):
            load_table("windmill", {key: value})


def test_an_override_that_would_do_nothing_is_refused(table_file):
    for table, key, value in [("classic", "paddle.size", (0.3, 0.04)), ("cafe", "paddle.radius", 0.08)]:
        for source in (table, table_file(commented(load_table(table)))):
            with pytest.raises(TableError, match=f"override {key}: {key} does nothing"):
                load_table(source, {key: value})
    with pytest.raises(TableError, match=r"puck\.max_speed is given twice"):
        load_table("classic", {"puck.max_speed": 5, "Puck.max-speed": 6})


def test_a_paddles_shape_can_be_changed_alone(table_file):
    rounded = load_table(table_file(CLEAN), {"paddle.shape": "round"})
    assert (rounded.paddle.shape, rounded.paddle.size) == ("round", (0.2, 0.05))
    assert load_table(table_file(commented(rounded))) == rounded


def test_a_users_table_is_found_by_name_and_hides_no_shipped_one(home):
    (home / "tables").mkdir(parents=True)
    for name in ("Mine.TXT", "classic.txt"):
        (home / "tables" / name).write_text(ROOM)
    assert load_table("mine").map and load_table("classic.txt").map
    assert not load_table("classic").map


@pytest.mark.parametrize("name", ["mine.toml.txt", "Mine.TOML.TXT", "mine.txt"])
@pytest.mark.parametrize(
    "text",
    [CLEAN, f'[puck]\nmass = 0.1\n[map]\nrows = """\n{ROOM}"""\n'],
)
def test_a_table_saved_as_plain_text_is_a_table(name, text, table_file):
    assert load_table(table_file(text, name)) == load_table(table_file(text))
    with pytest.raises(TableError, match=rf"{name}:1: .*text goes in quotes"):
        load_table(table_file("description = mine\n" + text, name))


def test_a_map_is_a_map_under_any_plain_text_name(table_file):
    assert load_table(table_file(ROOM, "room.toml.txt")).map.rows == ROOM.strip()


def test_a_file_with_txt_added_is_found_by_the_name_that_was_meant(home, table_file, cli):
    (home / "tables").mkdir(parents=True)
    cli("new", home / "tables" / "mine.toml.txt", "--set", "rules.points=3")
    assert list(known_tables()) == [*SHIPPED, "mine"]
    for wanted in ("mine", "mine.toml", "mine.toml.txt", home / "tables" / "mine.toml"):
        assert load_table(wanted).rules.points == 3
    (home / "tables" / "mine.txt").write_text(ROOM)
    assert list(known_tables()) == [*SHIPPED, "mine", "mine.toml.txt"]
    assert load_table("mine").map

    table_file(ROOM, "room.txt.txt")
    assert load_table(table_file('[map]\nfile = "room.txt"')).map.rows == ROOM.strip()


@functools.cache  # much damage leaves the table as it was
def plays_safely(table):
    match = Match(table, seed=1)
    view = match.view("near")
    for tick in range(300):
        x, y = view.puck.position
        match.tick(Command((x, y), tick), Command((-x, -y), -tick))
        view = match.view("near")
        for body, slack in ((view.puck, table.puck.radius), (view.me, 0), (view.opponent, 0)):
            assert math.isfinite(sum(body.velocity) + body.spin)
            assert abs(body.position.x) <= table.surface.width / 2
            assert abs(body.position.y) <= table.surface.length / 2 + slack + 1e-6


SHIPPED_TEXTS = [find_table(name).read_bytes() for name in SHIPPED]


@st.composite
def damaged(draw):
    content = draw(st.sampled_from([*SHIPPED_TEXTS, ROOM.encode()]))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        patch = draw(st.binary(max_size=3) | st.text("0129.-e[]{}=\"'\n,", max_size=4).map(str.encode))
        content = content[:start] + patch + content[start + draw(st.integers(0, 6)) :]
    return content


@pytest.mark.slow
@settings(max_examples=400)
@given(content=st.binary(max_size=200) | damaged(), suffix=st.sampled_from([".toml", ".toml", ".txt"]))
def test_any_bytes_give_a_playable_table_or_a_table_error(content, suffix, table_file):
    path = table_file(content, f"any{suffix}")
    try:
        table = load_table(path)
    except TableError as error:
        assert str(error).startswith(str(path))
    else:
        plays_safely(dataclasses.replace(table, name="", description=""))


TYPES = {name: key.value_type for name, key in schema.dotted_keys().items()}
NUMBERS = {name: (kind.low, kind.high) for name, kind in TYPES.items() if isinstance(kind, Number)}
EXTREMES = st.one_of([st.tuples(st.just(name), st.floats(*limits)) for name, limits in NUMBERS.items()])


@pytest.mark.slow
@settings(max_examples=120)
@given(name=st.sampled_from(SHIPPED), overrides=st.lists(EXTREMES, min_size=1, max_size=5).map(dict))
def test_any_accepted_numbers_play_without_nan_or_escape(name, overrides):
    try:
        table = load_table(name, overrides)
    except TableError:
        assume(False)
    plays_safely(table)


def test_the_first_format_still_opens():
    table = load_table("tests/samples/table-1.toml")
    assert (table.name, table.rules.serve, table.paddle.size, table.goal.pane) == (
        "Sample",
        "alternate",
        (0.15, 0.04),
        True,
    )
    assert (table.block[0].spin, table.post[0].restitution, table.hole[0].radius) == (1.5, 1, 0.05)
    assert (table.surface.width, table.surface.length) == approx((2.0, 1.8))
    assert table.map.rows == load_table("tests/samples/map-1.txt").map.rows == ROOM.strip()


def test_the_second_format_still_opens():
    table = load_table("tests/samples/table-2.toml")
    assert (table.format, table.rails) == (2, schema.Rails(0.81, 0.17, 0.25, 0.3))
    assert (table.block[0].mass, table.block[0].track) == (0.1, ((-0.3, 0), (0.35, 0)))
    assert table.zone == (
        schema.Zone((0.3, -0.3), (0.4, 0.3), None, 0.2, 0.1),
        schema.Zone((-0.2, 0.4), None, 0.15, 0.001, 0.02),
    )
