"""The tournament's story. What each patron says in it is in that patron's own lines."""

from typing import NamedTuple

from shufflepuck.career.tournament import CHAMPION, OPPONENTS
from shufflepuck.characters.script import script_of

_PREMISE = (
    "You have missed the last tram, it is raining, and only one door is lit. "
    "Behind the bar stand ten mugs, and nine have names on. "
    "House rule: beat all nine regulars, and the tenth is yours."
)

# What the narrator says before each round.
ROUND_OPENINGS = {
    "pip": _PREMISE,
    "mallow": "The smallest mug is filled for you. In the corner, something large is slowly waking up.",
    "bollard": "Two down. The talk at the bar has dropped a little, and a yellow lamp has begun to turn.",
    "tusk": "The rain comes on harder. Somebody moves the glasses off the nearest table, just in case.",
    "moxie": "Nobody has got this far since spring. A stool starts to bounce, and is pushed back.",
    "echo": "Past midnight, something plays your last point back to you. It has been listening.",
    "juke": "Six mugs stand on the bar. You are offered a friendly game, and you check your pockets.",
    "carom": "The whole room has turned its chairs round. Eight arms are chalking angles on the slate.",
    "vesper": "One mug is left beside the tenth. The lights dim over every table but one, and two eyes open.",
}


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
            "Vesper lifts the tenth mug from the shelf, and turns it round. The paint is long dry.",
            shows_the_name=True,
        ),
        Page(CHAMPION, script_of(CHAMPION).story.farewell, shows_the_name=True),
        Page(
            None,
            "Outside, the first tram of the morning rings its bell. You let it go. It's your serve.",
            shows_the_name=True,
        ),
    ]
