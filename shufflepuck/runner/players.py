"""Who plays each side of a match in the window: a person, a bot or nobody."""

from shufflepuck.bots.loading import display_name, load_bot
from shufflepuck.bots.opponent import Opponent
from shufflepuck.bots.sparring import Sparring, following
from shufflepuck.bots.tell import Tell
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.match import Bot, Command, Match, View
from shufflepuck.match.messages import Side
from shufflepuck.runner.human import Human, Steering
from shufflepuck.runner.modes import Bystander, Person, Seat
from shufflepuck.runner.setup import MatchSetup

_PAST_A_CORNER = Command((99, -99))


class Parked:
    """Keeps its paddle in a corner."""

    def act(self, view: View) -> Command:
        return _PAST_A_CORNER


class _LateStarter:
    def __init__(self, bot: Bot, start_time: float) -> None:
        self._bot = bot
        self._start_time = start_time

    def act(self, view: View) -> Command:
        return Command(view.me.position) if view.time < self._start_time else self._bot.act(view)


class Players:
    def __init__(self, setup: MatchSetup, match: Match, seed: int) -> None:
        """Raises `BotError`."""
        traits = setup.mode.traits
        self._match = match
        self._setup = setup
        self.names = self._name_of(traits.near), self._name_of(traits.far)
        self._near = self._player_for(traits.near, "near", seed + 1)
        self._far = self._player_for(traits.far, "far", seed)
        self.both = self._held_back(self._near), self._held_back(self._far)  # for the runner

    @property
    def people(self) -> dict[Side, Human]:
        players: dict[Side, Bot] = {"near": self._near, "far": self._far}
        return {side: player for side, player in players.items() if isinstance(player, Human)}

    @property
    def tell(self) -> Tell | None:
        """What the far player gives away of its next shot."""
        return self._far.tell if isinstance(self._far, Opponent) else None

    @property
    def sparring_level(self) -> float | None:
        """None unless the far player is the sparring partner."""
        return self._far.level if isinstance(self._far, Sparring) else None

    def steer(
        self, inputs: Inputs, sensitivity: float, rightward: complex, time: float, elapsed: float
    ) -> None:
        """Give the people the input of the frame that starts at `time`.

        A far one has the second set of keys and the first gamepad. The near one has all that is left.
        """
        devices = inputs.devices
        if isinstance(self._far, Human):
            self._far.steer(Steering([inputs.second_keys, *inputs.gamepads[:1]]), rightward, time, elapsed)
            devices = [inputs.first_keys, inputs.mouse_buttons, *inputs.gamepads[1:]]
        if isinstance(self._near, Human):
            steering = Steering(devices, inputs.motion * sensitivity, inputs.wheel)
            self._near.steer(steering, rightward, time, elapsed)

    def let_go(self) -> None:
        for person in self.people.values():
            person.let_go()

    def _held_back(self, player: Bot) -> Bot:
        return (
            player if isinstance(player, Human) else _LateStarter(player, self._setup.mode.traits.bots_wait)
        )

    def _name_of(self, seat: Seat) -> str:
        if isinstance(seat, Person | Bystander):
            return seat.name
        return display_name(seat.bot or self._setup.opponent)

    def _player_for(self, seat: Seat, side: Side, seed: int) -> Bot:
        if isinstance(seat, Person):
            return Human(self._match, side)
        if isinstance(seat, Bystander):
            return Parked()
        setup = self._setup
        if seat.bot or not setup.is_sparring:
            return load_bot(seat.bot or setup.opponent, seed)
        if setup.options.sparring_level is None:
            return following(setup.sparring_level, seed)
        return Sparring(setup.options.sparring_level, seed, follows=False)
