"""The opponents, as data for the one brain."""

from shufflepuck.bots.opponent import Style
from shufflepuck.bots.skills import Skills
from shufflepuck.bots.tactics.anticipation import ExpectARepeat, Read
from shufflepuck.bots.tactics.guarding import Doze, Flinch, Rush, StayHome, Trap
from shufflepuck.bots.tactics.learning import Learn
from shufflepuck.bots.tactics.rebounds import Deflect, ExpectARebound
from shufflepuck.bots.tactics.repeats import ExpectAFollowUp, VaryTheBlock
from shufflepuck.bots.tactics.shooting import Bank, Feed, Feint, Finish, GoRound, Linger, Mimic, Nudge

_MALLOW_AWAKE = Skills(
    delay=0.17,
    misjudgement=0.04,
    move_speed=3.5,
    power=5.0,
    aim_error=0.03,
    windup=0.28,
    candidates=20,
    guard_depth=0.16,
)

_SOUND_DEFENCE = (StayHome(), ExpectARebound(), Deflect())

_WEAKEST_FIRST = [
    Style(
        "Pip",
        "A nervous beginner who pats the puck and hopes.",
        "Pip shies away from anything fast. Hit it hard.",
        Skills(
            delay=0.34,
            misjudgement=0.09,
            move_speed=2.0,
            power=2.2,
            aim_error=0.09,
            windup=0.3,
            candidates=8,
            guard_depth=0.1,
            tracking=1.0,
            volleys_below=1.4,
            banking=-1,
        ),
        tactics=(Flinch(above_speed=2.2, cowers=0.35), Feed(chance=0.75)),
    ),
    Style(
        "Mallow",
        "A sleepy giant who starts brilliant, and nods off as the match goes on.",
        "Mallow is only sharp at the start. Take your time until those eyelids droop.",
        Skills(
            delay=0.4,
            misjudgement=0.13,
            move_speed=1.3,
            power=2.8,
            aim_error=0.09,
            windup=0.42,
            candidates=10,
            guard_depth=0.2,
            tracking=2.2,
            volleys_below=0.8,
            banking=-0.5,
        ),
        tactics=(Doze(_MALLOW_AWAKE, fades_from=9, asleep_by=22),),
    ),
    Style(
        "Bollard",
        "A wall on the goal line who would rather not attack.",
        "Bollard never leaves the middle of the goal early. Aim just inside a post.",
        Skills(
            delay=0.25,
            misjudgement=0.07,
            move_speed=1.8,
            power=5.1,
            aim_error=0.055,
            windup=0.32,
            candidates=14,
            guard_depth=0.09,
            tracking=0.0,
            banking=-0.5,
        ),
        tactics=(Trap(chance=0.5), Nudge(chance_to_shoot=0.55)),
    ),
    Style(
        "Tusk",
        "A boar who charges the centre line, and smothers your shot at its source.",
        "Tusk leaves the goal empty to block the straight line. Bank it off a rail.",
        Skills(
            delay=0.28,
            misjudgement=0.06,
            move_speed=1.9,
            power=4.8,
            aim_error=0.027,
            windup=0.28,
            candidates=14,
            guard_depth=0.16,
            volleys_below=1.5,
            banking=-1,
        ),
        tactics=(Rush(),),
    ),
    Style(
        "Moxie",
        "A slugger who hits everything flat out, and stays to watch.",
        "Moxie admires every shot. Stop it and reply at once, into the open goal.",
        Skills(
            delay=0.27,
            misjudgement=0.06,
            move_speed=2.5,
            power=7.5,
            aim_error=0.052,
            windup=0.34,
            candidates=14,
            guard_depth=0.18,
            volleys_below=1.5,
            banking=-0.8,
        ),
        tactics=(Linger(seconds=2.5), GoRound()),
    ),
    Style(
        "Echo",
        "A mimic who answers each shot of yours with the same one.",
        "Echo always expects your last shot again. Change corners every time.",
        Skills(
            delay=0.199,
            misjudgement=0.05,
            move_speed=2.8,
            power=5.3,
            aim_error=0.012,
            windup=0.24,
            candidates=24,
            guard_depth=0.16,
        ),
        tactics=(
            Mimic(),
            ExpectARepeat(lean=0.35),
            Trap(chance=0.6),
            Read(error=0.05, chance=0.5),
            Learn(after_goals=2),
            Deflect(),
        ),
    ),
    Style(
        "Juke",
        "A fox who feints one way and shoots the other.",
        "Juke's first wind-up is a lie. Guard the other side.",
        Skills(
            delay=0.205,
            misjudgement=0.045,
            move_speed=3.0,
            power=5.6,
            aim_error=0.016,
            windup=0.45,
            candidates=20,
            guard_depth=0.16,
            volleys_below=0.8,
            banking=-0.5,
        ),
        tactics=(Feint(), Trap(chance=0.7), Learn(after_goals=2), *_SOUND_DEFENCE),
    ),
    Style(
        "Carom",
        "A bank-shot artist who finds the straight line vulgar.",
        "Carom nearly always banks. Stay deep, and guard the post on the side of the wind-up.",
        Skills(
            delay=0.175,
            misjudgement=0.04,
            move_speed=3.6,
            power=7.5,
            aim_error=0.01,
            windup=0.2,
            candidates=24,
            guard_depth=0.16,
            banking=1,
        ),
        tactics=(Bank(), Trap(chance=0.7), Learn(after_goals=2), *_SOUND_DEFENCE),
    ),
    Style(
        "Vesper",
        "The champion, who remembers every goal that you score.",
        "Vesper reads your line-up. Hold one for a bank, then step across and slam it straight.",
        Skills(
            delay=0.14,
            misjudgement=0.036,
            move_speed=5.5,
            power=5.4,
            aim_error=0.008,
            windup=0.16,
            candidates=26,
            guard_depth=0.16,
            volleys_below=1.2,
        ),
        tactics=(
            Finish(chance=0.3),
            Trap(chance=0.8),
            Read(error=0.012),
            Learn(after_goals=1),
            *_SOUND_DEFENCE,
            VaryTheBlock(),
            ExpectAFollowUp(),
        ),
    ),
]

ROSTER = {style.name.lower(): style for style in _WEAKEST_FIRST}
