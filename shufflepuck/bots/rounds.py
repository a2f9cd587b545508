"""The tournament: each opponent in turn, weakest first, on a table of its own."""

from typing import NamedTuple


class Round(NamedTuple):
    opponent: str
    table: str


ROUNDS = (
    Round("pip", "classic"),
    Round("mallow", "velvet"),
    Round("bollard", "pinball"),
    Round("tusk", "classic"),
    Round("moxie", "windmill"),
    Round("echo", "quarry"),
    Round("juke", "cafe"),
    Round("carom", "glacier"),
    Round("vesper", "classic"),
)
