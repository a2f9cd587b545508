"""The tournament: each opponent in turn, weakest first, on a table of its own."""

from typing import NamedTuple


class Round(NamedTuple):
    opponent: str
    table: str


ROUNDS = (
    Round("pip", "classic"),
    Round("mallow", "cafe"),
    Round("bollard", "saloon"),
    Round("tusk", "thaw"),
    Round("moxie", "classic"),
    Round("echo", "quarry"),
    Round("juke", "regulation"),
    Round("carom", "thaw"),
    Round("vesper", "classic"),
)
