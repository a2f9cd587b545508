"""A user's class as a bot, with its mistakes traced to their line."""

import functools
import inspect
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from shufflepuck.match import Command, View
from shufflepuck.match.messages import in_steps

_NUMPY_SEEDS = 2**32


class BotError(ValueError):
    """A bot cannot be found, or has failed. The message points into its file."""


class UserBot:
    def __init__(self, path: Path, class_name: str, seed: int) -> None:
        self._path = path  # as the user wrote it
        self._class_name = class_name
        module = self._guarded("loading it", self._import)
        bot_class = self._find_class(module)
        code = getattr(bot_class.act, "__code__", None)
        self._act_line = code.co_firstlineno if code else 1
        _seed_shared_generators(seed)
        self._bot = self._guarded(f"{class_name}(), which gets no arguments,", bot_class)

    def act(self, view: View) -> Command:
        doing = f"{self._class_name}.act"
        command: Command = self._guarded(doing, self._bot.act, view)
        try:
            in_steps(command)
        except ValueError as error:
            raise BotError(f"{self._path}:{self._act_line}: {doing} at {view.time:.3f} s: {error}") from None
        return command

    def _import(self) -> ModuleType:
        return _module_from(self._path.resolve(), self._path.read_bytes())

    def _find_class(self, module: ModuleType) -> Any:
        path, name = self._path, self._class_name
        found = getattr(module, name, None)
        if not inspect.isclass(found):
            bots = _names_of_bots(module)
            mend = f"It has: {', '.join(bots)}." if bots else "Add a class with a method act(self, view)."
            raise BotError(f"{path}: there is no class '{name}'. {mend}")
        if not callable(getattr(found, "act", None)):
            raise BotError(f"{path}: {name} has no method act(self, view). Add one that returns a Command.")
        return found

    def _guarded(self, doing: str, function: Callable[..., Any], *arguments: object) -> Any:
        """Call the user's code."""
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            place = self._place_of(error)
            raise BotError(f"{place}: {doing} raised {type(error).__name__}: {error}") from error

    def _place_of(self, error: BaseException) -> str:
        """The user's file, with its last line that led to the error."""
        if isinstance(error, SyntaxError):
            return f"{self._path}:{error.lineno}"
        own_file = str(self._path.resolve())
        for call in reversed(traceback.extract_tb(error.__traceback__)):
            if call.filename == own_file:
                return f"{self._path}:{call.lineno}"
        return str(self._path)


@functools.cache
def _module_from(path: Path, source: bytes) -> ModuleType:
    """Each version of a file runs once in a process."""
    module = ModuleType(f"shufflepuck_bot_{_module_from.cache_info().currsize}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.append(str(path.parent))  # for the bot's own helper modules
    exec(compile(source, path, "exec"), vars(module))
    return module


def _names_of_bots(module: ModuleType) -> list[str]:
    return [name for name, value in vars(module).items() if inspect.isclass(value) and hasattr(value, "act")]


def _seed_shared_generators(seed: int) -> None:
    """A user's bot that calls `random` or `numpy.random` then plays the same game in any process."""
    random.seed(seed)
    np.random.seed(seed % _NUMPY_SEEDS)
