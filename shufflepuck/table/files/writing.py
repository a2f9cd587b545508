"""Writing table files: a commented new one, changes to an existing one, and the reference of keys."""

import json
from collections.abc import Mapping
from dataclasses import MISSING
from typing import Any

import tomlkit
import tomlkit.exceptions

from shufflepuck.files import clean_text, guess_encoding
from shufflepuck.table.errors import TableError
from shufflepuck.table.files.values import key_name
from shufflepuck.table.schema import OBSTACLES, SECTIONS, Key, Table, as_data, keys_of

_DECIDED_BY_MAP = ("surface.width", "surface.length", "goal.width")
_EXAMPLES = """\
# Obstacles: remove the #s, and repeat a section for each one.
# [[post]]
# position = [0.3, 0.0]
# radius = 0.04
"""


def commented(table: Table) -> str:
    """A whole table file, with each key's unit and meaning."""
    data = as_data(table)
    parts = ["# Save this file during a match, and the change applies at once.\n" + _lines(data, Table)]
    for name, kind in SECTIONS.items():
        if name in data:
            values = {
                key: value
                for key, value in data[name].items()
                if not table.map or f"{name}.{key}" not in _DECIDED_BY_MAP
            }
            parts.append(f"[{name}]\n{_lines(values, kind)}")
    for name, kind in OBSTACLES.items():
        for obstacle in data[name]:
            own = {key: value for key, value in obstacle.items() if value != data["rails"].get(key)}
            parts.append(f"[[{name}]]\n{_lines(own, kind)}")
    if not any(data[name] for name in OBSTACLES):
        parts.append(_EXAMPLES)
    return "\n".join(parts)


def _lines(values: Mapping[str, Any], section: type) -> str:
    return "".join(
        f"{f'{name} = {_literal(values[name])}':<24} # {key.unit}{': ' if key.unit else ''}{key.help}\n"
        for name, key in keys_of(section).items()
        if name in values
    )


def _literal(value: Any) -> str:
    if isinstance(value, str) and "\n" in value:
        return f'"""\n{value}\n"""'
    return json.dumps(value, ensure_ascii=False)


def with_changes(content: bytes, changes: Mapping[str, Any]) -> bytes:
    """A table file with some dotted keys set. Its comments, order, encoding and line ends are kept."""
    try:
        document = tomlkit.parse(clean_text(content))
    except tomlkit.exceptions.TOMLKitError as error:
        raise TableError(f"the file cannot be edited ({error}). Set the values by hand.") from None
    for dotted, value in changes.items():
        *sections, name = dotted.split(".")
        holder: Any = document
        for section in sections:
            holder = holder.setdefault(_as_written(holder, section), tomlkit.table())
        holder[_as_written(holder, name)] = value
    encoding = guess_encoding(content)
    line_end = "\r\n" if "\r\n" in content.decode(encoding, errors="replace") else "\n"
    return tomlkit.dumps(document).replace("\n", line_end).encode(encoding, errors="replace")


def _as_written(section: Mapping[str, Any], name: str) -> str:
    return next((written for written in section if key_name(written) == name), name)


def key_reference() -> str:
    """Every key, as a Markdown table."""
    sections = {"": Table} | {f"{name}.": kind for name, kind in SECTIONS.items()}
    sections |= {f"{name}.N.": kind for name, kind in OBSTACLES.items()}
    rows = [
        f"| `{prefix}{name}` | {_default(key)} | {_allowed(key)} | {key.help} |"
        for prefix, kind in sections.items()
        for name, key in keys_of(kind).items()
    ]
    return "\n".join(["| Key | Default | Allowed | Meaning |", "| --- | --- | --- | --- |", *rows])


def _default(key: Key) -> str:
    if key.default is MISSING:
        return "required"
    return "" if key.default is None else f"`{_literal(key.default)}`"


def _allowed(key: Key) -> str:
    if key.kind in ("number", "whole", "pair"):
        return f"{key.limits[0]:g} to {key.limits[1]:g} {key.unit}".strip()
    return {"choice": " or ".join(key.choices), "colour": "#rrggbb", "switch": "true or false"}.get(
        key.kind, "text"
    )
