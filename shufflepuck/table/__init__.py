"""From a file to a validated `Table`, and from that to the one list of shapes that is collided and drawn."""

from shufflepuck.table.errors import TableError
from shufflepuck.table.files.load import load_table
from shufflepuck.table.schema import Table
from shufflepuck.table.world import table_world

__all__ = ["Table", "TableError", "load_table", "table_world"]
