"""What the commands print: reports, tables, JSON and error messages."""

import contextlib
import json
import sys
from collections.abc import Iterable, Iterator, Sequence

import click

from shufflepuck.bots import BotError
from shufflepuck.bots.kernel.rollout import load_kernels
from shufflepuck.extras import MissingExtraError
from shufflepuck.files import printable
from shufflepuck.physics.jit.pool import CompileError
from shufflepuck.replay import ReplayError
from shufflepuck.table import TableError

_WIDTH_OF_PIPED_TABLES = 120  # characters


class BadInput(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


@contextlib.contextmanager
def mistakes_as_messages() -> Iterator[None]:
    try:
        yield
    except (TableError, BotError, ReplayError) as error:
        raise BadInput(str(error)) from None
    except (MissingExtraError, CompileError) as error:
        raise click.ClickException(str(error)) from None


def print_json(document: object) -> None:
    click.echo(json.dumps(document, indent=2))


def say(text: str = "") -> None:
    click.echo(printable(text))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title in header:
        table.add_column(Text(printable(title)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    is_terminal = sys.stdout is not None and sys.stdout.isatty()
    width = None if is_terminal else _WIDTH_OF_PIPED_TABLES
    Console(width=width).print(table)


def load_engine() -> None:
    """On a terminal, show that something is happening meanwhile."""
    if sys.stderr is None or not sys.stderr.isatty():
        return
    from rich.console import Console

    with Console(stderr=True).status("Loading the physics"):
        load_kernels()
