"""Opponents: one brain that perceives, predicts, plans and steers, and a roster of styles for it.

Start at `brain.py`. Points and directions in this package are complex numbers, in the bot's own frame.
"""

from shufflepuck.bots.loading import BotError, load_bot

__all__ = ["BotError", "load_bot"]
