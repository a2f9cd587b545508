"""From a name or `file.py:Class` to a bot, with a user's mistakes traced to their line."""

import inspect
import os
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from shufflepuck.bots.brain import Opponent
from shufflepuck.bots.roster import ROSTER
from shufflepuck.match import Bot, Command, View
from shufflepuck.match.messages import in_steps
from shufflepuck.table.errors import suggestion

_modules: dict[tuple[Path, bytes], ModuleType] = {}


class BotError(ValueError):
    """A bot cannot be found, or has failed. The message points into its file."""


def load_bot(name: str, seed: int = 0) -> Bot:
    """A new bot for one game: an opponent by its name, or a user's class as `path/to/file.py:Class`."""
    if name.lower() in ROSTER:
        return Opponent(ROSTER[name.lower()], seed)
    file, _, class_name = name.rpartition(":")
    if file.lower().endswith(".py"):
        return _UserBot(Path(os.path.expanduser(file)), class_name, seed)
    if name.lower().endswith(".py"):
        raise BotError(f"{name}: name the bot's class too, as in {name}:MyBot.")
    raise BotError(
        f"there is no opponent named '{name}'. {suggestion(name, ROSTER)} Your own is file.py:Class."
    )


def display_name(name: str) -> str:
    return ROSTER[name.lower()].name if name.lower() in ROSTER else name.rpartition(":")[2]


class _UserBot:
    def __init__(self, path: Path, class_name: str, seed: int) -> None:
        self._path, self._name = path, class_name
        module = self._guarded("loading it", self._import)
        kind = getattr(module, class_name, None)
        if not inspect.isclass(kind):
            bots = [
                name
                for name, value in vars(module).items()
                if inspect.isclass(value) and hasattr(value, "act")
            ]
            mend = f"It has: {', '.join(bots)}." if bots else "Add a class with a method act(self, view)."
            raise BotError(f"{path}: there is no class '{class_name}'. {mend}")
        if not callable(act := getattr(kind, "act", None)):
            raise BotError(
                f"{path}: {class_name} has no method act(self, view). Add one that returns a Command."
            )
        self._act_line = getattr(getattr(act, "__code__", None), "co_firstlineno", 1)
        _seed_shared_generators(seed)
        self._bot = self._guarded(f"{class_name}(), which gets no arguments,", kind)

    def act(self, view: View) -> Command:
        command: Command = self._guarded(f"{self._name}.act", self._bot.act, view)
        try:
            in_steps(command)
        except ValueError as error:
            raise BotError(
                f"{self._path}:{self._act_line}: {self._name}.act at {view.time:.3f} s: {error}"
            ) from None
        return command

    def _import(self) -> ModuleType:
        key = self._path.resolve(), self._path.read_bytes()
        if key not in _modules:
            module = ModuleType(f"shufflepuck_bot_{len(_modules)}")
            module.__file__ = str(key[0])
            sys.modules[module.__name__] = module
            sys.path.append(str(key[0].parent))  # for the bot's own helper modules
            exec(compile(key[1], key[0], "exec"), vars(module))
            _modules[key] = module
        return _modules[key]

    def _guarded(self, doing: str, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            own = str(self._path.resolve())
            lines = [
                frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == own
            ]
            if isinstance(error, SyntaxError):
                lines.append(error.lineno)
            place = f"{self._path}:{lines[-1]}" if lines else str(self._path)
            raise BotError(f"{place}: {doing} raised {type(error).__name__}: {error}") from error


def _seed_shared_generators(seed: int) -> None:
    """A user's bot that calls `random` or `numpy.random` then plays the same game in any process."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
