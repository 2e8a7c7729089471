"""Real servers and bots, each in a process of its own, on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tetrarium.online.protocol.messages import PROTOCOL, Hello, encode, read_news


@contextmanager
def running(*arguments, env=()):
    command = [sys.executable, "-m", "tetrarium_launcher", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | dict(env), **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(*arguments):
    with running("serve", "--port", 0, *arguments) as server:
        server.url = server.stdout.readline().strip()
        assert server.url.startswith("ws://127.0.0.1:"), server.stderr.read()
        server.port = int(server.url.rpartition(":")[2])
        yield server


def bot(url, name, *arguments, env=()):
    """One that plays short rounds: the name says which bot it is."""
    return running(
        "join",
        url,
        "--name",
        name,
        "--bot",
        name,
        "--bpm",
        400,
        "-o",
        "width=6",
        "-o",
        "gravity=20",
        "--json",
        *arguments,
        env=env,
    )


def results(process):
    out, err = process.communicate(timeout=120)
    assert (process.returncode, err) == (0, "")
    return [json.loads(line) for line in out.splitlines()]


def health(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    connection.request("GET", "/health")
    with connection.getresponse() as response:
        return response.status, json.load(response)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def socket_from(source, port):
    """Linux and Windows have every 127.x.x.x address, so one machine can stand for several."""
    try:
        socket.create_server((source, 0)).close()
    except OSError:
        pytest.skip(f"this system has no {source}")
    return socket.create_connection(("127.0.0.1", port), 10, (source, 0))


@contextmanager
def greeted(url, name, source="127.0.0.1", **options):
    """A bare connection that has said hello. Its `answer` is the server's."""
    raw = socket_from(source, urlsplit(url).port)
    raw.settimeout(None)
    with raw, connect(url, sock=raw, **options) as connection:
        with suppress(ConnectionClosed):  # a server that is full does not wait for the hello
            connection.send(encode(Hello(PROTOCOL, name, name.encode().ljust(32, b"."))))
        connection.answer = read_news(connection.recv(10))
        yield connection
