"""The results of a match, and the way to the next one."""

from collections.abc import Mapping, Sequence

from shufflepuck.app.challenge_list import BESTS, match_challenges, reward_name, show_large
from shufflepuck.app.listeners import SpeechListener
from shufflepuck.app.match_view import MatchView
from shufflepuck.app.replay_buttons import ReplayButtons
from shufflepuck.app.results_sheet import MatchResult, draw_results, lesser_places
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.listener import CareerListener
from shufflepuck.career.rewards import Reward
from shufflepuck.career.tournament import CHAMPION
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.render.portrait import Item
from shufflepuck.storage.profile import Profile
from shufflepuck.ui import layout, style
from shufflepuck.ui.widgets import Action, Ui


class ResultsScreen(Screen):
    def __init__(
        self,
        view: MatchView,
        profile: Profile,
        speech: SpeechListener | None,
        thumbnails: Thumbnails,
        actions: Mapping[str, Action],
        replay_buttons: ReplayButtons,
    ) -> None:
        self._view = view
        self._session = view.session
        self._career = view.career
        self._profile = profile
        self._speech = speech
        self._thumbnails = thumbnails
        self._actions = actions
        self._replay_buttons = replay_buttons
        match = view.session.match
        statistics = view.session.statistics
        self._result = MatchResult(
            view.session.names,
            match.winner == "near",
            match.score,
            statistics.fastest_shot,
            statistics.fouls,
            statistics.longest_rally,
            match.time,
        )
        self._is_first_frame = True

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        challenges = [match_challenges(self._career, self._profile.progress)] if self._career else []
        boxes, row = draw_results(
            ui, self._result, self._title(), self._last_word(), len(self._actions), challenges
        )
        chosen = ui.menu(self._actions, boxes, {"restart": "Rematch", "back": "Main menu"})
        places = lesser_places(row)
        if self._career and self._career.won:
            self._offer_prizes(ui, self._career.won, next(places))
        self._replay_buttons.update(ui, places)
        showing = self._view.showing(ui.canvas, elapsed)
        if self._is_first_frame:
            self._is_first_frame = False
            # The figure is told the outcome again, since the slow motion may be skipped before its goal.
            events = self._session.history.last_moments(self._session.names).events
            showing = showing._replace(events=[event for event in events if event.kind == "over"])
            if self._speech:
                self._speech.say_closing()
        if chosen:
            chosen()
        return showing

    def _offer_prizes(self, ui: Ui, prizes: Sequence[Reward], box: Rect) -> None:
        """They stand on the sheet, each side of the opponent."""
        progress = self._profile.progress
        [sheet] = ui.panels
        over_sheet = Rect(sheet.x, style.GAP, sheet.width, sheet.y - 2 * style.GAP)
        left, _, right = layout.columns(over_sheet, 3)
        for prize, room in zip(prizes, (left, right), strict=False):
            show_large(ui, self._thumbnails, Item(prize.equipment, prize.design), room)
        if ui.tile("prize", box, colour=palette.GOLD, is_selected=True):
            for prize in prizes:
                prize.put_to_use(progress)
        is_in_use = all(prize.is_in_use(progress) for prize in prizes)
        ui.caption("In use" if is_in_use else "Use the prize", box, palette.GOLD)

    def _title(self) -> str:
        is_champion = self._career and self._career.wins_a_round and self._career.opponent == CHAMPION
        return "You are the champion!" if is_champion else self._result.headline

    def _last_word(self) -> str:
        setup = self._session.setup
        if self._view.is_unranked:
            return "The table was changed, so this match does not count for the tournament."
        if setup.follows_the_player:
            return _level_news(setup.sparring_level, self._profile.progress.sparring_level)
        if self._career is None:
            return ""
        rival = ROSTER[self._career.opponent]
        news = _winnings(self._career)
        if self._result.has_won:
            return news or f"{rival.name}: {rival.description}"
        return f"Tip: {rival.weakness} {news}".strip()


def _level_news(before: float, after: float) -> str:
    if after == before:
        return f"Your level stays at {after:.0f}."
    change = "risen" if after > before else "eased"
    return f"Your level has {change} from {before:.0f} to {after:.0f}."


def _winnings(career: CareerListener) -> str:
    sentences = []
    if career.won:
        designs = " and the ".join(reward_name(reward) for reward in career.won)
        sentences.append(f"You have won the {designs}.")
    if career.new_bests:
        bests = ", ".join(BESTS[best].lower() for best in career.new_bests)
        sentences.append(f"New record: {bests}.")
    return " ".join(sentences)
