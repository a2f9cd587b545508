"""Finding the other player: the online menu, the wait for a guest, and messages on the way."""

import functools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from shufflepuck.app import match_summary
from shufflepuck.app.match_view import MatchView
from shufflepuck.app.screens.screen import Screen
from shufflepuck.extras import ONLINE
from shufflepuck.net import codes
from shufflepuck.net.codes import Invitation, ListedGame
from shufflepuck.net.network import NO_RELAY, RELAY_NOTICE, Network, can_install
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.runner.modes import Mode
from shufflepuck.ui import layout, style, text
from shufflepuck.ui.panels import (
    TWO_LINE_ROW,
    back_button,
    card_with_menu,
    cut_foot,
    inner_width,
    main_button,
    page_button,
    row_label,
    sheet,
)
from shufflepuck.ui.text import Chips, Hints, Paragraph, TextBlock
from shufflepuck.ui.widgets import Action, Ui

if TYPE_CHECKING:
    from shufflepuck.net.iroh_link import Host

_WIDTH = 680
_MESSAGE_WIDTH = 560
_LISTED_ROWS = 3
_ROW_GAP = 5
_MOST_LINES = 12
_NOTICING = 0.5  # s in which a press was meant for the button that stood there before
_CODE_ENDS = 14  # characters that are shown of each end


class OnlineMenuScreen(Screen):
    def __init__(
        self,
        network: Network,
        name: str,
        actions: Mapping[str, Action],
        listed_games: Callable[[], list[ListedGame]],
        on_join: Callable[[Invitation], None],
        on_back: Action,
    ) -> None:
        self._network = network
        self._name = name
        self._actions = actions
        self._listed_games = listed_games
        self._on_join = on_join
        self._on_back = on_back
        self._why_unavailable = network.why_unavailable()
        self._is_installing = ONLINE.is_installing
        self._first = 0

    def update(self, ui: Ui, elapsed: float) -> None:
        if self._is_installing != ONLINE.is_installing:
            self._is_installing = not self._is_installing
            self._why_unavailable = self._network.why_unavailable()
        chosen: Action | None
        if self._why_unavailable:
            foot = _message(ui, Mode.ONLINE.traits.title, self._why_unavailable)
            chosen = ONLINE.install if can_install() and main_button(ui, "Install", foot) else None
        else:
            foot, chosen = self._menu(ui)
        if back_button(ui, foot):
            self._on_back()
        elif chosen:
            chosen()

    def _menu(self, ui: Ui) -> tuple[Rect, Action | None]:
        """Returns the sheet's foot, and the action of anything that is chosen."""
        canvas = ui.canvas
        gap = style.gap_on(canvas)
        size = style.CAPTION if style.is_tight(canvas) else style.BODY
        words = [
            Paragraph(
                f"One of you hosts and sends the other a code. You play as {self._name}.", size, most_lines=3
            ),
            Paragraph(RELAY_NOTICE, style.CAPTION, palette.MUTED, most_lines=4),
        ]
        words_height = text.height_of(canvas, words, inner_width(canvas, _WIDTH))
        across = 1 if canvas.is_portrait else len(self._actions)
        menu_height = layout.height_of_rows(len(self._actions) // across, style.button_height(canvas), gap)
        list_height = canvas.line_height(style.LABEL) + _LISTED_ROWS * (TWO_LINE_ROW + _ROW_GAP)
        height = words_height + menu_height + list_height + style.button_height(canvas) + 5 * gap
        foot, room = cut_foot(canvas, sheet(ui, Mode.ONLINE.traits.title, _WIDTH, height))
        top, room = layout.cut_top(room, words_height, 2 * gap)
        menu, room = layout.cut_top(room, menu_height, 2 * gap)
        text.write(canvas, words, top)
        chosen = ui.menu(self._actions, layout.grid(menu, len(self._actions), across, menu_height, gap))
        if "V" in ui.inputs.shortcuts:
            chosen = self._actions["Paste a code"]
        return foot, self._list(ui, room, foot) or chosen

    def _list(self, ui: Ui, room: Rect, foot: Rect) -> Action | None:
        canvas = ui.canvas
        games = self._listed_games()
        title, room = layout.cut_top(room, canvas.line_height(style.LABEL), _ROW_GAP)
        Paragraph("Games on your network", style.LABEL, palette.GOLD, bold=True).draw(canvas, title)
        if not games:
            Paragraph("None yet. Any that is hosted there will show here.", colour=palette.MUTED).draw(
                canvas, room
            )
        self._first = self._first if self._first < len(games) else 0
        chosen = None
        rows = layout.rows(room, _LISTED_ROWS, TWO_LINE_ROW, _ROW_GAP)
        for number, (game, row) in enumerate(zip(games[self._first :], rows, strict=False)):
            if ui.tile(f"game {number}", row):
                chosen = functools.partial(self._on_join, game.invitation)
            row_label(canvas, row, game.host, f"on {game.table}", may_cut_note=True)
        self._first = page_button(ui, "More", foot, self._first, _LISTED_ROWS, len(games))
        return chosen


class HostingScreen(Screen):
    """The table stands above its card, so that the options show."""

    def __init__(
        self,
        view: MatchView,
        host: "Host",
        name: str,
        on_copy: Callable[[str], None],
        on_options: Action,
        on_back: Action,
    ) -> None:
        self._view = view
        self._host = host
        self._name = name
        self._on_copy = on_copy
        self._on_options = on_options
        self._on_back = on_back
        self._asked_for = 0.0  # s for which a caller's buttons have been shown

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        host = self._host
        session = self._view.session
        caller = host.caller
        self._asked_for = self._asked_for + elapsed if caller else 0.0
        actions: dict[str, Action]
        if caller:
            title = f"{caller} asks to play"
            actions = {"Let them in": lambda: host.answer(True), "Decline": lambda: host.answer(False)}
        else:
            title = f"Waiting for a guest, on {session.table.name}"
            actions = {
                "Copy the code": lambda: self._copy(ui),
                "Options": self._on_options,
                "Back": self._on_back,
            }
        size = style.CAPTION if style.is_tight(ui.canvas) else style.BODY
        blocks: list[TextBlock] = [
            Paragraph(
                title, style.heading_size(ui.canvas), palette.GOLD if caller else palette.INK, bold=True
            ),
            Paragraph(self._advice(), size, palette.MUTED, most_lines=4),
            Chips(match_summary.facts(session, game_speed=1)),
        ]
        if host.invitation:
            code = codes.code_of(host.invitation)
            blocks.append(Hints([("Code", f"{code[:_CODE_ENDS]}...{code[-_CODE_ENDS:]}")], palette.NEAR))
        card, boxes, _ = card_with_menu(ui, blocks, len(actions))
        chosen = ui.menu(actions, boxes, {"back": "Decline" if caller else "Back"})
        showing = self._view.wait_above(ui, card, elapsed)
        if chosen and not 0 < self._asked_for < _NOTICING:
            chosen()
        return showing

    def _advice(self) -> str:
        invitation = self._host.invitation
        if invitation is None:
            return "Making a code."
        listed = f"On your own network, the game is listed under {self._name}."
        if invitation.relay:
            return f"Send your friend the code. {listed}"
        if self._host.is_local:
            return f"{listed} The code works there too."
        return f"{NO_RELAY} There, the game is listed under {self._name}."

    def _copy(self, ui: Ui) -> None:
        if self._host.invitation:
            self._on_copy(codes.code_of(self._host.invitation))
        else:
            ui.notify("The code is not ready yet.")


class MessageScreen(Screen):
    def __init__(self, title: str, words: str, on_back: Action) -> None:
        self._title = title
        self._words = words
        self._on_back = on_back

    def update(self, ui: Ui, elapsed: float) -> None:
        if back_button(ui, _message(ui, self._title, self._words)):
            self._on_back()


def _message(ui: Ui, title: str, words: str) -> Rect:
    """On a sheet of its own. Returns the foot."""
    canvas = ui.canvas
    paragraph = Paragraph(words, style.BODY, most_lines=_MOST_LINES)
    height = paragraph.height(canvas, inner_width(canvas, _MESSAGE_WIDTH))
    room = sheet(ui, title, _MESSAGE_WIDTH, height + 2 * style.GAP + style.button_height(canvas))
    foot, room = cut_foot(canvas, room)
    paragraph.draw(canvas, room)
    return foot
