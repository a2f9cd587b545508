"""The two players of a bout, and the commands that they give."""

from shufflepuck.app.fixture import Fixture
from shufflepuck.app.human import Human
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Person, Seat
from shufflepuck.bots.loading import display_name, load_bot
from shufflepuck.bots.opponent import Opponent
from shufflepuck.bots.sparring import Sparring, following
from shufflepuck.bots.tell import Tell
from shufflepuck.match import Bot, Command, Match
from shufflepuck.match.messages import Side

_FACING: dict[Side, int] = {"near": 1, "far": -1}  # a far player sees the table from the other end
_FAR_DEVICES = 2  # with two people, the far one has the keyboard and the first gamepad


class Players:
    def __init__(self, fixture: Fixture, match: Match, seed: int) -> None:
        """Raises `BotError`."""
        traits = fixture.mode.traits
        self._match = match
        self._fixture = fixture
        self._bots_wait = traits.bots_wait
        self.names = self._name_of(traits.near), self._name_of(traits.far)
        self._near = self._player_for(traits.near, "near", seed + 1)
        self._far = self._player_for(traits.far, "far", seed)

    @property
    def tell(self) -> Tell | None:
        """What the far player gives away of its next shot."""
        return self._far.tell if isinstance(self._far, Opponent) else None

    @property
    def sparring_level(self) -> float | None:
        """None unless the far player is the sparring partner."""
        return self._far.level if isinstance(self._far, Sparring) else None

    def steer(self, inputs: Inputs, sensitivity: float, elapsed: float) -> None:
        """Give a frame's input to the people. The near one has the mouse, and all that is left."""
        devices = [inputs.keyboard, *inputs.gamepads]
        if isinstance(self._far, Human):
            no_mouse = Inputs()
            self._far.steer(self._match.view("far"), no_mouse, devices[:_FAR_DEVICES], sensitivity, elapsed)
            devices = devices[_FAR_DEVICES:]
        if isinstance(self._near, Human):
            self._near.steer(self._match.view("near"), inputs, devices, sensitivity, elapsed)

    def commands(self, share: float) -> tuple[Command, Command]:
        """Near and far, for the tick that falls `share` of the way through the frame."""
        return self._command(self._near, "near", share), self._command(self._far, "far", share)

    def _command(self, player: Human | Bot, side: Side, share: float) -> Command:
        if isinstance(player, Human):
            return player.command_at(share)
        view = self._match.view(side)
        if view.time < self._bots_wait:
            return Command(view.me.position)
        return player.act(view)

    def _name_of(self, seat: Seat) -> str:
        if isinstance(seat, Person):
            return seat.name
        return display_name(seat.bot or self._fixture.opponent)

    def _player_for(self, seat: Seat, side: Side, seed: int) -> Human | Bot:
        if isinstance(seat, Person):
            return Human(self._match.view(side), _FACING[side])
        if seat.bot is None and self._fixture.is_sparring:
            return following(self._fixture.sparring_level, seed)
        return load_bot(seat.bot or self._fixture.opponent, seed)
