"""What every screen is. A screen is handed what it needs, and callbacks for the ways out of it."""

import abc

from shufflepuck.render.display import SceneRequest
from shufflepuck.ui.widgets import Ui


class Screen(abc.ABC):
    captures_mouse = False
    takes_every_button = False  # otherwise some keys, such as that for the camera, work on every screen
    has_camera = True  # otherwise the camera's key is its own to use
    shows_two_people = False  # though no match is being played
    picks_designs = False  # otherwise those that the player has chosen are shown

    @abc.abstractmethod
    def update(self, ui: Ui, elapsed: float) -> SceneRequest | None:
        """Lay out a frame, react to its input, and say what is behind it. None is for the lobby."""
