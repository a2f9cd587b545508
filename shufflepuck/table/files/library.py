"""Finding and reading table files: the shipped ones, the user's, and any other by its path."""

import os
from pathlib import Path

from shufflepuck import files
from shufflepuck.table.errors import TableError, suggestion
from shufflepuck.table.schema import MAX_FILE_BYTES

DEFAULT_TABLE = "classic"
MAP_SUFFIXES = (".txt", ".csv", ".tsv")


def user_tables_folder() -> Path:
    return files.user_folder() / "tables"


def is_shipped(path: Path) -> bool:
    return path.resolve().parent == files.shipped_folder("tables").resolve()


def is_map(path: Path) -> bool:
    return path.suffix.lower() in MAP_SUFFIXES


def known_tables() -> dict[str, Path]:
    """By name: the shipped tables, then the user's. One whose name is taken keeps its suffix."""
    found = {DEFAULT_TABLE: files.shipped_folder("tables") / f"{DEFAULT_TABLE}.toml"}
    for folder in (files.shipped_folder("tables"), user_tables_folder()):
        for path in sorted(_contents(folder), key=lambda path: (is_map(path), path.name)):
            if (is_map(path) or path.suffix.lower() == ".toml") and path not in found.values():
                found[path.name if path.stem in found else path.stem] = path
    return found


def find_table(wanted: str | os.PathLike[str]) -> Path:
    text = os.fspath(wanted)
    known = {name.casefold(): path for name, path in reversed(known_tables().items())}
    if isinstance(wanted, str) and text.casefold() in known:
        return known[text.casefold()]
    path = in_any_case(Path(os.path.expanduser(text)))
    if os.path.exists(path) and text:
        return path
    if path.name == text and os.path.exists(own := in_any_case(user_tables_folder() / text)):
        return own
    if path.name != text or path.suffix:
        raise TableError(
            f"{text}: there is no such file. Check the path, or make one with `shufflepuck new`."
        )
    raise TableError(f"there is no table named '{text}'. {suggestion(text, known_tables())}")


def in_any_case(path: Path) -> Path:
    """The path or, if only its case is wrong, the file that it means."""
    if os.path.exists(path):
        return path
    return next(
        (other for other in _contents(path.parent) if other.name.casefold() == path.name.casefold()), path
    )


def read_limited(path: Path) -> bytes:
    if os.path.exists(path) and not os.path.isfile(path):
        raise TableError(f"{path}: this is not a plain file. Name a .toml or a .txt file.")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise TableError(f"{path}: cannot be read ({reason}). Check its path and permissions.") from None
    if len(content) > MAX_FILE_BYTES:
        raise TableError(
            f"{path}: larger than the limit of {MAX_FILE_BYTES:,} bytes. Is this the right file?"
        )
    return content


def _contents(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not path.name.startswith(".")]
    except (OSError, ValueError):
        return []
