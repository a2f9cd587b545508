"""Finding and reading table files: the shipped ones, the user's, and any other by its path."""

import os
import stat
from pathlib import Path

from shufflepuck import files
from shufflepuck.table.errors import TableError, suggestion
from shufflepuck.table.schema import MAX_FILE_BYTES

DEFAULT_TABLE = "classic"
MAP_SUFFIXES = (".txt", ".csv", ".tsv")
_ADDED_SUFFIX = ".txt"  # some editors put this after any name, and some desktops then hide it
_TABLE_SUFFIXES = (".toml", ".toml" + _ADDED_SUFFIX)


def user_tables_folder() -> Path:
    return files.user_folder() / "tables"


def is_shipped(path: Path) -> bool:
    return path.resolve().parent == files.shipped_folder("tables").resolve()


def is_read_only(path: Path) -> bool:
    """An atomic write would replace such a file all the same. False if there is none."""
    try:
        return not path.stat().st_mode & stat.S_IWUSR
    except OSError:
        return False


def is_map(path: Path) -> bool:
    """Whether its name is that of a map. What it holds has the last word."""
    return path.suffix.lower() in MAP_SUFFIXES and not _is_table(path)


def _is_table(path: Path) -> bool:
    return path.name.lower().endswith(_TABLE_SUFFIXES)


def name_of(path: Path) -> str:
    """`mine`, for mine.toml, mine.txt or mine.toml.txt."""
    return Path(path.stem).stem if _has_added_suffix(path) else path.stem


def _has_added_suffix(path: Path) -> bool:
    return _is_table(path) and path.suffix.lower() == _ADDED_SUFFIX


def known_tables() -> dict[str, Path]:
    """By name: the shipped tables, then the user's. One whose name is taken keeps its suffix."""
    shipped = files.shipped_folder("tables")
    known = {DEFAULT_TABLE: shipped / f"{DEFAULT_TABLE}.toml"}
    for path in [*_tables_in(shipped), *_tables_in(user_tables_folder())]:
        if path not in known.values():
            name = path.name if name_of(path) in known else name_of(path)
            known[name] = path
    return known


def _tables_in(folder: Path) -> list[Path]:
    """In the order of their claims to a name."""
    paths = sorted(_contents(folder), key=lambda path: path.name)
    tables = [path for path in paths if path.suffix.lower() == ".toml"]
    maps = [path for path in paths if is_map(path)]
    misnamed_tables = [path for path in paths if _has_added_suffix(path)]
    return tables + maps + misnamed_tables


def find_table(wanted: str | os.PathLike[str]) -> Path:
    """The file of a known table's name, of a path, or of a file's name in the user's folder."""
    text = os.fspath(wanted)
    if isinstance(wanted, str):
        for name, path in known_tables().items():
            if name.casefold() == text.casefold():
                return path

    path = as_saved(Path(os.path.expanduser(text)))
    if text and os.path.exists(path):
        return path
    names_no_folder = path.name == text
    if names_no_folder:
        users_own = as_saved(user_tables_folder() / text)
        if os.path.exists(users_own):
            return users_own

    if names_no_folder and not path.suffix:
        raise TableError(f"there is no table named '{text}'. {suggestion(text, known_tables())}")
    raise TableError(f"{text}: there is no such file. Check the path, or make one with `shufflepuck new`.")


def name_for_a_copy(path: Path) -> Path:
    """An unused one, beside it."""
    return files.unused_path(path.with_name(f"{name_of(path)}.toml"))


def as_saved(path: Path) -> Path:
    """The path or, if that is missing, the file whose name differs only in case or by an added .txt."""
    if os.path.exists(path):
        return path
    neighbours = sorted(_contents(path.parent))
    names = [path.name, path.name + _ADDED_SUFFIX] if path.suffix else [path.name]
    for name in names:
        for other in neighbours:
            if other.name.casefold() == name.casefold():
                return other
    return path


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


def content_of(path: Path) -> bytes | None:
    """None if it cannot be read."""
    try:
        return read_limited(path)
    except TableError:
        return None


def _contents(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not path.name.startswith(".")]
    except (OSError, ValueError):
        return []
