"""A faulty client is told why and spoils nothing for others; a faulty server cannot hang or crash a client."""

import re
import sqlite3
from contextlib import closing

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from support.network import Network
from tetrarium.core.errors import TetrariumError
from tetrarium.online.client.identity import token_for
from tetrarium.online.protocol import limits
from tetrarium.online.protocol.address import parse_address
from tetrarium.online.protocol.messages import (
    PROTOCOL,
    Begin,
    Enter,
    Hello,
    Moves,
    Offer,
    Pulse,
    Readiness,
    Relay,
    Resign,
    Resume,
    RoomForm,
    Said,
    Verdict,
    encode,
    read_news,
    read_request,
)
from tetrarium.stacker.rules.handling import Handling
from tetrarium.stacker.rules.inputs import Action, Key
from tetrarium.views.strokes import Stroke


@pytest.fixture
def network():
    return Network()


@pytest.fixture
def trio(network):
    """A round in which the first is about to go wrong."""
    remotes = network.join("faulty"), network.join("ana", "greedy", 200), network.join("kata", "greedy", 200)
    network.gather(*remotes)
    network.start(*remotes)
    yield remotes
    before = remotes[2].client.round.match.time
    network.run(5000)
    for bystander in remotes[1:]:
        assert (bystander.failure, bystander.notices, bystander.client.round.corrections) == (None, "", 0)
    assert remotes[2].client.round.match.time > before + 2500 or remotes[2].rounds


def tamper(remote, change):
    """Rewrites each report as it leaves."""
    send = remote.wire.send

    def tampered(data):
        request = read_request(data)
        if request := change(request) if isinstance(request, Moves) else request:
            send(encode(request))

    remote.wire.send = tampered


def reason_out(watcher):
    exit = watcher.client.round.seats[0].exit
    return exit and exit.reason


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ([b""], "could not be read"),
        ([b"\xc1 no message"], "could not be read"),
        ([b"\x91" * 100_000], "could not be read"),
        ([msgspec.msgpack.encode(["Moves", 0, 0, 0, [[0, 30]]])], "could not be read"),
        ([msgspec.msgpack.encode(["\x1b[2J"])], "could not be read"),
        ([encode(Hello(PROTOCOL))], "hello twice"),
        ([encode(Enter("other"))], "leave one room"),
        ([encode(Pulse(0))] * 400, "60 messages a second"),
    ],
    ids=range(8),
)
def test_a_bad_message_ends_its_own_connection(network, trio, messages, cause):
    for message in messages:
        trio[0].wire.send(message)
    network.run(100)
    assert cause in str(trio[0].failure)
    assert str(trio[0].failure).isprintable()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda moves: replace(moves, clock=moves.clock + 1000), "clock ran ahead"),
        (lambda moves: replace(moves, clock=2**63), "clock ran ahead"),
        (lambda moves: replace(moves, hash=moves.hash and "0" * 32), "differs from the server's"),
        (lambda moves: replace(moves, hash=""), "hash did not come"),
        (lambda moves: replace(moves, inputs=[(-3000, 0)]), "out of order"),
        (lambda moves: replace(moves, inputs=[(moves.clock, -900)]), "not offered"),
        (lambda moves: replace(moves, inputs=[(moves.clock, 2)] * 500, hash=""), "250 inputs a second"),
    ],
)
def test_false_reports_are_corrected_and_then_cost_the_round(network, trio, change, cause):
    tamper(trio[0], change)
    network.until(lambda: reason_out(trio[1]), limit=20_000)
    network.run(100)
    assert cause in reason_out(trio[1])
    assert trio[0].notices.count(cause) == limits.MOST_STRIKES
    assert (trio[0].failure, trio[0].client.round.playing) == (None, False)


def test_a_board_that_strays_is_put_back(network, trio):
    round = trio[0].client.round
    round.seats[0].raise_row([0])
    network.run(1500)
    assert (round.corrections, round.playing, round.seats[0].field.top) == (1, True, 0)


def test_a_stalled_clock_is_stepped_by_the_server_until_the_grace_ends(network):
    trio = network.gather(network.join("faulty"), network.join("ana", "greedy"), options={"attack": "none"})
    network.start(*trio)
    tamper(trio[0], lambda moves: None)
    network.run(limits.GRACE - 1000)
    assert "came too late" in trio[0].notices
    assert trio[1].client.round.match.time > limits.GRACE - 1200 - limits.WINDOW
    network.run(1200)
    assert trio[1].rounds[0].match.result().seats[1].reason == "Put out: nothing came for 20 seconds"


def test_garbage_that_is_not_accepted_comes_all_the_same(network, trio):
    receive = trio[0].wire.receive
    trio[0].wire.receive = lambda: (
        None if (data := receive()) and isinstance(read_news(data), Offer) else data
    )
    network.until(lambda: trio[0].notices)
    assert "not accepted in time" in trio[0].notices
    assert trio[0].client.round.seats[0].stats.received > 0


def test_a_client_that_stops_reading_is_sent_away_and_learns_why(network, trio, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_BACKLOG", 2000)
    wire = trio[0].wire
    wire.receive = lambda: None
    network.until(lambda: wire.guest.gone, limit=limits.SILENCE)
    assert wire.guest.peer.backlog < 2500
    wire.receive = wire.down.take
    network.run(10)
    assert "unread" in str(trio[0].failure)


@pytest.mark.parametrize("noticed", [True, False])
def test_a_dropped_player_gets_the_seat_back_with_keys_let_go(network, trio, noticed):
    round = trio[0].client.round
    round.press(Key(Action.SOFT_DROP, Stroke.PRESS), trio[0].now)
    network.run(100)
    trio[0].wire.cut(noticed)
    trio[0].offline_until = network.now + 8000
    network.run(7000)
    assert trio[0].client.reconnecting
    network.run(2000)
    assert (trio[0].client.round, round.playing, round.seats[0].pressed) == (round, True, {})
    pieces = round.seats[0].stats.pieces
    round.press(Key(Action.HARD_DROP), trio[0].now)
    network.run(200)
    assert trio[1].client.round.seats[0].stats.pieces == pieces + 1


def test_a_player_who_stays_away_is_out_and_is_told(network, trio):
    trio[0].wire.cut()
    trio[0].offline_until = 10**9
    network.run(limits.GRACE + 1000)
    assert str(trio[0].failure) == "lost the connection to ws://server.test: reset"
    assert reason_out(trio[1])
    assert [each.name for each in trio[1].client.roster.attendees] == ["ana", "kata"]


def test_a_restarted_server_takes_players_back_without_their_round(network):
    ana, kata = network.gather(network.join("ana"), network.join("kata"))
    network.start(ana, kata)
    network.hub = network.hubs[""] = Network().hub
    for remote in (ana, kata):
        remote.wire.cut()
    network.run(1000)
    assert (ana.client.round, ana.notices) == (None, "the server no longer has the round that you were in")
    network.start(ana, kata)


def test_a_round_that_ended_during_a_drop_still_arrives(network):
    ana, kata = network.gather(network.join("ana"), network.join("kata"))
    network.start(ana, kata)
    ana.wire.cut()
    ana.offline_until = network.now + 5000
    kata.client.send(Resign())
    network.until(lambda: ana.rounds)
    assert ana.rounds[0].match.digest() == kata.rounds[0].match.digest()


@pytest.mark.parametrize(
    ("requests", "cause"),
    [
        ([Hello(PROTOCOL + 1)], "the server's needs an upgrade"),
        ([Hello(PROTOCOL, "up", b"short")], "at least 16 bytes"),
        ([Hello(PROTOCOL, "\x1b[2J", b"t" * 32)], "one line of text"),
        ([Hello(PROTOCOL, "\u0301 ", b"t" * 32)], "must not be empty"),
        ([Hello(PROTOCOL, "u" * 21, b"t" * 32)], "at most 20 characters"),
        ([Pulse(0)], "must be a hello"),
        ([], "no hello came"),
        ([Hello(PROTOCOL, "up", b"t" * 32), Enter("den", handling=Handling(das=-1))], "das must be"),
        ([Hello(PROTOCOL, "up", b"t" * 32), *[Enter("nowhere")] * 9], "too often"),
    ],
)
def test_a_stranger_is_told_what_is_wrong(network, trio, requests, cause):
    wire = network.connect()
    for request in requests:
        wire.send(encode(request))
    network.run(100 if requests else limits.LONGEST_HELLO + 100)
    assert any(cause in repr(read_news(data)) for _, data in wire.down.waiting if isinstance(data, bytes))


def test_a_false_claim_on_rejoining_ends_that_connection(network, trio):
    trio[0].client.round.resume = lambda: Resume(trio[0].client.round.number, [10**6] * 3)
    trio[0].wire.cut()
    network.run(1000)
    assert "more of the round than has happened" in str(trio[0].failure)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MOST_CONNECTIONS", "server is full"),
        ("MOST_ROOMS", "limit of 1 rooms"),
        ("MOST_BOTS", "at most 1 bots"),
    ],
)
def test_a_full_server_says_so(network, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 1)
    network.gather(network.join("ana"), fill=2)
    (kata,) = network.gather(network.join("kata"), room="other", fill=2)
    assert cause in f"{kata.failure} {kata.client.refusal}"


def test_a_result_that_cannot_be_stored_is_still_told(network):
    ana, kata = network.gather(network.join("ana"), network.join("kata"))
    network.start(ana, kata)
    with closing(sqlite3.connect(network.database)) as database:
        database.execute("DROP TABLE rounds")
    kata.client.send(Resign())
    network.until(lambda: ana.rounds)
    assert ana.notices == "the server could not store this result"


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (lambda round: b"<html>", "not a sound Tetrarium server"),
        (lambda round: Said("ana", "\x1b]0;x\x07"), "not a sound"),
        (lambda round: Said("ana\n", "hi"), "not a sound"),
        (lambda round: Relay(0, 0, [0], [], []), "seats that the round does not have"),
        (lambda round: Relay(0, 0, [0] * 3, [], [(0, 7, 1)]), "seats that the round does not have"),
        (lambda round: Relay(0, 0, [0] * 3, [(1, [(-3000, 0)])], []), "out of order"),
        (lambda round: Relay(0, 2**40, [0] * 3, [], []), "not a sound"),
        (lambda round: Begin(1, replace(round.match.setup, mode="os"), 0, 0, True), "unknown mode"),
        (
            lambda round: Begin(
                1, replace(round.match.setup, seed=2**64 - 1, options={"width": "x"}), 0, 0, True
            ),
            "width",
        ),
        (lambda round: Begin(1, round.match.setup, 0, 0, True, 99), "you need an upgrade"),
        (lambda round: Verdict("0" * 32), "came out otherwise"),
    ],
)
def test_a_client_refuses_what_no_sound_server_sends(network, trio, forge, cause):
    news = forge(trio[0].client.round)
    trio[0].wire.down.put(news if isinstance(news, bytes) else encode(news))
    network.run(100)
    assert cause in str(trio[0].failure)
    assert str(trio[0].failure).isprintable()


def test_a_silent_server_gives_a_message_and_no_hang(network):
    ana = network.join("ana", delay=10**9)
    network.run(limits.SILENCE + 100)
    assert str(ana.failure) == "cannot reach ws://server.test: no answer in 6 seconds"


def test_a_damaged_message_never_raises_anything_unforeseen():
    network = Network(step=50)

    @given(st.integers(0, 10**6), st.integers(0, 255), st.integers(0, 60), st.booleans())
    def check(position, byte, nth, upward):
        name = f"p{network.now}"
        remote, count = network.join(name, "greedy", 300), iter(range(10**6))
        remote.client.enter(name, room_form=RoomForm("teams", {"width": "6"}, fill=2))
        remote.tick()
        pipe = remote.wire.up if upward else remote.wire.down
        take = pipe.take

        def damaged():
            data = take()
            if isinstance(data, bytes) and next(count) == nth // (1 + 9 * (position % 2)):
                at = position // 2 % len(data)
                return data[:at] + bytes([byte]) + data[at + 1 :]
            return data

        setattr(*((pipe, "take") if upward else (remote.wire, "receive")), damaged)
        network.run(200)
        remote.client.send(Readiness(ready=True))
        network.run(3500)
        assert not re.search("log has the cause", f"{remote.failure} {remote.client.refusal}")
        remote.client.close()
        network.remotes.clear()
        network.run(100)

    check()


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (" 192.168.1.5 ", "ws://192.168.1.5:4744"),
        ("example.org:9", "ws://example.org:9"),
        ("HTTPS://example.org/blocks/", "wss://example.org/blocks"),
        ("[::1]", "ws://[::1]:4744"),
    ],
)
def test_addresses_are_read_as_people_type_them(text, url):
    assert parse_address(text).url == url


@pytest.mark.parametrize(
    "text", ["", "ftp://x", "x:port", "x:99999", "a b", "ws://me:pw@x", "[::1", "a..b", "x\x1b"]
)
def test_a_bad_address_is_refused(text):
    with pytest.raises(TetrariumError, match="looks like ws://"):
        parse_address(text)


def test_a_token_lasts_and_serves_one_realm(home):
    tokens = [
        token_for(parse_address(text), home)
        for text in ("a.example", "wss://A.example", "b.example", "10.0.0.2", "localhost")
    ]
    assert tokens[0] == tokens[1] != tokens[2] != tokens[3] == tokens[4]
    key = home / "identity.key"
    key.write_bytes(f"\r\n{key.read_text().upper()}\r\n".encode("utf-16"))
    assert token_for(parse_address("a.example"), home) == tokens[0]
    key.write_text("beef")
    with pytest.raises(TetrariumError, match="damaged"):
        token_for(parse_address("a.example"), home)
    assert key.read_text() == "beef"


def test_a_dropped_player_asks_for_the_same_worker_and_then_for_any():
    network = Network(workers=("a", "b"))
    (ana,) = network.gather(network.join("ana"))
    urls, connect = [], network.connect
    network.connect = lambda url, *rest: urls.append(url) or connect(url, *rest)
    ana.wire.cut()
    ana.offline_until = network.now + 10_000
    network.run(1600)
    assert urls == ["ws://server.test/worker/a", "ws://server.test", "ws://server.test/worker/a"]


def test_one_who_is_sent_on_by_the_last_worker_gives_up_in_the_end():
    network = Network(workers=("a",), step=50)
    players, early = network.gather(network.join("ana"), network.join("kata")), network.join("early")
    network.start(*players)
    network.hub.close()
    connect = network.connect

    def by_name_only(url, *rest):
        wire = connect(url, *rest)
        if "/worker/" not in url:
            wire.cut()
        return wire

    network.connect = by_name_only
    early.client.enter("new", room_form=RoomForm("teams"))
    network.run(limits.GRACE + 1000)
    assert "lost the connection" in str(early.failure)


def test_a_worker_that_is_stopping_gives_up_its_idle_rooms_and_makes_no_more():
    network = Network(workers=("a", "b"))
    players = network.gather(network.join("ana"), network.join("kata"))
    network.gather(network.join("idler"), room="idle")
    early = network.join("early")
    network.start(*players)
    network.hub.close()
    network.hub = network.hubs["b"]
    network.run(100)
    network.gather(early, room="new")
    network.gather(network.join("late"), room="idle")
    assert [hub.census()["rooms"] for hub in network.hubs.values()] == [1, 2]
    assert players[0].client.round.playing
