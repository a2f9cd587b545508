"""Whom a host lets in, and what a guest accepts. Nothing here touches the network."""

import secrets

from shufflepuck.net import protocol
from shufflepuck.net.peer import Terms
from shufflepuck.net.protocol import BadDataError, Cause, Hello, OnlineError, Refusal, Welcome
from shufflepuck.table import TableError
from shufflepuck.table.files.load import table_from_data
from shufflepuck.table.schema import as_data

_REFUSALS = (Cause.WRONG_CODE, Cause.FULL, Cause.DECLINED)


def objection_to(hello: Hello, secret: str, is_listed: bool, is_full: bool) -> Cause | None:
    """With none, a guest who has the secret is let in, and the host is asked about any other."""
    if hello.release != protocol.release():
        return Cause.OTHER_RELEASE
    has_secret = secrets.compare_digest(hello.secret.encode(), secret.encode())
    if not (has_secret or (is_listed and not hello.secret)):
        return Cause.WRONG_CODE
    return Cause.FULL if is_full else None


def refusal_for(cause: Cause) -> Refusal:
    return Refusal(protocol.release(), cause.name)


def welcome_to(terms: Terms) -> Welcome:
    host, _ = terms.names
    return Welcome(protocol.release(), host, as_data(terms.table), terms.seed)


def terms_in(answer: Welcome | Refusal, own_name: str) -> Terms:
    """For the guest. The table is checked as any other is, and can name no file. Raises `OnlineError`."""
    if answer.release != protocol.release():
        releases = f"The host has {protocol.as_name(answer.release)}, and you have {protocol.release()}."
        raise OnlineError(f"{Cause.OTHER_RELEASE.value} {releases}")
    if isinstance(answer, Refusal):
        causes = [cause for cause in _REFUSALS if cause.name == answer.cause]
        raise OnlineError(causes[0].value) if causes else BadDataError()
    try:
        table = table_from_data(answer.table, "the host's table")
    except TableError as error:
        raise OnlineError(f"The host's table cannot be played on. {error}") from None
    return Terms(table, answer.seed, (protocol.as_name(answer.name), own_name), "far")
