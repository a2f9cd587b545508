"""A match as one plain state: copied, pickled and restored."""

import copy
import math
import pickle

import pytest
from pytest import approx

from shufflepuck import Command, Match, World, load_table, pickles, table_world
from shufflepuck.match.batch import ScratchMatch, batch_of, load_match, store_match
from shufflepuck.match.frame import still_frame
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.prepared_table import PreparedTable
from tests.chaser import chase
from tests.maps import SHIPPED

PARKED = Command((9, -9))


def through_a_pickle(thing):
    return pickle.loads(pickle.dumps(thing))


def play(match, ticks):
    return [(match.tick(*chase(match)), match.view("far")) for _ in range(ticks)]


@pytest.mark.slow
@pytest.mark.parametrize("restore", [Match.copy, copy.copy, copy.deepcopy, through_a_pickle])
def test_saving_and_restoring_at_every_tick_gives_the_same_match(restore):
    table = load_table("windmill", {"rules.points": 2, "rules.shot_clock": 1, "goal.width": 0.9})
    straight, restored = Match(table, seed=3), Match(table, seed=3)
    kinds = set()
    while not straight.over:
        saved = restore(restored)
        restored.tick(PARKED, PARKED)  # another future, which must leave the saved match alone
        restored = saved
        [(events, *_)] = expected = play(straight, 1)
        assert play(restored, 1) == expected
        kinds |= {event.kind for event in events}
    assert restored.winner == straight.winner
    assert {"serve", "strike", "rail", "post", "goal", "over"} <= kinds


@pytest.mark.parametrize("name", ["cafe", "quarry", "windmill"])
@pytest.mark.slow
def test_matches_that_take_turns_in_a_batch_play_the_same_bit_for_bit(name):
    table, seeds = load_table(name, {"rules.shot_clock": 1}), range(3)
    prepared = PreparedTable(table)
    bench, batch = ScratchMatch(prepared), batch_of(prepared.new_state(seed=0), len(seeds))
    matches = [InternalMatch(table, seed) for seed in seeds]
    for seed, match in enumerate(matches):
        match.tick(PARKED, PARKED)  # which takes the serve's event
        store_match(batch, seed, match._state)
    for _ in range(1000):
        for index, match in enumerate(matches):
            commands = chase(match)
            load_match(batch, index, bench.state)
            assert bench.tick(*commands) == match.tick(*commands)
            assert bench.kinematics() == match.kinematics()
            store_match(batch, index, bench.state)
    assert len({tuple(match.kinematics()) for match in matches}) > 1


def test_a_pickle_from_any_other_release_is_refused_clearly(classic, monkeypatch):
    world = World()
    contents = map(pickle.dumps, [world, world.add_disc(position=(0, 0), radius=1), Match(classic)])
    contents = list(contents)
    monkeypatch.setattr(pickles, "_release", lambda: "a later one")
    for content in contents:
        with pytest.raises(pickle.UnpicklingError, match="another release"):
            pickle.loads(content)


def test_the_winner_is_named_once_the_match_is_over():
    match = Match(load_table("classic", {"rules.points": 1}))
    match.place_puck((0.1, -1.1), (0, -5))
    assert match.winner is None
    events = [event for _ in range(20) for event in match.tick(PARKED, PARKED)]
    assert (events[-1].kind, events[-1].side, match.winner) == ("over", "far", "far")
    with pytest.raises(ValueError, match="the match is over"):
        match.place_puck((0, 0))


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ((0.57, 0), "taken by a wall"),
        ((0.03, 0.03), "taken by a post"),
        ((0.5, 1.1), "taken by a block"),
        ((0.05, -1), "taken by a near paddle"),
        ((5, 0), "off the table"),
        ((0, 1.3), "off the table"),
        ((math.nan, 0), "position.x must be a number"),
    ],
)
def test_the_puck_cannot_be_placed_where_the_place_is_taken(position, words):
    match = Match(load_table("pinball"))
    before = match.view("near")
    with pytest.raises(ValueError, match=words):
        match.place_puck(position)
    assert match.view("near") == before


def test_a_placed_puck_is_in_play_at_once_and_within_its_top_speed(classic):
    match = Match(classic)
    match.place_puck((0.1, 1.15), (0, 5))
    while match.view("near").in_play:
        match.tick(PARKED, PARKED)
    match.place_puck([0.2, 0.3], [30, 40])
    view = match.view("near")
    assert view.in_play and (*view.puck.position, *view.puck.velocity) == approx((0.2, 0.3, 7.2, 9.6))


def test_each_player_sees_the_blocks_in_its_own_frame(table_file, classic):
    fixed = "[[block]]\nposition = [-0.4, 0.8]\nsize = [0.1, 0.02]\nangle_degrees = 30\n"
    turning = "[[block]]\nposition = [0.1, 0.2]\nsize = [0.2, 0.02]\nspin = 2\n"
    match = Match(load_table(table_file(fixed + turning)))
    play(match, 250)
    near, far = match.view("near"), match.view("far")
    assert near.blocks == (((-0.4, 0.8), (0, 0), approx(math.pi / 6), 0), ((0.1, 0.2), (0, 0), approx(2), 2))
    assert [block.position for block in far.blocks] == [block.position for block in far.table.block]
    assert near._replace(time=0).blocks == through_a_pickle(near).blocks == near.blocks
    assert near[-1] == near.blocks and Match(classic).view("near").blocks == ()
    with pytest.raises(AttributeError):
        near.blocks = ()


def test_a_scored_puck_stays_caught_until_its_position_is_set(classic):
    world, puck = table_world(classic)
    puck.velocity = (0, 5)
    world.step(1000)
    in_the_goal = puck.position
    with pytest.raises(ValueError, match="overlaps"):
        puck.position = (0.6, 0)
    puck.velocity, puck.angle = (3, -1), 1
    assert world.step(1000) == [] and puck.position == in_the_goal

    puck.velocity = (3, 0)  # either may be set first
    puck.position = (0, 0)
    assert [impact.point for impact in world.step(300)] == [approx((0.6, 0))]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_still_frame_has_the_paddles_and_blocks_where_a_match_starts_them(name):
    table = load_table(name)
    assert still_frame(table).poses[1:] == InternalMatch(table).frame().poses[1:]
