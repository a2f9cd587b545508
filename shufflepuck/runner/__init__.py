"""A match being played: its players, its clock and its listeners. It needs no window."""
