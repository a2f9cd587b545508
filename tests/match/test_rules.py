import math

import pytest
from pytest import approx

from shufflepuck import Command, load_table
from shufflepuck.match.internal import InternalMatch
from shufflepuck.physics import Vector
from tests.maps import SHIPPED

PARKED = Command((9, -9))


def run(match, seconds, near=PARKED, far=PARKED):
    return [event for _ in range(round(seconds * 250)) for event in match.tick(near, far)]


def calls(events):
    return [(event.kind, event.side) for event in events if event.kind not in ("strike", "rail", "post")]


def with_puck(position, velocity=(0, 0), table="classic", **overrides):
    match = InternalMatch(
        load_table(table, {key.replace("__", "."): value for key, value in overrides.items()})
    )
    run(match, 0.3)
    match.place_puck(Vector(*position), Vector(*velocity))
    return match


def test_a_goal_counts_once_and_the_conceder_serves():
    match = with_puck((0, 0.5), (0, 5))
    assert calls(run(match, 2)) == [("goal", "near"), ("serve", "far")]
    assert (match.score, match.view("far").score) == ((1, 0), (0, 1))
    assert match.view("far").puck.position == approx((0, -0.6), abs=0.1)


@pytest.mark.parametrize(("table", "points"), [("classic", 7), ("cafe", 15)])
def test_the_match_ends_at_its_points_and_serves_follow_its_rule(table, points):
    match, servers = with_puck((0, 0), table=table), []
    for _ in range(points):
        assert not match.over
        match.place_puck(Vector(0.1, 0.5), Vector(0, 5))
        events = run(match, 1.5)
        servers += [side for kind, side in calls(events) if kind == "serve"]
    assert match.over and match.score == (points, 0) and calls(events)[-1] == ("over", "near")
    assert len(set(servers[::2])) == len(set(servers[1::2])) == 1
    assert (servers[0] != servers[1]) == (table == "cafe")
    assert not run(match, 10)


@pytest.mark.slow
def test_shots_swept_across_a_post_go_in_or_rebound():
    match, outcomes = with_puck((0, 0), rules__points=999), []
    for step in range(900):
        x = 0.12 + step * 1e-4
        before = match.score[0]
        match.place_puck(Vector(x, 1.0), Vector(0, 8))
        events = run(match, 0.3)
        scored = match.score[0] - before
        assert scored == calls(events).count(("goal", "near")) <= 1
        assert scored or match.view("near").puck.position.y < 1.24
        assert any(event.kind == "rail" for event in events) == (x > 0.15 + 1e-6)
        outcomes.append(scored)
    assert all(outcomes[:300]) and not any(outcomes[700:])


@pytest.mark.parametrize("name", SHIPPED)
def test_paddles_stay_in_their_halves_and_out_of_the_goals(name):
    table = load_table(name)
    match = InternalMatch(table)
    for target in ((0.1, 50), (0, -50), (-1e30, 1e30)):
        for _ in range(100):
            match.tick(Command(target), Command(target))
            for side in ("near", "far"):
                assert -table.surface.length / 2 < match.view(side).me.position.y < 0


def test_the_shot_clock_hands_the_serve_over():
    match = with_puck((0, -0.5))
    assert not calls(run(match, 6.9))
    assert match.frame().shot_clock == approx(0.1)
    assert calls(run(match, 1.2)) == [("foul", "near"), ("serve", "far")]
    assert match.score == (0, 0)
    assert not calls(run(with_puck((0, -0.5), rules__shot_clock=0), 30))


@pytest.mark.parametrize("table", ["classic", "cafe"])
@pytest.mark.parametrize("side", ["near", "far"])
def test_either_player_may_hit_a_puck_on_the_line(side, table):
    match = with_puck((0, 0), table=table)
    events = run(match, 0.5, **{side: Command((0, -0.5))}) + run(match, 0.2, **{side: Command((0, 0))})
    assert (events[0].kind, events[0].side) == ("strike", side)
    assert calls(run(with_puck((0, 0.01), table=table), 7.5)) == [("dead", None)]


@pytest.mark.parametrize("clock", [0, 7])
def test_a_puck_out_of_reach_is_served_again_with_no_foul(clock, table_file):
    posts = "".join(
        f"[[post]]\nposition = [{x}, {y}]\nradius = 0.1\n"
        for x, y in ((0.45, -0.25), (0.45, -0.65), (0.26, -0.45))
    )
    for position, table in (((0.55, -0.45), table_file(posts)), ((0, -1.22), "classic")):
        match = with_puck(position, table=table, rules__shot_clock=clock)
        assert calls(run(match, 2.5)) == [("dead", None), ("serve", "near")]


def test_a_hole_takes_the_puck_but_not_a_paddle(table_file):
    match = with_puck((0.3, 0.3), (0, -2), table=table_file("[[hole]]\nposition = [0.3, -0.3]\nradius = 0.1"))
    assert [kind for kind, _ in calls(run(match, 1.5))] == ["hole", "serve"]
    run(match, 1, Command((0.3, -0.3)))
    assert match.view("near").me.position == approx((0.3, -0.3), abs=1e-4)


def test_a_serve_never_lands_on_a_paddle(classic):
    for seed in range(10):
        match = InternalMatch(classic, seed)
        match.place_puck(Vector(0.1, -1.15), Vector(0, -1))
        assert ("serve", "near") in calls(run(match, 1.2, Command((0, -0.6))))
        assert math.dist(match.view("near").puck.position, (0, -0.6)) > 0.09


@pytest.mark.parametrize("restitution", [0.3, 0.9])
def test_the_number_typed_is_the_number_that_the_puck_measures(restitution):
    match = with_puck((0.5, 0), (2, 0), rails__restitution=restitution, surface__friction=0, surface__drag=0)
    run(match, 0.1)
    assert match.view("near").puck.velocity == approx((-2 * restitution, 0))


def test_a_top_speed_puck_bounces_off_a_paddle_just_after_a_rail():
    match = with_puck((0.3, -0.6), rails__friction=0)
    run(match, 0.3, guard := Command((0.47, -0.9)))
    match.place_puck(Vector(0.55, -0.75), Vector(6, -10.3))
    assert [event.kind for event in run(match, 0.016, guard)][:2] == ["rail", "strike"]


def test_a_flick_across_the_table_in_one_tick_strikes_the_puck():
    match = with_puck((0, 0.5))
    run(match, 0.4, Command((-0.5, -0.52)))
    match.place_puck(Vector(0, -0.5), Vector(0, 0))
    assert run(match, 0.1, Command((0.5, -0.52)))[0].kind == "strike"
    assert 8 < math.hypot(*match.view("near").puck.velocity) <= 12


def test_the_tip_of_a_swung_block_hits_harder_and_spins_the_puck():
    def shot(x):
        match = with_puck((0, 0.5), table="cafe", puck__max_speed=30)
        run(match, 0.4, Command((0, -0.7)))
        match.place_puck(Vector(x, -0.632), Vector(0, 0))
        while not match.tick(Command((0, -0.7), 0.9), PARKED):  # up to the first touch only
            assert match.time < 1
        return match.view("near").puck

    middle, tip = shot(0.025), shot(0.11)
    assert math.hypot(*tip.velocity) > 1.3 * math.hypot(*middle.velocity) > 0
    assert abs(tip.spin) > 1


def test_each_player_sees_itself_at_the_near_end():
    match = with_puck((0.2, 0.4), (1, 2), table="pinball")
    run(match, 0.1, Command((0.1, -0.9)), Command((0.3, -0.8)))
    near, far = match.view("near"), match.view("far")
    assert far.me.position == approx((0.3, -0.8), abs=1e-3)
    for mine, theirs in ((near.puck, far.puck), (near.me, far.opponent)):
        assert [-value for value in (*mine.position, *mine.velocity)] == [*theirs.position, *theirs.velocity]
    assert (near.table.post[0].position, far.table.post[0].position) == ((-0.27, 0.17), (0.27, -0.17))
    with pytest.raises(AttributeError):
        near.puck.position = (0, 0)


@pytest.mark.parametrize(
    "command",
    [None, (0, 0), Command((math.nan, 0)), Command((0, math.inf)), Command("ab"), Command((0, 0), math.nan)],
)
def test_a_senseless_command_is_refused(command, classic):
    with pytest.raises(ValueError, match="finite numbers"):
        InternalMatch(classic).tick(PARKED, command)


def test_retuning_keeps_the_rally_going_unless_the_geometry_changes():
    match = with_puck((0.2, 0.4), (1, 2), table="windmill")
    before = match.view("near").puck
    match.retune(load_table("windmill", {"rails.restitution": 0.2}))
    assert match.view("near").puck == before and not calls(run(match, 0.1))
    match.retune(load_table("windmill", {"surface.width": 1}))
    assert [kind for kind, _ in calls(run(match, 0.1))] == ["serve"]


def test_the_preview_is_what_then_happens():
    match = with_puck((0, -0.5), table="windmill")
    path = match.preview(Vector(0.1, -0.5), Vector(-0.3, 2))
    match.place_puck(Vector(0.1, -0.5), Vector(-0.3, 2))
    assert "post" in [event.kind for event in run(match, 1)]
    assert match.view("near").puck.position == approx(path[250], abs=1e-9)


def test_lowering_the_points_never_lets_the_player_who_trails_win():
    match = with_puck((0, 0))

    def goal_toward(sign):
        match.place_puck((0.1, sign * 1.1), (0, sign * 5))
        return calls(run(match, 0.1))

    for _ in range(3):
        goal_toward(1)
    match.retune(load_table("classic", {"rules.points": 2}))
    assert goal_toward(-1) == goal_toward(-1) == [("goal", "far")]
    assert (match.score, match.winner) == ((3, 2), None)
    assert goal_toward(1) == [("goal", "near"), ("over", "near")]
    assert (match.score, match.winner) == ((4, 2), "near")
