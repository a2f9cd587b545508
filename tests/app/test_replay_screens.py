"""The list of replays, and the bar under one that is being watched."""

import shutil

import pytest
from pytest import approx

from shufflepuck.app.screens.replay_viewer import EARLIER_GOAL, LATER_GOAL
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.table.geometry.layout import FAR, NEAR
from shufflepuck.ui.widgets import track_of
from tests.app.driving import SIZE, click, press, score, wait


def record(game, opponent, scorers, seconds_apart=0.0):
    """A match to two points. Returns the times of its goals."""
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", opponent, {"rules.points": 2}, seed=1))
    times = []
    for scorer in scorers:
        wait(game, seconds_apart)
        times.append(game.session.match.time)
        score(game, scorer)
    game.navigator.go_home()
    return times


def test_a_replay_can_be_paused_sought_and_slowed(game, home):
    (home / "replays").mkdir(parents=True)
    shutil.copy("tests/samples/replay-1.puck", home / "replays")
    click(game, "Replays")
    assert press(game, "confirm", "pause") == "ReplayViewer"
    paused = game.screen.time
    wait(game, 1)
    press(game, "right")
    assert game.screen.time == approx(paused + 5)
    press(game, "left", "down", "down", "confirm")
    before = game.screen.time
    wait(game, 1)
    assert game.screen.time == approx(before + 0.25)


def test_the_bar_marks_each_goal_in_its_scorers_colour(game, monkeypatch):
    times = record(game, "pip", [NEAR, FAR, NEAR], seconds_apart=1.0)
    click(game, "Replays", "replay 0", "pause")
    panels = []
    monkeypatch.setattr(game.canvas, "panel", lambda box, colour, *_, **__: panels.append((box, colour)))
    game.update(Inputs(), 0.016, SIZE)
    seek = game.ui.boxes["seek"]
    track = track_of(seek)
    marks = [
        ((box.centre[0] - track.x) / track.width, colour)
        for box, colour in panels
        if seek.holds(*box.centre) and box.width < 6 < box.height
    ]
    shares = [approx(time / (times[-1] + 0.05), abs=0.01) for time in times]
    assert marks == list(zip(shares, [palette.NEAR, palette.FAR, palette.NEAR], strict=True))


@pytest.mark.parametrize(
    ("choose", "earlier", "later"), [(click, EARLIER_GOAL, LATER_GOAL), (press, "turn left", "turn right")]
)
@pytest.mark.slow
def test_a_jump_lands_two_seconds_before_a_goal(game, choose, earlier, later):
    first, second, third = (time - 2 for time in record(game, "pip", [NEAR, FAR, NEAR], seconds_apart=2.5))
    click(game, "Replays", "replay 0", "pause")
    landings = []
    for way in [later] * 4 + [earlier] * 3:
        choose(game, way)
        landings.append(game.screen.time)
    assert landings == approx([first, second, third, third, second, first, 0], abs=0.03)


def test_replays_are_listed_by_who_won(game):
    def headlines():
        return [words for words in game.canvas.words if "beat" in words or "Unfinished" in words]

    record(game, "pip", [NEAR, FAR, NEAR])
    record(game, "moxie", [FAR, FAR])
    record(game, "echo", [FAR])
    click(game, "Replays")
    assert sorted(headlines()) == ["Moxie beat you, 2-0", "Unfinished: You 0, Echo 1", "You beat Pip, 2-1"]
    lists = []
    for _ in range(2):
        click(game, "Won by")
        lists.append(headlines())
    assert sorted(lists) == [["Moxie beat you, 2-0"], ["You beat Pip, 2-1"]]
