"""The options that several commands share, and the types of their values."""

import itertools
import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from shufflepuck.table.files.library import DEFAULT_TABLE
from shufflepuck.table.files.validation import key_name

_SMALLEST_SIDE = 16  # pixels
_LARGEST_SIDE = 8192
_QUOTES = "\"'"

# By these three types a command knows which files it reads, so that no output replaces one.
INPUT_FILE = click.Path(path_type=Path, readable=False)
TABLE = click.types.StringParamType()
BOT = click.types.StringParamType()

SEED = click.IntRange(-(2**63), 2**63)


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


def parse_assignments(
    _context: click.Context, _option: click.Parameter, texts: Sequence[str]
) -> dict[str, str]:
    """From each KEY=VALUE of a repeatable option."""
    pairs = [_split_assignment(text) for text in texts]
    refuse_repeated_keys(key for key, _ in pairs)
    return dict(pairs)


def refuse_repeated_keys(keys: Iterable[str]) -> None:
    for key, count in Counter(map(key_name, keys)).items():
        if count > 1:
            raise click.UsageError(f"{key} is given {count} times. Keep one --set or one --sweep for it.")


def _split_assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise click.BadParameter(f"'{text}' must be KEY=VALUE, such as rails.restitution=0.9.")
    return key.strip(), _unquoted(value.strip())


def _unquoted(text: str) -> str:
    """Some shells pass quotes on. A lone one stays, since it may mean inches or feet."""
    while len(text) >= 2 and text[0] == text[-1] and text[0] in _QUOTES:
        text = text[1:-1]
    return text


def combinations(sweeps: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    """Every choice of one value for each key. The last key varies fastest, and no keys give one choice."""
    return [dict(zip(sweeps, values, strict=True)) for values in itertools.product(*sweeps.values())]


def parse_size(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x\u00d7]\s*(\d{1,5})\s*", text.lower())
    if not found or not all(_SMALLEST_SIDE <= int(side) <= _LARGEST_SIDE for side in found.groups()):
        raise click.BadParameter(
            f"'{text}' must be WIDTHxHEIGHT, such as 1280x720, each from {_SMALLEST_SIDE} to {_LARGEST_SIDE}."
        )
    return int(found[1]), int(found[2])


table_option = click.option(
    "--table",
    type=TABLE,
    default=DEFAULT_TABLE,
    metavar="TABLE",
    show_default=True,
    help="A table's name or path.",
)
set_option = click.option(
    "--set",
    "overrides",
    multiple=True,
    metavar="KEY=VALUE",
    callback=parse_assignments,
    help="Override a key of the table. Repeatable.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document and nothing else."
)
size_option = click.option(
    "--size", default="1280x720", metavar="WxH", show_default=True, callback=parse_size
)
quality_option = click.option("--quality", type=click.Choice(["auto", "low", "high"], case_sensitive=False))
