"""What a match against a patron says as it is played: the patron's remarks, and challenges that are met."""

from collections.abc import Sequence

from shufflepuck.app.game import Game
from shufflepuck.career.encounter import Encounter
from shufflepuck.match import Event
from shufflepuck.render import palette

_ENTRANCE = 0.8  # s, in which the view reaches the table and the opponent its place
_NEWS_LASTS = 4.0  # s for each challenge


class Commentary:
    def __init__(self) -> None:
        self._age = 0.0  # s
        self._has_opened = False
        self._challenges_told = 0
        self._news_age = 0.0  # s

    def update(self, game: Game, events: Sequence[Event], elapsed: float) -> None:
        if game.rivalry is None:
            return
        self._age += elapsed
        game.rivalry.follow(events, game.progress)
        game.speech.taken += game.hud.taken
        self._remark(game, game.rivalry.encounter, events)
        self._tell_news(game, game.rivalry.encounter, elapsed)

    def _remark(self, game: Game, encounter: Encounter, events: Sequence[Event]) -> None:
        """The last word of a match waits for the results."""
        kinds = {event.kind for event in events}
        if "over" in kinds:
            self._has_opened = True
            game.speech.hush()
        elif "goal" in kinds:
            self._has_opened = True
            game.speech.say(encounter.opponent, encounter.talker.on_goal(encounter.chronicle))
        elif self._age >= _ENTRANCE and not self._has_opened:
            self._has_opened = True
            game.speech.say(encounter.opponent, encounter.talker.opening())
        elif "strike" in kinds:
            game.speech.drop_voice()

    def _tell_news(self, game: Game, encounter: Encounter, elapsed: float) -> None:
        if self._challenges_told == len(encounter.met):
            return
        challenge = encounter.met[self._challenges_told]
        game.hud.tag(challenge.title, f"Challenge met. {challenge.task}.", palette.GOLD)
        self._news_age += elapsed
        if self._news_age > _NEWS_LASTS:
            self._news_age = 0.0
            self._challenges_told += 1
