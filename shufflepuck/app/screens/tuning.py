"""The panel of sliders that tunes a table."""

import math

from shufflepuck.app.game import Game
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table import TableError
from shufflepuck.table.files.live import LiveTable
from shufflepuck.table.schema import dotted_keys, value_of

_SLIDERS = {name: (key.slider, key.unit) for name, key in dotted_keys().items() if key.slider}


def panel_box(canvas: Canvas) -> Box:
    return Box(min(canvas.width - 296, canvas.width / 2 + 400), canvas.height / 2 - 348, 284, 696)


def tuning_panel(game: Game, live: LiveTable) -> bool:
    """Returns whether the player has closed it."""
    canvas, widgets = game.canvas, game.widgets
    canvas.panel(box := panel_box(canvas), palette.PANEL, 0.9, 18)
    room = box.inset(14)
    canvas.text(f"Tune {live.table.name}", room.x + 2, room.y + 16, 22, bold=True, width=room.width)
    for row, (name, ((low, high), unit)) in enumerate(_SLIDERS.items()):
        value = value_of(live.table, name)
        # A range that is mostly of interest near its low end gets more of the slider there.
        curve = 1 if high == 1 else 2
        share = max(0, (value - low) / (high - low)) ** (1 / curve)
        label = name.replace(".", " ").replace("max_", "top ").capitalize()
        moved = widgets.slider(
            label,
            Box(room.x, room.y + 42 + row * 61, room.width, 54),
            share,
            f"{value:.3g} {unit.removeprefix('1')}".strip(),
        )
        if moved is not None and not math.isclose(
            wanted := float(f"{low + (high - low) * moved**curve:.3g}"), value
        ):
            live.adjust({name: wanted})
    status = f"{len(live.changes)} unsaved" if live.changes else "No changes"
    canvas.text(f"{live.path.name}: {status}", room.x + 2, room.y + 546, 15, palette.MUTED, width=room.width)
    half = (room.width - 8) / 2
    if widgets.button("Save", Box(room.x, room.y + 568, half, 46)):
        _save(game, live)
    if widgets.button("Revert", Box(room.x + half + 8, room.y + 568, half, 46)):
        live.revert()
    return widgets.button("Done", Box(room.x, room.y + 622, room.width, 46), is_main=True)


def _save(game: Game, live: LiveTable) -> None:
    try:
        game.say(f"Saved to {live.save()}" if live.changes else "Nothing to save yet: move a slider first.")
    except TableError as error:
        game.say(str(error))
