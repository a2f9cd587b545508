"""The tuning panel speaks a player's words, and its presets do what they say."""

import math

import pytest
from pytest import approx

from shufflepuck import load_table, table_world
from shufflepuck.app.sliders import PRESETS, sliders_of
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from tests.app.driving import click, press, says
from tests.maps import SHIPPED


def puck_after(table, velocity, cycles):
    world, puck = table_world(table)
    puck.position, puck.velocity = (0, -0.6), velocity
    world.step(cycles)
    return puck


@pytest.mark.parametrize("name", SHIPPED)
def test_every_slider_has_its_own_words_and_every_preset_fits(name):
    sliders = sliders_of(load_table(name))
    assert len({slider.label for slider in sliders}) == len(sliders) >= 9
    assert all(preset.is_on(load_table(name, preset.values)) for preset in PRESETS)


def test_the_drag_reads_as_the_speed_that_it_takes_in_a_second():
    table = load_table("classic", {"surface.friction": 0, "surface.drag": -math.log(0.6)})
    [slider] = [slider for slider in sliders_of(table) if slider.key == "surface.drag"]
    assert puck_after(table, (0, 1), 1000).velocity.y == approx(0.6, abs=0.001)
    assert slider.reading(table.surface.drag) == "40% a second"


def test_the_presets_do_what_they_say(classic):
    slick, dead, pinball = (load_table("classic", preset.values) for preset in PRESETS)
    assert (
        puck_after(slick, (0, 1), 1000).velocity.y > 0.98 > 0.9 > puck_after(classic, (0, 1), 1000).velocity.y
    )
    rebounds = [-puck_after(table, (6, 0), 120).velocity.x for table in (dead, classic, pinball)]
    assert rebounds == approx([0.35 * 6, 0.81 * 6, 6], rel=0.02)


def test_a_preset_is_one_click_and_so_is_going_back_and_the_players_own_changes_stay(game):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", seed=1))
    press(game, "tune")
    live = game.session.live
    click(game, "Table grip", "Rail bounce")
    assert says(game, "More sends the puck off a rail faster.")
    own = dict(live.changes)
    slick, dead, pinball = PRESETS
    for preset in (dead, slick, pinball):
        click(game, preset.name)
        assert live.changes == {**own, **preset.values} and says(game, preset.effect)
        assert preset.is_on(game.session.match.table)
    click(game, "Pinball")
    assert live.changes == own
    click(game, "Slick", "Revert")
    assert game.session.match.table == load_table("classic")


def test_only_a_bumper_has_a_slider_for_its_kick():
    def kicks(table):
        return [slider.label for slider in sliders_of(load_table(table)) if slider.key.endswith("kick")]

    assert (kicks("orbit"), kicks("pinball")) == (["Post 1 kick", "Wall 1 kick"], [])
