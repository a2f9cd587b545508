"""The window's own listeners to a match: its sound, the opponent's speech and the sparring level."""

import random

from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.soundscape import Soundscape
from shufflepuck.career.dialogue import LinePicker
from shufflepuck.career.listener import CareerListener
from shufflepuck.characters.script import script_of
from shufflepuck.hud.speech import Speech
from shufflepuck.match import Command, Event, Match
from shufflepuck.runner.players import Players
from shufflepuck.storage.profile import Profile


class SoundListener:
    def __init__(self, match: Match, mixer: Mixer, soundscape: Soundscape) -> None:
        self._match = match
        self._mixer = mixer
        self._soundscape = soundscape

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        if events:
            self._mixer.hear(events, self._match.table)
            self._soundscape.hear(events, self._match.table)


class SpeechListener:
    """It must hear each tick after the career's listener, whose log it speaks from."""

    def __init__(self, career: CareerListener, speech: Speech, seed: int | None) -> None:
        self._career = career
        self._speech = speech
        self._script = script_of(career.opponent)
        self._lines = LinePicker(self._script, random.Random(seed))
        self._has_opened = False

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        kinds = {event.kind for event in events}
        if "over" in kinds:  # the last word waits for the results
            self._has_opened = True
            self._speech.hush()
        elif "goal" in kinds:
            self._has_opened = True
            self._speech.say(self._career.opponent, self._lines.on_goal(self._career.log))
        elif "strike" in kinds:
            self._speech.drop_voice()

    def say_opening(self) -> None:
        """Only once, and not after a goal."""
        if not self._has_opened:
            self._has_opened = True
            self._speech.say(self._career.opponent, self._lines.opening())

    def say_closing(self) -> None:
        career = self._career
        words = self._lines.closing(career.log, career.losses_in_a_row)
        self._speech.say(
            career.opponent, self._script.story.after if career.wins_a_round else words, stays=True
        )


class SparringLevelListener:
    """Remembers the level that the sparring partner has followed the player to."""

    def __init__(self, players: Players, profile: Profile) -> None:
        self._players = players
        self._profile = profile

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        level = self._players.sparring_level
        if level is not None:
            self._profile.progress.sparring_level = level
