"""TOML text: parsing it with helpful errors, and finding the line of a key."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from typing import Any

from shufflepuck.table.errors import LONGEST_QUOTE, TableError
from shufflepuck.table.files.values import key_name

_HEADER = re.compile(r"\s*(?P<brackets>\[\[?)(?P<name>[^\[\],]+)\]\]?\s*(#.*)?$")
_DEEP_KEY = re.compile(r"[^=#.]*(\.[^=#.]*){20}")  # the parser's time grows with the square of a key's depth
_LONGEST_EXPLAINED = 200  # characters of a faulty line that are searched for the cause
_MENDS = [  # a pattern on the faulty line, and what to do about it
    (r"^\s*```", "this line is Markdown, not part of the table. Remove it"),
    (r"=\s*(-?\d+),(\d+)", r"this is a decimal comma. Write \1.\2"),
    (r"=\s*\[.*\b0,\d", "write the numbers with decimal points, such as [0.2, 0.05]"),
    (r"[=\[,]\s*(-?)\.(\d+)", r"a number needs a digit before its point. Write \g<1>0.\2"),
    (r"(?i)=\s*[-+]?(nan|inf|infinity)\b", r"\1 is not a usable value. Write a plain number"),
    ("[\u201c\u201d\u2018\u2019\u201e]", 'these are curly quotes. Use straight ones: "'),
    ("[\u2212\u2013]", "this dash is not a minus sign. Use a plain -"),
    (r'=\s*".*\\', "a backslash starts an escape. Write paths with /"),
    (r"=\s*(-?[\d.]+) ?[a-zA-Z%]", r"leave the unit out. Write \1, in the key's own unit"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true or false in small letters"),
    (r"=\s*([^\W\d][^#]*|#\w+)", "text goes in quotes"),
    (r"^\s*[012]{3}", "this looks like a tile map. Save it as a .txt file, or put it in [map] rows"),
]


def parse(text: str, label: str) -> dict[str, Any]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if _DEEP_KEY.match(line):
            raise TableError(f"{label}:{number}: this is not a key of a table. Write lines as key = value.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        number = _faulty_line(str(error), text)
        raise TableError(f"{label}:{number}: {_explain(str(error), lines[number - 1])}.") from None
    except (RecursionError, ValueError):
        raise TableError(f"{label}: a value is too long or too deeply nested. Write plain numbers.") from None


def _faulty_line(error: str, text: str) -> int:
    """The parser names no line for a fault at the very end."""
    place = re.search(r"at line (\d+)", error)
    return int(place[1]) if place else len(text.rstrip().split("\n"))


def _explain(error: str, line: str) -> str:
    line = line[:_LONGEST_EXPLAINED]
    quote = line.partition(" #")[0].strip()[:LONGEST_QUOTE]
    if re.search("overwrite|twice|Duplicate", error):
        return f"`{quote}` is a duplicate: that key or section is given twice. Remove one"
    for pattern, mend in _MENDS:
        found = re.search(pattern, line)
        if found:
            return f"`{quote}`: {found.expand(mend)}"
    cause = error.partition(" (at ")[0]
    return f"`{quote}`: {cause}. Write each line as key = value, or as [section]"


def key_lines(text: str) -> dict[str, int]:
    """The line of each dotted key and section. Obstacles are numbered from 1, as in `post.2.radius`."""
    lines: dict[str, int] = {}
    obstacles_seen: Counter[str] = Counter()
    prefix = ""
    for number, line in enumerate(text.split("\n"), 1):
        header = _HEADER.match(line)
        written, equals, _ = line.partition("#")[0].partition("=")
        if header:
            section = _dotted(header["name"])
            if header["brackets"] == "[[":
                lines.setdefault(section, number)
                obstacles_seen[section] += 1
                section = f"{section}.{obstacles_seen[section]}"
            lines[section] = number
            prefix = f"{section}."
        elif equals:
            lines[prefix + _dotted(written)] = number
    return lines


def line_of(text: str, keys: Sequence[str]) -> int:
    """The line of the first of these keys that is written; or else of its section; or else the first line."""
    lines = key_lines(text)
    while any(keys):
        for key in keys:
            if key and key in lines:
                return lines[key]
        keys = [key.rpartition(".")[0] for key in keys]
    return 1


def lines_above_text(text: str, key: str) -> int:
    """How many lines come before the text that a key is set to."""
    number = key_lines(text).get(key)
    if number is None:
        return 0
    starts_on_next_line = text.split("\n")[number - 1].endswith(('"""', "'''"))
    return number if starts_on_next_line else number - 1


def _dotted(written: str) -> str:
    parts = [part.strip().strip("\"'") for part in written.split(".")]
    return ".".join(key_name(part) for part in parts)
