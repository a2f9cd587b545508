"""Two ends over a link in memory. The oracle is one plain match, played with the commands that both gave."""

import math
import random

import msgspec
import pytest
from pytest import approx

from benchmarks import network as benchmark
from benchmarks.memory_link import Network
from shufflepuck import Command, Match, load_table
from shufflepuck.match.messages import TICK, in_steps
from shufflepuck.net import protocol
from shufflepuck.net.peer import COUNTDOWN
from shufflepuck.net.protocol import Cause
from shufflepuck.net.smoothing import Smoother
from tests.chaser import chase_in

OPEN_GOALS = {"goal.width": 1.0, "rules.points": 2, "rules.shot_clock": 2}


class Chaser:
    def __init__(self):
        self.commands = []

    def act(self, view):
        self.commands.append(chase_in(view))
        return self.commands[-1]


def network_of(seed=1, overrides=OPEN_GOALS, **link):
    return Network(load_table("classic", overrides), (Chaser(), Chaser()), seed, **link)


def endless(**link):
    network = network_of(overrides={"rules.points": 99}, **link)
    network.run(3)
    return network


def played_plainly(network):
    """The events of the host's confirmed ticks, and the match after them."""
    match = Match(network.host.terms.table, network.host.match.seed)
    commands = zip(*(end.player.commands for end in network.ends), strict=False)
    ticks = range(network.host.match.confirmed_ticks)
    return [event for _, pair in zip(ticks, commands, strict=False) for event in match.tick(*pair)], match


@pytest.mark.parametrize(("seed", "round_trip", "loss"), [(1, 0.0, 0.0), (2, 0.1, 0.05), (3, 0.3, 0.3)])
def test_both_ends_play_the_match_that_their_commands_make(seed, round_trip, loss):
    network = network_of(seed, round_trip=round_trip, loss=loss)
    network.run(300, until=network.is_finished)
    events, match = played_plainly(network)
    assert match.over and {event.side for event in events if event.kind == "strike"} == {"near", "far"}
    assert network.host.match.confirmed.view("near") == match.view("near")
    for peer in (network.host, network.guest):
        assert (peer.ended_for, peer.match.confirmed.score) == (None, match.score)
        assert peer.match.final_tick == math.ceil(
            next(e.time for e in events if e.kind == "over") / TICK - 1e-6
        )
        assert peer.match.rollbacks > 0


def test_ones_own_paddle_answers_as_it_does_alone():
    class Sweeper:
        def act(self, view):
            return Command((0.4 * math.sin(9 * view.time), -1.0))

    table = load_table("classic")
    network = Network(table, (Sweeper(), Sweeper()), seed=1, round_trip=0.3)
    alone, paths = Match(table, 1), []
    for _ in range(500):
        alone.tick(*[Sweeper().act(alone.view("near"))] * 2)
        paths.append(alone.view("far").me)
    for end in network.frames(COUNTDOWN + 1.5):
        end.update()
        match = network.guest.match
        if len(match.local):
            assert match.predicted.view("far").me == paths[len(match.local) - 1]
    assert len(match.local) > match.confirmed_ticks > 200


@pytest.mark.parametrize("round_trip", [0.05, 0.2])
@pytest.mark.slow
def test_a_goal_is_never_taken_back_and_each_sound_comes_once(round_trip):
    network = network_of(4, {**OPEN_GOALS, "rules.points": 3}, round_trip=round_trip)
    smoother = Smoother(network.host.match)
    heard, scores = [], []
    for end in network.frames(300):
        end.update()
        if end.peer is network.host:
            heard += smoother.update(end.peer.clock)
            scores.append(smoother.frame.score)
        if heard and heard[-1].kind == "over":
            break
    events, match = played_plainly(network)
    assert all(list(each) == sorted(each) for each in zip(*scores, strict=True)) and scores[-1] == match.score
    assert [event for event in heard if event.kind == "goal"] == [e for e in events if e.kind == "goal"]
    assert len(set(heard)) == len(heard)
    strikes = [event for event in events if event.kind == "strike"]
    assert strikes and len(heard) <= 1.25 * len(events) + 2  # a guess may be wrong at the centre line
    for strike in strikes:
        assert any(event.kind == "strike" and abs(event.time - strike.time) < 0.1 for event in heard)


@pytest.mark.slow
def test_the_drawn_puck_keeps_its_path_where_plain_rollback_does_not():
    figures = benchmark.Figures()
    for seed in range(3):
        benchmark.play("classic", seed, 0.2, figures)
    assert (figures.desyncs, figures.unfinished) == (0, 0)
    assert sum(miss > 0.01 for miss in figures.misses) < 0.01 * len(figures.misses)
    assert max(figures.plain_misses) > 0.05 and max(figures.lags_in_reach) == 0
    assert max(figures.traffic) < 15_000


def test_nothing_is_played_until_both_are_ready_and_either_can_pause():
    network = network_of(overrides={})
    network.guest.is_ready = False
    network.run(3)
    assert network.host.clock == network.guest.clock == 0
    network.guest.is_ready = True
    network.run(COUNTDOWN + 1)
    assert (network.host.clock, network.guest.clock) == approx((1, 1), abs=0.12)
    network.host.is_ready = False
    network.run(0.5)
    stopped = network.host.clock, network.guest.clock
    network.run(30)
    network.host.is_ready = True
    network.run(COUNTDOWN - 0.1)
    assert (network.host.clock, network.guest.clock) == stopped
    network.run(1.1)
    assert network.host.clock == approx(stopped[0] + 1, abs=0.15)
    assert network.host.round_trip == approx(0.1, abs=0.015)


@pytest.mark.slow
def test_clocks_that_differ_keep_together():
    network = endless(clock_rates=(0.99, 1.01))
    network.run(20)
    host, guest = (end.peer.clock + network.now - end.last_frame for end in network.ends)
    assert host - guest == approx(0, abs=0.02)  # left alone, they would be 0.4 s apart


@pytest.mark.parametrize(("seconds", "cause"), [(0.4, None), (15, None), (19, Cause.LOST)])
@pytest.mark.slow
def test_a_drop_of_up_to_15_seconds_only_pauses(seconds, cause):
    network = endless()
    before = network.host.clock
    network.loss = 1
    network.run(seconds)
    assert network.host.clock < before + 0.7
    network.loss = 0.05
    network.run(COUNTDOWN + 2)
    assert (network.host.ended_for, network.guest.ended_for) == (cause, cause)
    assert (network.host.match.confirmed.time > before + 1.5) == (cause is None)


@pytest.mark.parametrize(("stall", "frame_length"), [(0.8, 1 / 60), (10, 1 / 60), (0, 0.25)])
@pytest.mark.slow
def test_a_stalled_or_slow_window_slows_neither_side_for_good(stall, frame_length):
    network = endless()
    network.ends[1].next_frame += stall
    network.ends[1].frame_length = frame_length
    network.run(stall + 5)
    before = network.host.clock
    network.run(10)
    assert network.host.clock - before == approx(10, rel=0.02)
    assert network.guest.clock == approx(network.host.clock, abs=0.05 + frame_length)


def test_a_rematch_needs_both_and_is_another_match():
    network = network_of(overrides={**OPEN_GOALS, "rules.points": 1})
    network.run(300, until=network.is_finished)
    network.guest.wants_rematch = True
    network.run(1)
    assert network.host.other_wants_rematch and network.guest.game == 0
    network.host.wants_rematch = True
    network.run(1)
    assert [(peer.game, peer.match.seed, peer.clock) for peer in (network.host, network.guest)] == [
        (1, 2, 0)
    ] * 2
    network.run(300, until=network.is_finished)
    assert network.host.match.confirmed.score == network.guest.match.confirmed.score != (0, 0)


def test_a_difference_of_one_bit_is_a_desync_at_both_ends():
    network = endless()
    network.guest.is_ready = False
    network.run(1)
    for peer, x in ((network.host, 0.25), (network.guest, math.nextafter(0.25, 1))):
        peer.match.confirmed.place_puck((x, 0.1))
    network.guest.is_ready = True
    network.run(COUNTDOWN + 1)
    assert network.host.ended_for is network.guest.ended_for is Cause.DESYNC


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_no_lie_moves_the_other_paddle_changes_the_past_or_crashes(seed):
    rng = random.Random(seed)
    network = network_of(seed)
    network.run(COUNTDOWN + 0.3)
    host, liar = network.ends
    send = liar.send

    def lie(datagram):
        status = protocol.decode_status(datagram)
        number = rng.choice([0, 1, 50, rng.randrange(300), 2**26, 2**32 - 1, 2**40 - 1])
        wild = [rng.randint(-number, number) for _ in range(rng.randrange(4))]
        field = rng.choice(status.__struct_fields__)
        value = {"columns": (wild, wild, wild), "is_ready": bool(number), "wants_rematch": True}.get(
            field, number
        )
        send(protocol.encode(msgspec.structs.replace(status, **{field: value})))

    match = host.peer.match
    past = [match.remote[tick] for tick in range(len(match.remote))]
    liar.send = lie
    network.run(1)
    assert host.peer.match is match and len(match.remote) <= len(match.local) + 150
    assert [match.remote[tick] for tick in range(len(past))] == past
    assert [match.local[tick] for tick in range(len(match.local))] == list(
        map(in_steps, host.player.commands)
    )
    assert host.peer.clock < 1.25 * 1.3
