"""What there is to say of a match before it starts: who, where, and what is special."""

import re
from collections.abc import Sequence

from shufflepuck.app.session import Session
from shufflepuck.desktop.bindings import FIRST_KEYS, GAMEPAD, SECOND_KEYS, BindingSlot
from shufflepuck.desktop.button_prompts import Prompts
from shufflepuck.render import palette
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import layout_of, obstacle_counts
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.ui.text import Hints

Fact = tuple[str, str]  # words, and their colour

_POINTS_IN_PROSE = re.compile(r"\s*First to \d+\.")  # an option may have made it untrue
_MISFITS = {"paddle_size": "that paddle size", "blocker": "a blocker", "rounded_corners": "rounded corners"}


def headline(session: Session) -> str:
    near, far = session.names
    who = f"Practice with {far}" if session.traits.has_drills else f"{near} v {far}"
    return f"{who}, on {session.match.table.name}"


def description(table: Table) -> str:
    return _POINTS_IN_PROSE.sub("", table.description).strip()


def facts(session: Session, game_speed: float) -> list[Fact]:
    """Those that the player has chosen are gold."""
    chosen = session.with_options.changed
    paddle_size = session.setup.options.paddle_size if "paddle_size" in chosen else None
    found = table_facts(session.table, chosen, paddle_size, session.traits.is_endless)
    level = session.players.sparring_level
    if level is not None:
        colour = palette.INK if session.setup.follows_the_player else palette.GOLD
        found.append((f"Level {level:.0f}", colour))
    if game_speed != 1:
        found.append((f"Game speed {game_speed:.0%}", palette.GOLD))
    return found


def misfit_note(session: Session) -> str:
    """Empty if every option could be applied."""
    misfits = " or ".join(_MISFITS[option] for option in session.with_options.misfits)
    return misfits and f"This table has no room for {misfits}."


def flat_paddle_lesson(prompts: Prompts) -> str:
    turners = (prompts.button(action) for action in ("turn left", "turn right"))
    how = "the wheel" if prompts.device == "mouse" else " and ".join(filter(None, turners))
    return f"The puck goes where a flat paddle faces, so turn it with {how}."


def controls(session: Session, prompts: Prompts, gamepads: int) -> list[Hints]:
    """A line for each person."""
    can_turn = paddle_of(session.match.table).turns
    if not session.traits.has_two_people:
        tuning = prompts.hints({"tune": "tune the table"}) if session.traits.has_flicks else []
        return [Hints([*prompts.playing_hints(can_turn), prompts.pausing_hint(), *tuning], palette.NEAR)]
    near, far = session.names
    on_pad = [("Gamepad", f"move, and {prompts.label(BindingSlot(GAMEPAD, 'confirm'))} to strike")]
    near_hints = [
        *prompts.key_hints(FIRST_KEYS, can_turn),
        *(on_pad if gamepads > 1 else [("Mouse", "move")]),
    ]
    far_hints = [*prompts.key_hints(SECOND_KEYS, can_turn), *(on_pad if gamepads else [])]
    return [
        Hints([(f"{near}:", ""), *near_hints], palette.NEAR),
        Hints([(f"{far}:", ""), *far_hints], palette.FAR),
    ]


def table_facts(
    table: Table, chosen: Sequence[str] = (), paddle_size: str | None = None, is_endless: bool = False
) -> list[Fact]:
    """`chosen` names the options that have changed it."""
    absences = _absences(table)
    clock = table.rules.shot_clock
    by_option = {
        "points": "" if is_endless else f"First to {table.rules.points}",
        "shot_clock": f"Shot clock: {clock:g} s in your half" if clock else "No shot clock",
        "paddle_size": f"{paddle_size.capitalize()} paddles" if paddle_size else "",
        "blocker": "No blocker" if "blocker" in absences else "A blocker",
        "rounded_corners": "Square corners" if "rounded_corners" in absences else "Rounded corners",
    }
    found = [
        (words, palette.GOLD if option in chosen else palette.INK)
        for option, words in by_option.items()
        if words and (option in chosen or option not in absences)
    ]
    return found + [(words, palette.INK) for words in _features(table)]


def _absences(table: Table) -> set[str]:
    """These are worth a word only where an option has taken them away."""
    layout = layout_of(table)
    has = {"blocker": layout.with_role(Role.BLOCKER), "rounded_corners": layout.corners}
    return {option for option, pieces in has.items() if not pieces}


def _features(table: Table) -> list[str]:
    kinds = obstacle_counts(table)
    counts = {kind: kinds[kind] for kind in ("windmill", "bumper", "post")}
    counts["slow or slick zone"] = kinds["zone"]
    features = [
        f"A {thing}" if count == 1 else f"{count} {thing}s" for thing, count in counts.items() if count
    ]
    if layout_of(table).with_role(Role.HOLE):
        features.append("Holes lose the serve")
    if paddle_of(table).turns:
        features.append("Paddles turn")
    return features
