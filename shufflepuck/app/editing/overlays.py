"""What the editor draws on its plan: obstacles, the selection, its handles, faults and a flick."""

import math
from collections.abc import Iterable, Sequence

from shufflepuck.app.editing.plan import Plan
from shufflepuck.app.editing.plan_controls import PlanControls
from shufflepuck.balance import Balance, Fate
from shufflepuck.editor.analysis import Analyser, Fault
from shufflepuck.editor.editor import Editor
from shufflepuck.editor.handles import Handle, Purpose
from shufflepuck.editor.pointer import id_of
from shufflepuck.editor.tools import Tool
from shufflepuck.editor.transforms import centre_of
from shufflepuck.editor.trial_shot import TrialShot
from shufflepuck.physics import Vector
from shufflepuck.physics.outlines import Circle
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Point, Rect
from shufflepuck.table.geometry.layout import Placed, layout_of
from shufflepuck.table.geometry.mirror import twin_of
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.ui import style

# Lengths in the canvas's units.
_HALO = 3
_HANDLE = 5
_BADGE = 10
_BADGE_OFFSET = 16
_FAULT_RING = 22
_CROSS = 3
_CURSOR = 11
_PATH_WIDTH = 2.2
_TAG_HEIGHT = 24

_PULSE = 5.0  # rad/s
_FEW_DEAD_PUCKS = 0.01  # a share of the shots. Any table has some.
_MOST_DEAD_PUCKS = 60  # from each end
_OUTCOMES = {"goal": "Goal", "hole": "Drops", "stopped": "Stops"}


def draw_work(
    plan: Plan, room: Rect, editor: Editor, controls: PlanControls, analyser: Analyser, time: float
) -> None:
    """All but the bare table."""
    pointer, trial = controls.pointer, controls.trial
    is_pointing = controls.is_active and not controls.is_busy and pointer.tool is not Tool.FLICK
    handle = pointer.handle_at(controls.cursor) if is_pointing else None
    target = pointer.target_at(controls.cursor) if is_pointing and not handle else None
    culprits = {fault.culprit for fault in analyser.faults}
    placed = editor.design.placed
    flight = trial.time_in_flight(editor.table) if trial else 0.0

    plan.draw_obstacles([one.obstacle for one in placed], time=flight, has_shadows=True)
    for one in placed:
        if id_of(one) in culprits:
            _halo(plan, one, palette.ALARM, flight)
        elif id_of(one) == editor.selected:
            _halo(plan, one, palette.INK if one.is_twin == editor.shows_twin else palette.MUTED, flight)
        elif one == target:
            _halo(plan, one, palette.NEAR, flight)
    if analyser.balance:
        _dead_pucks(plan, analyser.balance)
    if is_pointing and (preview := pointer.preview_at(controls.cursor)):
        twin = twin_of(preview, editor.table.mirror)
        plan.draw_obstacles([preview, twin] if twin else [preview], opacity=0.5)
    if is_pointing and pointer.tool is Tool.WALL:
        plan.canvas.disc(plan.on_canvas(pointer.snapped(controls.cursor)), _HANDLE, palette.INK)
    if trial:
        _flick(plan, trial, room)
    _faults(plan, analyser.faults, placed, room, time)
    if pointer.tool is not Tool.FLICK:
        _handles(plan, editor, pointer.handles, handle)


def _halo(plan: Plan, placed: Placed, colour: str, flight: float) -> None:
    """It shows all round, even where the obstacle is buried in a rail."""
    is_a_line = placed.pieces[0].role in (Role.CHAIN, Role.ARC)
    for piece in placed.pieces:
        outline = piece.outline_at(flight) if piece.spin else piece.outline
        plan.fill(outline, colour, margin=_HALO, line=0 if is_a_line else _HALO - 1)
    if is_a_line:
        plan.draw_pieces(placed.pieces)


def _handles(plan: Plan, editor: Editor, shown: Iterable[Handle], lit: Handle | None) -> None:
    canvas = plan.canvas
    for handle in shown:
        place = x, y = plan.on_canvas(editor.across(handle.place))
        radius = _HANDLE + 2 * (lit is not None and handle.place == lit.place)
        if handle.purpose is Purpose.TURN and editor.obstacle:
            canvas.line(
                plan.on_canvas(editor.across(centre_of(editor.obstacle))), place, 1, palette.GOLD, 0.6
            )
        rounding = 2 if handle.purpose is Purpose.SIZE else radius + 2
        colour = {Purpose.TURN: palette.GOLD, Purpose.NEW_POINT: palette.PANEL}.get(
            handle.purpose, palette.INK
        )
        canvas.shape(place, (2 * radius + 3, 2 * radius + 3), palette.PANEL, radius=rounding)
        canvas.shape(place, (2 * radius, 2 * radius), colour, radius=rounding - 1)
        if handle.purpose is Purpose.NEW_POINT:
            canvas.line((x - _CROSS, y), (x + _CROSS, y), 1.5, palette.INK)
            canvas.line((x, y - _CROSS), (x, y + _CROSS), 1.5, palette.INK)


def _faults(plan: Plan, found: Sequence[Fault], placed: Sequence[Placed], room: Rect, time: float) -> None:
    """One that lies off the plan is marked at the edge of the room."""
    canvas = plan.canvas
    for fault in found:
        culprits = [one.pieces[0].outline.position for one in placed if one.name == str(fault.culprit)]
        for place in (*fault.places, *culprits):
            x, y = _within(room.inset(_BADGE + _BADGE_OFFSET), plan.on_canvas(place))
            radius = _FAULT_RING + 2 * math.sin(_PULSE * time)
            canvas.disc((x, y), radius, palette.ALARM, 0.25)
            canvas.disc((x, y), radius, palette.ALARM, outline=2)
            badge = x - _BADGE_OFFSET, y - _BADGE_OFFSET
            canvas.disc(badge, _BADGE, palette.ALARM)
            canvas.line((badge[0], badge[1] - 5), (badge[0], badge[1] + 1), 2.5, palette.PANEL)
            canvas.disc((badge[0], badge[1] + 5), 1.5, palette.PANEL)


def _dead_pucks(plan: Plan, balance: Balance) -> None:
    if balance.share(Fate.DIES) < _FEW_DEAD_PUCKS:
        return
    for end in (balance.near, balance.far):
        places = end.dead_spots
        for place in places[:: 1 + len(places) // _MOST_DEAD_PUCKS].tolist():
            x, y = plan.on_canvas(place)
            for slant in (-_CROSS, _CROSS):
                plan.canvas.line((x - _CROSS, y - slant), (x + _CROSS, y + slant), 1.5, palette.GOLD, 0.7)


def _flick(plan: Plan, trial: TrialShot, room: Rect) -> None:
    table, canvas = plan.table, plan.canvas
    shot = trial.on(table)
    plan.fill(Circle(trial.origin, table.puck.radius), palette.INK if shot else palette.ALARM, line=2)
    if shot is None:
        _tag(canvas, "No shot from here", plan.on_canvas(trial.origin), room, palette.ALARM)
        return
    plan.path(trial.corners, _PATH_WIDTH, palette.GOLD)
    for blocker, end in zip(layout_of(table).with_role(Role.BLOCKER), shot.blockers, strict=True):
        plan.fill(blocker.outline._replace(position=end), palette.GOLD, line=1.5)
    now = trial.now(shot)
    puck = Circle(Vector(now.x, now.y), table.puck.radius)
    plan.fill(puck, palette.PANEL, margin=1.5)
    plan.fill(puck, table.colours.puck)
    if now is shot.path[-1] and shot.outcome in _OUTCOMES:
        _tag(canvas, _OUTCOMES[shot.outcome], plan.on_canvas(puck.position), room, palette.GOLD)


def cursor(canvas: Canvas, place: Point) -> None:
    """For the keys and a gamepad."""
    x, y = place
    for width, colour in ((4.5, palette.PANEL), (2, palette.INK)):
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            inner, outer = _CURSOR / 2, _CURSOR
            canvas.line(
                (x + right * inner, y + down * inner), (x + right * outer, y + down * outer), width, colour
            )


def _tag(canvas: Canvas, words: str, place: Point, room: Rect, colour: str = palette.INK) -> None:
    """A few words beside a place."""
    width = canvas.width_of(words, style.CAPTION, bold=True) + 2 * style.GAP
    corners = Rect(room.x, room.y, room.width - width, room.height - _TAG_HEIGHT)
    box = Rect(
        *_within(corners, (place[0] + _BADGE_OFFSET, place[1] - _BADGE_OFFSET - _TAG_HEIGHT)),
        width,
        _TAG_HEIGHT,
    )
    canvas.panel(box, palette.PANEL, opacity=0.9)
    canvas.text(words, *box.centre, style.CAPTION, colour, bold=True, align=style.CENTRED)


def _within(room: Rect, point: Point) -> Point:
    return min(max(point[0], room.x), room.right), min(max(point[1], room.y), room.bottom)
