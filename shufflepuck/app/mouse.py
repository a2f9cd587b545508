"""From the places that the pointer reports to how far the mouse has moved."""

SWEEP = 720  # counts of the mouse, or pixels: the unit of its motion, whatever the window's size
_SETTLING_FRAMES = 2


class Mouse:
    def __init__(self) -> None:
        self._place: complex | None = None
        self._motion = 0j
        self._unsettled_frames = 0

    def moved_to(self, x: float, y: float) -> None:
        place = complex(x, -y)
        if self._place is not None:
            self._motion += place - self._place
        self._place = place

    def lose_track(self) -> None:
        """The pointer has left the window, and may come back in anywhere."""
        self._place = None

    def expect_jump(self) -> None:
        """The desktop is about to move the pointer itself. It reports that as motion, at times late."""
        self._unsettled_frames = _SETTLING_FRAMES

    @property
    def motion_so_far(self) -> complex:
        """What `take_motion` has gathered for the next frame."""
        return 0j if self._unsettled_frames else self._motion / SWEEP

    def take_motion(self, x: float, y: float) -> complex:
        """Once a frame, given where the pointer is now: its motion in sweeps. Up is +j."""
        motion = self._motion / SWEEP
        self._motion = 0j
        if self._unsettled_frames == 0:
            return motion
        self._unsettled_frames -= 1
        self._place = complex(x, -y)
        return 0j
