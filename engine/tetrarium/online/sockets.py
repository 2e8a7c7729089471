"""The server's end of a WebSocket, which no client can make wait or work without limit."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.protocol import Event

from . import limits
from .limits import Allowance

LONGEST_FAREWELL = 30  # seconds that a slow reader has to learn why it was sent away
_SLICE = 2048  # bytes


def now() -> int:
    return time.perf_counter_ns() // 1_000_000


class MeteredConnection(ServerConnection):
    """Counts frames as they are parsed: pings and fragments never reach the hub, and one read can hold 40,000."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.on_flood: Callable[[], None] = self._hang_up
        self._frames = Allowance(2 * limits.REQUEST_RATE, 2 * limits.REQUEST_BURST, now())
        self._flooded = False

    def _hang_up(self) -> None:
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _SLICE):
            if self._flooded:
                return
            super().data_received(data[start : start + _SLICE])

    def process_event(self, event: Event) -> None:
        if self._frames.spend(now()):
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
