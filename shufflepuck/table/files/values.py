"""From parsed TOML to checked values, one key at a time."""

import math
import numbers
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import MISSING
from typing import Any

from shufflepuck.files import printable
from shufflepuck.physics import Vector
from shufflepuck.table.errors import BadKeyError, suggestion
from shufflepuck.table.schema import (
    FORMAT,
    MAX_OBSTACLES,
    OBSTACLES,
    SECTIONS,
    Key,
    Table,
    dotted_keys,
    keys_of,
)

Values = dict[str, Any]

_MAX_TEXT = 300
_SMALLER_UNITS = {"m": (1000, "millimetres"), "kg": (1000, "grams"), "": (100, "per cent")}


def key_name(written: object) -> str:
    return re.sub(r"[- ]", "_", str(written).strip().lower())


def read_values(data: Mapping[str, Any], overrides: Mapping[str, Any]) -> Values:
    """The keys that were given, checked: a dict per section, and a list of dicts per kind of obstacle."""
    given = _by_name(data, "")
    _refuse_newer_format(given.get("format"))
    for name in SECTIONS.keys() & given.keys():
        if not isinstance(given[name], Mapping):
            raise BadKeyError(f"{name} is a section. Write [{name}] on a line, with its keys below it.", name)
        given[name] = _by_name(given[name], f"{name}.")
    for name in OBSTACLES:
        given[name] = _obstacle_list(name, given.get(name, []))
    if (count := sum(len(given[name]) for name in OBSTACLES)) > MAX_OBSTACLES:
        message = (
            f"{count} obstacles are more than the limit of {MAX_OBSTACLES}. Remove some, or use a tile map."
        )
        raise BadKeyError(message, *OBSTACLES)
    for dotted, value in overrides.items():
        _override(given, key_name(dotted), value)

    nested = SECTIONS | OBSTACLES
    values = _read_section({name: value for name, value in given.items() if name not in nested}, Table, "")
    for name, kind in SECTIONS.items():
        if name in given:
            values[name] = _read_section(given[name], kind, f"{name}.")
    for name, kind in OBSTACLES.items():
        values[name] = [_read_section(one, kind, f"{name}.{n}.") for n, one in enumerate(given[name], 1)]
    return values


def _refuse_newer_format(version: object) -> None:
    """This comes first, since a newer file's other keys may be unknown here."""
    if version is not None and _number(version, "format") > FORMAT:
        message = (
            f"format {version} is newer than the format {FORMAT} that this release reads. Update ShufflePuck."
        )
        raise BadKeyError(message, "format")


def _by_name(section: Mapping[str, Any], prefix: str) -> Values:
    named: Values = {}
    for written, value in section.items():
        name = key_name(written)
        if name in named:
            raise BadKeyError(f"{prefix}{name} is given twice. Remove one.", prefix + name)
        named[name] = value
    return named


def _obstacle_list(name: str, given: object) -> list[Values]:
    if not isinstance(given, list | tuple) or not all(isinstance(one, Mapping) for one in given):
        raise BadKeyError(f"each {name} starts with [[{name}]], in double brackets.", name)
    return [_by_name(one, f"{name}.{n}.") for n, one in enumerate(given, 1)]


def _override(given: Values, dotted: str, value: object) -> None:
    match dotted.split("."):
        case [name] if name in keys_of(Table):
            given[name] = value
        case [name, key] if name in SECTIONS:
            given.setdefault(name, {})[key] = value
        case [name, number, key] if name in OBSTACLES:
            numbered = {str(n): one for n, one in enumerate(given[name], 1)}
            if number not in numbered:
                raise BadKeyError(
                    f"there is no {name} {number}. The table has {len(numbered)}, from 1.", dotted
                )
            numbered[number][key] = value
        case _:
            raise BadKeyError(f"unknown key '{dotted[:60]}'. {_hint(dotted, list(dotted_keys()))}", dotted)


def _hint(name: str, choices: list[str]) -> str:
    if elsewhere := [dotted for dotted in dotted_keys() if dotted.endswith(f".{name}")]:
        return f"It belongs in another section: did you mean {' or '.join(elsewhere)}?"
    return suggestion(name, choices)


def _read_section(given: Values, kind: type, prefix: str) -> Values:
    keys = keys_of(kind)
    for name in given:
        if name not in keys:
            choices = [*keys, *SECTIONS, *OBSTACLES] if kind is Table else list(keys)
            raise BadKeyError(f"unknown key '{prefix}{name[:60]}'. {_hint(name, choices)}", prefix + name)
    for name, key in keys.items():
        if key.default is MISSING and name not in given:
            raise BadKeyError(f"{prefix}{name} is missing. Add it: {key.help}, in {key.unit}.", prefix + name)
    return {name: _read(value, keys[name], prefix + name) for name, value in given.items()}


def _read(value: Any, key: Key, name: str) -> object:
    def refuse(wanted: str) -> BadKeyError:
        return BadKeyError(f"{name} is {_shown(value)}, but must be {wanted}.", name)

    word = value.strip().lower() if isinstance(value, str) else None
    match key.kind:
        case "number":
            return _within_limits(_number(value, name), key, name)
        case "whole":
            if not (number := _within_limits(_number(value, name), key, name)).is_integer():
                raise refuse("a whole number")
            return int(number)
        case "pair":
            pair = word.strip("[]()").split(",") if word else value
            if not isinstance(pair, list | tuple) or len(pair) != 2:
                raise refuse("two numbers with decimal points, such as [0.2, 0.05]")
            return Vector(*(_within_limits(_number(part, name), key, name) for part in pair))
        case "choice":
            if word not in key.choices:
                raise refuse(" or ".join(f'"{choice}"' for choice in key.choices))
            return word
        case "colour":
            if not word or not re.fullmatch("#[0-9a-f]{6}", word):
                raise refuse('red, green and blue in hex, such as "#2b5a86"')
            return word
        case "switch":
            if not isinstance(value, bool) and word not in ("true", "false"):
                raise refuse("true or false")
            return value is True or word == "true"
        case "text":
            if not isinstance(value, str):
                raise refuse("text in quotes")
            if name.startswith("map."):
                return value
            if len(value) > _MAX_TEXT:
                raise refuse(f"at most {_MAX_TEXT} characters long")
            return printable(unicodedata.normalize("NFC", " ".join(value.split())))


def _shown(value: object) -> str:
    try:
        text = repr(value)
    except ValueError:  # an integer of thousands of digits
        return "a huge number"
    return text if len(text) <= 40 else f"{text[:37]}..."


def _number(value: Any, name: str) -> float:
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?\d{1,20},\d{1,20}\s*", value):
        raise BadKeyError(f"{name} has a decimal comma. Write {value.strip().replace(',', '.')}.", name)
    try:
        number = (
            float(value)
            if isinstance(value, str | numbers.Real) and not isinstance(value, bool)
            else math.nan
        )
    except (ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise BadKeyError(f"{name} is {_shown(value)}, but must be a plain number, with no unit.", name)
    return number


def _within_limits(number: float, key: Key, name: str) -> float:
    low, high = key.limits
    if low <= number <= high:
        return number
    message = f"{name} is {number:g}, but must be from {low:g} to {high:g} {key.unit}".rstrip() + "."
    if key.kind != "whole" and key.unit in _SMALLER_UNITS:
        divisor, unit = _SMALLER_UNITS[key.unit]
        if abs(number) >= 2 and low <= number / divisor <= high:
            message += f" If that was in {unit}, write {number / divisor:g}."
    raise BadKeyError(message, name)
