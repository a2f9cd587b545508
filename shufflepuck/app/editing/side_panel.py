"""The editor's side panel: a page of properties, the verdict, and the buttons to save and to play."""

from shufflepuck.app.editing import properties
from shufflepuck.app.editing.commands import Commands
from shufflepuck.app.editing.panel_layout import LEAST_ROW, sizes_on
from shufflepuck.app.editing.properties import ColourPage, Row, buttons
from shufflepuck.app.editing.verdict_card import draw_message, draw_verdict
from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.bots.roster import ROSTER
from shufflepuck.editor.analysis import Analyser
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.ui import layout, style
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Ui

_PAGES = _PIECE, _TABLE, _COLOURS = "Piece", "Table", "Colours"
_ROW_GAP = 5
_HELP_LINES = 8
_ON_A_MAP = "The tiles of this map are edited as text, and the plan follows their file."


class SidePanel:
    def __init__(self, commands: Commands, analyser: Analyser, thumbnails: Thumbnails) -> None:
        self.page = _TABLE  # which is also the name of its tab's widget
        self._commands = commands
        self._editor = commands.editor
        self._analyser = analyser
        self._thumbnails = thumbnails
        self._colours = ColourPage(self._editor)
        self._first_row = 0
        self._selected = self._editor.selected  # in the last frame

    def update(self, ui: Ui, room: Rect) -> None:
        canvas, commands = ui.canvas, self._commands
        gap, sizes = style.gap_on(canvas), sizes_on(canvas)
        if canvas.is_portrait:
            pages, foot = layout.columns(room, 2)
        else:
            height = sizes.verdict_height + sizes.row + style.button_height(canvas) + 2 * gap
            foot, pages = layout.cut_bottom(room, height, gap)
        ways_on, foot = layout.cut_bottom(foot, style.button_height(canvas), gap)
        opponent, card = layout.cut_bottom(foot, sizes.row, gap)
        self._draw_page(ui, pages)
        self._draw_card(ui, card)
        if not style.is_tight(canvas):
            portrait, opponent = layout.cut_left(opponent, opponent.height, gap)
            self._thumbnails.show(commands.opponent, portrait)
        names = {name: rival.name for name, rival in ROSTER.items()}
        commands.opponent = ui.choice("Against", opponent, names, commands.opponent)
        save, play = layout.columns(ways_on, 2, gap)
        if ui.tile("Save", save):
            commands.save()
        ui.caption("Save copy" if commands.document.needs_a_copy else "Save", save)
        if ui.button("Play", play, is_main=True):
            commands.play()

    def _draw_page(self, ui: Ui, room: Rect) -> None:
        row_height = sizes_on(ui.canvas).row
        if self._editor.selected not in (None, self._selected):
            self.page, self._first_row = _PIECE, 0
        self._selected = self._editor.selected
        tabs, room = layout.cut_top(room, row_height, style.gap_on(ui.canvas))
        for page, box in zip(_PAGES, layout.columns(tabs, len(_PAGES), _ROW_GAP), strict=True):
            if ui.tile(page, box, is_selected=page == self.page):
                self.page, self._first_row = page, 0
            ui.caption(page, box.inset(-_ROW_GAP), size=style.LABEL)
        rows = self._those_that_fit(self._rows(), int((room.height + _ROW_GAP) / (LEAST_ROW + _ROW_GAP)))
        if not rows:
            self._write_help(ui, room.inset(style.GAP))
            return
        for row, box in zip(rows, layout.rows(room, len(rows), row_height, _ROW_GAP), strict=True):
            row(ui, box)

    def _rows(self) -> list[Row]:
        editor, commands = self._editor, self._commands
        if self.page == _COLOURS:
            return self._colours.rows()
        if self.page == _TABLE:
            on_file = buttons({"Save a copy": commands.save_a_copy, "Revert": commands.revert})
            return [*properties.table_rows(editor, commands.type_text), on_file]
        if editor.obstacle is None:
            return []
        on_piece = buttons({"Copy": commands.duplicate, "Delete": commands.delete})
        return [*properties.piece_rows(editor, editor.obstacle), on_piece]

    def _those_that_fit(self, rows: list[Row], count: int) -> list[Row]:
        """If that is not all of them, the last place is for a button that shows the next ones."""
        if len(rows) <= count:
            return rows
        count = max(1, count - 1)

        def turn_page() -> None:
            self._first_row += count

        self._first_row = self._first_row if self._first_row < len(rows) else 0
        shown = rows[self._first_row :][:count]
        blanks: list[Row] = [lambda _ui, _box: None] * (count - len(shown))
        return [*shown, *blanks, buttons({"More": turn_page})]

    def _write_help(self, ui: Ui, room: Rect) -> None:
        tool = self._commands.controls.pointer.tool
        words = f"{tool.label}: {tool.value} {_ON_A_MAP if self._editor.table.map else ''}"
        Paragraph(words, style.NOTE, palette.MUTED, most_lines=_HELP_LINES).draw(ui.canvas, room)

    def _draw_card(self, ui: Ui, card: Rect) -> None:
        """Choosing it shows all its words, and selects any obstacle that is at fault."""
        canvas, commands, document = ui.canvas, self._commands, self._commands.document
        if document.conflict:
            button, card = layout.cut_bottom(card, LEAST_ROW, _ROW_GAP)
            buttons({"Load the file": commands.revert})(ui, button)
        is_chosen = ui.tile("verdict", card)
        if document.conflict:
            words = draw_message(canvas, card, "The file has changed", document.conflict, palette.GOLD)
        elif document.draft_error:
            words = draw_message(canvas, card, "No draft is kept", document.draft_error, palette.ALARM)
        else:
            words = draw_verdict(canvas, card, self._analyser)
        if is_chosen:
            ui.notify(words)
            culprits = {fault.culprit for fault in self._analyser.faults[:1]}
            for culprit in culprits.intersection(self._editor.design):
                commands.controls.let_go()
                self._editor.select(culprit)
