"""`tetrarium serve` and `tetrarium join` over real sockets."""

import json
import os
import shutil
import socket
import sqlite3
import threading
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from support.display import wait_for
from support.servers import bot, greeted, health, results, running, serving
from tetrarium.core.errors import InputError
from tetrarium.online.protocol.limits import LARGEST_REQUEST
from tetrarium.online.protocol.messages import Enter, Pulse, RoomForm, encode, read_news
from tetrarium.online.server.hosting import urls_to_join
from tetrarium.online.server.registry import Registry


def stored_hashes(path):
    with closing(sqlite3.connect(path)) as database:
        return [json.loads(result)["hash"] for (result,) in database.execute("SELECT result FROM rounds")]


def test_bots_play_keep_replays_and_a_killed_server_has_lost_nothing(home, cli):
    with (
        serving() as server,
        bot(server.url, "greedy", "--rounds", 2) as first,
        bot(server.url, "idle", "--rounds", 2) as second,
    ):
        won, lost = results(first), results(second)
        server.kill()
    assert [(result["outcome"], result["seats"][0]["name"]) for result in won + lost] == [
        ("won", "greedy")
    ] * 2 + [("lost", "idle")] * 2
    assert stored_hashes(home / "server.db") == [result["hash"] for result in won]
    verified = [cli("replay", path, "--verify", "--json").json for path in (home / "replays").iterdir()]
    assert sorted(verified, key=json.dumps) == sorted(won + lost, key=json.dumps)
    assert {best["variant"].split(" ")[0] for best in cli("records", "--json").json["bests"]} == {"online"}


def test_two_nameless_bots_can_meet_and_one_that_asked_for_another_mode_is_told():
    flags = "--bot", "idle", "-o", "gravity=1", "-o", "width=4", "--json"
    with serving() as server, running("join", server.url, "--mode", "survivor", *flags) as first:
        wait_for(lambda: health(server.port)[1]["rooms"])
        with running("join", server.url, "--mode", "teams", *flags) as second:
            assert "plays survivor, not teams" in second.communicate(timeout=60)[1]
        assert len({seat["name"] for seat in results(first)[0]["seats"]}) == 2


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGTERM")
def test_sigterm_lets_the_round_end(home):
    with (
        serving() as server,
        bot(server.url, "greedy") as first,
        bot(server.url, "idle", "--rounds", 2) as second,
    ):
        wait_for(
            lambda: health(server.port) == (200, {"status": "ok", "connections": 2, "rooms": 1, "rounds": 1})
        )
        server.terminate()
        wait_for(lambda: health(server.port)[0] == 503)
        (result,) = results(first)
        out, err = second.communicate(timeout=60)
        assert (server.wait(20), second.returncode) == (0, 1)
        assert (json.loads(out)["hash"], "shutting down" in err) == (result["hash"], True)
        log = server.stderr.read()
    assert "main: the round ended" in log
    assert "Traceback" not in log


def test_bad_connections_are_refused_and_the_server_goes_on(process):
    with serving() as server:
        with greeted(server.url, "ana") as connection:
            connection.send(bytes(LARGEST_REQUEST + 1))
            with pytest.raises(ConnectionClosed, match=f"limit of {LARGEST_REQUEST}"):
                connection.recv(10)
        with greeted(server.url, "ana") as connection:
            connection.send("text")
            assert "could not be read" in read_news(connection.recv(10)).reason
        with greeted(server.url, "ana") as connection:
            connection.socket.sendall(Frame(Opcode.BINARY, encode(Pulse(0))).serialize(mask=True) * 400)
            assert (
                "too much"
                in next(news for news in map(read_news, connection) if not isinstance(news, Pulse)).reason
            )
        with greeted(server.url, "ana") as connection:
            connection.socket.sendall(b"\x89\x80mask" * 100_000)  # pings, which the hub never sees
            assert "too much" in read_news(connection.recv(10)).reason
            connection.socket.shutdown(socket.SHUT_RDWR)
        with pytest.raises(InvalidStatus, match="403"):
            connect(server.url, origin="http://page.test", proxy=None)
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(b"\x00\xff not HTTP\r\n\r\n")
        with greeted(server.url, "ana") as connection:
            connection.send(encode(Enter("den", "secret", RoomForm("cheese"))))
            connection.recv(10)
            assert (
                "wrong password"
                in process("join", server.url, "--bot", "idle", "--room", "den", "--password", "x").refusal
            )
        assert (
            "belongs to someone else" in process("join", server.url, "--bot", "idle", "--name", "Ana").refusal
        )
        taken = process("serve", "--port", server.port)
        assert (taken.status, f"cannot listen on 127.0.0.1 port {server.port}" in taken.err) == (1, True)
        assert health(server.port)[0] == 200
        server.kill()
        assert "Traceback" not in server.stderr.read()


def test_a_server_that_is_down_gives_one_line(process):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"ws://127.0.0.1:{closed.getsockname()[1]}"
        done = process("join", url, "--bot", "idle")
    assert (done.status, done.err) == (1, f"tetrarium: cannot reach {url}: connection refused\n")


def test_neither_a_redirect_nor_a_proxy_setting_leads_elsewhere(process):
    with socket.create_server(("127.0.0.1", 0)) as given, socket.create_server(("127.0.0.1", 0)) as other:
        elsewhere = f"127.0.0.1:{other.getsockname()[1]}"

        def redirect():
            with given.accept()[0] as connection:
                connection.recv(4096)
                connection.sendall(
                    f"HTTP/1.1 302 Found\r\nLocation: ws://{elsewhere}/\r\nContent-Length: 0\r\n\r\n".encode()
                )

        threading.Thread(target=redirect, daemon=True).start()
        proxies = dict.fromkeys(("ws_proxy", "http_proxy", "https_proxy"), f"http://{elsewhere}") | {
            "no_proxy": "",
            "NO_PROXY": "",
        }
        done = process("join", f"127.0.0.1:{given.getsockname()[1]}", "--bot", "idle", env=proxies)
        assert (done.status, "HTTP status 302" in done.err) == (1, True)
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("serve --port 70000", "port must be"),
        ("serve --worker A/B", "worker must be"),
        ("join ftp://x", "looks like ws://"),
        ("join x.test --bot gredy", "did you mean greedy"),
        ("join x.test --bot idle --mode team", "did you mean teams"),
        ("join x.test --bot idle --rounds 0", "rounds must be"),
        ("join x.test --bot idle --players 0", "players must be"),
        ("join x.test --first-to 0", "first-to must be a whole number from 1 to 99"),
        ("join x.test --json", "name one with --bot"),
        (f"join x.test --name {'n' * 21}", "at most 20"),
    ],
)
def test_bad_arguments_are_refused_before_any_connection(cli, arguments, cause):
    assert cause in cli(*arguments.split()).refusal


def test_a_damaged_or_newer_database_is_left_as_it_is(process, tmp_path):
    (tmp_path / "damaged.db").write_bytes(b"not a database" * 100)
    with closing(sqlite3.connect(tmp_path / "newer.db")) as database:
        database.execute("PRAGMA user_version = 99")
    for name, cause in (("damaged.db", "not a database"), ("newer.db", "newer Tetrarium")):
        before = (tmp_path / name).read_bytes()
        done = process("serve", "--port", 0, "--database", name)
        assert (done.status, cause in done.err, (tmp_path / name).read_bytes()) == (1, True, before)


def test_the_first_formats_still_open(project, tmp_path, cli):
    registry = Registry(shutil.copyfile(project / "tests/samples/server-1.db", tmp_path / "server.db"))
    assert [(leader.name, leader.rounds, leader.wins) for leader in registry.leaders()] == [
        ("ana", 1, 1),
        ("kata", 1, 0),
    ]
    registry.sign_in("ana", b"ana".ljust(32, b"."))
    result = cli("replay", project / "tests/samples/online-1.replay", "--verify", "--json").json
    assert [result["hash"]] == stored_hashes(tmp_path / "server.db")
    assert (result["outcome"], result["seats"][0]["name"], result["seats"][0]["received"] > 0) == (
        "lost",
        "kata",
        True,
    )


def test_the_second_format_of_the_database_opens(project, tmp_path):
    registry = Registry(shutil.copyfile(project / "tests/samples/server-2.db", tmp_path / "server.db"))
    assert [leader.name for leader in registry.leaders()] == ["ana", "kata"]
    assert [leader.name for leader in registry.leaders(bots=True)] == ["greedy", "idle"]
    registry.sign_in("❤\ufe0f", b"heart")
    with pytest.raises(InputError, match="someone else"):
        registry.sign_in("❤", b"other")


def test_listening_everywhere_names_addresses_that_can_be_joined():
    urls = urls_to_join("0.0.0.0", 9)
    assert urls
    assert not any("0.0.0.0" in url for url in urls)
