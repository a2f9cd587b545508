"""The path that practice draws ahead of a flick."""

import numpy as np
import pytest
from pytest import approx

from shufflepuck import Vector
from shufflepuck.match.internal import InternalMatch
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.table.schema import value_of
from tests.app.driving import click, count_out, press, score, wait


def open_practice(game, table="classic", seed=1):
    game.navigator.begin(MatchSetup(Mode.PRACTICE, table, "pip", seed=seed))
    press(game, "tune")
    wait(game, 0.05)


def puck_and_path(game):
    wait(game, 0.05)
    showing = game._showing
    return showing.frame.puck[:2], showing.guides[-1].path


@pytest.mark.parametrize("table", ["classic", "cafe", "quarry", "saloon", "windmill"])
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_the_path_starts_at_the_puck(game, table, seed):
    open_practice(game, table, seed)
    puck, path = puck_and_path(game)
    assert path[0] == approx(puck)


@pytest.mark.slow
def test_the_puck_follows_the_path_and_then_returns_to_its_start(game):
    open_practice(game, "velvet")
    wait(game, 1)
    _, drawn = puck_and_path(game)
    click(game, "Flick")
    for _ in range(5):
        puck, _ = puck_and_path(game)
        assert np.hypot(*np.subtract(drawn, puck).T).min() < 0.006  # half of a tick's travel
    assert puck != approx(drawn[0], abs=0.1)
    wait(game, 12)
    puck, path = puck_and_path(game)
    assert path[0] == drawn[0] == approx(puck)


@pytest.mark.parametrize("has_just_scored", [False, True])
def test_the_path_starts_at_the_puck_when_the_panel_opens_in_mid_rally(game, has_just_scored):
    open_practice(game)
    press(game, "tune")
    count_out(game)
    game.session.match.place_puck((0.3, 0.4), (1, -2))
    if has_just_scored:
        score(game)
    press(game, "tune")
    puck, path = puck_and_path(game)
    assert path[0] == approx(puck)


def test_the_path_is_simulated_again_only_when_something_has_changed(game, monkeypatch):
    previews = []
    preview = InternalMatch.preview
    monkeypatch.setattr(InternalMatch, "preview", lambda *given: previews.append(given) or preview(*given))
    open_practice(game)
    wait(game, 1)  # the paddles go to their corners
    _, before = puck_and_path(game)
    previews.clear()
    wait(game, 3)
    assert not previews
    click(game, "Rail bounce")
    wait(game, 1)
    _, after = puck_and_path(game)
    assert len(previews) == 1
    assert before != after == preview(*previews[0])


@pytest.mark.slow
def test_the_path_keeps_up_with_a_windmill(game):
    open_practice(game, "windmill")
    wait(game, 1)
    at_the_blade = game.screen._flick._velocity = Vector(0, 2)
    paths = set()
    for _ in range(40):
        _, path = puck_and_path(game)
        assert path == game.session.match.preview(path[0], at_the_blade)
        paths.add(tuple(path))
    assert len(paths) > 1


@pytest.mark.parametrize(
    ("table", "slider", "key"),
    [
        ("classic", "Rail rubber", "rails.tangential_restitution"),
        ("saloon", "Blocker 1 weight", "block.1.mass"),
        ("thaw", "Zone 1 drag", "zone.1.drag"),
    ],
)
def test_a_later_page_of_sliders_tunes_the_match(game, table, slider, key):
    open_practice(game, table)
    before = value_of(game.session.match.table, key)
    for _ in range(9):
        if slider not in game.ui.boxes:
            click(game, "More")
    click(game, slider)
    wait(game, 0.1)
    assert value_of(game.session.match.table, key) == game.session.live.changes[key] != before
