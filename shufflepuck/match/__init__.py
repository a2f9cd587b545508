"""The rules: commands go in, and views and events come out."""

from shufflepuck.match.match import Match
from shufflepuck.match.messages import Bot, Command, Event, Motion, View

__all__ = ["Bot", "Command", "Event", "Match", "Motion", "View"]
