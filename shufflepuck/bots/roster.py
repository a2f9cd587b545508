"""The opponents, as data for the one brain."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    name: str
    description: str
    weakness: str  # a hint for a player who has just lost

    delay: float  # s: how late it sees the table
    misjudgement: float  # rad: its error in the puck's heading, added again at each bounce
    hand_speed: float  # m/s, between strokes
    power: float  # m/s: the puck's speed in its usual shot
    aim_error: float  # rad
    windup: float  # s: it draws back for this long before it strikes
    ideas: int  # strokes that it tries out before it picks one
    guard_depth: float  # how far out it waits, as a share of its half
    tracking: float = 1.0  # how closely it follows the puck from side to side as it waits
    volleys_below: float = 1.0  # m/s: it strikes a slower puck without stopping it first
    trapping: float = 0.0  # the chance that it tries to stop a faster one dead
    attacking: float = 1.0  # the chance that it shoots, rather than nudges the puck across
    banking: float = 0.0  # its liking for shots off a rail, from -1 to 1
    lingering: float = 0.0  # s: it admires its own shot for this long
    flinches_above: float = math.inf  # m/s: it shies away from a faster puck
    copies: bool = False  # it plays the other player's last shot
    learns_after: float = math.inf  # goals conceded to one shot before it waits for that shot


_WEAKEST_FIRST = [
    Style(
        "Pip",
        "A nervous beginner who pats the puck and hopes.",
        "Pip shies away from anything fast. Hit it hard.",
        delay=0.34,
        misjudgement=0.16,
        hand_speed=1.0,
        power=2.0,
        aim_error=0.09,
        windup=0.4,
        ideas=10,
        guard_depth=0.2,
        tracking=1.9,
        volleys_below=0.6,
        banking=-1,
        flinches_above=2.2,
    ),
    Style(
        "Bollard",
        "A wall on the goal line who would rather not attack.",
        "Bollard never leaves the middle of the goal early. Aim just inside a post.",
        delay=0.29,
        misjudgement=0.07,
        hand_speed=1.4,
        power=3.6,
        aim_error=0.04,
        windup=0.32,
        ideas=14,
        guard_depth=0.09,
        tracking=0.0,
        trapping=0.5,
        attacking=0.4,
        banking=-0.5,
    ),
    Style(
        "Moxie",
        "A slugger who hits everything flat out, and stays to watch.",
        "Moxie admires every shot. Block it and reply at once, into the open goal.",
        delay=0.25,
        misjudgement=0.06,
        hand_speed=2.0,
        power=8.0,
        aim_error=0.04,
        windup=0.34,
        ideas=14,
        guard_depth=0.26,
        volleys_below=1.5,
        banking=-1,
        lingering=0.55,
    ),
    Style(
        "Echo",
        "A mimic who answers each shot of yours with the same one.",
        "Echo copies your pace and your route. Play soft and straight, and be waiting.",
        delay=0.19,
        misjudgement=0.045,
        hand_speed=3.0,
        power=5.0,
        aim_error=0.014,
        windup=0.24,
        ideas=24,
        guard_depth=0.16,
        trapping=0.6,
        copies=True,
        learns_after=3,
    ),
    Style(
        "Carom",
        "A bank-shot artist who finds the straight line vulgar.",
        "Carom nearly always banks. Stay deep, and guard the post on the side of the wind-up.",
        delay=0.155,
        misjudgement=0.03,
        hand_speed=4.2,
        power=7.0,
        aim_error=0.012,
        windup=0.2,
        ideas=28,
        guard_depth=0.16,
        trapping=0.7,
        banking=1,
        learns_after=2,
    ),
    Style(
        "Vesper",
        "The champion, who remembers every goal that you score.",
        "Vesper waits for the shot that last scored. Score once, then go the other way.",
        delay=0.124,
        misjudgement=0.015,
        hand_speed=5.5,
        power=8.5,
        aim_error=0.006,
        windup=0.16,
        ideas=36,
        guard_depth=0.16,
        volleys_below=1.2,
        trapping=0.8,
        learns_after=1,
    ),
]

ROSTER = {style.name.lower(): style for style in _WEAKEST_FIRST}
