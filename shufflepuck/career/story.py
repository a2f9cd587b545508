"""The tournament's story. What each patron says in it is in that patron's own lines."""

from typing import NamedTuple

from shufflepuck.career.tournament import CHAMPION, OPPONENTS
from shufflepuck.characters.script import script_of

PREMISE = (
    "You have missed the last tram, it is raining, and only one door is lit. "
    "Behind the bar hang ten mugs, and nine have names on. "
    "House rule: beat all nine regulars, and the tenth is yours."
)


class Page(NamedTuple):
    speaker: str | None  # None for the narrator
    words: str
    shows_the_name: bool = False  # on the tenth mug


def ending() -> list[Page]:
    others = [Page(name, script_of(name).story.farewell) for name in OPPONENTS if name != CHAMPION]
    return [
        Page(
            None,
            "The puck stops spinning. For a moment there is only the rain. Then every stool scrapes back.",
        ),
        *others,
        Page(
            None,
            "Vesper lifts the tenth mug from its hook, and turns it round. The paint is long dry.",
            shows_the_name=True,
        ),
        Page(CHAMPION, script_of(CHAMPION).story.farewell, shows_the_name=True),
        Page(
            None,
            "Outside, the first tram of the morning rings its bell. You let it go. It's your serve.",
            shows_the_name=True,
        ),
    ]
