"""The `shufflepuck` command, and how any of its commands ends."""

import contextlib
import errno
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from typing import Any

import click

from shufflepuck.cli import balance, edit, fit, match, online, play, render, replay, shot, tables
from shufflepuck.cli.console import mistakes_as_messages

_SIGNAL_EXITS = 128  # shells add this to the number of a signal that ended a program
_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a name in any script, on any terminal
        try:
            return super().main(*arguments, **options)
        except OSError as error:
            if error.filename or error.errno not in _WRITE_ERRORS:
                raise
            _drop_unwritten_output()
            sys.exit(f"Error: the output cannot be written ({error.strerror}). Send it somewhere else.")

    def invoke(self, ctx: click.Context) -> Any:
        with _tidy_termination(), mistakes_as_messages():
            return super().invoke(ctx)


def _drop_unwritten_output() -> None:
    """Otherwise Python tries it again as it exits, and complains again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextlib.contextmanager
def _tidy_termination() -> Iterator[None]:
    """SIGTERM unwinds the command as Ctrl-C does, so that workers are stopped and files are closed."""
    if threading.current_thread() is not threading.main_thread():  # no other can handle a signal
        yield
        return
    previous_handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(_SIGNAL_EXITS + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous_handler)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        play.play,
        online.host,
        online.join,
        render.render,
        replay.replay,
        match.match,
        shot.shot,
        fit.fit,
        tables.list_,
        tables.check,
        balance.balance,
        tables.new,
        edit.edit,
    ],
)
@click.version_option(package_name="shufflepuck", message="shufflepuck %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """A 3D table game on exact 1000 Hz physics. With no command, it opens the game."""
    if context.invoked_subcommand is None:
        play.open_window()
