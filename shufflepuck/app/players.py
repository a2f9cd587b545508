"""The two players of a bout, and the commands that they give."""

from shufflepuck.app.fixture import Fixture
from shufflepuck.app.human import Human, Steering
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Bystander, Person, Seat
from shufflepuck.bots.loading import display_name, load_bot
from shufflepuck.bots.opponent import Opponent
from shufflepuck.bots.sparring import Sparring, following
from shufflepuck.bots.tell import Tell
from shufflepuck.match import Bot, Command, Match, View
from shufflepuck.match.messages import Side

PARKED = Command((99, -99))  # far past a corner, so that the paddle stops in it


class _Parked:
    def act(self, view: View) -> Command:
        return PARKED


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
    def people(self) -> dict[Side, Human]:
        players: dict[Side, Human | Bot] = {"near": self._near, "far": self._far}
        return {side: player for side, player in players.items() if isinstance(player, Human)}

    @property
    def tell(self) -> Tell | None:
        """What the far player gives away of its next shot."""
        return self._far.tell if isinstance(self._far, Opponent) else None

    @property
    def sparring_level(self) -> float | None:
        """None unless the far player is the sparring partner."""
        return self._far.level if isinstance(self._far, Sparring) else None

    def steer(self, inputs: Inputs, sensitivity: float, rightward: complex, elapsed: float) -> None:
        """Give a frame's input to the people.

        A far one has the second set of keys and the first gamepad. The near one has all that is left.
        """
        devices = inputs.devices
        if isinstance(self._far, Human):
            self._far.steer(Steering([inputs.second_keys, *inputs.gamepads[:1]]), rightward, elapsed)
            devices = [inputs.first_keys, inputs.mouse_buttons, *inputs.gamepads[1:]]
        if isinstance(self._near, Human):
            steering = Steering(devices, inputs.motion * sensitivity, inputs.wheel)
            self._near.steer(steering, rightward, elapsed)

    def let_go(self) -> None:
        for person in self.people.values():
            person.let_go()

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
        if isinstance(seat, Person | Bystander):
            return seat.name
        return display_name(seat.bot or self._fixture.opponent)

    def _player_for(self, seat: Seat, side: Side, seed: int) -> Human | Bot:
        if isinstance(seat, Person):
            return Human(self._match, side)
        if isinstance(seat, Bystander):
            return _Parked()
        fixture = self._fixture
        if seat.bot or not fixture.is_sparring:
            return load_bot(seat.bot or fixture.opponent, seed)
        if fixture.options.sparring_level is None:
            return following(fixture.sparring_level, seed)
        return Sparring(fixture.options.sparring_level, seed, follows=False)
