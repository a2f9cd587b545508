"""The `shufflepuck` command, and the one place where errors become messages."""

import io
import sys
from typing import Any

import click

from shufflepuck.bots import BotError
from shufflepuck.cli import arena, replays, shots, tables, windowed
from shufflepuck.cli.common import BadInput
from shufflepuck.files import printable
from shufflepuck.replay import ReplayError
from shufflepuck.table import TableError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a name in any script, on any terminal
        try:
            return super().invoke(ctx)
        except (TableError, BotError, ReplayError) as error:
            raise BadInput(printable(str(error))) from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        windowed.play,
        windowed.render,
        replays.replay,
        arena.match,
        shots.shot,
        tables.list_,
        tables.check,
        tables.new,
    ],
)
@click.version_option(package_name="shufflepuck", message="shufflepuck %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """A 3D table game on exact 1000 Hz physics. With no command, it opens the game."""
    if context.invoked_subcommand is None:
        windowed.open_window()
