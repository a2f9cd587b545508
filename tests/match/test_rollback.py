"""Saving a match, loading it in place, and its checksum."""

import pickle
from collections import deque

import numpy as np
import pytest

from shufflepuck import Command, Vector, load_table
from shufflepuck.match.checksum import checksum_of
from shufflepuck.match.internal import InternalMatch
from shufflepuck.replay.rows import row_of
from shufflepuck.table.files.load import table_from_data
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.transforms import turned_round
from tests.chaser import chase
from tests.maps import SHIPPED

WRONG_GUESS = Command((0.3, -0.2), 1)
ROLLED_BACK = 2  # ticks
RALLY = 2  # s of play, after which the puck is put in the far goal's mouth, so that any table has goals


def advance(match, commands):
    if match.time >= RALLY and match.view("near").in_play:
        surface = match.table.surface
        almost_in = surface.length / 2 + match.table.puck.radius - 0.005
        along_the_line = (Vector(x, almost_in) for x in np.linspace(-0.5, 0.5, 25) * surface.width)
        match.place_puck(next(filter(match.has_room_for_puck, along_the_line)), (0, 3))
    return match.tick(*commands)


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.slow
def test_rolling_back_on_every_tick_gives_the_same_bits(name):
    table = load_table(name, {"rules.points": 2})
    straight, rolling = InternalMatch(table, seed=1), InternalMatch(table, seed=1)
    history, kinds = deque(maxlen=ROLLED_BACK), set()
    saves = deque([rolling.save()], maxlen=ROLLED_BACK)
    while not straight.over and straight.time < 10:
        commands = chase(straight)
        events = advance(straight, commands)
        history.append((commands, events))
        kinds |= {event.kind for event in events}

        advance(rolling, (WRONG_GUESS, WRONG_GUESS))
        rolling.load(saves[0])
        for commands, events in history:
            assert advance(rolling, commands) == events
        saves.append(rolling.save())
        assert rolling.checksum() == straight.checksum()
    assert rolling.frame() == straight.frame()
    assert {"serve", "strike", "goal", "over"} <= kinds


def play(match, ticks):
    return [(match.tick(*chase(match)), match.kinematics()) for _ in range(ticks)]


def test_loading_undoes_a_change_of_table_and_brings_back_unread_events():
    match = InternalMatch(load_table("windmill"), seed=1)
    table, saved, checksum = match.table, match.save(), match.checksum()
    future = play(match, 100)
    assert [event.kind for event in future[0][0]] == ["serve"]
    match.retune(load_table("quarry"))
    retuned, other_future = match.save(), play(match, 100)
    for _ in range(2):
        match.load(saved)
        assert (match.table, match.checksum(), play(match, 100)) == (table, checksum, future)
        match.load(retuned)
        assert play(match, 100) == other_future


def test_another_match_can_load_what_one_has_saved(classic):
    first, second = InternalMatch(load_table("thaw"), seed=1), InternalMatch(classic, seed=2)
    play(first, 300)
    second.load(pickle.loads(pickle.dumps(first.save())))
    assert second.checksum() == first.checksum() and play(second, 300) == play(first, 300)


def nudged(value):
    """By the least step that there is."""
    if value.dtype.kind == "f":
        return np.nextafter(value, np.inf) if np.isfinite(value) else 0.0
    return not value if value.dtype.kind == "b" else value + 1


def test_the_checksum_notices_a_change_of_any_field():
    match = InternalMatch(load_table("tests/samples/table-2.toml"))
    state, checksum = match._state, match.checksum()
    for rows in (state.world.head, state.world.bodies, state.world.cells, state.scoreboard, state.events[:1]):
        for field in rows.dtype.names:
            for row in (0, -1):
                value = rows[field][row]
                rows[field][row] = nudged(value)
                assert match.checksum() != checksum, field
                rows[field][row] = value
    assert match.checksum() == checksum


@pytest.mark.parametrize(
    "change",
    [{"rules.points": 3}, {"rules.shot_clock": 3}, {"rules.serve": "alternate"}, {"zone.1.drag": 0.77}],
)
def test_the_checksum_notices_a_change_of_the_rules_or_of_a_zone(change):
    first, second = (InternalMatch(load_table("tests/samples/table-2.toml", each)) for each in ({}, change))
    assert first.checksum() != second.checksum()


def test_the_checksum_ignores_padding_working_space_and_events_that_have_been_read(classic):
    match = InternalMatch(classic)
    play(match, 200)
    state, checksum = match._state, match.checksum()
    world = state.world
    for rows in (world.head, world.bodies, state.scoreboard):
        values = {field: rows[field].copy() for field in rows.dtype.names}
        rows.view(np.uint8)[:] = 0xA5
        for field, value in values.items():
            rows[field] = value
    for rows in (
        world.due,
        world.found,
        world.members,
        world.contacts,
        world.matrix,
        world.log,
        state.events,
    ):
        rows.view(np.uint8)[:] = 0xA5
    assert match.checksum() == checksum


def test_the_checksum_ignores_byte_order_and_the_sign_of_a_nan():
    values = np.array([1.5, np.nan])
    assert (
        checksum_of((values,)) == checksum_of((np.array([1.5, -np.nan], ">f8"),)) != checksum_of((-values,))
    )


def test_equal_tables_have_one_checksum_whichever_was_laid_out_first():
    """Turned round, a windmill in the middle stands at (-0.0, -0.0), and the table is still equal."""
    table = table_from_data({"block": [{"position": [0, 0], "size": [0.3, 0.03], "spin": 2}]}, "table")
    assert turned_round(table) == table
    found = set()
    for first in (table, turned_round(table)):
        layout_of.cache_clear()
        layout_of(first)
        match = InternalMatch(table)
        match.tick(WRONG_GUESS, WRONG_GUESS)
        found.add((match.checksum(), *row_of(match, WRONG_GUESS, WRONG_GUESS)))
    assert len(found) == 1
