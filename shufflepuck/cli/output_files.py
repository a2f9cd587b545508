"""The one rule for every file that a command writes, so that no command destroys a file.

An old file gives way only to a whole new one of the same kind, and never if the command reads it.
"""

import contextlib
import csv
import io
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from shufflepuck.cli.console import BadInput
from shufflepuck.extras import VIDEO
from shufflepuck.files import check_writable, is_stream, write_atomically
from shufflepuck.replay.format import is_replay
from shufflepuck.table.files.validation import key_name
from shufflepuck.table.schema import Table, keys_of
from shufflepuck.table.shot import Moment

if TYPE_CHECKING:
    from PIL import Image

SHOT_COLUMNS = [*Moment._fields, "speed"]

# No tracker heads its columns so, and so none of their files is taken for one that may be replaced.
_TRACKS_HEADERS = (
    "run,time (s),table x (m),table y (m)",
    "run,time (s),picture x (px),picture y (px)",
    "run,time (s),table x (m),table y (m),picture x (px),picture y (px)",
)
_LONGEST_HEADER = 10_000  # characters
_PICTURE_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_OTHER_PICTURES = (".bmp", ".eps", ".gif", ".pdf", ".svg", ".tif", ".tiff")
_MP4_SUFFIXES = (".mp4", ".m4v", "")


class OutputFile(click.Path):
    """The type of every option and argument that names a file to write."""

    def __init__(self, kind: str, is_of_kind: Callable[[Path], bool] | None) -> None:
        """With no `is_of_kind`, no old file ever gives way."""
        super().__init__(path_type=Path, readable=False)
        self.kind = kind
        self._is_of_kind = is_of_kind

    def check(self, path: Path) -> None:
        with writing(path):
            if is_stream(path):
                return
            if path.is_dir():
                raise BadInput(f"{path} is a folder. Name a file in it.")
            if os.path.lexists(path):
                self._check_old_file(path)
            if not path.parent.is_dir():
                raise BadInput(
                    f"{path} cannot be written, since its folder does not exist. Choose one that does."
                )
            check_writable(path)

    def _check_old_file(self, path: Path) -> None:
        if not self._is_of_kind:
            reason = "already exists"
        elif not (path.is_file() and self._is_of_kind(path)):
            reason = f"already exists but is not {self.kind}"
        elif self is not REPLAY and not path.stat().st_mode & stat.S_IWUSR:  # a replay is only moved
            reason = "is read-only"
        else:
            return
        raise BadInput(f"{path} {reason}, and was left as it is. Choose another name, or delete it first.")

    def write(self, path: Path, content: bytes) -> None:
        self.check(path)  # again, since a file may have appeared during the work
        with writing(path):
            write_atomically(path, content)


def _is_picture(path: Path) -> bool:
    from PIL import Image

    try:
        with Image.open(path, formats=list(_PICTURE_FORMATS.values())):
            return True
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def _is_clip(path: Path) -> bool:
    VIDEO.require()
    from shufflepuck.clips.encoding import is_clip

    return is_clip(path)


def _is_shot_csv(path: Path) -> bool:
    """Its header is exactly a shot's, after any swept keys. So one with an added column is the user's."""
    with path.open(encoding="utf-8", errors="replace") as file:
        header = next(csv.reader([file.readline(_LONGEST_HEADER)]))
    swept, own = header[: -len(SHOT_COLUMNS)], header[-len(SHOT_COLUMNS) :]
    return own == SHOT_COLUMNS and all("." in key or key_name(key) in keys_of(Table) for key in swept)


def _is_tracks_csv(path: Path) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.readline(_LONGEST_HEADER).rstrip("\n") in _TRACKS_HEADERS


PICTURE = OutputFile("a picture", _is_picture)
MP4 = OutputFile("a clip from this game", _is_clip)
SHOT_CSV = OutputFile("a CSV file from `shot`", _is_shot_csv)
TRACKS_CSV = OutputFile("a CSV file from `fit`", _is_tracks_csv)
REPLAY = OutputFile("a replay", is_replay)  # the recorder moves the old one to a numbered name
TABLE_FILE = OutputFile("a table", None)


class Output(NamedTuple):
    option: str  # such as --csv
    path: Path
    type: OutputFile


def check_outputs(outputs: Sequence[Output], inputs: Sequence[Path]) -> None:
    """Raises `BadInput` unless all of a command's outputs can be written with nothing lost."""
    for number, (option, path, file_type) in enumerate(outputs):
        if is_same_file(path, Path(os.devnull)):
            continue
        if any(is_same_file(path, source) for source in inputs):
            raise BadInput(f"{option} would replace {path}, which this command reads. Choose another name.")
        for earlier in outputs[:number]:
            if is_same_file(path, earlier.path) or _folded(path) == _folded(earlier.path):
                raise BadInput(f"{earlier.option} and {option} both name {path}. Give each its own file.")
        file_type.check(path)
        if file_type is PICTURE and path.suffix.lower() in _OTHER_PICTURES:
            raise BadInput(f"{path} cannot be written in that format. End its name in .png, .jpg or .webp.")
        if file_type is MP4 and path.suffix.lower() not in _MP4_SUFFIXES:
            raise BadInput(f"{path} cannot be written in that format. End its name in .mp4.")
    for _, path, file_type in outputs:
        if file_type is REPLAY and path.exists() and not is_stream(path):
            click.echo(f"Note: the old {path} will move to a numbered name when recording starts.", err=True)


def is_same_file(first: Path, second: Path) -> bool:
    """By any route: a link of either kind, or another spelling. False unless both exist."""
    try:
        return first.samefile(second)
    except (OSError, ValueError):
        return False


def _folded(path: Path) -> str:
    """Names that differ only in case are one file on most Windows and Mac disks."""
    return os.path.realpath(path).casefold()


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path} cannot be written ({error.strerror}). Choose another place.") from None


def save_picture(image: "Image.Image", path: Path) -> None:
    content = io.BytesIO()
    image.save(content, _PICTURE_FORMATS.get(path.suffix.lower(), "PNG"))
    PICTURE.write(path, content.getvalue())
