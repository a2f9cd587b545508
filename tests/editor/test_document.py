"""The editor's file: what is written, what is never written, and what survives a crash."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from shufflepuck import TableError, Vector, load_table
from shufflepuck.editor.design import ObstacleId
from shufflepuck.editor.document import Document
from shufflepuck.editor.drafts import drafts_folder, left_drafts
from shufflepuck.editor.tools import Tool, made_by
from shufflepuck.table.files.library import find_table
from tests.maps import ROOM

BY_HAND = """\
# For Sunday.
format = 3
name = "Mine"   # as it is known

# The left one.
[[post]]
position = [-0.3, 0]   # m
radius = 0.04

# The chicane.
[[wall]]
points = [
  [0.6, -0.2],  # low
  [0.6, 0.2],  # high
]

[[post]]
position = [0.2, 0.3]  # goes with it
radius = 0.03

[goal]
width = 0.4
"""
EDITED = """\
# For Sunday.
format = 3
name = "Mine"   # as it is known
mirror = "turn"

# The left one.
[[post]]
position = [-0.25, 0]   # m
radius = 0.04
kick = 2

# The chicane.
[[wall]]
points = [
  [0.6, -0.2],  # low
  [0.4, 0],
  [0.6, 0.2],  # high
]

[goal]
width = 0.4

[[hole]]
position = [0.1, 0.3]
radius = 0.07
"""


def add_hole(document):
    document.editor.add(made_by(Tool.HOLE, document.editor.table, Vector(0.1, 0.3)))
    document.editor.settle()
    document.keep_draft()


def kill(document):
    """As the system does for a process that has died: only its lock is let go."""
    document._draft.close()


def test_a_file_that_was_written_by_hand_changes_only_where_it_must(table_file):
    document = Document(path := table_file(BY_HAND))
    editor = document.editor
    editor.select(ObstacleId("post", 2))
    editor.delete()
    editor.select(ObstacleId("post", 1))
    editor.change(replace(editor.obstacle, position=Vector(-0.25, 0.0), kick=2.0))
    editor.select(ObstacleId("wall", 1))
    low, high = editor.obstacle.points
    editor.change(replace(editor.obstacle, points=(low, Vector(0.4, 0.0), high)))
    editor.set({"mirror": "turn"})
    add_hole(document)
    document.save()
    assert path.read_text() == EDITED


def test_a_shipped_table_is_saved_as_a_copy_by_any_route(home, tmp_path):
    shipped = find_table("pinball")
    before = shipped.read_bytes()
    (tmp_path / "link.toml").symlink_to(shipped)
    for route, copy in ((shipped, "my-pinball"), (tmp_path / "link.toml", "my-pinball-2")):
        add_hole(document := Document(route))
        assert document.save() == home / "tables" / f"{copy}.toml" == document.save()
        assert load_table(copy).name == "My Pinball" and load_table(copy).hole
    assert shipped.read_bytes() == before


def test_a_bare_map_and_a_read_only_file_get_a_table_beside_them(table_file):
    room, locked = table_file(ROOM, "room.txt"), table_file(BY_HAND)
    locked.chmod(0o444)
    for path, content, copy in ((room, ROOM, "room.toml"), (locked, BY_HAND, "table-2.toml")):
        add_hole(document := Document(path))
        assert document.save() == path.with_name(copy) == document.save()
        assert load_table(path.with_name(copy)) == document.editor.table
        assert path.read_text() == content


def test_a_file_that_changes_outside_is_followed_and_a_mistake_in_it_is_told(table_file):
    document = Document(path := table_file(BY_HAND))
    assert document.poll() is None
    path.write_text(BY_HAND.replace("0.4\n", "wide\n"))
    assert document.poll() is None and "table.toml:22" in document.conflict
    path.write_text(BY_HAND.replace("0.4\n", "0.5\n"))
    assert document.poll() == "Reloaded table.toml"
    assert document.editor.table.goal.width == 0.5 and not (document.conflict or document.has_unsaved_work)


@pytest.mark.parametrize("is_killed", [False, True])
def test_if_both_have_changed_neither_is_lost(table_file, is_killed):
    add_hole(document := Document(path := table_file(BY_HAND)))
    theirs = BY_HAND + "# A thought.\n"
    path.write_text(theirs)
    if is_killed:
        kill(document)
        document = Document.resumed(path)
    copy = document.save()  # with no poll before it
    assert copy != path and load_table(copy).hole and path.read_text() == theirs


def test_loading_their_file_can_be_undone_and_a_file_that_has_gone_is_kept_as_a_draft(table_file):
    add_hole(document := Document(path := table_file(BY_HAND)))
    path.write_text('name = "Theirs"')
    document.poll()
    assert "changed outside" in document.conflict
    document.revert()
    assert document.editor.table.name == "Theirs"
    document.editor.undo()
    assert document.editor.table.hole
    document.editor.redo()
    path.unlink()
    assert "has gone" in document.poll()
    kill(document)
    assert load_table(Document.resumed(path).save()).name == "Theirs"


def test_a_copy_that_keeps_the_old_tiles_of_a_changed_map_can_be_saved_again(table_file):
    table_file(ROOM, "room.txt")
    add_hole(document := Document(table_file('map.file = "room.txt"')))
    table_file(ROOM.replace("2", "0"), "room.txt")
    copy = document.save()
    table_file(ROOM.replace("2", "1"), "room.txt")
    document.editor.set({"name": "Again"})
    assert document.save() == copy
    table = load_table(copy)
    assert table.name == "Again" and table.hole and "2" in table.map.rows


def test_a_map_in_a_folder_that_cannot_be_written_is_saved_among_the_players_tables(table_file, monkeypatch):
    add_hole(document := Document(path := table_file(ROOM, "room.txt")))
    monkeypatch.setattr("os.access", lambda folder, _: folder != path.parent)
    document.save()
    path.unlink()
    assert load_table("my-room") == document.editor.table and document.editor.table.hole


def test_a_draft_is_a_table_file_that_only_one_editor_takes_up_and_saving_removes_it(table_file):
    add_hole(first := Document(path := table_file(BY_HAND.replace("\n", "\r\n"))))
    [draft] = drafts_folder().glob("*.toml")
    assert load_table(draft) == first.editor.table
    assert not Document.resumed(path).is_recovered
    kill(first)
    assert not Document.resumed(table_file("format = 1", "other.toml")).is_recovered
    second = Document.resumed(None)
    assert second.editor.table == first.editor.table and second.save() == path
    assert path.read_bytes().startswith(BY_HAND.replace("\n", "\r\n").encode())
    assert not list(drafts_folder().iterdir())


def test_the_first_drafts_open_and_a_damaged_one_is_left_alone(home):
    drafts_folder().mkdir(parents=True)
    shutil.copy("tests/samples/draft-1.toml", drafts_folder())
    (drafts_folder() / "damaged.toml").write_text("what")
    table = Document.resumed(None).editor.table
    assert (table.name, table.mirror, table.post[0].position) == ("Half done", "turn", (0, -0.6))
    assert Path(drafts_folder() / "damaged.toml") in left_drafts()


def test_a_disk_that_refuses_is_reported_and_the_work_stays(home, tmp_path):
    home.write_text("a file, where the folder should be")
    add_hole(document := Document())
    assert "No draft can be kept" in document.draft_error
    with pytest.raises(TableError, match="cannot be written"):
        document.save()
    assert document.has_unsaved_work


@pytest.mark.parametrize(
    "comment", ["Café crème, à côté".encode("cp1252"), "Ђорђе, стол".encode("cp1251"), b"\x81\xff"]
)
def test_a_name_that_the_files_encoding_cannot_hold_is_saved_whole_and_spoils_no_comment(table_file, comment):
    document = Document(path := table_file(b"# %s\n" % comment + BY_HAND.encode()))
    document.editor.set({"name": "桌子 🏒"})
    document.save()
    assert load_table(path).name == "桌子 🏒" and path.read_bytes().startswith(b"# %s\n" % comment)


def test_the_command_refuses_a_bad_file_before_it_opens_a_window(cli, table_file, tmp_path):
    assert "table.toml:2" in cli("edit", table_file("[goal]\nwidth = wide"), code=2)
    assert "Did you mean 'pinball'" in cli("edit", "pinbal", code=2)
    assert "folder does not exist" in cli("edit", tmp_path / "nowhere" / "new.toml", code=2)


@pytest.mark.parametrize(("arguments", "forced"), [([], {}), (["--size", "640x480"], {"fullscreen": False})])
def test_the_commands_size_overrides_a_saved_fullscreen(cli, monkeypatch, arguments, forced):
    opened = {}
    monkeypatch.setattr("shufflepuck.cli.edit.open_window", lambda _, **options: opened.update(options))
    cli("edit", *arguments)
    assert opened["forced"] == forced
