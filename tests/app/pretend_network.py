"""Takes the network's place for the screens. The friend at the other end is a real peer, with no socket."""

from types import SimpleNamespace

from shufflepuck import load_table
from shufflepuck.net.codes import Invitation, ListedGame
from shufflepuck.net.peer import Peer, Terms
from shufflepuck.net.protocol import Cause
from shufflepuck.runner.players import Parked

INVITATION = Invitation(bytes(32), ("192.0.2.1:4000",), None, "secret")


class Link:
    def __init__(self, network):
        self.terms = self.error = self.closed_for = self.caller = self.other = self.table = None
        self.invitation = INVITATION
        self.is_local = True
        self.inbox = []
        self.answers = []
        self.answer = self.answers.append
        self._network = network

    def send(self, datagram):
        if not self._network.is_down:
            self.other.inbox.append((self._network.now, datagram))

    def receive(self):
        arrived, self.inbox = self.inbox, []
        return arrived

    def close(self, cause=Cause.LEFT):
        if self.other and not self._network.is_down:
            self.other.closed_for = cause


class PretendNetwork:
    def __init__(self, game):
        self.now = 0.0
        self.is_down = False
        self.link = self.friend = None
        self.listed = []
        self.announced = []
        self.copied = ""
        game.online.network = game.online.clipboard = self
        update = game.update

        def update_both(inputs, elapsed, size):
            self.now += elapsed
            if self.friend:
                self.friend.update(self.now, Parked())
            update(inputs, elapsed, size)

        game.update = update_both

    def connect(self, side, table=None, name="Otter 47"):
        """The game is given that side."""
        names = ("Me", name) if side == "near" else (name, "Me")
        self.link.terms = Terms(table or self.link.table or load_table("classic"), 1, names, side)
        theirs = Link(self)
        self.link.other, theirs.other = theirs, self.link
        self.friend = Peer(
            theirs, self.link.terms._replace(side="far" if side == "near" else "near"), self.now
        )

    def list_games(self, count):
        self.listed = [ListedGame("W" * 24, "Café", INVITATION._replace(secret=""))] * count

    def clock(self):
        return self.now

    def why_unavailable(self):
        return None

    def host(self, name, table, is_local, is_listed):
        self.link = Link(self)
        return self.link

    def join(self, name, invitation):
        self.link = Link(self)
        self.link.invitation = invitation
        return self.link

    def announce(self, game):
        self.announced.append(game)
        return SimpleNamespace(close=self.announced.clear)

    def browse(self):
        return SimpleNamespace(games=self.listed, close=lambda: None)

    def copy(self, words):
        self.copied = words

    def paste(self):
        return self.copied
