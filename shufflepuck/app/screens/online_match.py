"""A match over a network: its card, its play and its results."""

import math
from collections.abc import Mapping

from shufflepuck.app import match_summary
from shufflepuck.app.online_session import OnlineSession
from shufflepuck.app.replay_buttons import ReplayButtons
from shufflepuck.app.results_sheet import draw_results, lesser_places
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.table_view import AFTERGLOW, TableView
from shufflepuck.net.peer import COUNTDOWN, LONGEST_DROP
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.ui import style
from shufflepuck.ui.panels import card_with_menu, cover_of
from shufflepuck.ui.text import Chips, Hint, Hints, Paragraph, TextBlock
from shufflepuck.ui.widgets import Action, Ui


class OnlineReadyScreen(Screen):
    def __init__(self, session: OnlineSession, view: TableView, actions: Mapping[str, Action]) -> None:
        self._session = session
        self._view = view
        self._actions = actions

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        canvas = ui.canvas
        session = self._session
        table = session.table
        you, other = session.names
        is_other_ready = session.peer.is_other_ready
        standing = (
            (f"{other} is ready", palette.GOLD)
            if is_other_ready
            else (f"{other} is not ready yet", palette.MUTED)
        )
        size = style.CAPTION if style.is_tight(canvas) else style.BODY
        blocks: list[TextBlock] = [
            Paragraph(f"{you} v {other}, on {table.name}", style.heading_size(canvas), bold=True),
            Paragraph(match_summary.description(table), size, palette.MUTED),
            Chips([*match_summary.table_facts(table), (_ping(session), palette.NEAR), standing]),
            Hints(
                [*ui.prompts.playing_hints(paddle_of(table).turns), ui.prompts.pausing_hint()], palette.NEAR
            ),
        ]
        card, boxes, _ = card_with_menu(ui, blocks, len(self._actions))
        chosen = ui.menu(self._actions, boxes, {"pause": "Ready"})
        if chosen:
            chosen()
        return self._view.showing(canvas, elapsed)._replace(covered_below=cover_of(canvas, card))


class OnlinePlayScreen(Screen):
    """It shows the match, which goes on behind any screen. Leaving the window does not pause it."""

    def __init__(self, session: OnlineSession, view: TableView, on_pause: Action, on_end: Action) -> None:
        self._session = session
        self._view = view
        self._on_pause = on_pause
        self._on_end = on_end
        self._since_end = 0.0  # s

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        session = self._session
        peer = session.peer
        view = self._view
        self.captures_mouse = peer.can_play  # whoever waits may use the mouse for something else
        showing = view.showing(ui.canvas, elapsed)._replace(events=session.events)
        view.draw_hud(ui, showing, self._hints(ui), _ping(session))
        if session.is_over:
            self._since_end += elapsed
            if self._since_end > AFTERGLOW:
                self._on_end()
        elif view.is_pause_wanted(ui.inputs, elapsed):
            view.let_go()
            self._on_pause()
        elif not peer.can_play:
            view.call_out(ui, self._delay(), palette.INK)
            return showing
        elif peer.countdown > 0:
            return view.counting_down(ui, showing, peer.countdown / COUNTDOWN)
        return view.in_play(showing)

    def paused(self, ui: Ui, elapsed: float) -> SceneRequest:
        session = self._session
        showing = self._view.showing(ui.canvas, elapsed=0.0)
        hud = self._view.hud(ui.canvas)
        hud.scores(showing.frame, session.table, session.names)
        hud.hints(self._hints(ui), _ping(session))
        return showing

    def _hints(self, ui: Ui) -> list[Hint]:
        return [ui.prompts.pausing_hint(), *ui.prompts.playing_hints(paddle_of(self._session.table).turns)]

    def _delay(self) -> str:
        """Why there is no play."""
        peer = self._session.peer
        if peer.silence:
            return f"Reconnecting: {max(1, math.ceil(LONGEST_DROP - peer.silence))}"
        _, other = self._session.names
        return f"{other} has paused" if peer.clock else f"Waiting for {other}"


class OnlineResultsScreen(Screen):
    def __init__(
        self, session: OnlineSession, view: TableView, replay_buttons: ReplayButtons, on_leave: Action
    ) -> None:
        self._replay_buttons = replay_buttons
        self._peer = session.peer
        self._result = session.result()
        self._view = view
        self._on_leave = on_leave
        # The figure is told the outcome again, since the slow motion may be skipped before its goal.
        self._untold = [event for event in session.last_moments().events if event.kind == "over"]

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        actions: dict[str, Action] = {} if self._peer.ended_for else {"Rematch": self._ask_for_rematch}
        actions["Main menu"] = self._on_leave
        boxes, row = draw_results(ui, self._result, self._result.headline, self._news(), len(actions))
        chosen = ui.menu(actions, boxes, {"restart": "Rematch", "back": "Main menu"})
        self._replay_buttons.update(ui, lesser_places(row))
        showing = self._view.showing(ui.canvas, elapsed)._replace(events=self._untold)
        self._untold = []
        if chosen:
            chosen()
        return showing

    def _ask_for_rematch(self) -> None:
        self._peer.wants_rematch = True

    def _news(self) -> str:
        _, other = self._result.names
        if self._peer.ended_for:
            return f"{other} has left."
        if self._peer.wants_rematch:
            return f"Waiting for {other} to agree to a rematch."
        return f"{other} would like a rematch." if self._peer.other_wants_rematch else ""


def _ping(session: OnlineSession) -> str:
    return f"Ping {1000 * session.peer.round_trip:.0f} ms"
