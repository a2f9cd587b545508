"""The brain that every opponent shares. It moves its paddle at each tick, and looks and thinks less often.

A stroke takes it once round its phases. A change of mind before the swing takes it back to GUARDING.

    BLIND -> GUARDING -> SEARCHING -> WINDING_UP -> SWINGING -> BLIND
"""

import cmath
import enum
import random

from shufflepuck.bots import defence, interception
from shufflepuck.bots.kernel.rollout import SAMPLE_GAP
from shufflepuck.bots.prediction import Plan
from shufflepuck.bots.shot_scoring import PARTED, ShotIntent
from shufflepuck.bots.shot_search import STEPS_PER_TICK, ShotSearch
from shufflepuck.bots.situation import SHOT_SPEED, Situation
from shufflepuck.bots.skills import Skills
from shufflepuck.bots.steering import PaddleSteering
from shufflepuck.bots.tactics.base import Tactic, TacticChain
from shufflepuck.bots.tell import TELL_LEAD, Tell, side_of
from shufflepuck.bots.vectors import CENTRE
from shufflepuck.match import Command, View
from shufflepuck.match.messages import TICK, build

_RETHINK = 0.125  # s between thoughts about an undisturbed puck
_RETHINK_IDLY = 0.2  # s, while the puck is going away or is far off, and while a stroke is not due
_IN_HAND = 0.3  # s before a swing
_RESTEER = 0.032  # s between choices of a waypoint
_RESTEER_AT_REST = 0.064  # s

# In a hurry, a slow bot speeds up, and a faster puck is struck without being stopped first.
_HURRIED_SPEED_AT_FIRST = 1.0  # m/s
_HURRIED_SPEED_AT_MOST = 3.0  # m/s
_HASTENING = 1.0  # m/s more of both, for each s of hurry

# A plan follows the puck when that strays from where it was expected, but only so far in one thought.
_ADJUSTABLE = 0.05  # m
_ADJUSTABLE_PER_SECOND = 0.1  # m more, for each s until the swing
_ADJUSTABLE_BY_A_WALL = 0.005  # m

# The wind-up, in shares of the full backswing.
_ADDRESSED = 0.5  # where the paddle waits, before it draws back
_DRAWING = 0.65  # covered in the bot's wind-up time
_OVERDRAWN = 1.15  # where that would end: past 1, so that the paddle is back and still before it swings
_ROLLING = 0.25  # m/s: for a faster puck it draws fully back at once

_LINED_UP = 0.025  # m: this near to its place in the wind-up, it stops avoiding the puck
_STRAIGHT_BEHIND = 0.6  # rad
_LATE = 0.015  # m: a target this far from the start of its swing gives the stroke up
_SENT_AWAY = 1.0  # m/s up the table: after such a stroke it goes back to its goal


class Phase(enum.Enum):
    BLIND = enum.auto()  # it has yet to see what its stroke did, and goes by what it meant to do
    GUARDING = enum.auto()  # it waits or blocks, and looks for a chance to play the puck
    SEARCHING = enum.auto()  # it simulates strokes for an intercept, and still blocks if it must
    WINDING_UP = enum.auto()  # it has a plan, and gets into place for it
    SWINGING = enum.auto()  # it plays the stroke, whatever it sees


class Brain:
    def __init__(self, skills: Skills, tactics: tuple[Tactic, ...], rng: random.Random, view: View) -> None:
        self._enter(Phase.BLIND)
        self.situation = Situation(skills, rng, view)
        self._steering = PaddleSteering(self.situation.paddle, skills.move_speed)
        self._tactics = TacticChain(tactics, self.situation)
        self._next_thought = view.time + skills.delay
        self._next_steer = view.time
        self._next_glance = view.time  # until then it only carries its paddle on, unless it is startled
        self._command = Command(view.me.position)
        self._paused_until = view.time
        self._is_watching = False  # until its next thought, it looks anew where to wait each time it steers
        self._tactics.announce_flight()

    def act(self, view: View) -> Command:
        situation, steering, now = self.situation, self._steering, view.time
        if view.table is not situation.table:
            self._change_table(view)
        situation.now = now
        situation.perception.take_in(view)
        if now >= self._next_glance or now >= situation.perception.next_impact:
            if self.phase is Phase.SWINGING:
                self._swing()
            else:
                self._glance(view)
        elif steering.is_moving and now >= self._paused_until:
            steering.move()
        else:
            return self._command
        target = steering.position
        self._command = build(Command, ((target.real, target.imag), steering.angle))
        return self._command

    @property
    def tell(self) -> Tell | None:
        """From the start of a shot's wind-up until the hit."""
        plan, now = self._task, self.situation.now
        if not isinstance(plan, Plan) or plan.leaving is None or now > plan.stroke.hit:
            return None
        return Tell(plan.is_signature, side_of(plan.leaving), plan.stroke.hit - now)

    def restyle(self, skills: Skills, tactics: tuple[Tactic, ...]) -> None:
        """Play on with other skills and tactics, and the same memory."""
        self.situation.skills = skills
        self._tactics = TacticChain(tactics, self.situation)

    def _glance(self, view: View) -> None:
        now = view.time
        self.situation.look(view)
        if self.phase is Phase.WINDING_UP and now > self._plan.stroke.start - TICK / 2:
            self._start_swing()
        else:
            self._play_between_swings(now)

        self._next_glance = min(self._next_thought, self._next_steer)
        if self.phase is Phase.WINDING_UP:
            self._next_glance = min(self._next_glance, self._plan.stroke.start - TICK / 2)
        elif self._task is not None:
            self._next_glance = now

    def _play_between_swings(self, now: float) -> None:
        is_startled = self.situation.perception.saw_impact and self.phase is not Phase.BLIND
        if is_startled or now >= self._next_thought:
            self._think()
        if self.phase is Phase.SEARCHING:
            self._carry_on_searching()
        if now >= self._next_steer:
            self._steer()
        if now >= self._paused_until:
            self._steering.move()

    def _change_table(self, view: View) -> None:
        # A bot that was copied apart from its match is shown an equal table, and must play on.
        is_different = view.table != self.situation.table
        self.situation.set_table(view.table)
        if is_different and self.phase is not Phase.BLIND:
            self._go_on_guard()

    # The changes of phase.

    def _enter(self, phase: Phase, task: ShotSearch | Plan | None = None) -> None:
        self.phase = phase
        self._task = task

    @property
    def _search(self) -> ShotSearch:
        assert isinstance(self._task, ShotSearch), self.phase
        return self._task

    @property
    def _plan(self) -> Plan:
        assert isinstance(self._task, Plan), self.phase
        return self._task

    def _go_on_guard(self) -> None:
        self._enter(Phase.GUARDING)

    def _start_search(self, hit: float) -> None:
        self._enter(Phase.SEARCHING, ShotSearch(self.situation, hit, self._tactics.choose_shot()))

    def _start_wind_up(self, plan: Plan) -> None:
        self._enter(Phase.WINDING_UP, plan)

    def _start_swing(self) -> None:
        stroke, now = self._plan.stroke, self.situation.now
        is_first_tick = now < stroke.start + TICK / 2
        if is_first_tick and abs(self._steering.position - stroke.drawn_back) > _LATE:
            self._go_on_guard()
            self._next_thought = now
        else:
            self._enter(Phase.SWINGING, self._plan)
            self._swing()

    def _finish_swing(self) -> None:
        situation, steering, plan = self.situation, self._steering, self._plan
        self._enter(Phase.BLIND)
        self._next_steer = situation.now
        situation.path = plan.outcome
        self._next_thought = situation.now + situation.perception.reaction_time + SAMPLE_GAP

        steering.stop_at(situation.terrain.within_limits(steering.position))
        if plan.outcome.velocity_at(situation.now + SAMPLE_GAP).imag > _SENT_AWAY:
            self._paused_until = situation.now + self._tactics.pause_after_shot()
            steering.head_for(defence.guard_spot(situation, CENTRE), is_urgent=True)
        else:
            steering.head_for(steering.position, is_urgent=True)

    # Thinking.

    def _think(self) -> None:
        situation = self.situation
        self._set_pace()
        self._is_watching = False
        if self.phase is Phase.BLIND:
            self._go_on_guard()
        if situation.perception.saw_impact:
            self._start_flight()
        situation.predict()

        if not situation.perception.seen.in_play:
            self._go_on_guard()
            self._wait(puck=None)
            return
        if self.phase is Phase.WINDING_UP:
            self._adjust_plan()
        if self.phase is not Phase.WINDING_UP:
            self._attack_or_defend()

    def _set_pace(self) -> None:
        situation = self.situation
        has_time_in_hand = (
            self.phase is Phase.WINDING_UP and self._plan.stroke.start > situation.now + _IN_HAND
        )
        is_calm = situation.is_at_leisure or has_time_in_hand
        self._next_thought = situation.now + (_RETHINK_IDLY if is_calm else _RETHINK)
        self._next_steer = situation.now
        hurried_speed = min(_HURRIED_SPEED_AT_MOST, _HURRIED_SPEED_AT_FIRST + _HASTENING * situation.hurry)
        self._steering.speed = max(situation.skills.move_speed, hurried_speed)

    def _start_flight(self) -> None:
        self.situation.start_flight()
        self._tactics.announce_flight()
        if self.phase is Phase.SEARCHING:  # for a path that the puck has left
            self._go_on_guard()

    def _adjust_plan(self) -> None:
        """Shift the plan to where the puck is now expected, or give it up if that is too far."""
        situation, plan = self.situation, self._plan
        shift = situation.path.position_at(plan.stroke.hit) - plan.puck
        stroke = plan.stroke._replace(contact=plan.stroke.contact + shift)
        if stroke.waits:
            tolerance = _ADJUSTABLE_BY_A_WALL
        else:
            tolerance = _ADJUSTABLE + _ADJUSTABLE_PER_SECOND * (stroke.start - situation.now)
        if abs(shift) < tolerance and situation.terrain.allows(stroke.drawn_back):
            self._task = plan._replace(stroke=stroke, puck=plan.puck + shift)
        else:
            self._go_on_guard()

    def _attack_or_defend(self) -> None:
        situation = self.situation
        danger = defence.find_danger(situation)
        is_free = self.phase is Phase.GUARDING and situation.now >= self._paused_until
        if is_free and not self._tactics.stays_home():
            in_its_way = defence.spot_to_stop_loose_puck(situation) if danger is None else None
            if in_its_way is not None:
                self._steering.head_for(in_its_way, is_urgent=True)
                return
            self._take_first_intercept(danger)
        if danger is not None:
            self._block(danger)
        elif self.phase is Phase.GUARDING:
            self._wait(situation.path.position_at(situation.now))

    def _take_first_intercept(self, danger: int | None) -> None:
        situation, move_speed = self.situation, self._steering.speed
        fastest_volley = situation.skills.volleys_below + _HASTENING * situation.hurry
        for intercept in interception.intercepts(situation, move_speed, danger):
            if abs(intercept.velocity) > fastest_volley:
                if self._offer_to_tactics(intercept):
                    return
            elif interception.can_strike(situation, move_speed, intercept) and not self._tactics.ignores(
                intercept
            ):
                self._start_search(intercept.time)
                return

    def _carry_on_searching(self) -> None:
        search = self._search
        for _ in range(STEPS_PER_TICK):
            if not search.is_over:
                search.step()
        if not search.is_over:
            return
        self._next_steer = self.situation.now
        if search.plan:
            self._take_up(search.plan, search.intent)
        else:
            self._go_on_guard()

    def _take_up(self, plan: Plan, intent: ShotIntent) -> None:
        """A signature shot that there is no longer time to tell is not played."""
        is_signature = self._tactics.is_signature(intent, plan)
        if is_signature and plan.stroke.hit - self.situation.now < TELL_LEAD:
            self._go_on_guard()
        else:
            self._start_wind_up(plan._replace(is_signature=is_signature))

    def _wait(self, puck: complex | None) -> None:
        is_theirs = puck is not None and puck.imag > -self.situation.table.puck.radius
        is_playable = abs(self.situation.path.velocity_at(self.situation.now)) < SHOT_SPEED
        self._is_watching = is_theirs and is_playable and self._tactics.watches_closely
        spot = self._tactics.where_to_wait(puck)
        is_urgent = self._tactics.watches_closely and (is_theirs or not is_playable)
        self._steering.head_for(spot, self._tactics.angle_to_guard(spot), is_urgent=is_urgent)

    def _block(self, danger: int) -> None:
        spot = self._tactics.where_to_block(danger)
        if spot is not None:
            self._steering.head_for(spot, self._tactics.angle_to_guard(spot), is_urgent=True)

    def _offer_to_tactics(self, intercept: interception.Intercept) -> bool:
        """Returns whether one of them claimed it."""
        tactic = self._tactics.claimant(intercept)
        if tactic is None:
            return False
        plan = tactic.plan_for(self.situation, intercept)
        if plan:
            self._start_wind_up(plan)
        return True

    # Moving.

    def _steer(self) -> None:
        situation, steering = self.situation, self._steering
        self._next_steer = situation.now + _RESTEER
        if self._is_watching and self.phase is Phase.GUARDING:
            self._wait(situation.path.position_at(situation.now))
        if self.phase is Phase.WINDING_UP:
            self._draw_back()
        steering.go_round_walls(situation.terrain, situation.paddle)
        is_puck_about = situation.perception.seen.in_play and not situation.is_puck_away
        if is_puck_about and not self._wants_the_puck():
            steering.go_round_puck(situation.terrain, situation.path, situation.now)
        if self._is_watching:
            return
        if self._task is None and not is_puck_about and steering.has_a_clear_way:
            self._next_steer = self._next_thought
        elif not steering.is_moving:
            self._next_steer = situation.now + _RESTEER_AT_REST

    def _wants_the_puck(self) -> bool:
        """To strike it, or to block it."""
        if self.phase is Phase.WINDING_UP:
            return self._is_lined_up()
        situation, steering = self.situation, self._steering
        if not steering.is_urgent:
            return False
        puck_ahead = situation.path.position_at(situation.now).imag - steering.position.imag
        return puck_ahead > situation.table.puck.radius / 2

    def _is_lined_up(self) -> bool:
        """At its place in the wind-up or, for a puck that lies still, straight behind that."""
        steering, plan = self._steering, self._plan
        way = steering.destination - steering.position
        if abs(way) < _LINED_UP:
            return True
        if abs(self.situation.path.velocity_at(plan.stroke.hit)) > _ROLLING:
            return False
        to_puck = plan.puck - steering.destination
        return abs(cmath.phase(way * to_puck.conjugate())) < _STRAIGHT_BEHIND

    def _draw_back(self) -> None:
        """Address the puck, then draw back from it, which gives the shot away to a watchful player."""
        situation, stroke = self.situation, self._tactics.stroke_to_show(self._plan)
        if abs(situation.path.velocity_at(stroke.hit)) > _ROLLING:
            share = 1.0
        else:
            still_to_draw = _DRAWING * (stroke.start - situation.now) / situation.skills.windup
            share = min(1.0, max(_ADDRESSED, _OVERDRAWN - still_to_draw))
        self._steering.line_up(stroke.contact + (stroke.drawn_back - stroke.contact) * share, stroke.angle)

    def _swing(self) -> None:
        stroke, now = self._plan.stroke, self.situation.now
        self._steering.position = stroke.target_at(now)
        # No wall can send back a puck that is across already, but the other paddle can.
        is_across = now > stroke.hit + PARTED and self._plan.outcome.position_at(now).imag > 0
        if now >= stroke.end or is_across:
            self._finish_swing()
