"""Chooses the sounds of each event of a match: the table's, and the crowd's reaction."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shufflepuck.audio.synth import HARDNESSES
from shufflepuck.match import Event
from shufflepuck.match.highlights import HighlightFinder
from shufflepuck.table import Table

_RATTLE = 0.03  # s: hits that follow one another more closely make one sound
_SWISH_GAP = 0.08  # s: likewise, for swishes of one kind
_SOFTEST = 0.05  # m/s
_HARDEST = 9.0  # m/s
_KICK = 3.0  # m/s: a bumper sounds as if it were hit this much harder, since it hits back
_HARDNESS_CURVE = 0.6  # an exponent, so that soft hits are still heard
_SMASHING = 0.25  # the power from which a strike booms and cracks too
_LOUDNESS_AT_CENTRE = 0.85
_LOUDNESS_LOST = 0.3  # from the near end to the far end
_HITS = ("strike", "rail", "post", "bumper", "blocker", "stop")
_SWISHES = ("curve", "ice", "cloth")
_SOUND_OF = {"hole": "drop", "foul": "foul", "serve": "serve"}


class Sound(NamedTuple):
    name: str  # a key of `synth.sounds()`
    loudness: float = 1.0
    pan: float = 0.0  # from -1 on the left to 1 on the right


class TableSounds:
    """As heard from the near end."""

    def __init__(self) -> None:
        self._last_heard: dict[str, float] = {}  # the time of any hit, and of each kind of swish
        self._highlights = HighlightFinder()

    def of(self, event: Event, table: Table) -> Iterator[Sound]:
        pan = 2 * event.position.x / table.surface.width
        is_ours = event.side == "near"
        nearness = _LOUDNESS_AT_CENTRE - _LOUDNESS_LOST * event.position.y / table.surface.length
        if event.kind == "bumper":
            event = event._replace(speed=event.speed + _KICK)
        highlight = self._highlights.of(event, table)
        if highlight.is_great_save:
            yield Sound("save", pan=pan)
        if event.kind in _HITS and self._is_heard(event, "hit", _RATTLE):
            power = highlight.power if event.kind == "strike" else 0.0
            hardness = max(_hardness(event), power)
            yield Sound(f"{event.kind} {round(hardness * (HARDNESSES - 1))}", hardness * nearness, pan)
            if power > _SMASHING:
                yield Sound("smash", nearness * (power - _SMASHING) / (1 - _SMASHING), pan)
        elif event.kind in _SWISHES and self._is_heard(event, event.kind, _SWISH_GAP):
            yield Sound(event.kind, _hardness(event) * nearness, pan)
        elif event.kind == "goal":
            yield Sound("glass" if table.goal.pane else "drop", pan=pan)
            yield Sound("boom", (1 + highlight.power) / 2)
            yield Sound("scored" if is_ours else "conceded")
        elif event.kind == "over":
            yield Sound("won" if is_ours else "lost")
        elif event.kind in _SOUND_OF:
            yield Sound(_SOUND_OF[event.kind], pan=pan)

    def _is_heard(self, event: Event, group: str, gap: float) -> bool:
        """It is if it is hard enough, and does not follow too closely on the last of its group."""
        is_heard = event.speed > _SOFTEST and abs(event.time - self._last_heard.get(group, -math.inf)) > gap
        if is_heard:
            self._last_heard[group] = event.time
        return is_heard


def crowd_reactions(events: Iterable[Event], has_great_save: bool) -> Iterator[str]:
    """The names of its sounds. The crowd is on the near player's side, but claps any winner."""
    happenings = {(event.kind, event.side) for event in events}
    kinds = {kind for kind, _ in happenings}
    if "own_goal" in kinds:
        yield "laugh"
    elif "goal" in kinds:
        yield "cheer" if ("goal", "near") in happenings else "groan"
    elif has_great_save:
        yield "gasp"
    if "over" in kinds:
        yield "applause"


def _hardness(event: Event) -> float:
    return math.pow(min(1.0, event.speed / _HARDEST), _HARDNESS_CURVE)
