"""What the system's errors read as, and where Windows and macOS differ. Theirs are stand-ins."""

import asyncio
import errno
import os
import socket
import ssl
import sys
from contextlib import closing

import pytest

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import InputError, TetrariumError, os_reason
from tetrarium.online.server import hosting
from tetrarium.online.server import listener as server


def windows_error(kind, number, winerror, words):
    error = kind(number, words)
    error.winerror = winerror
    return error


REFUSED = windows_error(
    ConnectionRefusedError, 22, 1225, "The remote computer refused the network connection"
)
TAKEN = OSError(
    10048, "error while attempting to bind on address ('127.0.0.1', 4744): only one usage of each"
)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (REFUSED, "Connection refused"),
        (TAKEN, "Address already in use"),
        (windows_error(ConnectionResetError, 22, 64, "The network name is gone"), "Connection reset by peer"),
        (windows_error(PermissionError, 13, 32, "The file is in use."), "The file is in use"),
        (socket.gaierror(11001, "getaddrinfo failed"), "Name or service not known"),
        (socket.gaierror(8, "nodename nor servname provided"), "nodename nor servname provided"),
        (ssl.SSLError(1, "wrong version number"), "wrong version number"),
        (OSError(errno.ECONNREFUSED, "Connect call failed ('127.0.0.1', 9)"), "Connection refused"),
        (OSError(errno.ENOENT, os.strerror(errno.ENOENT), "a.save"), "No such file or directory"),
        (OSError("no\x1b number"), "no\\x1b number"),
        (TimeoutError(), "TimeoutError"),
        (InputError("it is too large"), "it is too large"),
    ],
)
def test_an_error_is_put_in_words(error, words):
    assert os_reason(error) == words


def test_a_client_words_a_windows_refusal(monkeypatch, cli):
    async def refuse(*_, **__):
        raise REFUSED

    monkeypatch.setattr(asyncio.BaseEventLoop, "create_connection", refuse)
    assert cli("join", "127.0.0.1:9", "--bot", "idle").err.endswith(":9: connection refused\n")


def test_a_server_words_a_port_that_is_taken_on_windows(monkeypatch, tmp_path):
    async def refuse(*_, **__):
        raise TAKEN

    monkeypatch.setattr(asyncio.BaseEventLoop, "create_server", refuse)
    with pytest.raises(TetrariumError, match=r"port 0: Address already in use$"):
        server.Server(Catalog(), tmp_path / "server.db").run("127.0.0.1", 0, print)


@pytest.mark.skipif(sys.platform == "darwin", reason="the stand-in needs a second loopback address")
def test_a_host_leaves_a_port_that_is_taken_on_loopback(monkeypatch, tmp_path):
    """As on Windows, the stand-in lets a bind to every address succeed beside one to 127.0.0.1."""
    bind = socket.socket.bind
    monkeypatch.setattr(
        socket.socket, "bind", lambda self, to: bind(self, (to[0].replace("0.0.0.0", "127.0.0.3"), to[1]))
    )
    monkeypatch.setattr(server, "_BINDS_OVERLAP", True)
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(hosting, "DEFAULT_PORT", port := other.getsockname()[1])
        with closing(hosting.Host(Catalog(), tmp_path / "server.db", hosting.EVERY_ADDRESS)) as host:
            assert not host.own_url.endswith(f":{port}")
    with closing(hosting.Host(Catalog(), tmp_path / "server.db", hosting.EVERY_ADDRESS)) as host:
        assert host.own_url.endswith(f":{port}")


def test_the_system_judges_a_certificate(monkeypatch, cli):
    """Its refusals on macOS and Windows come from truststore, and need not have OpenSSL's fields."""

    async def refuse(*_, **keywords):
        raise ssl.SSLCertVerificationError(1, f"judged by {type(keywords['ssl']).__module__}")

    monkeypatch.setattr(asyncio.BaseEventLoop, "create_connection", refuse)
    assert "not trusted: judged by truststore" in cli("join", "wss://127.0.0.1:9", "--bot", "idle").err
