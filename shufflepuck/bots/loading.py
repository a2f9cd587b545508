"""From a name or `file.py:Class` to a bot."""

import operator
import os
from pathlib import Path

from shufflepuck.bots import sparring
from shufflepuck.bots.opponent import Opponent
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.user_bot import BotError, UserBot
from shufflepuck.match import Bot
from shufflepuck.table.errors import suggestion

__all__ = ["BotError", "display_name", "load_bot"]

_SPARRING = sparring.NAME.lower()


def load_bot(name: str, seed: int = 0) -> Bot:
    """A new bot for one game: an opponent by its name, or a user's class as `path/to/file.py:Class`."""
    if not isinstance(name, str):
        raise BotError(f"a bot's name must be text, such as 'pip' or 'mybot.py:MyBot', not {name!r:.200}")
    if not hasattr(seed, "__index__"):  # None would give the same game every time, and not a random one
        raise BotError(f"a bot's seed must be a whole number, not {seed!r:.200}")
    seed = operator.index(seed)
    if name.lower() in ROSTER:
        return Opponent(ROSTER[name.lower()], seed)
    if _is_sparring(name):
        return _sparring_partner(name, seed)
    file, _, class_name = name.rpartition(":")
    if file.lower().endswith(".py"):
        return UserBot(Path(os.path.expanduser(file)), class_name, seed)
    if name.lower().endswith(".py"):
        raise BotError(f"{name}: name the bot's class too, as in {name}:MyBot.")
    mend = suggestion(name, [*ROSTER, _SPARRING])
    raise BotError(f"there is no opponent named '{name}'. {mend} Your own is file.py:Class.")


def display_name(name: str) -> str:
    if name.lower() in ROSTER:
        return ROSTER[name.lower()].name
    if _is_sparring(name):
        return sparring.NAME
    _, _, class_name = name.rpartition(":")
    return class_name


def _is_sparring(name: str) -> bool:
    before_level, _, _ = name.partition(":")
    return before_level.lower() == _SPARRING


def _sparring_partner(name: str, seed: int) -> Bot:
    _, colon, level = name.partition(":")
    if not colon:
        return sparring.following(seed=seed)
    try:
        return sparring.Sparring(float(level), seed, follows=False)
    except ValueError:
        raise BotError(f"{name}: the level must be a number from 0 to 100, as in sparring:40.") from None
