"""A number on one line, whose own face is its slider."""

from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.ui import style
from shufflepuck.ui.widgets import Ui, steps_taken

_FILL_INSET = 3
_FILL_RADIUS = 9


def dial(
    ui: Ui, label: str, box: Rect, value: float, span: tuple[float, float], step: float, shown: str
) -> float:
    """Returns its value, which a drag, the wheel or an arrow changes by whole steps."""
    low, high = span
    was_clicked = ui.inputs.clicked
    if ui.tile(label, box) and was_clicked:
        ui.dragged = label
    track = box.inset(_FILL_INSET)
    _draw(ui, label, box, track, min(max((value - low) / (high - low), 0), 1), shown)

    steps = steps_taken(ui.inputs, "left", "right") if ui.focus == label else 0
    if box.holds(*ui.pointer):
        steps += round(ui.inputs.wheel)
    if ui.dragged == label:
        wanted = low + (high - low) * (ui.pointer[0] - track.x) / track.width
        return min(max(round(wanted / step) * step, low), high)
    if steps:  # a value from outside the span is brought in step by step
        return min(max((round(value / step) + steps) * step, min(low, value)), max(high, value))
    return value


def captioned(ui: Ui, label: str, box: Rect, shown: str, colour: str = palette.NEAR) -> None:
    """A label at the left, and its value at the right."""
    canvas = ui.canvas
    size = style.CAPTION if style.is_tight(canvas) else style.LABEL
    left, right = box.x + style.PADDING, box.right - style.PADDING
    room = right - left - canvas.width_of(label, size) - style.GAP
    canvas.text(label, left, box.middle_y, size)
    canvas.text(shown, right, box.middle_y, size, colour, bold=True, align=style.RIGHT, width=room)


def _draw(ui: Ui, label: str, box: Rect, track: Rect, share: float, shown: str) -> None:
    filled = track._replace(width=share * track.width)
    with ui.canvas.clipped(filled):
        ui.canvas.panel(track, palette.NEAR, opacity=0.2, radius=_FILL_RADIUS)
    captioned(ui, label, box, shown)
