"""A hub behind a WebSocket port."""

import asyncio
import json
import logging
import os
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing, suppress
from http import HTTPStatus
from pathlib import Path

from filelock import FileLock, Timeout
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ..catalog import Catalog
from ..errors import TetrariumError, plain
from ..game import fresh_seed
from ..runner.thinking import BackgroundThinker
from ..storage.database import DatabaseError
from . import limits
from .guest import log
from .hub import FLOODING, Hub
from .registry import Registry
from .room import Services
from .sockets import LONGEST_FAREWELL, MeteredConnection, SocketPeer, now

_LAST_WORDS = 1  # seconds for goodbyes to leave when the server ends
_QUIET = logging.getLogger("tetrarium.sockets")  # the library reports each stray connection with a traceback
_QUIET.propagate = False
_QUIET.addHandler(logging.NullHandler())
log.addHandler(logging.NullHandler())


class Server:
    def __init__(self, catalog: Catalog, database: Path, worker: str = "") -> None:
        with ExitStack() as resources:
            if worker:
                resources.enter_context(_sole_worker(database, worker))
            self._registry = resources.enter_context(closing(Registry(database, worker)))
            thinker = resources.enter_context(closing(BackgroundThinker()))
            self._resources = resources.pop_all()
        self._hub = Hub(catalog, Services(self._registry, thinker, fresh_seed))
        self._stops = 0

    def stop(self, at_once: bool = False) -> None:
        """May be called from any thread or a signal handler. The first call lets running rounds end."""
        self._stops += 1 + at_once

    def run(self, host: str, port: int, ready: Callable[[int], None]) -> None:
        """Serves until it is stopped. `ready` is given the port once it is open."""
        with self._resources:
            asyncio.run(self._serve(host, port, ready))
            with suppress(DatabaseError):
                self._registry.publish([])

    async def _serve(self, host: str, port: int, ready: Callable[[int], None]) -> None:
        try:
            listener = await serve(
                self._attend,
                host,
                port,
                process_request=self._health,
                origins=[None],  # a web page must not reach a server on its reader's own network
                compression=None,
                ping_interval=None,
                max_size=limits.LARGEST_REQUEST,
                max_queue=4,
                open_timeout=limits.LONGEST_HELLO / 1000,
                close_timeout=LONGEST_FAREWELL,
                server_header="Tetrarium",
                logger=_QUIET,
                create_connection=MeteredConnection,
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else getattr(error, "strerror", None) or error
            raise TetrariumError(f"cannot listen on {plain(host)} port {port}: {cause}") from None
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
            hub.tick(now())
            due = max(due + limits.BEAT, now() + 1)
            await asyncio.sleep((due - now()) / 1000)

    def _health(self, connection: ServerConnection, request: Request) -> Response | None:
        if not request.path.partition("?")[0].endswith(("/health", "/healthz")):
            return None
        status = HTTPStatus.SERVICE_UNAVAILABLE if self._hub.closing else HTTPStatus.OK
        facts = {"status": "stopping" if self._hub.closing else "ok", **self._hub.census()}
        response = connection.respond(status, f"{json.dumps(facts)}\n")
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "application/json"
        return response

    async def _attend(self, connection: ServerConnection) -> None:
        guest = self._hub.connect(SocketPeer(connection), now())
        assert isinstance(connection, MeteredConnection)
        connection.on_flood = lambda: guest.dismiss(FLOODING)
        try:
            while True:
                self._hub.receive(guest, await connection.recv(decode=False), now())
        except ConnectionClosed as closed:
            if guest.name and not guest.gone:
                log.info(
                    "%s disconnected%s",
                    guest.name,
                    f": {plain(closed.sent.reason)}" if closed.sent and closed.sent.reason else "",
                )
        except Exception:
            log.exception("a message from %s could not be handled", guest.name or "a stranger")
            guest.dismiss("the server failed at your message; its log has the cause")
        finally:
            guest.gone = True


def _sole_worker(database: Path, worker: str) -> AbstractContextManager[object]:
    lock = FileLock(database.with_name(f"{database.name}.{worker}.lock"), thread_local=False)
    try:
        return lock.acquire(timeout=0)
    except Timeout:
        raise TetrariumError(f"a worker called {worker} is using {database} already") from None
