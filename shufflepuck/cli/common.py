"""Options and output that several commands share."""

import contextlib
import io
import json
import math
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shufflepuck.bots import BotError
from shufflepuck.bots.loops.loading import load_kernels
from shufflepuck.files import printable, write_atomically
from shufflepuck.replay import ReplayError
from shufflepuck.table import TableError
from shufflepuck.table.files.library import DEFAULT_TABLE

if TYPE_CHECKING:
    from PIL import Image

_SMALLEST_SIDE = 16  # pixels
_LARGEST_SIDE = 8192
_WIDTH_OF_PIPED_TABLES = 120  # characters
_QUOTES = "\"'"
_IMAGE_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


class BadInput(click.ClickException):
    exit_code = 2


@contextlib.contextmanager
def mistakes_as_messages() -> Iterator[None]:
    try:
        yield
    except (TableError, BotError, ReplayError) as error:
        raise BadInput(printable(str(error))) from None


def bot_file(name: str) -> Path | None:
    """The file of a user's bot, which is named as file.py:Class."""
    file, _, _ = name.rpartition(":")
    return Path(os.path.expanduser(file)) if file.lower().endswith(".py") else None


class Finite(click.FloatRange):
    """A number within limits. click's own range lets NaN through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def split_setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise click.BadParameter(f"'{text}' must be KEY=VALUE, such as rails.restitution=0.9.")
    return key.strip(), _unquoted(value.strip())


def _unquoted(text: str) -> str:
    """Some shells pass quotes on. A lone one stays, since it may mean inches or feet."""
    while len(text) >= 2 and text[0] == text[-1] and text[0] in _QUOTES:
        text = text[1:-1]
    return text


def _overrides(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> dict[str, str]:
    return dict(split_setting(text) for text in texts)


def _size(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x\u00d7]\s*(\d{1,5})\s*", text.lower())
    if not found or not all(_SMALLEST_SIDE <= int(side) <= _LARGEST_SIDE for side in found.groups()):
        raise click.BadParameter(
            f"'{text}' must be WIDTHxHEIGHT, such as 1280x720, each from {_SMALLEST_SIDE} to {_LARGEST_SIDE}."
        )
    return int(found[1]), int(found[2])


OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
SEED = click.IntRange(-(2**63), 2**63)
table_option = click.option(
    "--table", default=DEFAULT_TABLE, metavar="TABLE", show_default=True, help="A table's name or path."
)
set_option = click.option(
    "--set",
    "overrides",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_overrides,
    help="Override a key of the table. Repeatable.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document and nothing else."
)
size_option = click.option("--size", default="1280x720", metavar="WxH", show_default=True, callback=_size)
quality_option = click.option("--quality", type=click.Choice(["auto", "low", "high"], case_sensitive=False))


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


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(
            f"{path} cannot be written ({error.strerror}). Choose a folder that exists and is yours."
        ) from None


def save_image(image: "Image.Image", path: Path) -> None:
    content = io.BytesIO()
    image.save(content, _IMAGE_FORMATS.get(path.suffix.lower(), "PNG"))
    with writing(path):
        write_atomically(path, content.getvalue())
