"""The server's end of a WebSocket, which no client can make wait or work without limit."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.protocol import Event

from ..protocol import limits
from ..protocol.limits import RateLimit
from .origins import OPERATOR, Network, origin_of

LONGEST_FAREWELL = 30  # seconds that a slow reader has to learn why it was sent away
_SLICE = 2048  # bytes


def now() -> int:
    return time.perf_counter_ns() // 1_000_000


class MeteredConnection(ServerConnection):
    """Counts what the hub never sees: pings and fragments, of which one read can hold 40,000, and the sockets of
    each origin, with those whose handshake or farewell never ends. A server's connections share `sockets`.
    """

    def __init__(
        self, *arguments: Any, sockets: Counter[str], proxies: Sequence[Network], **keywords: Any
    ) -> None:
        super().__init__(*arguments, **keywords)
        self._sockets = sockets
        self._proxies = proxies
        self._counted_as = OPERATOR
        self.on_flood: Callable[[], None] = self._hang_up
        self._frames = RateLimit(2 * limits.REQUEST_RATE, 2 * limits.REQUEST_BURST, now())
        self._flooded = False

    @property
    def origin(self) -> str:
        """Until the request has come, a trusted proxy's connection is the operator's."""
        peer, own = (end[0] if end else "" for end in (self.remote_address, self.local_address))
        forwarded = self.request.headers.get_all("X-Forwarded-For") if self.request else []
        return origin_of(peer, own, forwarded, self._proxies)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._count_as(self.origin)

    def connection_lost(self, exc: Exception | None) -> None:
        self._count_as(OPERATOR)
        super().connection_lost(exc)

    def _count_as(self, origin: str) -> None:
        sockets, before, self._counted_as = self._sockets, self._counted_as, origin
        if before != OPERATOR:
            sockets[before] -= 1
            if not sockets[before]:
                del sockets[before]
        if origin != OPERATOR:
            sockets[origin] += 1
            if sockets[origin] > limits.ADDRESS_SOCKETS:
                self._hang_up()

    def _hang_up(self) -> None:
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _SLICE):
            if self._flooded:
                return
            super().data_received(data[start : start + _SLICE])

    def process_event(self, event: Event) -> None:
        if self.request is None:
            super().process_event(event)
            self._count_as(self.origin)
        elif self._frames.spend(now()):
            super().process_event(event)
        elif not self._flooded:
            self._flooded = True
            self.loop.call_soon(self.on_flood)


class SocketPeer:
    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self._closing: asyncio.Task[None] | None = None

    @property
    def backlog(self) -> int:
        return self._connection.transport.get_write_buffer_size()

    def send(self, data: bytes) -> None:
        broadcast([self._connection], data)  # unlike `send`, it never waits for a slow reader

    def close(self) -> None:
        self._closing = self._closing or asyncio.create_task(self._part())

    async def _part(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._connection.close(), LONGEST_FAREWELL)
        self._connection.transport.abort()
