import pytest

from shufflepuck import Command, Event, Match, Vector, load_table
from shufflepuck.match.frame import Frame
from shufflepuck.match.highlights import HighlightFinder, power_of, sides_at_match_point


@pytest.mark.parametrize("table", ["classic", "cafe"])
def test_a_strike_has_the_power_of_the_shot_that_the_engine_makes_of_it(table):
    table = load_table(table)
    powers = []
    for hand_speed in (1.5, 3, 4, 5, 6, 8):
        match, finder = Match(table), HighlightFinder()
        start = match.view("near").me.position
        match.place_puck((0, -0.3), (0, 0))
        strikes = []
        while not strikes:
            events = match.tick(Command((0, start.y + hand_speed * match.time)), Command(start))
            strikes = [finder.of(event, table) for event in events if event.kind == "strike"]
        powers.append(strikes[0].power)
        assert powers[-1] == pytest.approx(power_of(abs(match.view("near").puck.velocity), table), abs=0.1)
    assert powers[0] == 0 and powers[-1] > 0.4


def saves(
    table, *, speed=9.0, start=(0.0, 0.5), stop=(0.0, -0.95), shooter="far", squareness=1.0, times=(1,)
):
    """Whether each of a few like shots is stopped by a great save."""
    finder = HighlightFinder()
    start, stop = Vector(*start), Vector(*stop)
    found = []
    for time in times:
        finder.of(Event("strike", time, shooter, start, 5.0), table)
        block = Event("strike", time + abs(stop - start) / speed, "near", stop, squareness * speed)
        found.append(finder.of(block, table).is_great_save)
    return found


def test_a_great_save_stops_a_hard_shot_that_was_going_in_and_is_rare(classic):
    assert saves(classic, times=(1, 4, 12)) == [True, False, True]
    assert saves(classic, start=(0.55, 0.5), stop=(0.1, -0.95)) == [True]
    for lesser in [
        {"speed": 4.0},
        {"start": (-0.5, 0.1), "stop": (0.18, -0.9)},  # it would have gone wide
        {"stop": (0.0, -0.3)},
        {"shooter": "near"},
        {"squareness": 0.3},
        {"start": (0.0, -1.19), "stop": (0.0, -0.8)},  # on its way out
    ]:
        assert saves(classic, **lesser) == [False], lesser


@pytest.mark.parametrize(
    ("score", "sides"),
    [((0, 0), []), ((5, 5), []), ((6, 2), ["near"]), ((6, 6), ["near", "far"]), ((7, 6), [])],
)
def test_match_point_is_one_goal_from_the_end(classic, score, sides):
    assert sides_at_match_point(Frame(0.0, (), score, False, None), classic) == sides
