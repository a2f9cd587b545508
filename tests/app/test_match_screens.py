"""The screens of a match tell it as it happened, and lead where the player expects."""

import pytest

from shufflepuck.app.bout import Fixture, Mode
from shufflepuck.app.screens.play import begin
from shufflepuck.table.geometry.layout import FAR, NEAR
from tests.app.driving import click, press, says, score, wait


@pytest.mark.parametrize(("conceded", "scored", "title"), [(2, 1, "You win!"), (4, 0, "Pip wins")])
def test_there_is_one_winner_after_the_points_are_lowered(game, table_file, conceded, scored, title):
    begin(game, Fixture(Mode.SINGLE, str(table_file("rules.points = 7")), "pip", seed=1))
    for _ in range(3):
        score(game, NEAR)
    table_file("rules.points = 2")
    wait(game, 0.3)
    for scorer in [FAR] * conceded + [NEAR] * scored:
        assert not game.bout.match.over
        score(game, scorer)
        assert says(game, "Match point") != game.bout.match.over
    wait(game, 6)
    winner = "near" if scored else "far"
    announced = [event.side for event in game.bout.last_moments().events if event.kind == "over"]
    assert announced == [game.bout.match.winner] == [winner]
    assert title in game.canvas.words
    assert ("Next: Bollard" in game.widgets.boxes) == (winner == "near")


@pytest.mark.parametrize("mode", [Mode.SINGLE, Mode.PRACTICE, Mode.DEMO])
def test_leaving_the_tuning_panel_goes_back_to_where_it_was_opened(game, mode):
    begin(game, Fixture(mode, "classic", "pip", seed=1))
    if mode is Mode.PRACTICE:
        assert press(game, "back") == "Play"
    assert press(game, "tune", "back") == "Play"
    assert press(game, "back") == "Pause"
    assert click(game, "Tune the table") == "Tuning"
    assert press(game, "back") == "Pause"
    assert click(game, "Tune the table", "Done") == "Pause"
    assert click(game, "Resume") == "Play"
    assert not game.bout.is_parked
