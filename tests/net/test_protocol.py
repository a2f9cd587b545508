"""What a stranger sends is data under limits: it is taken or refused, and nothing else."""

import ipaddress
import random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shufflepuck import load_table
from shufflepuck.net import codes, discovery, handshake, protocol
from shufflepuck.net.codes import Invitation, ListedGame
from shufflepuck.net.peer import Terms
from shufflepuck.net.protocol import BadDataError, Cause, Hello, OnlineError, Refusal, Status
from tests.maps import SHIPPED

INVITATION = Invitation(
    bytes(range(32)), ("192.0.2.1:4000", "[2001:db8::1]:65535"), "https://relay.test/", "s"
)
steps = st.integers(-1000 * 2**16, 1000 * 2**16)
anything = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=14) | st.dictionaries(st.text(max_size=8), inner, max_size=5),
)


def status_with(commands):
    return Status(1, None, 0, True, False, 0, 0, 0, 0, len(commands), protocol.packed(commands), 0, 0)


def welcome_on(table):
    return handshake.welcome_to(Terms(table, 7, ("Host", "Guest"), "near"))


def mutated(content, rng):
    damaged = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        place = rng.randrange(len(damaged))
        damaged[place : place + rng.choice([0, 1, 1, 9])] = rng.randbytes(rng.choice([1, 1, 1, 5]))
    return bytes(damaged)


@given(st.lists(st.tuples(steps, steps, steps), max_size=50))
def test_any_commands_arrive_exactly(commands):
    assert protocol.commands_in(protocol.decode_status(protocol.encode(status_with(commands)))) == commands


def test_a_resting_hand_costs_no_more_for_resting_longer():
    sizes = {len(protocol.encode(status_with([(70_000, -9, 0)] * count))) for count in (2, 20, 120)}
    assert len(sizes) == 1


@given(anything)
@pytest.mark.slow
def test_any_value_is_decoded_or_refused(value):
    for decode in (protocol.decode_hello, protocol.decode_answer, protocol.decode_status):
        try:
            assert isinstance(decode(msgspec.msgpack.encode(value)), msgspec.Struct)
        except BadDataError:
            continue


def test_damaged_messages_are_taken_or_refused(classic):
    rng = random.Random(1)
    readers = {
        protocol.encode(Hello(protocol.release(), "Guest", "secret")): protocol.decode_hello,
        protocol.encode(status_with([(1, 2, 3), (500, 2, 1)])): lambda content: protocol.commands_in(
            protocol.decode_status(content)
        ),
        protocol.encode(welcome_on(classic)): lambda content: handshake.terms_in(
            protocol.decode_answer(content), "Guest"
        ),
    }
    for content, read in readers.items():
        refused = 0
        for _ in range(1000):
            try:
                read(mutated(content, rng))
            except OnlineError:
                refused += 1
        assert 0 < refused < 1000


@pytest.mark.parametrize(
    "content",
    [
        b"\xdd\xff\xff\xff\xff",  # a list that claims four billion items
        b"\x82\xa4type\xa7welcome\xa5table\x81\xa1a" + b"\x91" * 500_000,  # lists within lists
        b"\x00" * (protocol.MOST_WELCOME_BYTES + 1),
    ],
    ids=["long", "deep", "large"],
)
def test_what_is_past_the_limits_is_refused(content):
    with pytest.raises(BadDataError):
        protocol.decode_answer(content)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_guest_gets_the_hosts_very_table(name):
    table = load_table(name, {"rails.restitution": 0.123456789})
    terms = handshake.terms_in(protocol.decode_answer(protocol.encode(welcome_on(table))), "Me")
    assert terms == Terms(table, 7, ("Host", "Me"), "far")


def test_a_hosts_table_cannot_read_a_file_of_the_guests(classic):
    welcome = welcome_on(classic)
    welcome.table["map"] = {"file": "tests/samples/map-1.txt"}
    with pytest.raises(OnlineError, match="cannot be played on"):
        handshake.terms_in(welcome, "Me")


@given(st.text())
def test_a_name_is_one_short_line_with_no_control_codes(text):
    name = protocol.as_name(f"{text}\x1b[2J\n\u202e")
    assert 0 < len(name) <= protocol.LONGEST_NAME and not set(name) & set("\x1b\n\r\t\u202e\x00")


@pytest.mark.parametrize(
    ("secret", "is_listed", "is_full", "objection"),
    [
        ("right", False, False, None),
        ("", True, False, None),
        ("", False, False, Cause.WRONG_CODE),
        ("wrong ß", True, False, Cause.WRONG_CODE),
        ("wrong", False, True, Cause.WRONG_CODE),
        ("right", False, True, Cause.FULL),
        ("", True, True, Cause.FULL),
    ],
)
def test_only_the_holder_of_the_code_gets_in_unasked(secret, is_listed, is_full, objection):
    hello = Hello(protocol.release(), "Guest", secret)
    assert handshake.objection_to(hello, "right", is_listed, is_full) is objection


def test_another_release_is_named_and_a_refusal_never_brings_its_own_words():
    assert handshake.objection_to(Hello("9.0", "Guest", "s"), "s", False, False) is Cause.OTHER_RELEASE
    with pytest.raises(OnlineError, match=r"different releases.*The host has 9\.0, and you have \d"):
        handshake.terms_in(Refusal("9.0", "OTHER_RELEASE"), "Me")
    with pytest.raises(OnlineError, match="is full"):
        handshake.terms_in(handshake.refusal_for(Cause.FULL), "Me")
    with pytest.raises(BadDataError):
        handshake.terms_in(Refusal(protocol.release(), "Visit my site"), "Me")


@pytest.mark.parametrize("form", ["{}", "Code: {}\r\n", "`{}`", '"{}".', "  {} "])
def test_a_code_reads_as_a_chat_passes_it_on(form):
    code = codes.code_of(INVITATION)
    for pasted in (code, code.upper(), f"{code[:60]}\n{code[60:]}"):
        assert codes.invitation_in(form.format(pasted)) == INVITATION


def test_a_slip_in_a_code_never_leads_to_another_game():
    code = codes.code_of(INVITATION)
    slips = [code[:place] for place in range(len(code))]
    slips += [code[:place] + "é7"[place % 2] + code[place + 1 :] for place in range(len(code) - 1)]
    for slip in set(slips) - {code}:
        with pytest.raises(OnlineError, match="Copy"):
            codes.invitation_in(slip)


def test_a_listing_has_no_secret_and_no_relay_and_fits_its_record():
    many = tuple(f"[{ipaddress.ip_address(2**127 + number)}]:9" for number in range(codes.MOST_ADDRESSES))
    for addresses in (INVITATION.addresses, many):
        service = discovery.service_of(
            ListedGame("Host", "Стол" * 99, INVITATION._replace(addresses=addresses))
        )
        host, table, (key, listed, relay, secret) = discovery.game_in(service)
        assert (host, table, key, relay, secret) == ("Host", "Стол" * 6, INVITATION.host_key, None, "")
        assert listed and listed == addresses[: len(listed)]
