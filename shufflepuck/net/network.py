"""The game's way onto the network. It opens no socket, and imports no library for one, until asked to."""

import importlib
import os
import sys
import sysconfig
import time
from typing import TYPE_CHECKING

from shufflepuck.extras import ONLINE
from shufflepuck.net.codes import Invitation, ListedGame
from shufflepuck.table import Table

if TYPE_CHECKING:
    from shufflepuck.net.discovery import Browser, Listing
    from shufflepuck.net.iroh_link import Guest, Host

RELAY_NOTICE = (
    "Play over the internet goes by way of iroh's public relays. They see your address, "
    "but not the game, which is encrypted."
)
NO_RELAY = "No relay could be reached, so this code works only on your own network."


def has_wheel() -> bool:
    """Whether iroh comes ready-made for this machine. The `online` extra has the same conditions."""
    build = sysconfig.get_platform()
    if sys.platform == "darwin":
        return os.uname().machine == "arm64"
    return build in ("linux-x86_64", "linux-aarch64", "win-amd64")


def can_install() -> bool:
    return has_wheel() and ONLINE.can_install


class Network:
    clock = staticmethod(time.perf_counter)  # by which links stamp their datagrams

    def why_unavailable(self) -> str | None:
        """Why there can be no network play just now, and the mend."""
        if not (has_wheel() or ONLINE.is_installed):
            return "Online play needs the library iroh, which is not made for this kind of computer."
        if reason := ONLINE.why_missing():
            return reason
        try:
            importlib.import_module("iroh")
        except (ImportError, OSError) as error:
            return f"Online play needs the library iroh, which does not load on this system ({error})."
        return None

    def host(self, name: str, table: Table, is_local: bool, is_listed: bool) -> "Host":
        from shufflepuck.net.iroh_link import Host

        return Host(name, table, is_local, is_listed)

    def join(self, name: str, invitation: Invitation) -> "Guest":
        from shufflepuck.net.iroh_link import Guest

        return Guest(name, invitation)

    def announce(self, game: ListedGame) -> "Listing":
        from shufflepuck.net.discovery import Listing

        return Listing(game)

    def browse(self) -> "Browser":
        from shufflepuck.net.discovery import Browser

        return Browser()
