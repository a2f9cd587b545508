import pytest

from shufflepuck import TableError, load_table
from shufflepuck.table.files.hot_reload import LiveTable
from shufflepuck.table.files.library import find_table
from tests.maps import ROOM

MINE = "# Mine, café\r\n[Rails]\r\nfriction = 0.2   # grippy\r\nRestitution = 0.7   # soft\r\n"


def test_edits_apply_even_when_saved_by_renaming_and_a_broken_one_keeps_the_last_table(table_file):
    live = LiveTable(path := table_file(MINE))
    assert not live.poll()
    table_file(MINE.replace("0.7", "0.6"), "draft").replace(path)
    assert live.poll() and live.table.rails.restitution == 0.6
    for damage in (lambda: table_file(MINE.replace("0.7", "0,5")), path.unlink):
        damage()
        assert live.poll() and live.table.rails.restitution == 0.6
        assert live.error.startswith(f"{path}:4:" if path.exists() else str(path))
    table_file(MINE)
    assert live.poll() and (live.table.rails.restitution, live.error) == (0.7, None)


def test_the_named_map_is_followed_too(table_file):
    table_file(ROOM, "room.txt")
    live = LiveTable(table_file('[map]\nfile = "ROOM.txt"'))
    table_file(ROOM.replace("2", "0"), "room.txt")
    assert live.poll() and "2" not in live.table.map.rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_saving_changes_only_what_the_sliders_changed(encoding, table_file):
    live = LiveTable(path := table_file(MINE.encode(encoding)), {"rules.points": 1})
    live.adjust({"rails.restitution": 0.95, "surface.drag": 0.3})
    assert live.save() == path
    assert (
        path.read_bytes().decode(encoding) == MINE.replace("0.7", "0.95") + "\r\n[surface]\r\ndrag = 0.3\r\n"
    )
    assert (live.changes, live.table.surface.drag, live.table.rules.points) == ({}, 0.3, 1)


def test_saving_never_overwrites_an_edit_made_meanwhile(table_file):
    live = LiveTable(path := table_file(MINE))
    live.adjust({"rails.restitution": 0.95, "rails.friction": 0.5})
    table_file(edited := MINE.replace("0.2", "0.3") + "# more\r\n")
    with pytest.raises(TableError, match="just edited"):
        live.save()
    assert path.read_bytes() == edited.encode()
    live.poll()
    live.save()
    assert path.read_bytes() == edited.replace("0.7", "0.95").encode()


ODD = (
    "# 1\xa0m\u200b wide\r\n[rails]\n"
    "restitution = 0.7  # très\xa0doux\r\n"
    "friction\xa0= 0.2\r"
    "# as old Macs end lines\r\r\n"
    "[[post]]\nposition = [\n  0.3,  # across\n  0.1,  # along\n]\nradius = 0.04\n# no line end\xa0here"
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_saving_keeps_every_other_character(encoding, table_file):
    live = LiveTable(path := table_file(ODD.encode(encoding)))
    live.adjust({"rails.restitution": 0.95, "post.1.position": (0.35, 0.15)})
    live.save()
    expected = ODD.replace("0.7", "0.95").replace("0.3,", "0.35,").replace("0.1,", "0.15,")
    assert path.read_bytes() == expected.encode(encoding)


@pytest.mark.parametrize(
    "comment", ["Ђорђе, стол".encode("cp1251"), "テーブル、".encode("shift_jis"), b"\x81\xff"]
)
def test_saving_keeps_a_comment_in_an_encoding_that_is_not_read(comment, table_file):
    content = b"# %s\n[rails]\nrestitution = 0.7  # %s\n" % (comment, comment)
    live = LiveTable(path := table_file(content))
    live.adjust({"rails.restitution": 0.95, "rails.friction": 0.5})
    live.save()
    assert path.read_bytes() == content.replace(b"0.7", b"0.95") + b"friction = 0.5\n"


def test_a_file_with_a_fault_in_it_is_never_saved_over(table_file):
    live = LiveTable(path := table_file(MINE))
    live.adjust({"rails.friction": 0.5})
    table_file(half_done := MINE.replace("0.2", "0.3") + "colour = 1\r\n")
    assert live.poll() and live.error
    with pytest.raises(TableError, match="nothing was saved"):
        live.save()
    assert path.read_bytes() == half_done.encode()


def test_an_edit_beats_an_earlier_slider_even_under_an_override(table_file):
    live = LiveTable(path := table_file(MINE), {"rails.friction": 0.4})
    live.adjust({"rails.friction": 0.5, "rails.restitution": 0.95})
    table_file(edited := MINE.replace("0.2", "0.3"))
    live.poll()
    live.save()
    assert path.read_bytes() == edited.replace("0.7", "0.95").encode()


def test_a_shipped_table_is_saved_as_a_copy_that_is_found_by_name():
    original = find_table("quarry").read_bytes()
    for name, drag in (("my-quarry", 0.4), ("my-quarry-2", 0.5)):
        live = LiveTable("quarry")
        live.adjust({"surface.drag": drag})
        live.save()
        assert (load_table(name).surface.drag, load_table(name).name) == (drag, "My Quarry")
    assert find_table("quarry").read_bytes() == original


def test_a_bare_map_is_saved_as_a_table_that_names_it(table_file):
    live = LiveTable(path := table_file(ROOM, "my room.txt"))
    live.adjust({"surface.drag": 0.4})
    saved = load_table(live.save())
    assert (saved.name, saved.surface.drag, saved.map.file, path.read_text()) == (
        "my room",
        0.4,
        path.name,
        ROOM,
    )


@pytest.mark.parametrize("name", ["mine.toml.txt", "mine.txt"])
def test_a_table_saved_as_plain_text_is_saved_in_place(name, table_file):
    live = LiveTable(path := table_file(MINE, name))
    live.adjust({"rails.restitution": 0.95})
    assert live.save() == path
    assert path.read_bytes() == MINE.replace("0.7", "0.95").encode()


POSTS = """\
[[Post]]
position = [0.3, 0]
radius = 0.04

[rails]
friction = 0.2

[[Post]]  # the left one
position = [-0.3, 0]
Radius = 0.05  # stout
"""


def test_an_obstacles_keys_are_saved_in_that_obstacle(table_file):
    live = LiveTable(path := table_file(POSTS))
    live.adjust({"Post.2.Radius": "0.06", "post.2.position": (-0.25, 0.1), "post.2.friction": 0.5})
    live.save()
    expected = POSTS.replace("0.05", "0.06").replace("[-0.3, 0]", "[-0.25, 0.1]") + "friction = 0.5\n"
    assert (path.read_text(), live.changes, live.error) == (expected, {}, None)


@pytest.mark.parametrize(
    "text",
    [
        POSTS,
        "post = [{position = [0.3, 0], radius = 0.04}, {position = [-0.3, 0], radius = 0.05}]\n",
        "puck = {mass = 0.04}\nrails.friction = 0.3\n" + POSTS.replace("[rails]\nfriction = 0.2", ""),
    ],
)
def test_what_is_saved_is_the_table_that_was_being_played(text, table_file):
    live = LiveTable(path := table_file(text))
    live.adjust({"post.1.restitution": 0.5, "post.2.radius": 0.06, "puck.radius": 0.03})
    live.adjust({"rails.restitution": 0.6, "paddle.size": "0.1, 0.02", "paddle.shape": "block"})
    live.adjust({"goal.pane": "true"})
    played = live.table
    live.save()
    assert load_table(path) == played
    assert [(post.restitution, post.radius) for post in played.post] == [(0.5, 0.04), (0.6, 0.06)]


def test_a_shipped_tables_obstacle_is_saved_in_the_copy():
    live = LiveTable("windmill")
    live.adjust({"block.1.spin": -1})
    assert load_table(live.save()).block[0].spin == -1


def test_a_change_to_an_obstacle_outlasts_an_edit_but_never_passes_to_another_obstacle(table_file):
    twins = POSTS.replace("0.05", "0.04")
    live = LiveTable(table_file(twins))
    live.adjust({"post.1.radius": 0.07, "post.2.radius": 0.06})
    table_file(twins + "# more\n")
    assert live.poll() and [post.radius for post in live.table.post] == [0.07, 0.06]
    table_file(twins.replace("[0.3", "[+0.3").replace("[-0.3", "[0.3").replace("[+0.3", "[-0.3"))
    assert live.poll() and live.changes == {"post.2.radius": 0.07, "post.1.radius": 0.06}
    table_file(twins.replace("[[Post]]", "[[Post]]\nposition = [0.4, 0.6]\nradius = 0.03\n[[Post]]", 1))
    assert live.poll()
    assert [(post.position.x, post.radius) for post in live.table.post] == [
        (0.4, 0.03),
        (0.3, 0.07),
        (-0.3, 0.06),
    ]
    live.revert()
    live.adjust({"post.2.radius": 0.07})
    table_file(twins[twins.index("[rails]") :])
    assert live.poll() and [post.radius for post in live.table.post] == [0.04]
    assert (live.changes, live.error) == ({}, None)


@pytest.mark.parametrize(
    "obstacle",
    [
        "[[block]]\nposition = [0.3, {y}]\nsize = [0.1, 0.04]\n",
        "[[post]]\nposition = [0.3, {y}]\nradius = 0.04\n",
        "[[wall]]\npoints = [[0.2, {y}], [0.4, {y}]]\n",
        "[[arc]]\nposition = [0.3, {y}]\nradius = 0.1\nstart_degrees = 0\nend_degrees = 90\n",
        "[[zone]]\nposition = [0.3, {y}]\nradius = 0.1\n",
    ],
)
def test_a_change_follows_an_obstacle_of_any_kind_to_its_new_number(table_file, obstacle):
    kind = obstacle.split()[0].strip("[]")
    live = LiveTable(table_file(obstacle.format(y=0.3)))
    live.adjust({f"{kind}.1.friction": 0.5})
    table_file(obstacle.format(y=-0.3) + obstacle.format(y=0.3))
    assert live.poll() and live.changes == {f"{kind}.2.friction": 0.5}


def test_a_read_only_file_gets_a_copy_beside_it(table_file):
    live = LiveTable(path := table_file(MINE))
    path.chmod(0o444)
    live.adjust({"rails.friction": 0.3})
    assert live.save() == path.with_name("table-2.toml")
    assert load_table(live.path).rails.friction == 0.3 and path.read_bytes() == MINE.encode()
