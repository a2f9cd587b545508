"""Opponents: one brain that perceives, predicts, plans and steers, and a roster of styles for it.

Points and directions in this package are complex numbers, x + yj, in the bot's own frame.
"""

from shufflepuck.bots.loading import BotError, load_bot

__all__ = ["BotError", "load_bot"]
