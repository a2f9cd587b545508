"""One runner plays for the window and the arena, and its listeners miss nothing."""

import os
import random
from pathlib import Path
from types import SimpleNamespace

from shufflepuck import Match, load_bot, load_table
from shufflepuck.app.session import Session
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.runner import MatchRunner
from shufflepuck.runner.setup import MatchSetup

SHORT = {"rules.points": 2}


def listener_into(ticks):
    return SimpleNamespace(on_tick=lambda *tick: ticks.append(tick))


def arena_runner(seed, listeners):
    match = Match(load_table("classic", SHORT), seed)
    return MatchRunner(match, load_bot("carom", seed + 1), load_bot("pip", seed), listeners)


def test_what_a_listener_hears_is_enough_to_play_the_match_again():
    ticks = []
    result = arena_runner(3, [listener_into(ticks)]).play_to_end()
    again = Match(load_table("classic", SHORT), 3)
    for near, far, events in ticks:
        assert again.tick(near, far) == events
    assert (again.score, again.winner, again.time) == (result.score, result.winner, result.seconds)
    assert max(result.score) == 2


def test_the_window_plays_the_arenas_match_at_any_frame_rate():
    in_arena, in_window = [], []
    arena_runner(5, [listener_into(in_arena)]).play_to_end()
    session = Session(MatchSetup(Mode.DEMO, "classic", "pip", SHORT, seed=5))
    session.runner.listeners.append(listener_into(in_window))
    rng, returned = random.Random(5), []
    while not session.match.over:
        returned += session.runner.advance(rng.uniform(0, 0.1))
    assert in_window[: len(in_arena)] == in_arena
    assert returned == [event for _, _, events in in_window for event in events]


def test_listeners_hear_in_order_and_find_the_match_as_the_tick_left_it():
    heard = []
    runner = arena_runner(1, [])
    for name in "ab":
        runner.listeners.append(
            SimpleNamespace(on_tick=lambda *_, name=name: heard.append((name, round(runner.match.time, 3))))
        )
    runner.advance(0.009)
    assert heard == [("a", 0.004), ("b", 0.004), ("a", 0.008), ("b", 0.008)]


def test_each_rematch_is_recorded_under_the_next_free_number(tmp_path):
    setup = MatchSetup(Mode.SINGLE, "classic", "pip", record=tmp_path / "final.puck")
    names = []
    for _ in range(4):
        setup.record.touch()
        names.append(setup.record.name)
        setup = setup.again()
    assert names == ["final.puck", "final-2.puck", "final-3.puck", "final-4.puck"]


def test_a_rematch_makes_no_file_beside_a_stream():
    assert MatchSetup(Mode.SINGLE, "classic", "pip", record=Path(os.devnull)).again().record is None
