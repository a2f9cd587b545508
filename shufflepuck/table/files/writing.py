"""Writing table files: a commented new one, and the reference of keys."""

import json
import textwrap
from collections.abc import Mapping
from typing import Any

from shufflepuck.table.files.map_checks import DECIDED_BY_MAP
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
_HEADING = "# Save this file during a match, and the change applies at once.\n"
_EXAMPLES_HEADING = "# Obstacles and zones: remove the #s, and repeat a section for each one.\n"
_EXAMPLES: dict[str, dict[str, Any]] = {
    "post": {"position": [0.3, 0.3], "radius": 0.04, "kick": 1.5},
    "wall": {"points": [[-0.6, -0.5], [-0.45, -0.35], [-0.6, -0.2]]},
    "arc": {"position": [-0.2, 0.4], "radius": 0.2, "start_degrees": 120, "end_degrees": 200},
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
