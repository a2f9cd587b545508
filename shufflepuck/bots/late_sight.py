"""Any bot, made to see the table late."""

import math
from collections import deque

from shufflepuck.match import Bot, Command, View
from shufflepuck.match.messages import TICK

_TICK_MS = round(TICK * 1000)


def ticks_late(delay_ms: int) -> int:
    return math.ceil(delay_ms / _TICK_MS)


class LateSight:
    """Like an opponent, the bot still knows the time, and feels its own paddle with no delay."""

    def __init__(self, bot: Bot, delay_ms: int) -> None:
        self._bot = bot
        self._views: deque[View] = deque(maxlen=ticks_late(delay_ms) + 1)

    def act(self, view: View) -> Command:
        self._views.append(view)
        return self._bot.act(self._views[0]._replace(time=view.time, me=view.me))
