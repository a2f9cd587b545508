"""A round of the tournament counts only on its own table."""

import shutil

import pytest

from shufflepuck import files, load_table
from shufflepuck.career.progress import Progress
from shufflepuck.storage.saved_file import SavedFile
from tests.app.driving import click, count_out, press, says, score, wait, win


@pytest.fixture
def classic_file(game, tmp_path, monkeypatch):
    """Starts the first round, with a copy of the shipped tables that may be edited."""
    tables = shutil.copytree(
        files.shipped_folder("tables"), tmp_path / "tables", copy_function=shutil.copyfile
    )
    shipped = files.shipped_folder
    monkeypatch.setattr(files, "shipped_folder", lambda name: tables if name == "tables" else shipped(name))
    assert click(game, "Tournament", "Play Pip", "Ready") == "Play"
    count_out(game)
    return tables / "classic.toml"


def raise_the_friction(game):
    assert press(game, "tune") == "Tuning"
    assert says(game, "Changing the table makes this round unranked")
    click(game, "Table grip")
    assert game.session.match.table.surface.friction > load_table("classic").surface.friction
    assert says(game, "Unranked")


def assert_a_win_does_not_count(game):
    wait(game, 0.05)
    assert says(game, "Unranked")
    win(game)
    assert says(game, "You win!") and says(game, "does not count")
    assert list(game.ui.boxes) == ["Rematch", "Main menu", "Watch it", "clip"]
    assert SavedFile(Progress, []).value == Progress()


def assert_a_win_counts(game):
    wait(game, 0.05)
    assert not says(game, "Unranked")
    win(game)
    assert SavedFile(Progress, []).value.tournament.beaten == {"pip"}


@pytest.mark.parametrize("way_out", [["Done"], ["Save", "Done"]])
@pytest.mark.slow
def test_a_slider_warns_first_and_the_rematch_is_ranked_again(game, classic_file, way_out):
    raise_the_friction(game)
    click(game, *way_out)
    assert_a_win_does_not_count(game)
    click(game, "Rematch")
    assert game.session.match.table == load_table("classic")
    assert_a_win_counts(game)


def test_reverting_after_playing_on_the_change_is_too_late(game, classic_file):
    raise_the_friction(game)
    press(game, "tune")
    count_out(game)
    press(game, "tune")
    click(game, "Revert", "Done")
    assert_a_win_does_not_count(game)


def test_a_change_that_is_reverted_before_any_play_is_forgiven(game, classic_file):
    raise_the_friction(game)
    click(game, "Revert", "Done")
    assert_a_win_counts(game)


def test_an_edited_file_is_unranked_until_it_is_put_back(game, classic_file):
    original = classic_file.read_text(encoding="utf-8")
    assert press(game, "back") == "Pause"
    classic_file.write_text(original.replace("points = 7", "points = 1"), encoding="utf-8")
    wait(game, 0.3)
    assert says(game, "Unranked")
    click(game, "Resume")
    assert_a_win_does_not_count(game)
    click(game, "Main menu", "Tournament", "Play Pip")
    assert_a_win_does_not_count(game)
    classic_file.write_text(original + "# Only a comment is new.\n", encoding="utf-8")
    click(game, "Rematch")
    assert_a_win_counts(game)


def test_an_edit_after_the_last_goal_takes_nothing_away(game, classic_file):
    for _ in range(7):
        score(game)
    classic_file.write_text("rules.points = 1")
    wait(game, 6)
    assert "Next: Mallow" in game.ui.boxes
    assert SavedFile(Progress, []).value.tournament.beaten == {"pip"}


def test_other_modes_say_nothing_of_ranking(game):
    click(game, "Play Pip", "Ready")
    press(game, "tune")
    click(game, "Table grip")
    assert not says(game, "ranked")
