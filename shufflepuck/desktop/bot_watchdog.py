"""Keeps the window alive, so that it can be closed, while a user's bot gives no answer.

Only the main thread may poll the window, and the bot has that thread. So another thread sends it a
signal, whose handler runs between two of the bot's own lines.
"""

import _thread
import contextlib
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import FrameType

from shufflepuck import bots
from shufflepuck.desktop.window import Window
from shufflepuck.files import printable

_TIMEOUT = 0.5  # s for which the window may go unpolled
_CHECK_EVERY = 0.1  # s
_MOST_ATTEMPTS = 2  # to get out of a bot that catches every exception
_BOTS_FOLDER = Path(bots.__file__).parent

if sys.platform == "win32":
    _SIGNAL = signal.SIGBREAK
else:
    _SIGNAL = signal.SIGUSR1


class _BotStopped(BaseException):
    """Not an `Exception`, which the bot might well catch."""


@contextlib.contextmanager
def bot_watchdog(window: Window, bot_file: Path) -> Iterator[None]:
    """Raises `BotError` if the window is closed while it waits for the bot."""
    previous_handler = signal.signal(_SIGNAL, _SignalHandler(window, bot_file))
    is_over = threading.Event()
    watcher = threading.Thread(target=_signal_while_stalled, args=[window, is_over], daemon=True)
    watcher.start()
    try:
        yield
    except _BotStopped as stopped:
        raise bots.BotError(str(stopped)) from None
    finally:
        is_over.set()
        watcher.join()
        signal.signal(_SIGNAL, previous_handler)


def _signal_while_stalled(window: Window, is_over: threading.Event) -> None:
    while not is_over.wait(_CHECK_EVERY):
        if time.perf_counter() - window.polled_at < _TIMEOUT:
            continue
        if sys.platform == "win32":
            _thread.interrupt_main(_SIGNAL)
        else:  # a real signal also ends a sleep or a read
            signal.pthread_kill(threading.main_thread().ident or 0, _SIGNAL)


class _SignalHandler:
    def __init__(self, window: Window, bot_file: Path) -> None:
        self._window = window
        self._bot_file = bot_file
        self._has_warned = False
        self._attempts = 0

    def __call__(self, _signal: int, frame: FrameType | None) -> None:
        calls = [(Path(caller.f_code.co_filename), line) for caller, line in traceback.walk_stack(frame)]
        if not any(file.is_relative_to(_BOTS_FOLDER) for file, _ in calls):
            return  # the game itself is busy, or the window is being dragged
        if any(file == Path(__file__) for file, _ in calls):
            return  # the last signal is still being handled
        own_file = self._bot_file.resolve()
        places = [f"{self._bot_file}:{line}" for file, line in calls if file == own_file]
        place = places[0] if places else str(self._bot_file)

        if not self._has_warned:
            self._has_warned = True
            print(printable(f"{place}: waiting for the bot. Esc or closing the window stops it."))
        self._window.capture_mouse(False)
        if self._window.poll().consume("back") or self._window.is_closing or self._attempts > 0:
            self._stop_bot(
                f"{place}: the bot gave no answer, and was stopped here. Look for an endless loop."
            )

    def _stop_bot(self, message: str) -> None:
        self._attempts += 1
        if self._attempts > _MOST_ATTEMPTS:
            print(printable(message), flush=True)
            os._exit(1)
        raise _BotStopped(message)
