"""A `BOT` as the far player of one environment."""

import contextlib
import random
from collections.abc import Iterator

import numpy as np

from shufflepuck.bots import sparring
from shufflepuck.bots.loading import load_bot
from shufflepuck.bots.opponent import Opponent
from shufflepuck.bots.tell import Tell
from shufflepuck.match import Bot, View
from shufflepuck.match.messages import Steps, in_steps


class BotOpponent:
    """Each episode is a new match, so each gets a new bot. Only a sparring partner's level carries over."""

    def __init__(self, name: str, seed: int) -> None:
        """Raises `BotError`."""
        self._name = name
        self._generators: _Generators | None = None
        self._bot = self._new_bot(seed)

    @property
    def tell(self) -> Tell | None:
        return self._bot.tell if isinstance(self._bot, Opponent) else None

    def start_again(self, seed: int) -> None:
        follows_level = self._name.lower() == sparring.NAME.lower()
        if follows_level and isinstance(self._bot, sparring.Sparring):
            self._bot = sparring.following(self._bot.level, seed)
        else:
            self._bot = self._new_bot(seed)

    def command(self, view: View) -> Steps:
        """Call it while `playing`."""
        return in_steps(self._bot.act(view))

    def see_goal(self, view: View) -> None:
        """The sparring partner changes its level when it sees the score change."""
        if isinstance(self._bot, sparring.Sparring):
            self._bot.act(view)

    def playing(self) -> contextlib.AbstractContextManager[None]:
        return self._generators.swapped_in() if self._generators else contextlib.nullcontext()

    def _new_bot(self, seed: int) -> Bot:
        generators = _Generators()
        with generators.swapped_in():
            bot = load_bot(self._name, seed)
        if not isinstance(bot, Opponent):  # which has a generator of its own
            self._generators = generators
        return bot


class _Generators:
    """A user's bot has `random` and `numpy.random` seeded for it, which must not disturb the trainer's."""

    def __init__(self) -> None:
        self._python = random.getstate()
        self._numpy = np.random.get_state()

    @contextlib.contextmanager
    def swapped_in(self) -> Iterator[None]:
        self._swap()
        try:
            yield
        finally:
            self._swap()

    def _swap(self) -> None:
        python, numpy = random.getstate(), np.random.get_state()
        random.setstate(self._python)
        np.random.set_state(self._numpy)
        self._python, self._numpy = python, numpy
