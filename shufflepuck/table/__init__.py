"""From a file to a validated `Table`, and from that to the one list of shapes that is collided and drawn."""

from shufflepuck.table.bodies import table_world
from shufflepuck.table.errors import TableError
from shufflepuck.table.files.load import load_table
from shufflepuck.table.schema import Table

__all__ = ["Table", "TableError", "load_table", "table_world"]
