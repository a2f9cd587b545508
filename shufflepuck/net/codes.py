"""Where a game is: as the code that its host gives a guest, or as an entry in the local network's list."""

import base64
import ipaddress
import secrets
import zlib
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from shufflepuck.net.protocol import OnlineError, Words

MOST_ADDRESSES = 6
KEY_BYTES = 32
_PREFIX = "puck-"
_LONGEST_CODE = 2000  # characters
_SECRET_BYTES = 8
_CHECK_BYTES = 4
_PORT_BYTES = 2
_BASE32_GROUP = 8  # characters


class Invitation(NamedTuple):
    host_key: bytes  # it is public, and lets nobody else pose as the host
    addresses: tuple[str, ...]  # such as 192.0.2.1:4000 or [2001:db8::1]:4000
    relay: str | None = None  # a game on a local network has none
    secret: str = ""  # a listed game has none, and its host is asked instead


class ListedGame(NamedTuple):
    host: str
    table: str
    invitation: Invitation


class _Packed(msgspec.Struct, array_like=True):
    host_key: Annotated[bytes, Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    addresses: Annotated[list[bytes], Meta(max_length=MOST_ADDRESSES)]
    relay: Words | None
    secret: Words


def new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def code_of(invitation: Invitation) -> str:
    host_key, addresses, relay, secret = invitation
    content = msgspec.msgpack.encode(_Packed(host_key, [_pack(each) for each in addresses], relay, secret))
    return _PREFIX + base64.b32encode(content + _check(content)).decode().rstrip("=").lower()


def invitation_in(code: str) -> Invitation:
    """A chat may have broken the code over lines, quoted it or changed its case. Raises `OnlineError`."""
    _, prefix, letters = "".join(code[:_LONGEST_CODE].split()).lower().partition(_PREFIX)
    if not prefix:
        raise OnlineError(f'That is not the code of a game, which starts with "{_PREFIX}". Copy it again.')
    letters = letters.rstrip("\"'`.,!)>")
    try:
        checked = base64.b32decode(letters + "=" * (-len(letters) % _BASE32_GROUP), casefold=True)
        content = checked[:-_CHECK_BYTES]
        if content + _check(content) != checked:
            raise ValueError("the check fails")
        packed = msgspec.msgpack.decode(content, type=_Packed)
        return Invitation(packed.host_key, tuple(map(_unpack, packed.addresses)), packed.relay, packed.secret)
    except (ValueError, msgspec.DecodeError):
        raise OnlineError(
            "That code is cut short or mistyped. Copy all of it, with nothing after it."
        ) from None


def ip_of(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """Raises `ValueError`."""
    return ipaddress.ip_address(address.rpartition(":")[0].strip("[]"))


def _pack(address: str) -> bytes:
    return ip_of(address).packed + int(address.rpartition(":")[2]).to_bytes(_PORT_BYTES)


def _unpack(packed: bytes) -> str:
    ip = ipaddress.ip_address(packed[:-_PORT_BYTES])
    port = int.from_bytes(packed[-_PORT_BYTES:])
    return f"[{ip}]:{port}" if ip.version == 6 else f"{ip}:{port}"


def _check(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECK_BYTES)
