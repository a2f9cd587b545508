"""The tournament: each opponent in turn, weakest first, on a table of its own."""

from typing import NamedTuple


class Round(NamedTuple):
    opponent: str
    table: str


ROUNDS = (
    Round("pip", "classic"),
    Round("mallow", "velvet"),
    Round("bollard", "saloon"),
    Round("tusk", "windmill"),
    Round("moxie", "glacier"),
    Round("echo", "quarry"),
    Round("juke", "pinball"),
    Round("carom", "regulation"),
    Round("vesper", "cafe"),
)
