"""From a name to a bot: one of the roster, the sparring partner, or a user's class in a file."""

import contextlib
import functools
import hashlib
import inspect
import operator
import os
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from shufflepuck.bots import sparring
from shufflepuck.bots.opponent import Opponent
from shufflepuck.bots.roster import ROSTER
from shufflepuck.match import Bot, Command, View
from shufflepuck.match.messages import in_steps
from shufflepuck.pickles import SameReleaseOnly
from shufflepuck.table.errors import suggestion

_SPARRING = sparring.NAME.lower()

_NUMPY_SEEDS = 2**32
_NAME_LENGTH = 16  # hex digits in a module's name

_modules_by_folder: dict[Path, set[str]] = {}  # what each bot's file has imported from its own folder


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


class BotError(ValueError):
    """A bot cannot be found, or has failed. The message points into its file."""


@dataclass(frozen=True)
class _Script:
    """A user's file, as it was when it was run."""

    path: Path
    source: bytes
    module: ModuleType

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process runs the same source, even if the file has been edited since."""
        return _run_script, (self.path, self.source)


class UserBot(SameReleaseOnly):
    """A user's class as a bot, with its mistakes traced to their line."""

    def __init__(self, path: Path, class_name: str, seed: int) -> None:
        self._path = path  # as the user wrote it
        self._class_name = class_name
        self._full_path = path.resolve()
        # A pickle restores fields in this order, and the script must run before its class is looked up.
        self._script: _Script = self._guarded("loading it", self._load)
        bot_class = self._find_class(self._script.module)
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

    def _load(self) -> _Script:
        return _run_script(self._full_path, self._path.read_bytes())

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
        for call in reversed(traceback.extract_tb(error.__traceback__)):
            if call.filename == str(self._full_path):
                return f"{self._path}:{call.lineno}"
        return str(self._path)


@functools.cache
def _run_script(path: Path, source: bytes) -> _Script:
    """Each version of a file runs once in a process, as a module whose name is the same in every process."""
    digest = hashlib.sha256(bytes(path) + source).hexdigest()
    module = ModuleType(f"shufflepuck_bot_{digest[:_NAME_LENGTH]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    with _importing_from(path.parent):
        exec(compile(source, path, "exec"), vars(module))
    return _Script(path, source, module)


@contextlib.contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a bot import the modules beside it, even if another bot has modules of the same names."""
    for other_folder, names in _modules_by_folder.items():
        if other_folder != folder:
            for name in names:
                if PathFinder.find_spec(name.partition(".")[0], [str(folder)]):
                    sys.modules.pop(name, None)
    places = [place for place, entry in enumerate(sys.path) if Path(entry) in _modules_by_folder]
    sys.path.insert(min(places, default=len(sys.path)), str(folder))
    own_modules = _modules_by_folder.setdefault(folder, set())
    before = set(sys.modules)
    yield
    for name in sys.modules.keys() - before:
        if folder in Path(getattr(sys.modules[name], "__file__", None) or "").parents:
            own_modules.add(name)


def _names_of_bots(module: ModuleType) -> list[str]:
    return [name for name, value in vars(module).items() if inspect.isclass(value) and hasattr(value, "act")]


def _seed_shared_generators(seed: int) -> None:
    """A user's bot that calls `random` or `numpy.random` then plays the same game in any process."""
    random.seed(seed)
    np.random.seed(seed % _NUMPY_SEEDS)
