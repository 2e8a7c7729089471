"""No one address can take a whole server, and a household or a party behind one address fits."""

import sqlite3
import time
from contextlib import ExitStack, closing

import pytest

from support.display import wait_for
from support.network import Network
from support.servers import greeted, serving, socket_from
from tetrarium.core.errors import InputError
from tetrarium.online.protocol import limits
from tetrarium.online.protocol.messages import Welcome
from tetrarium.online.server.origins import OPERATOR, origin_of, parse_proxy
from tetrarium.online.server.registry import Registry

HOG, HOME = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def network():
    return Network(step=50)


def room_of(network, name, origin, room=None, **room_form):
    (remote,) = network.gather(network.join(name, origin=origin), room=room or name, **room_form)
    return remote


@pytest.mark.parametrize(
    ("peer", "forwarded", "proxies", "origin"),
    [
        (HOG, [], [], HOG),
        (f"::ffff:{HOG}", [], [], HOG),
        ("2001:db8:0:1ff:1:2:3:4", [], [], "2001:db8:0:100::/56"),
        ("fe80::1%eth0", [], [], "fe80::/56"),
        ("127.0.0.1", [], [], OPERATOR),
        ("::1", [], [], OPERATOR),
        ("10.0.0.9", [], [], OPERATOR),
        ("127.0.0.2", [], [], "127.0.0.2"),
        (HOG, [HOME], [], HOG),
        (HOG, ["127.0.0.1"], ["127.0.0.1"], HOG),
        ("127.0.0.1", [HOG], [], OPERATOR),
        ("127.0.0.1", [HOG], ["127.0.0.1"], HOG),
        ("127.0.0.1", [f"127.0.0.1, {HOME}", HOG], ["127.0.0.1"], HOG),
        ("127.0.0.1", [f"{HOME}, {HOG}, 10.1.0.5"], ["127.0.0.1", "10.1.0.0/24"], HOG),
        ("10.1.0.5", [], ["10.1.0.0/24"], OPERATOR),
        ("127.0.0.1", ["nonsense"], ["127.0.0.1"], "unknown"),
    ],
)
def test_whom_a_connection_counts_towards(peer, forwarded, proxies, origin):
    assert origin_of(peer, "10.0.0.9", forwarded, list(map(parse_proxy, proxies))) == origin


def test_one_address_gets_half_of_the_connections_and_the_next_still_its_share(network):
    def admitted(origin):
        return sum(not network.connect(origin=origin).guest.gone for _ in range(limits.MOST_CONNECTIONS))

    assert (admitted(HOG), admitted(HOME)) == (500, 64)
    late = network.join("ana", origin=HOG)
    network.run(100)
    assert "your address has 500 connections" in str(late.failure)
    assert admitted(OPERATOR) == 1000 - 500 - 64


def test_one_address_gets_half_of_the_rooms_whether_it_makes_or_joins_them(network, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROOMS", 100)
    hogs = [room_of(network, f"hog {number}", HOG) for number in range(51)]
    assert [hog.client.refusal for hog in hogs[49:]] == [
        "",
        "the server is busy, and your address is in 50 rooms already",
    ]
    assert room_of(network, "ana", HOME).client.room
    assert "50 rooms already" in room_of(network, "guest", HOG, "ana").client.refusal
    assert room_of(network, "guest", HOG, "hog 0").client.room
    hogs[1].wire.cut()
    hogs[1].offline_until = 10**9
    assert room_of(network, "again", HOG).client.refusal  # the room waits for its member
    network.run(limits.GRACE + 200)
    hogs[2].client.leave()
    network.run(100)
    assert room_of(network, "again", HOG).client.room


def test_one_address_gets_half_of_the_bots(network):
    refusals = [room_of(network, f"hog {number}", HOG, fill=16).client.refusal for number in range(3)]
    assert refusals == ["", "", "the server is busy, and your address's rooms have 30 bots already"]
    assert room_of(network, "botless", HOG).client.room
    assert room_of(network, "ana", HOME, fill=16).client.room


def test_new_names_are_counted_over_all_workers_and_for_a_day(tmp_path, monkeypatch):
    workers = [Registry(tmp_path / "server.db", name) for name in "ab"]
    for number in range(limits.ADDRESS_NAMES):
        workers[number % 2].sign_in(f"hog {number}", b"token", HOG)
        workers[0].sign_in(f"own {number}", b"token")
    with pytest.raises(InputError, match="100 new names for a day"):
        workers[0].sign_in("ana", b"token", HOG)
    workers[0].sign_in("hog 1", b"token", HOG)
    workers[0].sign_in("ana", b"her token", HOME)
    workers[0].sign_in("one more", b"token")
    tomorrow = time.time() + 86_401
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    workers[0].sign_in("kata", b"token", HOG)
    workers[1].publish([])
    with closing(sqlite3.connect(tmp_path / "server.db")) as database:
        assert database.execute("SELECT origin FROM claims").fetchall() == [(HOG,)]


def is_closed(raw):
    raw.setblocking(False)
    try:
        return raw.recv(1) == b""
    except BlockingIOError:
        return False
    except ConnectionError:
        return True


def test_handshakes_that_never_end_are_limited_too():
    with serving() as server, ExitStack() as stack:
        held = [
            stack.enter_context(socket_from("127.0.0.2", server.port))
            for _ in range(limits.ADDRESS_SOCKETS + 5)
        ]
        with greeted(server.url, "ana", "127.0.0.3") as other:
            assert isinstance(other.answer, Welcome)
        wait_for(lambda: sum(map(is_closed, held)) >= 5)
        assert sum(map(is_closed, held)) == 5
        for raw in held:
            raw.close()
        with greeted(server.url, "kata", "127.0.0.3"), greeted(server.url, "up", "127.0.0.2") as again:
            assert isinstance(again.answer, Welcome)
        server.kill()
        assert "Traceback" not in server.stderr.read()


def test_a_proxy_must_be_an_address(cli):
    assert "such as 127.0.0.1" in cli("serve", "--trust-proxy", "nginx").refusal
