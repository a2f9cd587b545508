"""Hosting and joining over iroh, which gives encrypted QUIC datagrams through most routers.

iroh is asynchronous, so each end runs it on a thread of its own. The game only polls attributes.
"""

import abc
import asyncio
import atexit
import contextlib
import secrets
import threading
import time
from collections import deque
from collections.abc import Coroutine
from typing import Any

import iroh

from shufflepuck.net import codes, handshake, protocol
from shufflepuck.net.codes import Invitation
from shufflepuck.net.peer import Terms
from shufflepuck.net.protocol import Cause, Hello, OnlineError
from shufflepuck.table import Table

_PROTOCOL_NAME = b"shufflepuck"  # the same in every release, so that a difference can be named
_SEEDS = 2**31
_MOST_WAITING = 200  # datagrams: a flood only pushes out the oldest
_MOST_CALLERS = 16  # at once
_RECEIVE_WINDOW = 2 * protocol.MOST_WELCOME_BYTES

# These are in seconds.
_RELAY_PATIENCE = 8.0
_DIAL_PATIENCE = 15.0
_HELLO_PATIENCE = 10.0
_HOST_PATIENCE = 45.0  # for the host's word on a guest from the list
_CLOSE_PATIENCE = 2.0
_REDIAL_AFTER = 2.0
_POLL = 0.05

_FAILURES = (iroh.IrohError, TimeoutError)


class IrohLink(abc.ABC):
    """It is a `Link` once it has `terms`. Until then it may fail, and then has an `error`."""

    def __init__(self) -> None:
        self.terms: Terms | None = None
        self.error: str | None = None
        self.closed_for: Cause | None = None
        self._connection: iroh.Connection | None = None
        self._heard_at = time.perf_counter()
        self._inbox: deque[tuple[float, bytes]] = deque(maxlen=_MOST_WAITING)
        self._closing_for: Cause | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        atexit.register(self.wait_until_closed)

    def send(self, datagram: bytes) -> None:
        if self._connection:
            with contextlib.suppress(iroh.IrohError):  # then it is lost, as any datagram may be
                self._connection.send_datagram(datagram)

    def receive(self) -> list[tuple[float, bytes]]:
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

    def close(self, cause: Cause = Cause.LEFT) -> None:
        self._closing_for = self._closing_for or cause

    def wait_until_closed(self) -> None:
        """So that the other end is told. iroh also aborts a process that ends while it is at work."""
        self.close()
        self._thread.join(2 * _CLOSE_PATIENCE)

    @property
    @abc.abstractmethod
    def _uses_relays(self) -> bool: ...

    @abc.abstractmethod
    async def _meet(self, endpoint: iroh.Endpoint) -> None:
        """Find the other end, and find it again after a drop. It is cancelled when the link closes."""

    async def _run(self) -> None:
        options = iroh.EndpointOptions(
            preset=iroh.preset_minimal(),  # which publishes this machine's address nowhere
            relay_mode=iroh.RelayMode.default_mode() if self._uses_relays else iroh.RelayMode.disabled(),
            alpns=[_PROTOCOL_NAME],
        )
        try:
            endpoint = await iroh.Endpoint.bind(options)
        except iroh.IrohError as error:
            self.error = f"The network cannot be used ({error.message()})."
            return
        self._spawn(self._meet(endpoint))
        while not (self._closing_for or self.error):
            await asyncio.sleep(_POLL)
        if self._connection and self._closing_for:
            self._connection.close(0, self._closing_for.name.encode())
        for task in self._tasks:
            task.cancel()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(endpoint.close(), _CLOSE_PATIENCE)
        atexit.unregister(self.wait_until_closed)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _adopt(self, connection: iroh.Connection) -> None:
        if self._connection:
            self._connection.close(0, b"")
        self._connection = connection
        self._heard_at = time.perf_counter()
        self._spawn(self._listen(connection))

    async def _listen(self, connection: iroh.Connection) -> None:
        with contextlib.suppress(iroh.IrohError):
            while True:
                datagram = await connection.read_datagram()
                self._heard_at = time.perf_counter()
                self._inbox.append((self._heard_at, datagram))
        reason = connection.close_reason() or ""
        for cause in (Cause.LEFT, Cause.LOST, Cause.IDLE, Cause.DESYNC, Cause.BAD_DATA):
            if cause.name in reason:  # any other end of a connection is a drop, which may yet be mended
                self.closed_for = cause


class Host(IrohLink):
    """Waits for one guest. It has an `invitation` as soon as it can be reached."""

    def __init__(self, name: str, table: Table, is_local: bool, is_listed: bool) -> None:
        """A local game uses no relay. A guest may ask to join a listed one without its code."""
        super().__init__()
        self.invitation: Invitation | None = None
        self.caller: str | None = None  # the name of one who waits for `answer`
        self.is_local = is_local
        self._name = name
        self.table = table  # which may be changed until a guest comes
        self._is_listed = is_listed
        self._secret = codes.new_secret()
        self._answer: bool | None = None
        self._guest_key: bytes | None = None
        self._thread.start()

    def answer(self, is_welcome: bool) -> None:
        self._answer = is_welcome

    @property
    def _uses_relays(self) -> bool:
        return not self.is_local

    async def _meet(self, endpoint: iroh.Endpoint) -> None:
        if self._uses_relays:
            with contextlib.suppress(TimeoutError):  # then the code has no relay, and the player is told
                await asyncio.wait_for(endpoint.online(), _RELAY_PATIENCE)
        address = endpoint.addr()
        by_family = sorted(address.direct_addresses(), key=lambda each: each.startswith("["))  # IPv4 first
        addresses = tuple(by_family[: codes.MOST_ADDRESSES])
        self.invitation = Invitation(address.id().to_bytes(), addresses, address.relay_url(), self._secret)
        asking = asyncio.Lock()
        while incoming := await endpoint.accept_next():
            if len(self._tasks) > _MOST_CALLERS:
                await incoming.ignore()
            else:
                self._spawn(self._receive_caller(incoming, asking))

    async def _receive_caller(self, incoming: iroh.Incoming, asking: asyncio.Lock) -> None:
        """A caller who fails or talks nonsense is simply dropped, and the game waits on."""
        with contextlib.suppress(OnlineError, *_FAILURES):
            async with asyncio.timeout(_HELLO_PATIENCE):
                connection = await (await incoming.accept()).connect()
                connection.set_receive_window(_RECEIVE_WINDOW)
                if connection.remote_id().to_bytes() == self._guest_key:  # it is back after a drop
                    self._adopt(connection)
                    return
                stream = await connection.accept_bi()
                hello = protocol.decode_hello(await stream.recv().read_to_end(protocol.MOST_HELLO_BYTES))
            objection = await self._objection_to(hello, connection, asking)
            if objection:
                await _write(stream, protocol.encode(handshake.refusal_for(objection)))
                await asyncio.wait_for(connection.closed(), _HELLO_PATIENCE)
                return
            names = self._name, protocol.as_name(hello.name)
            self._guest_key = connection.remote_id().to_bytes()
            self._adopt(connection)
            self.terms = Terms(self.table, secrets.randbelow(_SEEDS), names, "near")
            await _write(stream, protocol.encode(handshake.welcome_to(self.terms)))

    async def _objection_to(
        self, hello: Hello, connection: iroh.Connection, asking: asyncio.Lock
    ) -> Cause | None:
        objection = handshake.objection_to(hello, self._secret, self._is_listed, self.terms is not None)
        if objection or hello.secret:
            return objection
        if asking.locked():
            return Cause.DECLINED
        async with asking:
            self._answer = None
            self.caller = protocol.as_name(hello.name)
            deadline = time.perf_counter() + _HOST_PATIENCE
            while self._answer is None and not connection.close_reason() and time.perf_counter() < deadline:
                await asyncio.sleep(_POLL)
            self.caller = None
        if self.terms:
            return Cause.FULL
        return None if self._answer else Cause.DECLINED


class Guest(IrohLink):
    def __init__(self, name: str, invitation: Invitation) -> None:
        super().__init__()
        self._name = name
        self._invitation = invitation
        self._thread.start()

    @property
    def _uses_relays(self) -> bool:
        return self._invitation.relay is not None

    async def _meet(self, endpoint: iroh.Endpoint) -> None:
        try:
            connection = await asyncio.wait_for(self._dial(endpoint), _DIAL_PATIENCE)
            async with asyncio.timeout(_HOST_PATIENCE + _HELLO_PATIENCE):
                stream = await connection.open_bi()
                await _write(
                    stream, protocol.encode(Hello(protocol.release(), self._name, self._invitation.secret))
                )
                answer = await stream.recv().read_to_end(protocol.MOST_WELCOME_BYTES)
            terms = handshake.terms_in(protocol.decode_answer(answer), self._name)
        except OnlineError as error:
            self.error = str(error)
        except _FAILURES:
            self.error = Cause.NO_ANSWER.value
        else:
            self._adopt(connection)
            self.terms = terms
            await self._redial_after_drops(endpoint)

    async def _dial(self, endpoint: iroh.Endpoint) -> iroh.Connection:
        invitation = self._invitation
        host = iroh.EndpointId.from_bytes(invitation.host_key)
        address = iroh.EndpointAddr(host, invitation.relay, list(invitation.addresses))
        connection = await endpoint.connect(address, _PROTOCOL_NAME)
        connection.set_receive_window(_RECEIVE_WINDOW)
        return connection

    async def _redial_after_drops(self, endpoint: iroh.Endpoint) -> None:
        """After a long drop QUIC tries ever more seldom, so a new connection is the quicker way back."""
        while not self.closed_for:
            await asyncio.sleep(_POLL)
            if time.perf_counter() - self._heard_at > _REDIAL_AFTER:
                with contextlib.suppress(*_FAILURES):
                    self._adopt(await asyncio.wait_for(self._dial(endpoint), _REDIAL_AFTER))


async def _write(stream: iroh.BiStream, content: bytes) -> None:
    sending = stream.send()
    await sending.write_all(content)
    await sending.finish()
