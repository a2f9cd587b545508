"""Listing games on the local network, by multicast DNS. A listing holds no secret: its host is asked."""

import contextlib
import threading

import zeroconf

from shufflepuck.net import codes
from shufflepuck.net.codes import ListedGame
from shufflepuck.net.protocol import OnlineError, as_name

_SERVICE = "_shufflepuck._udp.local."
_MOST_GAMES = 32
_PATIENCE_MS = 2000
_LONGEST_VALUE = 240  # bytes in a record of text


class Listing:
    """Lists a game until it is closed. Where the network allows no multicast, the code still works."""

    def __init__(self, game: ListedGame) -> None:
        self._is_closed = threading.Event()
        threading.Thread(target=self._announce, args=[game], daemon=True).start()

    def close(self) -> None:
        self._is_closed.set()

    def _announce(self, game: ListedGame) -> None:
        with contextlib.suppress(OSError, RuntimeError, zeroconf.Error), zeroconf.Zeroconf() as responder:
            responder.register_service(service_of(game), cooperating_responders=True)  # its name is unique
            self._is_closed.wait()


class Browser(zeroconf.ServiceListener):
    """Where the network allows no multicast, it finds nothing."""

    def __init__(self) -> None:
        self._games: dict[str, ListedGame] = {}
        self._zeroconf: zeroconf.Zeroconf | None = None
        with contextlib.suppress(OSError, RuntimeError):
            self._zeroconf = zeroconf.Zeroconf()
            self._zeroconf.add_service_listener(_SERVICE, self)

    @property
    def games(self) -> list[ListedGame]:
        return list(self._games.copy().values())

    def close(self) -> None:
        if self._zeroconf:
            threading.Thread(target=self._zeroconf.close, daemon=True).start()  # a frame must not wait

    def add_service(self, zc: zeroconf.Zeroconf, type_: str, name: str) -> None:
        with contextlib.suppress(zeroconf.Error):
            service = zc.get_service_info(type_, name, _PATIENCE_MS)
            game = game_in(service) if service else None
            if game and len(self._games) < _MOST_GAMES:
                self._games[name] = game

    def update_service(self, zc: zeroconf.Zeroconf, type_: str, name: str) -> None:
        self.add_service(zc, type_, name)

    def remove_service(self, zc: zeroconf.Zeroconf, type_: str, name: str) -> None:
        self._games.pop(name, None)


def service_of(game: ListedGame) -> zeroconf.ServiceInfo:
    """Its code has neither the secret nor a relay."""
    key, addresses, _, _ = game.invitation
    label = key.hex()[:16]
    while len(code := codes.code_of(codes.Invitation(key, addresses))) > _LONGEST_VALUE:
        addresses = addresses[:-1]
    return zeroconf.ServiceInfo(
        _SERVICE,
        f"{label}.{_SERVICE}",
        port=0,  # the code has it
        properties={"host": game.host, "table": as_name(game.table), "code": code},
        server=f"{label}.local.",  # or it would be this machine's name
        addresses=[codes.ip_of(address).packed for address in addresses],
    )


def game_in(service: zeroconf.ServiceInfo) -> ListedGame | None:
    """None unless it is a sound listing. Joining it never leads to a relay."""
    words = service.decoded_properties
    try:
        key, addresses, _, _ = codes.invitation_in(words.get("code") or "")
    except OnlineError:
        return None
    host, table = (as_name(words.get(name) or "") for name in ("host", "table"))
    return ListedGame(host, table, codes.Invitation(key, addresses))
