"""Scenes over real sockets. test_over_iroh.py runs each inside a namespace, and nothing else may."""

import socket
import subprocess
import sys
import time

from shufflepuck import load_table
from shufflepuck.net import protocol
from shufflepuck.net.codes import ListedGame
from shufflepuck.net.network import Network
from shufflepuck.net.peer import Peer
from shufflepuck.net.protocol import Cause
from shufflepuck.runner.players import Parked

network = Network()


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return outcome


def hosting(is_listed=False):
    host = network.host("Host", load_table("cafe"), is_local=True, is_listed=is_listed)
    return host, until(lambda: host.invitation)


def refusal_of(invitation):
    guest = network.join("Stranger", invitation)
    return until(lambda: guest.error)


def codes():
    host, invitation = hosting()
    assert invitation.relay is None
    assert refusal_of(invitation._replace(secret="guess")) == Cause.WRONG_CODE.value
    assert refusal_of(invitation._replace(secret="")) == Cause.WRONG_CODE.value
    assert host.terms is None
    guest = network.join("Guest\x1b", invitation)
    assert until(lambda: guest.terms)[:2] == host.terms[:2] and host.terms.names == ("Host", "Guest\ufffd")
    assert refusal_of(invitation) == Cause.FULL.value
    host.close(Cause.DESYNC)
    assert until(lambda: guest.closed_for) is Cause.DESYNC
    sys.modules["shufflepuck.net.iroh_link"]._DIAL_PATIENCE = 0.5
    assert refusal_of(invitation) == Cause.NO_ANSWER.value


def releases():
    _, invitation = hosting()
    answers = iter(["the guest's", "the host's", "the host's", "the guest's", "the guest's"])
    protocol.release = lambda: next(answers)
    assert refusal_of(invitation).endswith("The host has the host's, and you have the guest's.")


def listing():
    host, invitation = hosting(is_listed=True)
    browser = network.browse()
    announcement = network.announce(ListedGame("Host", "Café", invitation))
    [game] = until(lambda: browser.games)
    assert (game.host, game.table, game.invitation.secret) == ("Host", "Café", "")
    for is_welcome in (False, True):
        guest = network.join("Guest", game.invitation)
        assert until(lambda: host.caller) == "Guest" and host.terms is None
        host.answer(is_welcome)
        until(lambda guest=guest: guest.error or guest.terms)
        assert guest.error == (None if is_welcome else Cause.DECLINED.value)
    announcement.close()
    until(lambda: not browser.games)


def drop(seconds):
    """How long a peer waits is tested in memory. Here, a busy machine may be slow to dial again."""
    sys.modules["shufflepuck.net.peer"]._REDIALLING = 60
    host, invitation = hosting()
    guest = network.join("Guest", invitation)
    peers = [Peer(link, until(lambda link=link: link.terms), network.clock()) for link in (guest, host)]

    def play_until(condition):
        def frame():
            for peer in peers:
                peer.is_ready = True
                peer.update(network.clock(), Parked())
                assert peer.ended_for is None
            return condition()

        until(frame)

    play_until(lambda: peers[0].match.confirmed_ticks > 20)
    subprocess.run(["nft", "add rule inet lossy in meta l4proto udp drop"], check=True)
    dropped_at = time.monotonic()
    play_until(lambda: time.monotonic() > dropped_at + float(seconds))
    stopped_at = peers[0].match.confirmed_ticks
    assert all(peer.silence for peer in peers)
    subprocess.run(["nft", "flush chain inet lossy in"], check=True)
    play_until(lambda: all(peer.match.confirmed_ticks > stopped_at + 200 for peer in peers))


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this only in a network with no way out"
    globals()[sys.argv[1]](*sys.argv[2:])
