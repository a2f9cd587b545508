"""Each gesture does what geometry says that it should."""

import math
import time
from pathlib import Path

import pytest
from pytest import approx

from shufflepuck import Vector, load_table
from shufflepuck.editor.analysis import Analyser, faults_of
from shufflepuck.editor.design import ObstacleId
from shufflepuck.editor.document import Document
from shufflepuck.editor.handles import Purpose
from shufflepuck.editor.pointer import Pointer
from shufflepuck.editor.snapping import Snapping
from shufflepuck.editor.tools import Tool
from shufflepuck.editor.trial_shot import TrialShot
from shufflepuck.table.files.load import Loader
from shufflepuck.table.geometry.layout import obstacles, pieces_of
from shufflepuck.table.geometry.shapes import corners_of, points_round
from shufflepuck.table.schema import MAX_OBSTACLES, OBSTACLES

MAKERS = [tool for tool in Tool if tool not in (Tool.SELECT, Tool.FLICK)]


class Hand:
    def __init__(self):
        self.editor = Document().editor
        self.pointer = Pointer(self.editor)

    def drag(self, start, end=None):
        self.pointer.press(Vector(*start))
        self.pointer.drag(Vector(*(end or start)))
        self.pointer.release(Vector(*(end or start)))
        self.editor.settle()
        return self.editor.obstacle

    def place(self, tool, *points):
        self.pointer.choose(tool)
        for point in points:
            is_stroke = tool is Tool.WALL and len(points) == 1
            self.drag(Vector(-0.1, 0) + point, Vector(0.1, 0) + point) if is_stroke else self.drag(point)
        self.pointer.choose(Tool.SELECT)
        return self.editor.obstacle

    def pull(self, purpose, to, index=0):
        """So that the part of the obstacle which the handle holds comes to that point."""
        handle = [handle for handle in self.pointer.handles if handle.purpose is purpose][index]
        return self.drag(handle.place, handle.place + to - handle.held)

    @property
    def bounds(self):
        """Of the selection: left, bottom, right and top."""
        pieces = pieces_of(self.editor.table, self.editor.obstacle)
        xs, ys = zip(*(point for piece in pieces for point in points_round(piece.outline)), strict=True)
        return min(xs), min(ys), max(xs), max(ys)


@pytest.fixture
def hand():
    return Hand()


def test_the_tools_make_every_kind_that_a_table_can_hold(hand):
    kinds = set()
    for tool in MAKERS:
        hand.place(tool, (0, 0.1))
        assert faults_of(hand.editor.table) == []
        kinds.add(hand.editor.selected.kind)
        hand.editor.delete()
    assert kinds == set(OBSTACLES)


@pytest.mark.parametrize("tool", MAKERS, ids=lambda tool: tool.label)
def test_every_kind_is_dragged_turned_resized_copied_and_deleted_and_all_is_undone(hand, tool):
    editor = hand.editor
    tables = [editor.table]

    def bounds_after(action):
        action()
        editor.settle()
        if editor.table != tables[-1]:
            tables.append(editor.table)
        return editor.obstacle and hand.bounds

    left, bottom, right, top = bounds_after(lambda: hand.place(tool, (0.1, 0.1)))
    moved = bounds_after(lambda: hand.drag((0.1, 0.1), (-0.21, 0.29)))
    assert moved == approx((left - 0.3, bottom + 0.2, right - 0.3, top + 0.2), abs=1e-4)
    width, depth = right - left, top - bottom
    left, bottom, right, top = bounds_after(lambda: editor.turn(1 if tool.lays_a_zone else 6))
    assert (right - left, top - bottom) == approx((depth, width), abs=1e-3)
    _, bottom, _, top = bounds_after(lambda: editor.resize(4))
    assert top - bottom > width + 0.025
    bounds_after(editor.duplicate)
    assert len(list(editor.design)) == 2
    bounds_after(editor.delete)
    assert editor.table == tables[-3]

    for table in reversed(tables[:-1]):
        editor.undo()
        assert editor.table == table
    assert not editor.can_undo
    for table in tables[1:]:
        editor.redo()
        assert editor.table == table


@pytest.mark.parametrize(
    ("snapping", "place"),
    [(Snapping.COARSE, (0.1, -0.35)), (Snapping.FINE, (0.12, -0.34)), (Snapping.OFF, (0.123, -0.337))],
)
def test_a_piece_snaps_to_the_grid(hand, snapping, place):
    hand.editor.snapping = snapping
    assert hand.place(Tool.POST, (0.1234, -0.3372)).position == place


def test_choosing_a_piece_does_not_snap_it_but_others_snap_to_it_and_to_the_rails(hand):
    hand.editor.set({"surface.width": 1.23})
    hand.editor.snapping = Snapping.OFF
    hand.place(Tool.POST, (0.123, 0.3))
    hand.editor.snapping = Snapping.COARSE
    assert hand.drag((0.13, 0.31)).position == (0.123, 0.3)
    assert hand.place(Tool.WALL, (0.118, -0.1), (0.7, -0.2)).points == ((0.123, -0.1), (0.615, -0.2))


def test_a_turned_block_is_resized_from_its_opposite_corner(hand):
    hand.place(Tool.BLOCK, (0, 0))
    block = hand.pull(Purpose.TURN, (-0.5 * math.sin(0.5), 0.5 * math.cos(0.5)))
    assert block.angle_degrees == 30
    _, _, opposite, _ = corners_of(pieces_of(hand.editor.table, block)[0].outline)
    along, across = Vector(math.sqrt(3) / 2, 0.5), Vector(-0.5, math.sqrt(3) / 2)
    block = hand.pull(Purpose.SIZE, opposite + 0.4 * along + 0.1 * across)
    assert block.size == (0.4, 0.1)
    assert corners_of(pieces_of(hand.editor.table, block)[0].outline)[2] == approx(opposite, abs=1e-4)


def test_a_wall_gains_and_loses_points(hand):
    hand.place(Tool.WALL, (-0.3, 0), (0.3, 0))
    assert hand.pull(Purpose.NEW_POINT, (0, 0.2)).points == ((-0.3, 0), (0, 0.2), (0.3, 0))
    hand.pointer.erase(Vector(-0.3, 0))
    assert hand.editor.obstacle.points == ((0, 0.2), (0.3, 0))
    assert hand.pull(Purpose.POINT, (0.3, 0)).points == ((0, 0.2), (0.3, 0))  # one point is no wall


def test_an_arcs_ends_and_a_blockers_track_are_dragged(hand):
    centre = hand.place(Tool.ARC, (0, 0.2)).position
    assert hand.pull(Purpose.POINT, centre + Vector(0, -0.3)).span_degrees == 270 - 45
    assert hand.pull(Purpose.SIZE, centre + Vector(0.3, 0)).radius == 0.3
    hand.place(Tool.BLOCKER, (0, -0.9))
    blocker = hand.pull(Purpose.POINT, (0.2, -0.5), index=1)
    assert blocker.track == ((-0.2, -0.9), (0.2, -0.5)) and blocker.position == (-0.1, -0.8)


def test_an_arc_turns_where_it_stands(hand):
    def mean_point():
        return points_round(pieces_of(hand.editor.table, hand.editor.obstacle)[0].outline).mean(axis=0)

    hand.place(Tool.ARC, (0.2, 0.3))
    before = mean_point()
    hand.editor.turn(8)
    assert hand.editor.obstacle.start_degrees == 45 + 120 and mean_point() == approx(before, abs=1e-3)


@pytest.mark.parametrize(("mirror", "side"), [("turn", -1), ("flip", 1)])
def test_a_twin_follows_the_pointer_and_turns_the_way_that_is_asked(hand, mirror, side):
    hand.editor.set({"mirror": mirror})
    hand.place(Tool.BLOCK, (0.3, -0.3))
    hand.drag((side * 0.3, 0.3), (0.1, 0.4))
    hand.editor.turn(1)
    original, twin = (placed.obstacle for placed in obstacles(hand.editor.table))
    assert (twin.position, twin.angle_degrees, original.position) == ((0.1, 0.4), 15, (side * 0.1, -0.4))


def test_obstacles_keep_their_places_as_the_table_grows_and_a_drag_there_and_back_changes_nothing(hand):
    editor = hand.editor
    hand.place(Tool.WALL, (-0.6, 0.3), (-0.35, 0))
    before = editor.table
    for width in (0.31, 0.77, 1.2):
        editor.set({"surface.width": width})
    assert editor.table == before
    editor.set({"surface.width": 2.4})
    assert editor.obstacle.points == ((-1.2, 0.3), (-0.7, 0))


def test_a_change_that_no_file_could_hold_is_refused(table_file):
    editor = Document(table_file("[[post]]\nposition = [0.3, 0]\nradius = 0.01\n" * MAX_OBSTACLES)).editor
    before = editor.table
    editor.select(ObstacleId("post", 1))
    editor.resize(-2)
    assert "radius" in editor.refusal
    assert not editor.duplicate() and "200" in editor.refusal
    assert editor.table == before


def test_every_fault_is_placed(hand):
    hand.place(Tool.POST, (0.4, 0.9), (0, -0.6))
    hand.place(Tool.WINDMILL, (0.45, -0.9))
    hand.place(Tool.WALL, (-0.6, 0.2), (0.6, 0.2))
    windmill, post, shut = faults_of(hand.editor.table)
    assert (windmill.culprit, post.culprit) == (("block", 1), ("post", 2))
    assert post.words.startswith("Post 2 is on the serve spot")
    assert shut.places == (approx((0, 0.2), abs=0.03),)


@pytest.mark.slow
def test_the_analyser_ends_with_the_latest_tables_verdict(hand):
    def analysed():
        deadline = time.monotonic() + 180  # only so that a failure ends
        analyser.follow(hand.editor.table, is_settled=True)
        while analyser.is_busy and time.monotonic() < deadline:
            time.sleep(0.01)
            analyser.follow(hand.editor.table, is_settled=True)
        return analyser

    analyser = Analyser()
    analyser.follow(hand.editor.table, is_settled=True)
    hand.place(Tool.POST, (0, 0.6))
    assert analysed().faults and analyser.balance is None
    hand.drag((0, 0.6), (0, 1.0))
    assert not analysed().faults and analyser.balance.near.scores < analyser.balance.far.scores


def test_a_flick_banks_where_a_mirror_would_and_follows_the_table():
    ideal = {"rails.restitution": 1, "rails.friction": 0}
    trial = TrialShot(table := load_table("classic", ideal))
    trial.aim_at(Vector(0.56, 0.3))  # half way to the goal's image in the rail
    assert trial.on(table).outcome == "goal"
    assert trial.corners[1] == approx((0.56, 0.3), abs=0.02)
    assert trial.corners[-1] == approx((0, 1.2), abs=0.06)
    trial.on(load_table("classic", {**ideal, "surface.width": 0.8}))
    assert trial.corners[1].x == approx(0.36, abs=0.02)


def test_a_flick_into_a_windmill_that_outruns_the_puck_ends_before_it_holds_up_the_editor():
    text = "[[block]]\nposition = [0, 0]\nsize = [1.1, 0.04]\nspin = 60"
    table = Loader(Path(), {}, must_be_playable=False).load_text(text)
    assert 0 < len(TrialShot(table).on(table).impacts) < 2000  # followed to its end, it has tens of thousands
