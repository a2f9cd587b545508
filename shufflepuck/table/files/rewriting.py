"""Changing a table file, so that its comments, order, encoding and line ends stay as they were typed."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

import tomlkit
import tomlkit.exceptions
import tomlkit.items

from shufflepuck.files import clean_text, guess_encoding
from shufflepuck.table.errors import BadKeyError, TableError
from shufflepuck.table.files.validation import key_name, read_values

_HEADER = re.compile(r"""[ \t]*(?P<brackets>\[\[?)[ \t]*["']?(?P<name>[A-Za-z]\w*)""")
_LINE_END = re.compile("(\r*\n|[\r\x85\u2028\u2029])")  # those that `clean_text` knows
_TOP = ""  # the name of the part before any header
_LONGEST_LIST = 4  # items on one line
_UNSAFE = "the file cannot be edited safely, and was left as it is. Set the values by hand."


@dataclass
class _Part:
    """Each is edited by itself: given a whole file, tomlkit would move all the posts up to the first."""

    keys: str  # from a header to its last key
    gap: str = ""  # the comments and blank lines up to the next header


def with_changes(content: bytes, changes: Mapping[str, Any]) -> bytes:
    """A table file with some dotted keys set. Raises `TableError`."""
    text = clean_text(content)
    saved = saved_like(content, edited(text, changes))
    try:
        is_right = read_values(tomllib.loads(clean_text(saved)), {}) == read_values(
            tomllib.loads(text), changes
        )
    except (BadKeyError, ValueError):
        is_right = False
    if not is_right:
        raise TableError(_UNSAFE)
    return saved


def edited(
    text: str,
    changes: Mapping[str, Any],
    removed: Sequence[str] = (),
    added: Sequence[tuple[str, Mapping[str, Any]]] = (),
) -> str:
    """Clean text with dotted keys set, or taken out if their value is None. Raises `TableError`.

    `removed` names obstacles in the text's order, as `post.2`. `added` gives the kind and keys of new ones.
    """
    parts = _parts_of(text if text.endswith("\n") or not text else text + "\n")
    try:
        for dotted, value in changes.items():
            _set_key(parts, dotted, value)
        for name in reversed(removed):
            _remove_obstacle(parts, name)
        for kind, values in added:
            _add_obstacle(parts, kind, values)
    except (tomlkit.exceptions.TOMLKitError, LookupError, ValueError):
        raise TableError(_UNSAFE) from None
    whole = _joined(parts)
    return whole if text.endswith("\n") or not text else whole.removesuffix("\n")


def saved_like(content: bytes, text: str) -> bytes:
    """An edited text, saved as its file was. Another encoding would spoil any comment that was misread."""
    encoding = guess_encoding(content)
    typed = _as_it_was_typed(text, clean_text(content), content.decode(encoding, errors="surrogateescape"))
    held = "".join(_escaped(character, encoding) for character in typed)
    return held.encode(encoding, errors="surrogateescape")


def _escaped(character: str, encoding: str) -> str:
    """As TOML writes it in a string, if the encoding lacks it."""
    try:
        character.encode(encoding, errors="surrogateescape")
    except UnicodeEncodeError:
        return character.encode("ascii", errors="backslashreplace").decode()
    return character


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


def _parts_of(text: str) -> dict[str, _Part]:
    """In their order, by names such as `rails` and `post.2`."""
    lines: dict[str, list[str]] = {_TOP: []}
    seen: Counter[str] = Counter()
    name = _TOP
    for line in re.findall(".*\n", text):
        header = _HEADER.match(line)
        if header and _is_whole("".join(lines[name])):  # or else this line is inside a long text
            name = key_name(header["name"])
            if header["brackets"] == "[[":
                seen[name] += 1
                name = f"{name}.{seen[name]}"
            lines[name] = []
        lines[name].append(line)
    return {name: _part_of(own) for name, own in lines.items()}


def _is_whole(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _part_of(lines: list[str]) -> _Part:
    end = len(lines)
    while end and not lines[end - 1].partition("#")[0].strip():
        end -= 1
    if not end and "\n" in lines:  # a file's opening words stay above any key that is added
        end = lines.index("\n")
    if not _is_whole("".join(lines[:end])):  # a long text ends on a line that starts with #
        end = len(lines)
    return _Part("".join(lines[:end]), "".join(lines[end:]))


def _joined(parts: Mapping[str, _Part]) -> str:
    return "".join(part.keys + part.gap for part in parts.values())


def _set_key(parts: dict[str, _Part], dotted: str, value: Any) -> None:
    section_name, _, name = dotted.rpartition(".")
    kind, _, number = section_name.partition(".")
    if section_name not in parts and not _is_at_top(parts, kind):
        _append(parts, section_name, f"[{section_name}]\n")
    part = parts.get(section_name, parts[_TOP])
    section: Any
    section = document = tomlkit.parse(part.keys)
    if kind:
        section = document[_as_written(document, kind)]
    if number:
        section = section[0 if section_name in parts else int(number) - 1]
    if value is None:
        del section[_as_written(section, name)]
    else:
        _set_value(section, _as_written(section, name), value)
    part.keys = tomlkit.dumps(document)


def _is_at_top(parts: Mapping[str, _Part], name: str) -> bool:
    """Whether a section is written with no header: as dotted keys, in braces, or as one list of obstacles."""
    return name in map(key_name, tomllib.loads(parts[_TOP].keys))


def _append(parts: dict[str, _Part], name: str, keys: str) -> None:
    """At the end, after a blank line."""
    before = _joined(parts)
    if before and not before.endswith("\n\n"):
        next(reversed(parts.values())).gap += "\n"
    parts[name] = _Part(keys)


def _remove_obstacle(parts: dict[str, _Part], name: str) -> None:
    """The comments on its own lines go with it. Those above it stay, since they may speak of others too."""
    if name not in parts:
        kind, number = name.split(".")
        document: Any = tomlkit.parse(parts[_TOP].keys)
        del document[_as_written(document, kind)][int(number) - 1]
        parts[_TOP].keys = tomlkit.dumps(document)
        return
    names = list(parts)
    before = parts[names[names.index(name) - 1]]
    gap = parts.pop(name).gap
    if before.gap == "\n" or before.gap.endswith("\n\n"):
        before.gap = before.gap.removesuffix("\n") + gap if gap[:1] in ("", "\n") else before.gap + gap
    else:
        before.gap += gap


def _add_obstacle(parts: dict[str, _Part], kind: str, values: Mapping[str, Any]) -> None:
    if _is_at_top(parts, kind):
        document: Any = tomlkit.parse(parts[_TOP].keys)
        obstacle = tomlkit.inline_table()
        obstacle.update(values)
        document[_as_written(document, kind)].append(obstacle)
        parts[_TOP].keys = tomlkit.dumps(document)
        return
    # Every header of a kind must be spelled alike.
    others = [_HEADER.match(part.keys) for name, part in parts.items() if name.startswith(f"{kind}.")]
    spelling = others[0]["name"] if others and others[0] else kind
    lines = [f"{name} = {_literal(value)}\n" for name, value in values.items()]
    _append(parts, f"{kind}.new {len(parts)}", f"[[{spelling}]]\n" + "".join(lines))


def _literal(value: Any) -> str:
    item: tomlkit.items.Item = tomlkit.item(value)
    if isinstance(item, tomlkit.items.Array) and len(item) > _LONGEST_LIST:
        item.multiline(True)
    return item.as_string()


def _set_value(container: Any, place: str | int, value: Any) -> None:
    """A list is changed in place, since it may have comments in it. What is right already stays as typed."""
    old = container.get(place) if isinstance(place, str) else container[place]
    if isinstance(value, tuple) and isinstance(old, list):
        _match_length(old, value)
        for index, part in enumerate(value):
            _set_value(old, index, part)
    elif old != value:
        container[place] = value


def _match_length(old: list[Any], points: tuple[Any, ...]) -> None:
    """Add or remove points where the two first differ, so that each comment stays by its point."""
    while len(old) != len(points):
        pairs = enumerate(zip(old, points, strict=False))
        index = next((index for index, (was, now) in pairs if was != list(now)), min(len(old), len(points)))
        if len(old) > len(points):
            del old[index]
        else:
            old.insert(index, points[index])


def _as_written(section: Mapping[str, Any], name: str) -> str:
    """A key as the file spells it, if the file has it."""
    for written in section:
        if key_name(written) == name:
            return written
    return name
