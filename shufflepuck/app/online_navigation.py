"""Which screen leads to which in online play, and the link that lies behind them."""

import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from shufflepuck.app.match_view import MatchView
from shufflepuck.app.navigation import Navigator
from shufflepuck.app.online_session import OnlineSession
from shufflepuck.app.replay_buttons import ReplayButtons
from shufflepuck.app.screens.online_match import OnlinePlayScreen, OnlineReadyScreen, OnlineResultsScreen
from shufflepuck.app.screens.online_menu import HostingScreen, MessageScreen, OnlineMenuScreen
from shufflepuck.app.screens.pause import PauseScreen
from shufflepuck.app.screens.winning_goal import WinningGoalScreen
from shufflepuck.app.table_view import TableView
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.soundscape import Soundscape
from shufflepuck.desktop import key_debounce
from shufflepuck.net import codes
from shufflepuck.net.codes import Invitation, ListedGame
from shufflepuck.net.network import Network
from shufflepuck.net.peer import Peer
from shufflepuck.net.protocol import Cause, OnlineError
from shufflepuck.render.display import Display
from shufflepuck.runner.human import Steering
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup, record_of_rematch
from shufflepuck.storage.profile import Profile
from shufflepuck.table.files.hot_reload import LiveTable
from shufflepuck.ui.widgets import Action, Ui

if TYPE_CHECKING:
    from shufflepuck.net.discovery import Browser, Listing
    from shufflepuck.net.iroh_link import Host, IrohLink

# A player's name is made up, so that the game gives away nothing of the real one.
_ANIMALS = ("Bison", "Crane", "Gecko", "Heron", "Ibex", "Lemur", "Lynx", "Otter", "Tapir", "Yak")


class Clipboard(Protocol):
    def copy(self, words: str) -> None: ...

    def paste(self) -> str: ...


class OnlineNavigator:
    def __init__(
        self,
        navigator: Navigator,
        ui: Ui,
        profile: Profile,
        display: Display,
        mixer: Mixer,
        soundscape: Soundscape,
    ) -> None:
        self.network = Network()
        self.clipboard: Clipboard | None = None  # the window's
        self.session: OnlineSession | None = None
        self.last_peer: Peer | None = None  # it stays after the link has closed
        self.record: Path | None = None  # where the user has asked for a replay
        self.on_code: Callable[[str], None] | None = None
        self._navigator = navigator
        self._ui = ui
        self._profile = profile
        self._display = display
        self._mixer = mixer
        self._soundscape = soundscape
        self._name = f"{random.choice(_ANIMALS)} {random.randrange(10, 100)}"
        self._view: TableView | None = None
        self._link: IrohLink | None = None
        self._host: Host | None = None  # the link, for as long as it waits for a guest
        self._listing: Listing | None = None
        self._browser: Browser | None = None

    def update(self) -> None:
        """Call in every frame, before the screen."""
        if self.session and self._view:
            self._play(self.session, self._view)
        elif self._link and self._link.error:
            self._tell("No game", self._link.error)
        elif self._link and self._link.terms:
            self._stop_waiting()
            self.last_peer = Peer(self._link, self._link.terms, self.network.clock())
            self._begin(self.last_peer)
        elif self._host:
            self._wait_for_a_guest(self._host)

    # Finding the other player.

    def show_menu(self) -> None:
        self.hang_up()
        self._navigator.end_match()
        actions: dict[str, Action] = {
            "Host a game": lambda: self._choose_table(is_local=False),
            "Paste a code": self._paste_code,
            "Host on this network only": lambda: self._choose_table(is_local=True),
        }
        menu = OnlineMenuScreen(
            self.network, self._name, actions, self._listed_games, self.join, self._go_home
        )
        self._navigator.show(menu)

    def host(self, setup: MatchSetup, is_local: bool, live: LiveTable | None = None) -> None:
        view = self._navigator.try_to_open_match(setup, live)
        if view:
            self._host = self.network.host(self._name, view.session.table, is_local, is_listed=True)
            self._link = self._host
            self._show_hosting(view)

    def join(self, invitation: Invitation) -> None:
        self._stop_waiting()
        self._link = self.network.join(self._name, invitation)
        words = "Calling the host." if invitation.secret else "Asking the host to let you in."
        self._navigator.show(MessageScreen("Joining", words, self.show_menu))

    def _listed_games(self) -> list[ListedGame]:
        self._browser = self._browser or self.network.browse()
        return self._browser.games

    def _choose_table(self, is_local: bool) -> None:
        def host(setup: MatchSetup) -> None:
            self.host(replace(setup, options=self._profile.settings.match_options), is_local)

        self._stop_waiting()
        self._navigator.choose_match(Mode.ONLINE, host, self.show_menu)

    def _paste_code(self) -> None:
        try:
            self.join(codes.invitation_in(self.clipboard.paste() if self.clipboard else ""))
        except OnlineError as error:
            self._ui.notify(str(error))

    def _show_hosting(self, view: MatchView) -> None:
        def copy(code: str) -> None:
            if self.clipboard:
                self.clipboard.copy(code)
                self._ui.notify("The code is copied. Send it to your friend.")

        def show_options() -> None:
            self._navigator.show_options(view, self._show_hosting)

        if self._host:
            self._navigator.show(
                HostingScreen(view, self._host, self._name, copy, show_options, self.show_menu)
            )

    def _wait_for_a_guest(self, host: "Host") -> None:
        if self._navigator.view is None:  # its table could not be made again
            self.hang_up()
            return
        host.table = self._navigator.view.session.table  # with the options, and any edit of its file
        if host.invitation and self._listing is None:
            self._listing = self.network.announce(ListedGame(self._name, host.table.name, host.invitation))
            if self.on_code:
                self.on_code(codes.code_of(host.invitation))

    def _stop_waiting(self) -> None:
        for service in (self._listing, self._browser):
            if service:
                service.close()
        self._listing = None
        self._browser = None
        self._host = None

    # The match.

    def _begin(self, peer: Peer) -> None:
        """The first match waits behind its card, and a rematch needs only the countdown."""
        self._navigator.end_match()
        record = record_of_rematch(self.record) if peer.game else self.record
        try:
            session = self.session = OnlineSession(peer, record)
        except OSError as error:
            self._tell("No game", str(error))
            return
        view = self._view = TableView(session, self._profile, self._display, self._navigator.late_motion)
        play: OnlinePlayScreen = OnlinePlayScreen(
            session, view, lambda: self._pause(session, play), lambda: self._show_results(session, view)
        )
        actions = {"Ready": lambda: self._resume(session, play), "Leave": self.show_menu}
        self._navigator.show(play if peer.is_ready else OnlineReadyScreen(session, view, actions))

    def _play(self, session: OnlineSession, view: TableView) -> None:
        inputs = self._ui.inputs
        steering = Steering([])
        if self._navigator.screen.captures_mouse:
            steering = Steering(
                inputs.devices, inputs.motion * self._profile.settings.sensitivity, inputs.wheel
            )
        session.update(self.network.clock(), steering, view.rightward(self._ui.canvas))
        self._mixer.hear(session.events, session.table)
        self._soundscape.hear(session.events, session.table)
        notice = session.recording.take_notice()
        if notice:
            self._ui.notify(notice)
        peer = session.peer
        if peer.match is not session.match:
            session.recording.close()
            self._begin(peer)
        elif peer.ended_for and (peer.ended_for is Cause.DESYNC or not session.is_over):
            replay = session.recording.close(is_kept_for_good=peer.ended_for.is_a_fault)
            self._tell("The match has ended", peer.ended_for.explained(replay))

    def _resume(self, session: OnlineSession, play: OnlinePlayScreen) -> None:
        session.peer.is_ready = True
        self._navigator.show(play)

    def _pause(self, session: OnlineSession, play: OnlinePlayScreen) -> None:
        session.peer.is_ready = False
        actions: dict[str, Action] = {
            "Resume": lambda: self._resume(session, play),
            "Settings": lambda: self._navigator.show_settings(pause.showing),
            "Leave the match": self.show_menu,
            "Quit": self._navigator.quit,
        }
        pause = PauseScreen(
            None, self._profile, play.paused, actions, asks_before=["Leave the match", "Quit"]
        )
        self._navigator.show(pause, key_debounce.RELEASED)

    def _show_results(self, session: OnlineSession, view: TableView) -> None:
        """By way of the winning goal."""
        replay_buttons = ReplayButtons(session.recording.close(), self._navigator.watch_file)
        results = OnlineResultsScreen(session, view, replay_buttons, self._go_home)
        slow_motion = WinningGoalScreen(
            session.last_moments(),
            view,
            self._mixer,
            lambda: self._navigator.show(results, key_debounce.SETTLED),
        )
        self._navigator.show(slow_motion, key_debounce.SETTLED)

    # The ways out.

    def _tell(self, title: str, words: str) -> None:
        self.hang_up()
        self._navigator.end_match()
        self._navigator.show(MessageScreen(title, words, self.show_menu), key_debounce.SETTLED)

    def _go_home(self) -> None:
        self.hang_up()
        self._navigator.go_home()

    def hang_up(self) -> None:
        self._stop_waiting()
        if self.session:
            self.session.recording.close()
        if self._link:
            self._link.close()
        self.session = None
        self._view = None
        self._link = None
