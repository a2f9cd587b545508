"""The editor's toolbox: each tool with a picture of what it makes, the mirror, snapping and undo."""

from shufflepuck.app.editing.commands import Commands
from shufflepuck.app.editing.panel_layout import sizes_on
from shufflepuck.app.editing.plan import Plan
from shufflepuck.app.editing.properties import buttons, length
from shufflepuck.editor.document import Document
from shufflepuck.editor.snapping import Snapping, step_of
from shufflepuck.editor.tools import Tool, made_by, wall_between
from shufflepuck.physics import Vector
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.table import Table
from shufflepuck.table.files.library import is_shipped
from shufflepuck.table.geometry.layout import pieces_of
from shufflepuck.table.schema import Colours, Zone
from shufflepuck.ui import layout, style
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Ui

TOOL = "tool "  # the start of their widgets' names

_ACROSS = 3
_MIRRORS = {"none": "Off", "turn": "Turn", "flip": "Flip"}
_CAPTION_HEIGHT = 22
_ICON_MARGIN = 5
# The metres that each icon is wide and high, if it is not the usual.
_USUAL_SPAN = 0.17, 0.17
_SPANS = {
    Tool.WALL: (0.3, 0.2),
    Tool.ARC: (0.4, 0.2),
    Tool.BLOCK: (0.3, 0.2),
    Tool.WINDMILL: (0.33, 0.33),
    Tool.BLOCKER: (0.62, 0.2),
    Tool.HOLE: (0.2, 0.2),
    Tool.ICE: (0.46, 0.46),
    Tool.CLOTH: (0.5, 0.4),
}
_ZIGZAG = Vector(-0.12, -0.05), Vector(0, 0.05), Vector(0.12, -0.05)
_ARROW = (
    (-0.035, 0.065),
    (-0.035, -0.04),
    (-0.008, -0.018),
    (0.012, -0.062),
    (0.03, -0.054),
    (0.012, -0.012),
    (0.045, -0.012),
)
_BANK_SHOT = (-0.08, -0.05), (-0.01, 0.06), (0.05, -0.02)
_BLADE_TIME = 0.3  # s, so that it stands aslant


def toolbox(ui: Ui, room: Rect, commands: Commands) -> Rect:
    """Returns the room that is left."""
    canvas, editor = ui.canvas, commands.editor
    gap, sizes = style.gap_on(canvas), sizes_on(canvas)
    tools, room = layout.cut_top(_draw_title(canvas, room, commands.document), sizes.tools_height, gap)
    rows, room = layout.cut_top(room, layout.height_of_rows(3, sizes.row, gap), gap)
    foot, room = layout.cut_bottom(room, sizes.row, gap)
    mirror, snap, history = layout.rows(rows, 3, sizes.row, gap)

    if tool := _choose_tool(ui, tools, commands.controls.pointer.tool, editor.table.colours):
        commands.choose(tool)
    if (chosen := ui.choice("Mirror", mirror, _MIRRORS, editor.table.mirror)) != editor.table.mirror:
        editor.set({"mirror": chosen})
    steps = {snapping: length(step_of(editor.table, snapping)) for snapping in Snapping}
    editor.snapping = ui.choice("Snap", snap, {**steps, Snapping.OFF: "Off"}, editor.snapping)
    idle = [
        label
        for label, is_possible in (("Undo", editor.can_undo), ("Redo", editor.can_redo))
        if not is_possible
    ]
    buttons({"Undo": commands.undo, "Redo": commands.redo}, idle)(ui, history)
    buttons({"Back": commands.go_back, "Open": commands.open})(ui, foot)
    return room


def _draw_title(canvas: Canvas, room: Rect, document: Document) -> Rect:
    """Returns the rest of the room."""
    name, room = layout.cut_top(room, canvas.line_height(style.LEAD), gap=0)
    note, room = layout.cut_top(room, canvas.line_height(style.CAPTION), style.gap_on(canvas))
    Paragraph(document.editor.table.name, style.LEAD, bold=True, most_lines=1).draw(canvas, name)
    if document.has_unsaved_work:
        status = "Not saved" if document.draft_error else "Not saved. A draft is kept."
    elif document.path is None or not document.path.exists():
        status = "A new table"
    else:
        status = "Comes with the game" if is_shipped(document.path) else document.path.name
    colour = palette.GOLD if document.has_unsaved_work else palette.MUTED
    Paragraph(status, style.CAPTION, colour, most_lines=1).draw(canvas, note)
    return room


def _choose_tool(ui: Ui, room: Rect, current: Tool, colours: Colours) -> Tool | None:
    chosen = None
    boxes = layout.grid(room, len(Tool), _ACROSS, room.height, style.gap_on(ui.canvas))
    for tool, box in zip(Tool, boxes, strict=True):
        if ui.tile(TOOL + tool.label, box, is_selected=tool is current):
            chosen = tool
        caption, icon = layout.cut_bottom(box, _CAPTION_HEIGHT, gap=-_ICON_MARGIN)
        _draw_icon(ui.canvas, tool, icon.inset(_ICON_MARGIN), Table(colours=colours))
        colour = palette.INK if tool is current else palette.MUTED
        ui.canvas.text(
            tool.label, caption.middle_x, caption.middle_y - 2, style.CAPTION, colour, align=style.CENTRED
        )
    return chosen


def _draw_icon(canvas: Canvas, tool: Tool, box: Rect, table: Table) -> None:
    width, height = _SPANS.get(tool, _USUAL_SPAN)
    plan = Plan(canvas, table, box.centre, min(box.width / width, box.height / height))
    obstacle = made_by(tool, table, Vector(0, 0.03 if tool is Tool.ARC else 0))
    if isinstance(obstacle, Zone):
        plan.draw_zone(obstacle)
    elif obstacle:
        plan.draw_pieces(pieces_of(table, obstacle), time=_BLADE_TIME)
    elif tool is Tool.WALL:
        walls = wall_between(table, *_ZIGZAG[:2]), wall_between(table, *_ZIGZAG[1:])
        plan.draw_pieces(piece for wall in walls for piece in pieces_of(table, wall))
    elif tool is Tool.SELECT:
        plan.path([*_ARROW, _ARROW[0]], 2, palette.INK)
    else:
        plan.path(_BANK_SHOT, 2, palette.GOLD)
        canvas.disc(plan.on_canvas(_BANK_SHOT[-1]), 0.03 * plan.scale, table.colours.puck)
