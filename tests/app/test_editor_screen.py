"""The table editor as a player works it, with each device."""

import pytest

from shufflepuck import load_table
from shufflepuck.desktop.buttons import DIRECTIONS
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.editor.document import Document
from tests.app.driving import SIZE, click, count_out, holding, pad, press, says, screen_of, wait


@pytest.fixture
def editor(game):
    click(game, "Table editor")
    return game.screen.document.editor


def frame(game, inputs=None, **fields):
    game.update(inputs or Inputs(**fields), 0.016, SIZE)


def at(game, point):
    x, y = game.screen.plan.on_canvas(point)
    return x / game.canvas.width, y / game.canvas.height


def drag(game, start, *path):
    frame(game, pointer=at(game, start), clicked=True, is_down=True)
    for point in path:
        frame(game, pointer=at(game, point), is_down=True)
    frame(game, pointer=at(game, [start, *path][-1]))


KEYS = {
    "confirm": "SPACE",
    "turn": "Q",
    "hard": "Z",
    "copy": "C",
    "delete": "X",
    "switch": "TAB",
    "flick": "R",
}
PAD = {
    "confirm": "A",
    "turn": "LB",
    "hard": "RT",
    "copy": "Y",
    "delete": "X",
    "switch": "BACK",
    "flick": "RIGHT_THUMB",
}


@pytest.mark.parametrize("names", [KEYS, PAD], ids=["keys", "pad"])
@pytest.mark.slow
def test_the_keys_or_a_gamepad_alone_do_all_that_the_mouse_does(game, editor, names):
    def tap(*actions):
        for action in actions:
            down = [name.upper() if name in DIRECTIONS else names[name] for name in action.split("+")]
            frame(game, holding(*down, fresh=down) if names is KEYS else holding(pads=[pad(0j, *down)]))
            frame(game)
        return editor.obstacle

    tap("down", "right", "right")
    assert game.ui.focus == "tool Block"
    assert tap("confirm", "up", "up", "right", "confirm").position == (0.05, 0.1)
    assert tap("confirm", "left", "left", "left", "confirm", "down").position == (-0.1, 0.1)
    assert tap("turn", "turn").angle_degrees == 30
    assert tap("hard+turn").size.x == 0.19
    assert tap("switch", "down", "right").size.x == 0.2
    tap("switch", "up", "copy", *(["confirm"] if names is PAD else []))  # a gamepad carries its copy
    assert len(editor.table.block) == 2
    tap("delete")
    assert len(editor.table.block) == 1
    frame(game, holding(pads=[pad(0j, "LT")]) if names is PAD else Inputs(shortcuts=["Z"]))
    assert len(editor.table.block) == 2
    tap("flick")
    wait(game, 4.1)
    assert game.screen._controls.trial.corners[0] == pytest.approx((0, -0.6))


def test_a_stick_glides_the_cursor_and_a_gamepad_types_a_name(game, editor):
    click(game, "Name")
    for widget in ("key o", "key k", "key x", "Erase", "Done"):
        game.ui.focus = widget
        frame(game, holding(pads=[pad(0j, "A")]))
        press(game)
    assert editor.table.name == "Ok"
    game.ui.focus = "tool Hole"
    frame(game, holding(pads=[pad(0j, "A")]))
    for _ in range(10):
        frame(game, holding(pads=[pad(1j)._replace(pressed=())]))
    frame(game, holding(pads=[pad(0j, "A")]))
    x, y = editor.obstacle.position
    assert x == 0 and 0.2 < y < 0.6


def test_a_drag_is_one_step_to_undo_and_escape_cancels_it(game, editor):
    click(game, "tool Post")
    drag(game, (0.3, 0.3))
    drag(game, (0.3, 0.3), (0.2, 0.2), (0.1, 0.1))
    frame(game, pointer=at(game, (0.1, 0.1)), clicked=True, is_down=True)
    frame(game, pointer=at(game, (-0.3, 0)), is_down=True)
    frame(game, pointer=at(game, (-0.3, 0)), is_down=True, pressed=["back"])
    frame(game)
    assert editor.obstacle.position == (0.1, 0.1)
    click(game, "Undo")
    assert editor.obstacle.position == (0.3, 0.3)


def test_a_drag_that_is_quicker_than_a_frame_takes_what_was_pressed(game, editor):
    click(game, "tool Post")
    drag(game, (0.3, 0.3))
    frame(game, clicked=True, clicked_at=at(game, (0.3, 0.3)), pointer=at(game, (-0.3, 0)))
    assert [post.position for post in editor.table.post] == [(-0.3, 0)]


@pytest.mark.slow
def test_sizes_and_colours_are_set_saved_and_offered_in_the_menus(game, editor):
    for widget, arrow in (("Width", "right"), ("Length", "left"), ("Goals", "right")):
        game.ui.focus = widget
        press(game, arrow)
    click(game, "Colours", "Scheme", "colour puck")
    game.ui.focus = "Light"
    press(game, *["left"] * 25)
    frame(game, shortcuts=["S"], pressed=["down"])
    table = load_table("my-table")
    assert (table.surface.width, table.surface.length, table.goal.width) == (1.25, 2.3, 0.4)
    assert (table.colours.surface, table.colours.puck) == ("#1d5c3f", "#807a62")
    assert game.ui.focus == "Light"
    click(game, "Back", "Single match")
    assert "my-table" in game.screen._names


def test_an_unplayable_table_is_not_played_and_what_is_tuned_in_play_comes_back(game, editor, home):
    click(game, "tool Hole")
    drag(game, (0, -0.6))
    assert click(game, "Play") == "Editor" and says(game, "Hole 1 is on the serve spot")
    drag(game, (0, -0.6), (0.3, 0))
    assert press(game, "pause") == "Play" and game.session.table.hole == editor.table.hole
    count_out(game)
    press(game, "tune")
    click(game, "Air drag", "Done")
    tuned = game.session.table.surface.drag
    assert press(game, "back") == "Editor" and game.session is None
    assert editor.table.surface.drag == tuned != 0.1
    assert not (home / "tables").exists() and not (home / "replays").exists()


def test_the_tuning_panels_save_goes_to_the_file_that_is_being_edited(game, editor, table_file):
    game.editing.edit(Document(path := table_file('name = "Mine"')))
    click(game, "Play")
    press(game, "tune")
    click(game, "Air drag", "Save")
    assert says(game, f"Saved to {path}")
    assert load_table(path).surface.drag == game.session.table.surface.drag != 0.1


def test_work_that_has_no_draft_is_not_left_for_another_table(game, editor, home):
    home.mkdir(exist_ok=True)
    (home / "drafts").write_text("a file, where the folder should be")
    click(game, "tool Post")
    drag(game, (0.3, 0.3))
    assert click(game, "Open") == "Editor" and says(game, "Save it first")
    assert click(game, "Save", "Open") == "OpenTable"


def test_work_that_is_left_for_another_table_is_on_the_list(game, editor):
    click(game, "tool Post")
    drag(game, (0.3, 0.3))
    assert click(game, "Open", "table pinball") == "Editor" and says(game, "Comes with the game")
    click(game, "Open", "draft 1")
    assert game.screen.document.editor.table == editor.table


def test_a_conflict_with_the_file_is_shown_until_it_is_loaded(game, editor, table_file):
    game.editing.edit(Document(path := table_file('name = "Mine"')))
    click(game, "Mirror")
    path.write_text('name = "Theirs"')
    wait(game, 0.3)
    assert says(game, "changed outside") and screen_of(game) == "Editor"
    click(game, "Load the file")
    assert says(game, "Theirs") and not says(game, "changed outside")
