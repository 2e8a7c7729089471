"""A hub behind a WebSocket port."""

import asyncio
import json
import logging
import socket
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path

from filelock import FileLock, Timeout
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from ...core.catalog import Catalog
from ...core.errors import TetrariumError, os_reason, plain
from ...core.game import fresh_seed
from ...files.database import DatabaseError
from ...stacker.bots.thinking import BackgroundThinker
from ..protocol import limits
from .connection import Connection, log
from .hub import FLOODING, Hub
from .origins import Network
from .registry import Registry
from .room import Services
from .sockets import LONGEST_FAREWELL, MeteredConnection, SocketPeer, now

_LAST_WORDS = 1  # seconds for goodbyes to leave when the server ends
_OPEN_FILES = 8192
_LONGEST_STRETCH = 2  # ms of a beat's work, after which the messages that have come are read
_QUIET = logging.getLogger("tetrarium.sockets")  # the library reports each stray connection with a traceback
_QUIET.propagate = False
_QUIET.addHandler(logging.NullHandler())
log.addHandler(logging.NullHandler())
# Windows and macOS let one program listen on every address beside another that has the same port on loopback.
_BINDS_OVERLAP = sys.platform != "linux"
_OVERLAPS = {"0.0.0.0": "127.0.0.1", "127.0.0.1": "0.0.0.0", "::": "::1", "::1": "::"}


class Server:
    """`proxies` are trusted to say in X-Forwarded-For whom they speak for."""

    def __init__(
        self, catalog: Catalog, database: Path, worker: str = "", proxies: Sequence[Network] = ()
    ) -> None:
        self._proxies = proxies
        with ExitStack() as resources:
            if worker:
                resources.enter_context(_sole_worker(database, worker))
            self._registry = resources.enter_context(closing(Registry(database, worker)))
            thinker = resources.enter_context(closing(BackgroundThinker()))
            self._resources = resources.pop_all()
        self._hub = Hub(catalog, Services(self._registry, thinker, fresh_seed))
        self._stops = 0

    @property
    def connections(self) -> int:
        """May be asked from any thread."""
        return self._hub.connections

    def stop(self, at_once: bool = False) -> None:
        """May be called from any thread or a signal handler. The first call lets running rounds end."""
        self._stops += 1 + at_once

    def run(self, host: str, port: int, ready: Callable[[int], None]) -> None:
        """Serves until it is stopped. `ready` is given the port once it is open."""
        allow_sockets()
        with self._resources:
            asyncio.run(self._serve(host, port, ready))
            with suppress(DatabaseError):
                self._registry.publish([])

    async def _serve(self, host: str, port: int, ready: Callable[[int], None]) -> None:
        try:
            _require_free(host, port)
            listener = await serve(
                self._attend,
                host,
                port,
                process_request=self._screen,
                origins=[None],  # a web page must not reach a server on its reader's own network
                compression=None,
                ping_interval=None,
                max_size=limits.LARGEST_REQUEST,
                open_timeout=limits.LONGEST_HELLO / 1000,
                close_timeout=LONGEST_FAREWELL,
                server_header="Tetrarium",
                logger=_QUIET,
                create_connection=partial(MeteredConnection, sockets=Counter(), proxies=self._proxies),  # type: ignore[arg-type]
            )
        except (OSError, UnicodeError) as error:
            raise TetrariumError(f"cannot listen on {plain(host)} port {port}: {os_reason(error)}") from None
        ready(next(iter(listener.sockets)).getsockname()[1])
        await self._keep_time()
        listener.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(listener.wait_closed(), _LAST_WORDS)

    async def _keep_time(self) -> None:
        hub, due, stops = self._hub, now(), 0
        while not hub.closed:
            if stops != self._stops:
                stops = self._stops
                log.info("stopping now" if stops > 1 else "stopping once the running rounds have ended")
                hub.close(at_once=stops > 1)
            await self._beat()
            due = max(due + limits.BEAT, now() + 1)
            await asyncio.sleep((due - now()) / 1000)

    async def _beat(self) -> None:
        began = now()
        for job in self._hub.beat():
            job(now())
            if now() >= began + _LONGEST_STRETCH:
                await asyncio.sleep(0)
                began = now()

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        """The answer to a request that is not to become a WebSocket."""
        path = request.path.partition("?")[0]
        if path.endswith(("/health", "/healthz")):
            return self._health(connection)
        worker = self._registry.worker
        if self._hub.closing and worker and not path.endswith(f"/worker/{worker}"):
            # A proxy reads no health check, but on this answer it, or the client, tries the next worker.
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "This worker is shutting down.\n")
        return None

    def _health(self, connection: ServerConnection) -> Response:
        status = HTTPStatus.SERVICE_UNAVAILABLE if self._hub.closing else HTTPStatus.OK
        facts = {"status": "stopping" if self._hub.closing else "ok", **self._hub.census()}
        response = connection.respond(status, f"{json.dumps(facts)}\n")
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "application/json"
        return response

    async def _attend(self, connection: ServerConnection) -> None:
        assert isinstance(connection, MeteredConnection)
        player = self._hub.connect(SocketPeer(connection), connection.origin, now())
        connection.listen(partial(self._receive, player), partial(player.dismiss, FLOODING))
        try:
            await connection.wait_closed()
            if player.name and not player.gone:
                sent = connection.protocol.close_sent
                log.info(
                    "%s disconnected%s",
                    player.name,
                    f": {plain(sent.reason)}" if sent and sent.reason else "",
                )
        finally:
            player.gone = True

    def _receive(self, player: Connection, message: bytes) -> None:
        try:
            self._hub.receive(player, message, now())
        except Exception:
            log.exception("a message from %s could not be handled", player.name or "a stranger")
            player.dismiss("the server failed at your message; its log has the cause")


def allow_sockets() -> None:
    """macOS starts a program with room for 256 open files, which one address could take."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(hard, _OPEN_FILES) if hard > 0 else _OPEN_FILES, hard)
            )


def _require_free(host: str, port: int) -> None:
    """Raises OSError if the port's connections would be split between this server and another program."""
    if _BINDS_OVERLAP and port and host in _OVERLAPS:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if sys.platform != "win32":  # as asyncio does, so that lately closed connections are no obstacle
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
            probe.bind((_OVERLAPS[host], port))


def _sole_worker(database: Path, worker: str) -> AbstractContextManager[object]:
    lock = FileLock(database.with_name(f"{database.name}.{worker}.lock"), thread_local=False)
    try:
        return lock.acquire(timeout=0)
    except Timeout:
        raise TetrariumError(f"a worker called {worker} is using {database} already") from None
