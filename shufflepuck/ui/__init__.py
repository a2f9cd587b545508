"""Widgets, panels, text and layout, which know nothing of the game."""
