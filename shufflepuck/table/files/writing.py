"""Writing table files: a commented new one, changes to an existing one, and the reference of keys."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Mapping
from typing import Any

import tomlkit
import tomlkit.exceptions

from shufflepuck.files import clean_text, guess_encoding
from shufflepuck.table.errors import TableError
from shufflepuck.table.files.tilemap import DECIDED_BY_MAP
from shufflepuck.table.files.values import key_name
from shufflepuck.table.schema import (
    FIRST_FORMAT,
    OBSTACLES,
    SECTIONS,
    Key,
    Table,
    as_data,
    inherited_values,
    keys_of,
)

_COMMENT_COLUMN = 24
_OBSTACLE_HEADER = re.compile(r"""^[ \t]*\[\[[ \t]*["']?(?P<name>\w+)""", re.MULTILINE)
_HEADING = "# Save this file during a match, and the change applies at once.\n"
_EXAMPLES_HEADING = "# Obstacles and zones: remove the #s, and repeat a section for each one.\n"
_EXAMPLES: dict[str, dict[str, Any]] = {
    "post": {"position": [0.3, 0.3], "radius": 0.04},
    "block": {"position": [0.0, 0.0], "size": [0.2, 0.04], "mass": 0.1, "track": [[-0.3, 0.0], [0.3, 0.0]]},
    "zone": {"position": [0.3, -0.3], "size": [0.4, 0.3], "friction": 0.2},
}


def commented(table: Table) -> str:
    """A whole table file, with each key's unit and meaning."""
    data = as_data(table)
    if table.map:
        for dotted in DECIDED_BY_MAP:
            section_name, name = dotted.split(".")
            del data[section_name][name]

    parts = [_HEADING + _commented_keys(data, Table)]
    for name, section in SECTIONS.items():
        if name in data:
            parts.append(f"[{name}]\n{_commented_keys(data[name], section)}")
    for name, section in OBSTACLES.items():
        inherited = inherited_values(table, section)
        for obstacle in data[name]:
            own = {key: value for key, value in obstacle.items() if value != inherited.get(key)}
            parts.append(f"[[{name}]]\n{_commented_keys(own, section)}")
    examples = [_example(name) for name in _EXAMPLES if not data[name]]
    if examples:
        parts.append(_EXAMPLES_HEADING + "\n".join(examples))
    return "\n".join(parts)


def _example(name: str) -> str:
    section = f"[[{name}]]\n{_commented_keys(_EXAMPLES[name], OBSTACLES[name])}"
    return textwrap.indent(section, "# ")


def _commented_keys(values: Mapping[str, Any], section: type) -> str:
    lines = []
    for name, key in keys_of(section).items():
        if name in values:
            assignment = f"{name} = {_literal(values[name])}"
            if key.since > FIRST_FORMAT and values[name] == key.default:
                assignment = f"# {assignment}"  # while it is off, older releases can read the file
            comment = f"{key.unit}: {key.help}" if key.unit else key.help
            lines.append(f"{assignment.ljust(_COMMENT_COLUMN)} # {comment}\n")
    return "".join(lines)


def naming_map(file_name: str) -> str:
    """A table file that only names a map beside it."""
    return f"format = {FIRST_FORMAT}\n\n[map]\nfile = {json.dumps(file_name, ensure_ascii=False)}\n"


def _literal(value: Any) -> str:
    if isinstance(value, str) and "\n" in value:
        return f'"""\n{value}\n"""'
    return json.dumps(value, ensure_ascii=False)


def with_changes(content: bytes, changes: Mapping[str, Any]) -> bytes:
    """A table file with some dotted keys set. Its comments, order, encoding and line ends are kept."""
    try:
        document = tomlkit.parse(_with_numbered_obstacles(clean_text(content)))
    except tomlkit.exceptions.TOMLKitError as error:
        raise TableError(f"the file cannot be edited ({error}). Set the values by hand.") from None
    for dotted, value in changes.items():
        _set_key(document, dotted, value)
    encoding = guess_encoding(content)
    line_end = "\r\n" if "\r\n" in content.decode(encoding, errors="replace") else "\n"
    text = _without_numbered_obstacles(tomlkit.dumps(document))
    return text.replace("\n", line_end).encode(encoding, errors="replace")


def _with_numbered_obstacles(text: str) -> str:
    """Write [[post_1]], [[post_2]] and so on, or tomlkit would move all the posts up to the first."""
    seen: Counter[str] = Counter()

    def numbered(header: re.Match[str]) -> str:
        name = key_name(header["name"])
        seen[name] += 1
        return f"{header[0]}_{seen[name]}"

    return _OBSTACLE_HEADER.sub(numbered, text)


def _without_numbered_obstacles(text: str) -> str:
    return _OBSTACLE_HEADER.sub(lambda header: header[0].rpartition("_")[0], text)


def _set_key(document: Any, dotted: str, value: Any) -> None:
    *path, name = dotted.split(".")
    match path:
        case [kind, number] if _as_written(document, f"{kind}_{number}") in document:
            [section] = document[_as_written(document, f"{kind}_{number}")]
        case [kind, number]:  # they are written as one list, with no headers
            section = document[_as_written(document, kind)][int(number) - 1]
        case [section_name]:
            section = document.setdefault(_as_written(document, section_name), tomlkit.table())
        case _:
            section = document
    section[_as_written(section, name)] = _as_lists(value)


def _as_lists(value: Any) -> Any:
    return [_as_lists(part) for part in value] if isinstance(value, tuple) else value


def _as_written(section: Mapping[str, Any], name: str) -> str:
    """A key as the file spells it, if the file has it."""
    for written in section:
        if key_name(written) == name:
            return written
    return name


def key_reference() -> str:
    """Every key, as a Markdown table."""
    by_prefix: dict[str, type] = {"": Table}
    by_prefix |= {f"{name}.": section for name, section in SECTIONS.items()}
    by_prefix |= {f"{name}.N.": section for name, section in OBSTACLES.items()}
    rows = ["| Key | Default | Allowed | Meaning |", "| --- | --- | --- | --- |"]
    for prefix, section in by_prefix.items():
        for name, key in keys_of(section).items():
            rows.append(f"| `{prefix}{name}` | {_default(key)} | {key.kind.allowed} | {key.help} |")
    return "\n".join(rows)


def _default(key: Key) -> str:
    if key.is_required:
        return "required"
    return "" if key.default is None else f"`{_literal(key.default)}`"
