"""A table's data may come from a stranger, with anything in it that msgpack can carry."""

import datetime
import functools
import math
import random
from pathlib import Path

import msgspec
import pytest

from shufflepuck import TableError, load_table
from shufflepuck.table.files import library
from shufflepuck.table.files.load import table_from_data
from shufflepuck.table.files.toml_text import key_lines
from shufflepuck.table.schema import as_data
from tests.maps import ROOM, SHIPPED

LONGEST_MESSAGE = 400  # characters


def nested(depth):
    return functools.reduce(lambda inner, _: [inner], range(depth), [])


ODD_KEYS = ["", "file", "rows", "map", "block", "track", "format", "Name", "a.b", "." * 999, "\x1b", 1, None]
ODD_VALUES = [
    *(None, True, b"1", datetime.datetime.now(datetime.UTC), msgspec.msgpack.Ext(1, b"x"), {b"x": 1}),
    *(0, -1, 1, 2, 0.002, 1e-320, 50, 100, 2**64 - 1, -(2**63), 1e308, math.inf, -math.inf, math.nan),
    *("", "block", "nan", "1e999", "3 g", "1,5", "[1, 2] cm", "\x00\x1b[2J", "9" * 5000, "3." + "0" * 999),
    *(ROOM, "\ufb2c" * 300, __file__, {"file": __file__}, {"rows": ROOM}, {(1, 2): 3}, nested(300)),
    *([], {}, [{}], [None, None], [0, 0], ["1 m", []], [[0, 0], [0, 0]], [[-0.1, 0], [0.1, 0]], [0] * 999),
]


def as_received(table):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(as_data(table)))


def places_in(container):
    for place, value in container.items() if isinstance(container, dict) else enumerate(container):
        yield container, place
        if isinstance(value, dict | list):
            yield from places_in(value)


def mutate(data, rng):
    for container, place in reversed(rng.sample(list(places_in(data)), rng.randint(1, 2))):
        old, choice = container[place], rng.random()
        if choice < 0.1 and isinstance(container, dict):
            del container[place]
        elif choice < 0.3 and isinstance(container, dict):
            container[rng.choice(ODD_KEYS)] = rng.choice([old, rng.choice(ODD_VALUES)])
        elif choice < 0.4 and isinstance(old, float | list):
            container[place] = old * rng.choice([0, -1, 2, 300])
        else:
            container[place] = rng.choice(ODD_VALUES)


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.slow
def test_any_data_gives_a_table_that_can_be_passed_on_or_a_short_error(name, monkeypatch):
    shipped = load_table(name)
    assert table_from_data(as_received(shipped), "data") == shipped
    monkeypatch.setattr(library, "read_limited", lambda path: pytest.fail(f"{path} was read"))
    rng = random.Random(name)
    accepted = 0
    for _ in range(200):
        data = as_received(shipped)
        mutate(data, rng)
        try:
            table = table_from_data(data, "data")
        except TableError as error:
            assert str(error).startswith("data") and str(error).isprintable()
            assert len(str(error)) < LONGEST_MESSAGE
        else:
            assert table_from_data(as_received(table), "data") == table
            accepted += 1
    assert accepted


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (None, "not a table"),
        ([], "not a table"),
        ({"name": b"bytes"}, "not a table"),
        ({"map": {"rows": ROOM + "# " + "x" * 1_000_000}}, "limit of 1,000,000 bytes"),
        ({"map": {"rows": ROOM * 30}}, "limit of 320 x 320"),
        ({"map": {"file": str(Path("tests/samples/map-1.txt").resolve())}}, "either rows or file"),
        ({"hole": [{}] * 201}, "limit of 200"),
        ({"name": "x" * 301}, "at most 300"),
        ({"name": "\ufb2c" * 101}, "at most 300"),  # each of these is three characters once it is normalised
        ({"." * 900_000: 1}, "unknown key"),
        ({"a" * 999: 1, "A" * 999: 1}, "twice"),
        ({"format": "4." + "0" * 999}, "format 4 is newer"),
    ],
)
def test_data_has_the_limits_of_a_file(data, words):
    with pytest.raises(TableError, match=words) as refusal:
        table_from_data(data, "data")
    assert len(str(refusal.value)) < LONGEST_MESSAGE


def test_no_depth_of_nesting_overflows_the_stack():
    for depth in [*range(800, 1000), 100_000]:
        with pytest.raises(TableError):
            table_from_data({"paddle": {"size": [nested(depth), "x"]}}, "data")


def test_a_vast_header_is_not_copied_into_every_key_below_it():
    text = f"[{'a' * 10_000}]\n" + "".join(f"key{number} = 1\n" for number in range(1000))
    assert sum(map(len, key_lines(text))) < 20 * len(text)
