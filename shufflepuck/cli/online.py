"""The `host` and `join` commands: in the window, or with a bot and none."""

import functools
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shufflepuck.bots.kernel.rollout import load_kernels
from shufflepuck.bots.loading import display_name, load_bot
from shufflepuck.cli import console
from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.console import BadInput
from shufflepuck.cli.options import BOT, json_option, set_option, table_option
from shufflepuck.cli.output_files import REPLAY, writing
from shufflepuck.cli.play import open_window, run_against
from shufflepuck.extras import ONLINE
from shufflepuck.net import codes
from shufflepuck.net.codes import Invitation
from shufflepuck.net.network import NO_RELAY, RELAY_NOTICE, Network, can_install
from shufflepuck.net.peer import Peer
from shufflepuck.net.protocol import Cause, OnlineError, as_name
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.runner import LONGEST_GAME
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.storage.recording import MatchRecording
from shufflepuck.table import Table
from shufflepuck.table.files.hot_reload import LiveTable

if TYPE_CHECKING:
    from shufflepuck.app.game import Game
    from shufflepuck.net.iroh_link import IrohLink

_FRAME = 0.008  # s between a bot's turns at the link
_AFTERGLOW = 1.2  # s for which a bot plays on after the last goal, so that a person's picture does too

Report = dict[str, Any]

_bot_option = click.option(
    "--bot", type=BOT, metavar="BOT", help="Let an opponent, or file.py:Class, play for you, with no window."
)
_record_option = click.option("--record", type=REPLAY, help="Write a replay there.")


@click.command(cls=CheckedCommand)
@table_option
@set_option
@click.option("--lan", is_flag=True, help="Play on the local network only, with no relay.")
@_bot_option
@_record_option
@json_option
def host(
    table: str, overrides: dict[str, str], lan: bool, bot: str | None, record: Path | None, as_json: bool
) -> None:
    """Wait for one guest, and play the near end."""
    live = LiveTable(table, overrides)
    _check_network(uses_relays=not lan)
    if bot:
        link_for = functools.partial(_host_for_a_bot, live.table, lan)
        report = run_against(bot, functools.partial(_play_with_bot, link_for, bot, record))
    else:
        setup = MatchSetup(Mode.ONLINE, table, opponent="", overrides=overrides)
        report = _play_in_window(lambda game: game.online.host(setup, lan, live), record)
    _print(report, as_json)


@click.command(cls=CheckedCommand)
@click.argument("code")
@_bot_option
@_record_option
@json_option
def join(code: str, bot: str | None, record: Path | None, as_json: bool) -> None:
    """Play the far end, on the table of the host who gave you CODE."""
    try:
        invitation = codes.invitation_in(code)
    except OnlineError as error:
        raise BadInput(str(error)) from None
    _check_network(uses_relays=invitation.relay is not None)
    if bot:
        link_for = functools.partial(_join_for_a_bot, invitation)
        report = run_against(bot, functools.partial(_play_with_bot, link_for, bot, record))
    else:
        report = _play_in_window(lambda game: game.online.join(invitation), record)
    _print(report, as_json)


def _check_network(uses_relays: bool) -> None:
    if can_install():
        ONLINE.require()
    if reason := Network().why_unavailable():
        raise click.ClickException(reason)
    if uses_relays:
        click.echo(RELAY_NOTICE, err=True)


def _print_code(code: str) -> None:
    click.echo(f"Code: {code}", err=True)


def _play_in_window(opening: "Callable[[Game], object]", record: Path | None) -> Report:
    games = []

    def begin(game: "Game") -> None:
        games.append(game)
        game.online.record = record
        game.online.on_code = _print_code
        opening(game)

    open_window(begin)
    return _report_on(games[0].online.last_peer if games else None)


def _host_for_a_bot(table: Table, is_local: bool, name: str) -> "IrohLink":
    """Nobody is there to be asked about a guest, so the game is not listed."""
    link = Network().host(name, table, is_local, is_listed=False)
    while not (link.invitation or link.error):
        time.sleep(_FRAME)
    if link.invitation:
        if not (is_local or link.invitation.relay):
            click.echo(NO_RELAY, err=True)
        _print_code(codes.code_of(link.invitation))
    return link


def _join_for_a_bot(invitation: Invitation, name: str) -> "IrohLink":
    return Network().join(name, invitation)


def _play_with_bot(link_for: "Callable[[str], IrohLink]", name: str, record: Path | None) -> Report:
    load_bot(name)  # a mistake shows before anybody is kept waiting
    load_kernels()
    link = link_for(as_name(display_name(name)))
    try:
        while not link.terms:
            if link.error:
                raise click.ClickException(link.error)
            time.sleep(_FRAME)
        return _play_to_end(Peer(link, link.terms, Network.clock()), name, record)
    finally:
        link.wait_until_closed()


def _play_to_end(peer: Peer, name: str, record: Path | None) -> Report:
    """It always records, since a fault cannot be looked into without a replay."""
    match = peer.match
    bot = load_bot(name, match.seed + (match.side == "far"))
    with writing(record or Path()):
        recording = MatchRecording(match.confirmed, match.seed, peer.terms.names, record)
    match.runner.listeners.append(recording)
    peer.is_ready = True
    leave_at = float("inf")
    try:
        while not peer.ended_for and peer.clock < LONGEST_GAME and Network.clock() < leave_at:
            peer.update(Network.clock(), bot)
            if peer.is_result_shared:
                leave_at = min(leave_at, Network.clock() + _AFTERGLOW)
            time.sleep(_FRAME)
    finally:
        notice = recording.take_notice()
        replay = recording.close(is_kept_for_good=True)
        cause = peer.ended_for if peer.ended_for is Cause.DESYNC or not match.confirmed.over else None
        if replay and not record and not (cause and cause.is_a_fault):
            replay.unlink()
    if notice:
        click.echo(notice, err=True)
    if cause:
        raise click.ClickException(cause.explained(replay))
    return _report_on(peer)


def _report_on(peer: Peer | None) -> Report:
    """Of its last match."""
    if peer is None:
        return {"score": [0, 0], "winner": None, "ticks": 0, "rollbacks": 0}
    match = peer.match
    return {
        "score": list(match.confirmed.score),
        "winner": match.confirmed.winner,
        "ticks": match.final_tick or match.confirmed_ticks,
        "rollbacks": match.rollbacks,
    }


def _print(report: Report, as_json: bool) -> None:
    if as_json:
        console.print_json(report)
    elif report["ticks"]:
        near, far = report["score"]
        endings = {"near": "The host won", "far": "The guest won", None: "The match was left undecided"}
        console.say(f"{endings[report['winner']]}. Host {near}, guest {far}.")
