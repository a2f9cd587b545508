"""TOML text: parsing it with helpful errors, and finding the line of a key."""

import re
import tomllib
from collections import Counter
from typing import Any

from shufflepuck.table.errors import TableError
from shufflepuck.table.files.values import key_name

_HEADER = re.compile(r"\s*(\[\[?)([^\[\],]+)\]\]?\s*(#.*)?$")
_DEEP_KEY = re.compile(r"[^=#.]*(\.[^=#.]*){20}")  # the parser's time grows with the square of a key's depth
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
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else len(text.rstrip().split("\n"))
        raise TableError(f"{label}:{number}: {_explain(str(error), lines[number - 1][:200])}.") from None
    except (RecursionError, ValueError):
        raise TableError(f"{label}: a value is too long or too deeply nested. Write plain numbers.") from None


def _explain(error: str, line: str) -> str:
    quoted = f"`{line.partition(' #')[0].strip()[:60]}`"
    if re.search("overwrite|twice|Duplicate", error):
        return f"{quoted} is a duplicate: that key or section is given twice. Remove one"
    for pattern, mend in _MENDS:
        if found := re.search(pattern, line):
            return f"{quoted}: {found.expand(mend)}"
    return f"{quoted}: {error.partition(' (at ')[0]}. Write each line as key = value, or as [section]"


def key_lines(text: str) -> dict[str, int]:
    """The line of each dotted key and section. Obstacles are numbered from 1, as in `post.2.radius`."""
    found: dict[str, int] = {}
    repeats: Counter[str] = Counter()
    prefix = ""
    for number, line in enumerate(text.split("\n"), 1):
        if header := _HEADER.match(line):
            name = _dotted(header[2])
            if header[1] == "[[":
                found.setdefault(name, number)
                repeats[name] += 1
                name += f".{repeats[name]}"
            found[name], prefix = number, f"{name}."
        elif "=" in (code := line.partition("#")[0]):
            found[prefix + _dotted(code.partition("=")[0])] = number
    return found


def _dotted(written: str) -> str:
    return ".".join(key_name(part.strip().strip("\"'")) for part in written.split("."))
