"""Which screen leads to which. Each is made here, and handed what it needs. No screen imports another."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from shufflepuck.app.listeners import SoundListener, SparringLevelListener, SpeechListener
from shufflepuck.app.lobby import Lobby
from shufflepuck.app.match_view import MatchView
from shufflepuck.app.practice.course import Course
from shufflepuck.app.practice.drills import Drill
from shufflepuck.app.replay_buttons import KeepButton, ReplayButtons
from shufflepuck.app.screens.choose_match import ChooseMatchScreen
from shufflepuck.app.screens.controls import ControlsScreen
from shufflepuck.app.screens.ending import EndingScreen
from shufflepuck.app.screens.exercise import ExerciseScreen, ReportScreen, drill_report, lesson_report
from shufflepuck.app.screens.match_options import MatchOptionsScreen
from shufflepuck.app.screens.pause import PauseScreen
from shufflepuck.app.screens.play import PlayScreen
from shufflepuck.app.screens.ready import ReadyScreen
from shufflepuck.app.screens.replay_list import ReplayListScreen
from shufflepuck.app.screens.replay_viewer import ReplayViewerScreen
from shufflepuck.app.screens.results import ResultsScreen
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.screens.settings import SettingsScreen
from shufflepuck.app.screens.title import Menu, TitleScreen
from shufflepuck.app.screens.tournament import TournamentScreen
from shufflepuck.app.screens.trophies import TrophiesScreen
from shufflepuck.app.screens.tuning import TuningScreen
from shufflepuck.app.screens.winning_goal import WinningGoalScreen
from shufflepuck.app.session import Session
from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.soundscape import Soundscape
from shufflepuck.bots.loading import display_name
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.listener import CareerListener, standard_table
from shufflepuck.career.tournament import CHAMPION, OPPONENTS
from shufflepuck.desktop import key_debounce
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.replay import Playback, read_replay
from shufflepuck.replay.format import ReplayError
from shufflepuck.runner.match_options import MatchOptions
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import SPARRING, MatchSetup
from shufflepuck.storage.profile import Profile
from shufflepuck.storage.recording import as_played
from shufflepuck.storage.replay_store import stored_replays
from shufflepuck.table import TableError
from shufflepuck.table.files.hot_reload import LiveTable
from shufflepuck.table.files.library import DEFAULT_TABLE, is_shipped, name_of
from shufflepuck.ui.widgets import Action, Ui


class Navigator:
    """Holds the screen that is shown, and any match that lies behind it."""

    def __init__(
        self,
        ui: Ui,
        profile: Profile,
        display: Display,
        lobby: Lobby,
        thumbnails: Thumbnails,
        mixer: Mixer,
        soundscape: Soundscape,
        on_play_online: Action,
        on_edit: Action,
    ) -> None:
        self._ui = ui
        self._profile = profile
        self._display = display
        self._lobby = lobby
        self._thumbnails = thumbnails
        self._mixer = mixer
        self._soundscape = soundscape
        self._on_play_online = on_play_online
        self._on_edit = on_edit
        self._speech: SpeechListener | None = None
        self.screen: Screen = self._title()
        self.view: MatchView | None = None
        self.wants_to_quit = False
        self.late_motion: Callable[[], complex] = complex  # asks how far the mouse has gone since the inputs

    def show(self, screen: Screen, keys_rest: float = 0.0) -> None:
        """The new screen sees none of the playing keys until they have rested for `keys_rest` seconds."""
        self.screen = screen
        self._ui.reset(keys_rest)
        self._lobby.speech.hush()

    def go_home(self) -> None:
        self._leave_match_for(self._title())

    def quit(self) -> None:
        self.wants_to_quit = True

    def _to(self, screen: Screen) -> Action:
        return lambda: self.show(screen)

    def _leave_match_for(self, screen: Screen) -> None:
        self.end_match()
        self.show(screen)

    # The menus.

    def _title(self) -> Screen:
        return TitleScreen(
            self._profile, self._lobby, self._main_menu, self._play_at_once, self._start_lesson
        )

    def _main_menu(self) -> Menu:
        progress = self._profile.progress
        return {
            **self._first_entry(),
            "Play alone": {
                Mode.TOURNAMENT.traits.title: self._show_tournament,
                Mode.SINGLE.traits.title: lambda: self.choose_match(Mode.SINGLE),
                f"Spar at level {progress.sparring_level:.0f}": lambda: self._play_at_once(SPARRING),
                Mode.PRACTICE.traits.title: self._practise,
            },
            "Play a friend": {
                Mode.ONLINE.traits.title: self._on_play_online,
                Mode.TWO_PLAYERS.traits.title: lambda: self.choose_match(Mode.TWO_PLAYERS),
            },
            "Collection": {
                "Table editor": self._on_edit,
                "Trophies": self._show_trophies,
                "Replays": lambda: self.show(ReplayListScreen(self.watch_replay, self.go_home)),
            },
            "Settings": self.show_settings,
            "Quit": self.quit,
        }

    def _first_entry(self) -> Menu:
        """A tournament that is under way, or else the opponent who was last chosen."""
        tournament = self._profile.progress.tournament
        if tournament.beaten and not tournament.is_finished:
            number = OPPONENTS.index(tournament.reached) + 1
            return {f"Round {number}: {ROSTER[tournament.reached].name}": self._show_tournament}
        opponent = self._profile.settings.opponent
        return {f"Play {display_name(opponent)}": lambda: self._play_at_once(opponent)}

    def _show_trophies(self) -> None:
        self.show(TrophiesScreen(self._profile, self._lobby, self._thumbnails, self.go_home))

    def choose_match(
        self, mode: Mode, on_start: Callable[[MatchSetup], None] | None = None, on_back: Action | None = None
    ) -> None:
        self._leave_match_for(
            ChooseMatchScreen(
                mode, self._profile, self._thumbnails, on_start or self.start, on_back or self.go_home
            )
        )

    def _show_tournament(self) -> None:
        self._leave_match_for(
            TournamentScreen(self._profile, self._lobby, self.start, self.show_ending, self.go_home)
        )

    def show_ending(self) -> None:
        self._leave_match_for(EndingScreen(self._lobby, self._profile.settings.speech, self.go_home))

    def show_settings(self, behind: SceneRequest | None = None) -> None:
        def show_controls() -> None:
            self.show(ControlsScreen(self._profile, behind, self._to(settings)))

        is_for_two = self.view is not None and self.view.session.traits.has_two_people
        settings = SettingsScreen(self._profile, is_for_two, behind, show_controls, self._to(self.screen))
        self.show(settings)

    def watch_replay(self, playback: Playback, file: Path, keep_button: KeepButton | None = None) -> None:
        back = self._to(self.screen)
        self.show(
            ReplayViewerScreen(
                as_played(playback), file, self._profile, self._mixer, self._soundscape, keep_button, back
            )
        )

    def watch_file(self, path: Path) -> None:
        try:
            keep_button = KeepButton(path) if path in stored_replays() else None
            self.watch_replay(read_replay(path).playback, path, keep_button)
        except ReplayError as error:
            self._ui.notify(str(error))

    # The ways into a match.

    def begin(self, setup: MatchSetup, live: LiveTable | None = None) -> None:
        """At once, and with no remembered options, as scripts expect. Raises whatever `Session` does."""
        self.show(self._play_screen(self._open_match(setup, live)))

    def start(self, setup: MatchSetup, live: LiveTable | None = None) -> None:
        """From a menu. A new match waits behind its card, and a rematch needs only a countdown."""
        menu = self._title() if self.view else self.screen
        if setup.mode.traits.takes_options and not setup.is_rematch:
            setup = replace(setup, options=self._profile.settings.match_options)
        view = self.try_to_open_match(setup, live)
        if view and (setup.is_rematch or not view.session.players.people):
            self._count_in(view)
        elif view:
            self._show_card(view, menu)

    def end_match(self) -> None:
        if self.view:
            self.view.session.close()
        self.view = None
        self._speech = None

    def _play_at_once(self, opponent: str) -> None:
        self._profile.settings.offers_lesson = False
        self.start(MatchSetup(Mode.SINGLE, self._profile.last_table, opponent))

    def _practise(self) -> None:
        """With the sparring partner. A table that is broken must not shut the player out of the drills."""
        self._profile.settings.offers_lesson = False
        self.start(MatchSetup(Mode.PRACTICE, self._profile.last_table, SPARRING))
        if self.view is None:
            self.start(MatchSetup(Mode.PRACTICE, DEFAULT_TABLE, SPARRING))

    def _restart(self, session: Session) -> None:
        """The sliders stay as they are, but a round of the tournament gets its own table back."""
        self.start(session.setup.again(), None if session.traits.is_ranked else session.live)

    def _start_another(self, session: Session, opponent: str) -> None:
        """On the same table, and behind a card."""
        self.start(replace(session.setup.again(), opponent=opponent, is_rematch=False), session.live)

    def try_to_open_match(self, setup: MatchSetup, live: LiveTable | None = None) -> MatchView | None:
        """A table or a file that cannot be used must not end the game."""
        try:
            return self._open_match(setup, live)
        except (TableError, OSError) as error:
            self.go_home()
            self._ui.notify(str(error))
            return None

    def _open_match(self, setup: MatchSetup, live: LiveTable | None) -> MatchView:
        self.end_match()
        session = Session(replace(setup, sparring_level=self._profile.progress.sparring_level), live)
        listeners = session.runner.listeners
        listeners.append(SoundListener(session.match, self._mixer, self._soundscape))
        career = _career_listener(session, self._profile)
        if career:
            self._speech = SpeechListener(career, self._lobby.speech, setup.seed)
            listeners += [career, self._speech]
        if setup.follows_the_player and session.traits.is_career:  # in practice, goals can be flicked in
            listeners.append(SparringLevelListener(session.players, self._profile))
        self.view = MatchView(session, career, self._profile, self._display, self.late_motion)
        return self.view

    # The screens of a match, in their order.

    def _show_card(self, view: MatchView, menu: Screen) -> None:
        session = view.session

        def tune() -> None:
            view.start_countdown()
            self._tune(view, self._play_screen(view))

        actions: dict[str, Action] = {"Ready": lambda: self._count_in(view)}
        if session.traits.takes_options:
            actions["Options"] = lambda: self.show_options(view, lambda latest: self._show_card(latest, menu))
        if session.traits.has_drills:
            actions["Change"] = lambda: self.choose_match(session.setup.mode)
        actions["Back"] = lambda: self._leave_match_for(menu)
        self.show(ReadyScreen(view, self._profile, actions, self.start_exercise, tune))

    def show_options(self, view: MatchView, on_done: Callable[[MatchView], None]) -> None:
        def apply(options: MatchOptions) -> MatchView | None:
            """The match has not begun, so it is simply made again."""
            self._profile.settings.match_options = options
            return self.try_to_open_match(replace(view.session.setup, options=options), view.session.live)

        self.show(MatchOptionsScreen(view, apply, on_done))

    def _count_in(self, view: MatchView) -> None:
        view.start_countdown()
        self.show(self._play_screen(view))

    def _play_screen(self, view: MatchView) -> Screen:
        session = view.session
        ways_out: dict[str, Action] = {"Restart": lambda: self._restart(session)}
        if session.traits.has_drills:
            ways_out["Drills"] = lambda: self._start_another(session, session.setup.opponent)
        play: PlayScreen = PlayScreen(
            view,
            self._speech,
            on_pause=lambda: self._pause(view, play.paused, ways_out),
            on_tune=lambda: self._tune(view, play, key_debounce.RELEASED),
            on_end=lambda: self._show_results(view) if session.traits.has_results else self._restart(session),
        )
        return play

    def _pause(
        self, view: MatchView, behind: Callable[[Ui, float], SceneRequest], ways_out: Mapping[str, Action]
    ) -> None:
        play = self.screen
        actions = {"Resume": self._to(play), **ways_out}
        if view.session.traits.can_be_tuned:
            actions["Tune the table"] = lambda: self._tune(view, play)
        actions["Settings"] = lambda: self.show_settings(pause.showing)
        actions["Main menu"] = self.go_home
        actions["Quit"] = self.quit
        has_stakes = (
            view.session.people and not view.session.traits.is_endless and any(view.session.match.score)
        )
        pause = PauseScreen(
            view.career, self._profile, behind, actions, ["Main menu", "Quit"] if has_stakes else []
        )
        self.show(pause, key_debounce.RELEASED)

    def _tune(self, view: MatchView, play: Screen, keys_rest: float = 0.0) -> None:
        save = view.session.live.save
        self.show(TuningScreen(view, self._display, save, self._to(play), self._to(self.screen)), keys_rest)

    def _show_results(self, view: MatchView) -> None:
        """By way of the winning goal."""
        session = view.session
        replay_buttons = ReplayButtons(session.close(), self.watch_file)
        actions = {**self._way_on(view), "Rematch": lambda: self._rematch(view), "Main menu": self.go_home}
        results = ResultsScreen(view, self._profile, self._speech, self._thumbnails, actions, replay_buttons)
        playback = session.history.last_moments(session.names)
        slow_motion = WinningGoalScreen(
            playback, view, self._mixer, lambda: self.show(results, key_debounce.SETTLED)
        )
        self.show(slow_motion, key_debounce.SETTLED)

    def _way_on(self, view: MatchView) -> dict[str, Action]:
        """A button for a player who has just won, if there is anywhere further to go."""
        career = view.career
        if career is None or not career.log.has_won or view.is_unranked:
            return {}
        if career.opponent == CHAMPION:
            return {"Go to the bar": self.show_ending} if career.is_round else {}
        if career.is_round:
            tournament = self._profile.progress.tournament
            label = "Tournament" if tournament.is_finished else f"Next: {ROSTER[tournament.reached].name}"
            return {label: self._show_tournament}
        following = OPPONENTS[OPPONENTS.index(career.opponent) + 1]

        def play_following() -> None:
            self._profile.settings.opponent = following
            self._start_another(view.session, following)

        return {f"Next: {ROSTER[following].name}": play_following}

    def _rematch(self, view: MatchView) -> None:
        session = view.session
        if view.career and view.career.wins_a_round:  # a round counts only once
            self.start(replace(session.setup.again(), mode=Mode.SINGLE), session.live)
        else:
            self._restart(session)

    # The lesson and the drills.

    def start_exercise(self, drill: Drill | None) -> None:
        """With no drill, it is the lesson."""
        view = self.try_to_open_match(MatchSetup(Mode.EXERCISE, DEFAULT_TABLE, SPARRING))
        if view is None:
            return
        restart = {"Restart": lambda: self.start_exercise(drill)}
        ways_out = (
            {**restart, "Practice": self._practise} if drill else {"Skip the lesson": self.go_home, **restart}
        )
        exercise: ExerciseScreen = ExerciseScreen(
            view,
            drill,
            self._profile,
            on_pause=lambda: self._pause(view, exercise.paused, ways_out),
            on_end=lambda: self._show_report(view, drill, exercise.course),
        )
        self.show(exercise)

    def _start_lesson(self) -> None:
        self.start_exercise(None)

    def _show_report(self, view: MatchView, drill: Drill | None, course: Course) -> None:
        progress = self._profile.progress
        first: dict[str, Action]
        if drill:
            report = drill_report(drill, course, progress.drills.get(drill.key))
            progress.finish_drill(drill.key, course.score)
            first = {"Again": lambda: self.start_exercise(drill)}
        else:
            report = lesson_report()
            gentlest = MatchSetup(Mode.SINGLE, DEFAULT_TABLE, OPPONENTS[0])
            first = {f"Play {ROSTER[gentlest.opponent].name}": lambda: self.start(gentlest)}
        actions = {**first, "Practice": self._practise, "Main menu": self.go_home}
        self.show(ReportScreen(view, report, actions), key_debounce.SETTLED)


def _career_listener(session: Session, profile: Profile) -> CareerListener | None:
    opponent = session.setup.opponent.lower()
    if not (session.traits.is_career and opponent in ROSTER):
        return None
    path = session.live.path
    standard = standard_table(name_of(path)) if is_shipped(path) else None
    return CareerListener(
        session.match, opponent, standard, session.traits.is_ranked, lambda: profile.progress
    )
