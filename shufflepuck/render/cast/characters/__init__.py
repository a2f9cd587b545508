"""The opponents' looks, one to a file."""

from shufflepuck.render.cast.character import Character
from shufflepuck.render.cast.characters.bollard import BOLLARD
from shufflepuck.render.cast.characters.carom import CAROM
from shufflepuck.render.cast.characters.echo import ECHO
from shufflepuck.render.cast.characters.guest import GUEST
from shufflepuck.render.cast.characters.moxie import MOXIE
from shufflepuck.render.cast.characters.pip import PIP
from shufflepuck.render.cast.characters.vesper import VESPER

CHARACTERS = {"pip": PIP, "bollard": BOLLARD, "moxie": MOXIE, "echo": ECHO, "carom": CAROM, "vesper": VESPER}


def character_named(name: str) -> Character:
    return CHARACTERS.get(name.lower(), GUEST)
