"""How the opponents play. Ranking neighbours takes thousands of goals, so `benchmarks.roster` does that."""

import functools
import itertools
import math
import random

import pytest

from benchmarks.drills import Drill
from benchmarks.games import Totals
from benchmarks.population import profile_of
from shufflepuck import Command, Match, load_bot, load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.tournament import ROUNDS
from tests.maps import MAPS, SHIPPED
from tests.sequential import SEED, SEEDS, succeeds

NOVICE = "benchmarks/scripted_players.py:Novice"
LONGEST_PLAY = 1200  # s


def goals_and_fouls(near, far, table):
    """The kind of each, and who scored or fouled. They come from games to 3, each with new players."""
    table = load_table(table, {"rules.points": 3})
    for seed in SEEDS:
        match, near_bot, far_bot = Match(table, seed), load_bot(near, 2 * seed), load_bot(far, 2 * seed + 1)
        while not match.over:
            assert match.time < LONGEST_PLAY, "the game has stalled"
            events = match.tick(near_bot.act(match.view("near")), far_bot.act(match.view("far")))
            sides = {event.kind: event.side for event in events}
            if "goal" in sides:
                yield "own_goal" if "own_goal" in sides else "goal", sides["goal"]
            if "foul" in sides:
                yield "foul", sides["foul"]


def goals_are_earned(bot, table):
    """For each goal of the bot against itself, whether it was no own goal."""
    return (kind == "goal" for kind, _ in goals_and_fouls(bot, bot, table) if kind != "foul")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stronger", "weaker", "share"),
    [
        *((name, "pip", 0.88) for name in ("mallow", "bollard", "tusk", "moxie", "echo")),
        (NOVICE, "pip", 0.82),
        ("juke", "bollard", 0.8),
        ("carom", "tusk", 0.8),
        ("vesper", "moxie", 0.8),
        ("vesper", NOVICE, 0.8),
    ],
)
def test_a_player_outscores_a_much_weaker_one_and_seldom_fouls(stronger, weaker, share):
    events = (event for event in goals_and_fouls(stronger, weaker, "classic") if event != ("foul", "far"))
    assert succeeds((kind != "foul" and side == "near" for kind, side in events), sound=share, broken=0.5)


@pytest.mark.slow
@pytest.mark.parametrize(("played", "winner"), [(ROUNDS[0], 0), (ROUNDS[-1], 1)])
def test_most_players_score_first_in_the_first_round_and_concede_first_in_the_last(played, winner):
    table = load_table(played.table, {"rules.points": 1})

    def goes_as_expected(seed):
        totals = Totals()
        totals.play_game(profile_of(seed).player, functools.partial(load_bot, played.opponent), table, seed)
        return totals.wins[winner] == 1

    assert succeeds(map(goes_as_expected, SEEDS), sound=0.75, broken=0.4)


@pytest.mark.slow
@pytest.mark.parametrize("table", [*SHIPPED, *MAPS])
def test_the_weakest_and_the_champion_can_finish_a_point_on_every_table(table, table_file):
    table = table_file(MAPS[table], "unseen.txt") if table in MAPS else table
    assert any(kind != "foul" for kind, _ in itertools.islice(goals_and_fouls("pip", "pip", table), 100))
    assert 2 in itertools.accumulate(itertools.islice(goals_are_earned("vesper", table), 30))


@pytest.mark.slow
def test_pip_scores_real_goals_where_the_goal_is_round_a_corner(table_file):
    """About two in three are real. To measure that takes minutes, so `benchmarks.roster corridor` does."""
    goals = goals_are_earned("pip", table_file(MAPS["corridor"], "corridor.txt"))
    assert any(itertools.islice(goals, 14))


def clears_one_of_two(bot, table, place, velocity=0j, *, starts_ahead=False):
    """A drill fails less than once in 300 tries, so twice running is a fault and not bad luck."""

    def clears(seed):
        drill = Drill(bot, table, seed)
        if starts_ahead:
            drill.place(0.5j)
            for _ in range(100):
                drill.match.tick(Command((0, -0.8)), drill.parked)
        drill.place(place, velocity)
        return drill.clears(table.rules.shot_clock)

    return any(map(clears, SEEDS[:2]))


@pytest.mark.parametrize("bot", ROSTER)
@pytest.mark.parametrize("table", [pytest.param("classic", marks=pytest.mark.slow), "cafe"])
def test_a_puck_in_a_corner_or_on_a_rail_is_sent_across_in_time(bot, table):
    table = load_table(table)
    side = table.surface.width / 2 - 0.04
    places = [complex(side, -0.6), complex(-side, -0.1), complex(0, -0.001)]
    if table.goal.width < table.surface.width:
        places += [complex(side, -1.16), complex(-side, -1.16), complex(0.35, -1.16)]
    for place in places:
        assert clears_one_of_two(bot, table, place), place


@pytest.mark.parametrize("bot", ROSTER)
def test_it_goes_round_a_slow_puck_that_is_behind_it(bot, classic):
    for place, velocity in [(-1j, 0j), (0.03 - 0.95j, -0.1j), (-0.05 - 1.08j, 0.03), (0.1 - 1j, -0.05)]:
        assert clears_one_of_two(bot, classic, place, velocity, starts_ahead=True), place


@pytest.mark.parametrize("bot", ["mallow", "tusk", "moxie", "vesper"])
@pytest.mark.parametrize("speed", [1.9, 3.5])
def test_a_puck_that_runs_up_and_down_by_a_rail_of_ice_is_stopped(bot, speed):
    """It is too fast to strike, no danger to the goal, and never in one half for long."""
    table = load_table("glacier")

    def touches(seed):
        drill = Drill(bot, table, seed)
        drill.parked = Command((-9, -9))  # by the other rail
        drill.place(-0.555 + 0.3j, speed * 1j)
        return any(event.kind == "strike" for events in drill.run(6) for event in events)

    assert any(map(touches, SEEDS[:3]))


def paddle_until_it_strikes(bot, table, place, velocity=0j):
    drill = Drill(bot, table, SEED)
    drill.place(place, velocity)
    motions = []
    for events in drill.run(5):
        if any(event.kind == "strike" for event in events):
            break
        motions.append(drill.match.view("near").me)
    return motions


@pytest.mark.parametrize("bot", ROSTER)
def test_the_paddle_does_not_tremble_at_a_slow_straight_puck(bot, classic):
    sideways = [paddle.velocity.x for paddle in paddle_until_it_strikes(bot, classic, 0.05 + 0.9j, -0.7j)]
    directions = [speed > 0 for speed in sideways if abs(speed) > 0.05]
    assert len(list(itertools.groupby(directions))) <= 6


@pytest.mark.parametrize("bot", ROSTER)
def test_it_draws_back_before_it_strikes(bot, classic):
    gaps = [math.dist(paddle.position, (0, -0.5)) for paddle in paddle_until_it_strikes(bot, classic, -0.5j)]
    assert max(gaps[-50:]) - min(gaps[-130:-20]) > 0.02


@pytest.mark.parametrize("bot", ROSTER)
def test_it_cannot_react_within_120_ms(bot, classic):
    def positions(velocity):
        drill = Drill(bot, classic, SEED)
        drill.place(0.5j)
        drill.wait(1)
        drill.place(0.5j, velocity)
        return [drill.match.view("near").me.position for _ in drill.run(1)]

    left, right = positions(-0.25 - 3j), positions(0.1 - 1.5j)
    assert left[:30] == right[:30]
    assert left != right


def is_banked(velocity):
    return abs(velocity.real) > 0.3 * velocity.imag


@pytest.mark.parametrize(
    ("bot", "speed_shown", "is_in_style"),
    [
        ("carom", None, is_banked),
        ("moxie", None, lambda velocity: abs(velocity) > 6 and not is_banked(velocity)),
        ("pip", None, lambda velocity: abs(velocity) < 2.5),
        ("echo", 2, lambda velocity: abs(velocity) < 2.6),
        ("echo", 5.5, lambda velocity: abs(velocity) > 4),
    ],
)
@pytest.mark.slow
def test_its_style_shows_in_its_shot(bot, speed_shown, is_in_style, classic):
    def shoots_in_style(seed):
        drill = Drill(bot, classic, seed)
        if speed_shown:
            drill.place(0.4 + 0.9j)
            drill.wait(0.3)
            drill.place(0.4 + 0.9j, -speed_shown * 1j)
            drill.wait(0.5)
        drill.place(0.1 - 0.5j)
        return drill.clears(7) and is_in_style(complex(*drill.match.view("near").puck.velocity))

    assert succeeds(map(shoots_in_style, SEEDS), sound=0.9, broken=0.65)


def test_it_traps_a_fast_puck(classic):
    def traps(seed):
        drill = Drill("vesper", classic, seed)
        drill.place(0.3 + 0.8j, -2j)
        return any(math.hypot(*drill.match.view("near").puck.velocity) < 0.5 for _ in drill.run(1.1))

    assert succeeds(map(traps, SEEDS), sound=0.7, broken=0.4)


def test_it_turns_a_block_paddle_to_aim():
    table = load_table("cafe")

    def turns(seed):
        drill = Drill("carom", table, seed)
        drill.place(-0.5j)
        return any(abs(drill.match.view("near").me.angle) > 0.2 for _ in drill.run(1.5))

    assert succeeds(map(turns, SEEDS), sound=0.8, broken=0.3)


def test_a_rolling_puck_does_not_run_into_the_end_of_a_flat_paddle_that_waits_for_it():
    table = load_table("cafe")

    def keeps_clear(seed):
        rng, drill = random.Random(seed), Drill("vesper", table, seed)
        drill.place(0.9j)
        drill.wait(0.5)
        drill.place(rng.uniform(-0.3, 0.3) - 0.85j, complex(rng.uniform(-0.7, 0.7), 0.8))
        for events in drill.run(1.2):
            if any(event.kind == "strike" for event in events):
                return drill.bot.brain.phase.name != "WINDING_UP"
        return True

    assert succeeds(map(keeps_clear, SEEDS), sound=0.99, broken=0.93)


def test_it_goes_home_at_once_after_digging_the_puck_off_a_rail_and_across():
    """The other paddle may send it straight back."""
    table = load_table("cafe")

    def is_soon_home(seed):
        drill = Drill("vesper", table, seed)
        drill.place(0.455 - 0.15j)
        has_cleared = drill.clears(5)
        drill.wait(0.2)
        return has_cleared and drill.match.view("near").me.position.y < -0.7

    assert succeeds(map(is_soon_home, SEEDS), sound=0.85, broken=0.2)
