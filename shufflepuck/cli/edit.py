"""The `edit` command."""

import os
from pathlib import Path

import click

from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.options import TABLE, size_option
from shufflepuck.cli.output_files import TABLE_FILE
from shufflepuck.cli.play import is_size_given, open_window
from shufflepuck.table import TableError
from shufflepuck.table.files.library import find_table


@click.command(cls=CheckedCommand)
@click.argument("file", type=TABLE, required=False)
@size_option
def edit(file: str | None, size: tuple[int, int]) -> None:
    """Build or change a table. FILE is a table's path or name, or a .toml file to make."""
    from shufflepuck.editor.document import Document

    path = None if file is None else _table_path(file)
    document = Document.resumed(path)  # a mistake shows before the window does
    forced = {"fullscreen": False} if is_size_given() else {}
    try:
        open_window(lambda game: game.editing.edit(document), size=size, forced=forced)
    finally:
        document.close()


def _table_path(file: str) -> Path:
    try:
        return find_table(file)
    except TableError:
        if not file.lower().endswith(".toml"):
            raise
    new = Path(os.path.expanduser(file))
    TABLE_FILE.check(new)
    return new
