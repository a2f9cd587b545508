"""Shows that every challenge can be met: `python -m benchmarks.challenges`.

The scripted expert sets out to meet each in turn on `classic`, with the late sight and the limited hand
of a person. It stops the moment that it has.
"""

import sys
from typing import NamedTuple

from benchmarks.scripted_players import Aim, Expert
from shufflepuck import Command, Match, View, load_bot, load_table
from shufflepuck.career.challenges import CHALLENGES, Challenge
from shufflepuck.career.match_log import MatchLog

MOST_MATCHES = 40
LONGEST_MATCH = 600.0  # s
OUT_OF_THE_WAY = Command((9, -9))


class Plan(NamedTuple):
    """How the expert departs from its usual game."""

    effort: float = 1.0  # share of its hand's speed
    rails: tuple[int, ...] = ()  # it picks among these: -1 and 1 for a bank, and 0 for a straight shot
    reach: float = 0.0  # m further out that it aims a bank, so that the puck crosses to the other rail
    across: float | None = None  # how far it aims to either side of the goal's middle, where 1 is a post
    gifts_goals: int = 0  # it stands aside for this many


BANKS = Plan(rails=(-1, 1))
RALLY = Plan(effort=0.3, rails=(0,), across=0.0)
PLANS = {
    "pip-rally": Plan(effort=0.2, rails=(0,), across=1.8),  # wide, or it would score too soon
    "mallow-soft": Plan(effort=0.2),
    "mallow-comeback": Plan(gifts_goals=2),
    "bollard-banks": BANKS,
    "bollard-posts": Plan(rails=(0,), across=0.85),
    "tusk-banks": BANKS,
    "tusk-run": BANKS,
    "echo-soft": Plan(effort=0.35),
    "echo-rally": RALLY,
    "juke-returns": RALLY,
    "carom-straight": Plan(rails=(0,), across=0.85),
    "carom-double": Plan(rails=(-1, 1), reach=1.6),
    "vesper-rally": RALLY,
}


class Challenger(Expert):
    def __init__(self, plan: Plan, seed: int) -> None:
        super().__init__(seed)
        self.plan = plan

    def act(self, view: View) -> Command:
        command = super().act(view)
        _, conceded = view.score
        return OUT_OF_THE_WAY if conceded < self.plan.gifts_goals else command

    def choose_aim(self, puck: complex) -> Aim:
        plan = self.plan
        if not plan.rails:
            return super().choose_aim(puck)._replace(effort=plan.effort)
        rail = self.rng.choice(plan.rails)
        across = self.rng.uniform(-1, 1) if plan.across is None else self.rng.choice((-1, 1)) * plan.across
        return Aim(self.target(across, rail) + rail * plan.reach, plan.effort)


class Attempt(NamedTuple):
    is_met: bool
    matches: int
    seconds: float  # of play, in all of them


def attempt(opponent: str, challenge: Challenge) -> Attempt:
    table = load_table("classic")
    seconds = 0.0
    for seed in range(MOST_MATCHES):
        match = Match(table, seed)
        near = Challenger(PLANS.get(challenge.key, Plan()), seed)
        far = load_bot(opponent, seed)
        log = MatchLog(table)
        while not match.over and match.time < LONGEST_MATCH:
            events = match.tick(near.act(match.view("near")), far.act(match.view("far")))
            log.follow(events)
            if events and challenge.is_met(log):
                return Attempt(True, seed + 1, seconds + match.time)
        seconds += match.time
    return Attempt(False, MOST_MATCHES, seconds)


def main(opponents: list[str]) -> None:
    missed = []
    for opponent in opponents or CHALLENGES:
        for challenge in CHALLENGES[opponent]:
            is_met, matches, seconds = attempt(opponent, challenge)
            outcome = f"met in match {matches}" if is_met else f"NOT MET in {matches} matches"
            print(
                f"{challenge.key:16} {challenge.task:34} {outcome}, after {seconds:.0f} s of play", flush=True
            )
            if not is_met:
                missed.append(challenge.key)
    if missed:
        sys.exit(f"Not met: {', '.join(missed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
