"""A simple player whose commands take only + - * /, and so are the same on every machine."""

from shufflepuck import Command

_SWING = 60  # ticks of drawing back, and then as many of striking


def chase(match):
    """Both players' commands."""
    return [chase_in(match.view(side)) for side in ("near", "far")]


def chase_in(view):
    x, y = view.puck.position
    if y > 0.05:
        return Command((x / 2, -0.9), x)
    is_striking = round(view.time * 250) // _SWING % 2 == 1
    return Command((x * 0.97, y + 0.1), -x) if is_striking else Command((x * 1.05 + 0.02, y - 0.2), x)
