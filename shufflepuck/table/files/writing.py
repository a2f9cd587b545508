"""Writing table files: a commented new one, changes to an existing one, and the reference of keys."""

import json
import re
import textwrap
import tomllib
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

import tomlkit
import tomlkit.exceptions

from shufflepuck.files import clean_text, guess_encoding
from shufflepuck.table.errors import BadKeyError, TableError
from shufflepuck.table.files.map_checks import DECIDED_BY_MAP
from shufflepuck.table.files.validation import key_name, read_values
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
_LINE_END = re.compile("(\r*\n|[\r\x85\u2028\u2029])")  # those that `clean_text` knows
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
    text = clean_text(content)
    encoding = guess_encoding(content)
    try:
        document = tomlkit.parse(_with_numbered_obstacles(text))
        for dotted, value in changes.items():
            _set_key(document, dotted, value)
        edited = _without_numbered_obstacles(tomlkit.dumps(document))
        as_saved = content.decode(encoding, errors="surrogateescape")
        saved = _as_it_was_typed(edited, text, as_saved).encode(encoding, errors="surrogateescape")
        is_right = read_values(tomllib.loads(clean_text(saved)), {}) == read_values(
            tomllib.loads(text), changes
        )
    except (tomlkit.exceptions.TOMLKitError, BadKeyError, LookupError, ValueError):
        is_right = False
    if not is_right:
        raise TableError("the file cannot be edited safely, and was left as it is. Set the values by hand.")
    return saved


def _as_it_was_typed(edited: str, cleaned: str, typed: str) -> str:
    """The edited text, with the spaces, marks and line ends that cleaning took out of the typed one."""
    old_lines, new_lines = cleaned.split("\n"), edited.split("\n")
    parts = _LINE_END.split(typed)
    typed_lines = list(zip(parts[::2], [*parts[1::2], ""], strict=True))
    usual_end = typed_lines[0][1] or "\n"
    lines = []
    for _, old_start, old_stop, start, stop in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
        by_key = {_start_of(old_lines[index]): index for index in range(old_start, old_stop)}
        for offset, line in enumerate(new_lines[start:stop]):
            is_paired = stop - start == old_stop - old_start
            index = old_start + offset if is_paired else by_key.get(_start_of(line))
            if index is None:
                lines.append((line, usual_end))
            else:
                typed_line, end = typed_lines[index]
                lines.append((_with_typed_parts(line, old_lines[index], typed_line), end or usual_end))
    return "".join(line + end for line, end in lines[:-1]) + lines[-1][0]


def _start_of(line: str) -> str:
    return line.partition("=")[0]


def _with_typed_parts(line: str, cleaned: str, typed: str) -> str:
    """Of a line whose value has changed, the comment is as it was typed."""
    as_typed = dict(zip(cleaned.split("#"), typed.split("#"), strict=True))
    return "#".join(as_typed.get(part, part) for part in line.split("#"))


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
    _set_value(section, _as_written(section, name), value)


def _set_value(container: Any, place: str | int, value: Any) -> None:
    """A list is changed in place, since it may have comments in it."""
    old = container.get(place) if isinstance(place, str) else container[place]
    if isinstance(value, tuple) and isinstance(old, list):
        for index, part in enumerate(value):
            _set_value(old, index, part)
    else:
        container[place] = value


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
            rows.append(f"| `{prefix}{name}` | {_default(key)} | {key.value_type.allowed} | {key.help} |")
    return "\n".join(rows)


def _default(key: Key) -> str:
    if key.is_required:
        return "required"
    return "" if key.default is None else f"`{_literal(key.default)}`"
