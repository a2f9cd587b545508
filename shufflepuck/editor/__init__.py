"""The table editor's model: the design, the selection, undo and the file. It knows no window."""
