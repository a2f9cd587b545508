"""TOML text: parsing it with helpful errors, and finding the line of a key."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from typing import Any

from shufflepuck.files import printable
from shufflepuck.table.errors import LONGEST_QUOTE, TableError
from shufflepuck.table.files.validation import key_name
from shufflepuck.table.schema import OBSTACLES, SECTIONS, Key, Table, keys_of

_HEADER = re.compile(r"\s*(?P<brackets>\[\[?)(?P<name>[^\[\],]+)\]\]?\s*(#.*)?$")
# The parser's time grows with the square of a key's depth.
_DEEP_KEY = re.compile(r"""[\s\[]*+(([\w-]+|"(\\.|[^"\\])*+"|'[^']*')\s*\.\s*){20}""")
_ASSIGNMENT = re.compile(
    r"""(?P<name>[\w.-]+)["']?[ \t]*=[ \t]*(?P<value>\[[^\[\]{}]*\][^,#{}\n]*|(?:[^,#\[{}\n]|,\d)+)"""
)
_LONGEST_KEY = 200  # characters: a longer key is unknown anyway, and would be copied over and over
_LONGEST_VALUE = 8  # lines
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
    (r"=\s*-?[\d.]+ ?[a-zA-Z%°]", "write a plain number in the key's own unit, or put text in quotes"),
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
        mend = _unit_mend(lines, number) or _explain(str(error), lines[number - 1])
        raise TableError(printable(f"{label}:{number}: {mend}.")) from None
    except (RecursionError, ValueError):
        raise TableError(f"{label}: a value is too long or too deeply nested. Write plain numbers.") from None


def is_toml(text: str) -> bool:
    try:
        return bool(parse(text, ""))
    except TableError:
        return False


def _faulty_line(error: str, text: str) -> int:
    """The parser names no line for a fault at the very end."""
    place = re.search(r"at line (\d+)", error)
    return int(place[1]) if place else len(text.rstrip().split("\n"))


def _unit_mend(lines: list[str], number: int) -> str | None:
    """What to write instead, if the value that is on a faulty line has a unit."""
    keys_so_far = key_lines("\n".join(lines[:number]))
    if not keys_so_far:
        return None
    dotted = max(keys_so_far, key=lambda key: keys_so_far[key])
    start = keys_so_far[dotted] - 1  # a list may have begun on an earlier line
    uncommented = [line[:_LONGEST_EXPLAINED].partition("#")[0] for line in lines[start:][:_LONGEST_VALUE]]
    faulty_part = "\n".join(uncommented[: number - start])
    for assignment in _ASSIGNMENT.finditer("\n".join(uncommented)):
        if assignment.start() >= len(faulty_part):
            break
        key = _key_named(
            section=dotted.partition(".")[0], name=_dotted(assignment["name"]).rpartition(".")[2]
        )
        value = " ".join(assignment["value"].split())
        advice = key.value_type.unit_advice(value) if key else None
        if advice:
            quote = f"{assignment['name']} = {value}"
            return f"`{quote[:LONGEST_QUOTE]}`: {advice}"
    return None


def _key_named(section: str, name: str) -> Key | None:
    return keys_of((SECTIONS | OBSTACLES).get(section, Table)).get(name)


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
            section = _dotted(header["name"][:_LONGEST_KEY])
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
        keys = [key[:_LONGEST_KEY].rpartition(".")[0] for key in keys]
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
