"""Any sequence of edits, on a file in any style, saves to a file that loads as the same table."""

import random
from pathlib import Path

import pytest

from shufflepuck import TableError, Vector, load_table
from shufflepuck.editor.analysis import faults_of
from shufflepuck.editor.document import Document
from shufflepuck.editor.drafts import left_drafts
from shufflepuck.editor.pointer import Pointer
from shufflepuck.editor.snapping import Snapping
from shufflepuck.editor.tools import Tool
from shufflepuck.editor.trial_shot import TrialShot
from shufflepuck.files import clean_text
from shufflepuck.table.files.writing import commented
from tests.maps import ROOM

NO_HEADERS = """\
# On as few lines as can be.
Name = 'Terse'
goal.width = 0.5  # wide
colours = {surface = "#203040"}
post = [{position = [0.3, 0.3], radius = 0.04}, {position = [-0.3, 0.3], radius = "0.05"}]
"""
MINGLED = '''\
# My own, with the kinds mingled.
description = """
[[post]]
# is no header here"""

[[Post]]  # left
Position = [-0.3, 0.2]
radius = 0.04

# The chicane.
[[wall]]
points = [
  [0.6, -0.2],  # on the rail
  [0.4, 0],
  [0.6, 0.2],
]

[rails]
restitution = 0.9

[[Post]]
position = [0.2, -0.3]
radius = 0.03
# The end, with no line end.'''
SOURCES = {
    "new": None,
    "pinball": Path("tables/pinball.toml").read_bytes(),
    "a blocker": Path("tables/saloon.toml").read_bytes(),
    "a map": Path("tables/quarry.toml").read_bytes(),
    "a map beside it": b'[map]\nfile = "room.txt"\n',
    "format 3": Path("tests/samples/table-3.toml").read_bytes(),
    "from new": commented(load_table("thaw")).encode(),
    "no headers": NO_HEADERS.encode(),
    "mingled, from Notepad": MINGLED.replace("\n", "\r\n").encode("utf-16"),
}


def edit_at_random(rng, editor, pointer):
    surface = editor.table.surface

    def anywhere():
        return Vector(rng.uniform(-0.55, 0.55) * surface.width, rng.uniform(-0.5, 0.5) * surface.length)

    def stroke(start):
        pointer.press(start)
        pointer.drag(anywhere())
        pointer.release(anywhere())

    def use_a_tool():
        pointer.choose(rng.choice(list(Tool)))
        for _ in range(3 if pointer.tool is Tool.WALL else 1):
            stroke(anywhere())

    def drag_a_handle():
        pointer.choose(Tool.SELECT)
        if pointer.handles:
            rng.choice([stroke, stroke, pointer.erase])(editor.across(rng.choice(pointer.handles).place))

    def change_a_setting():
        sizes = {"map.tile": rng.choice([0.09, 0.11, 0.2])}
        if not editor.table.map:
            sizes = {"surface.width": rng.uniform(0.8, 2), "surface.length": 3, "goal.width": 0.3}
        settings = {
            **sizes,
            "mirror": rng.choice(["none", "turn", "flip"]),
            "name": rng.choice(['Say "ah" \\ # = [[post]]', "Стол 桌子 🏒", "Café"]),
            "description": "",
            "rails.corner_radius": rng.choice([0, 0.2]),
            "rails.restitution": rng.random(),
            "goal.pane": rng.random() < 0.5,
            "paddle.shape": rng.choice(["round", "block"]),
            "colours.surface": f"#{rng.randrange(2**24):06x}",
        }
        editor.set(dict(rng.sample(sorted(settings.items()), 2)))

    if everything := list(editor.design):
        editor.select(rng.choice(everything), is_twin=rng.random() < 0.5)
    editor.snapping = rng.choice(list(Snapping))
    others = [editor.duplicate, editor.delete, editor.delete, editor.undo, editor.redo]
    steps = rng.randint(-9, 9)
    shaping = [lambda: editor.turn(steps), lambda: editor.resize(steps)]
    rng.choice([*[use_a_tool, drag_a_handle, change_a_setting] * 2, *shaping, *others])()
    pointer.let_go()
    editor.settle()


def is_subsequence(some, others):
    others = iter(others)
    return all(one in others for one in some)


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.slow
def test_any_edits_save_to_a_file_that_loads_as_the_same_table(name, tmp_path, seeds=(1,)):
    path, source = tmp_path / "mine.toml", SOURCES[name]
    (tmp_path / "room.txt").write_text(ROOM)
    lines = clean_text(source or b"").replace('\n# is no header here"""', "").split("\n")
    comments = [line for line in lines if line.startswith("#")]
    saved_tables = set()
    for seed in seeds:
        rng = random.Random(f"{name} {seed}")
        path.write_bytes(source) if source else path.unlink(missing_ok=True)
        document = Document(path)
        editor, pointer = document.editor, Pointer(document.editor)
        for _ in range(4):
            for _ in range(7):
                edit_at_random(rng, editor, pointer)
            document.keep_draft()
            while faults_of(editor.table):  # it is never saved, and the game would refuse it too
                with pytest.raises(TableError, match="Mend"):
                    document.save()
                (tmp_path / "unplayable.toml").write_text(editor.design.text(), encoding="utf-8")
                with pytest.raises(TableError):
                    load_table(tmp_path / "unplayable.toml")
                TrialShot(editor.table).on(editor.table)  # a flick may be tried all the same
                editor.undo()
            assert document.save() == path
            assert load_table(path) == editor.table
            assert is_subsequence(comments, clean_text(path.read_bytes()).split("\n"))
            saved_tables.add(editor.table)

        edit_at_random(rng, editor, pointer)
        document.close()
        resumed = Document.resumed(path)
        assert resumed.editor.table == editor.table
        resumed.revert()
        resumed.close()
        assert not left_drafts()

        while editor.can_undo:
            editor.undo()
        document.save()
        assert source is None or path.read_bytes() == source
    assert len(saved_tables) >= 3
