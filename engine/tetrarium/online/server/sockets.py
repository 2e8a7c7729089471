"""The server's end of a WebSocket, which no client can make wait or work without limit."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import DATA_OPCODES, Frame, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import Event, State

from ..protocol import limits
from ..protocol.limits import RateLimit
from .framing import MASK_SIZE, MASKED, WHOLE_BINARY, framed, payload_of
from .origins import OPERATOR, Network, origin_of

LONGEST_FAREWELL = 30  # seconds that a slow reader has to learn why it was sent away
_READ = 2048  # bytes from one client, before the others have their turn
_MOST_EARLY = 4  # messages that may come before anyone listens


def now() -> int:
    return time.perf_counter_ns() // 1_000_000


class MeteredConnection(ServerConnection, asyncio.BufferedProtocol):
    """Hands on each message as it arrives, with no queue or task between.

    It counts what the hub never sees: pings and fragments, and the sockets of each origin, with those whose handshake
    or farewell never ends. A server's connections share `sockets`.
    """

    def __init__(
        self, *arguments: Any, sockets: Counter[str], proxies: Sequence[Network], **keywords: Any
    ) -> None:
        super().__init__(*arguments, **keywords)
        self._sockets = sockets
        self._proxies = proxies
        self._counted_as = OPERATOR
        self._on_message: Callable[[bytes], None] = self._keep_early
        self._on_flood: Callable[[], None] = self._hang_up
        self._early: list[bytes] = []
        self._buffer = memoryview(bytearray(_READ))
        self._unread = bytearray()  # it begins where a frame does
        self._fragments: bytearray | None = None  # of a message that has begun
        self._frames = RateLimit(2 * limits.REQUEST_RATE, 2 * limits.REQUEST_BURST, now())
        self._flooded = False

    @property
    def origin(self) -> str:
        """Until the request has come, a trusted proxy's connection is the operator's."""
        peer, own = (end[0] if end else "" for end in (self.remote_address, self.local_address))
        forwarded = self.request.headers.get_all("X-Forwarded-For") if self.request else []
        return origin_of(peer, own, forwarded, self._proxies)

    def listen(self, on_message: Callable[[bytes], None], on_flood: Callable[[], None]) -> None:
        """After `on_flood` nothing more is read."""
        self._on_message, self._on_flood = on_message, on_flood
        while self._early:
            on_message(self._early.pop(0))

    def _keep_early(self, message: bytes) -> None:
        if len(self._early) < _MOST_EARLY:
            self._early.append(message)
        else:
            self._hang_up()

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

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._flooded:
            return
        unread, protocol = self._unread, self.protocol
        unread += self._buffer[:nbytes]
        while unread and not self._flooded:
            if protocol.state is not State.OPEN:  # the handshake and the farewell are the library's
                self._pass_on(len(unread))
            elif (payload := payload_of(unread)) is None:
                return
            elif payload[1] - payload[0] > limits.LARGEST_REQUEST:  # it refuses that on seeing the header
                self._pass_on(len(unread))
            elif payload[1] > len(unread):
                return
            elif unread[0] != WHOLE_BINARY or unread[1] < MASKED or self._fragments is not None:
                self._pass_on(payload[1])
            elif self._count_frame():
                start, end = payload
                message = apply_mask(unread[start:end], unread[start - MASK_SIZE : start])
                del unread[:end]
                self._on_message(message)

    def _pass_on(self, count: int) -> None:
        """Gives the library the first of the unread bytes. It answers pings, and calls `process_event`."""
        data = bytes(self._unread[:count])
        del self._unread[:count]
        self.data_received(data)

    def process_event(self, event: Event) -> None:
        if not isinstance(event, Frame):
            super().process_event(event)
            self._count_as(self.origin)
        elif self._count_frame() and event.opcode in DATA_OPCODES:
            self._fragments = self._fragments or bytearray()
            self._fragments += event.data
            if event.fin:
                message, self._fragments = bytes(self._fragments), None
                self._on_message(message)

    def _count_frame(self) -> bool:
        """False once there have been too many."""
        if not (self._flooded or self._frames.spend(now())):
            self._flooded = True
            self.loop.call_soon(self._on_flood)
        return not self._flooded


class SocketPeer:
    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self._closing: asyncio.Task[None] | None = None

    @property
    def backlog(self) -> int:
        return self._connection.transport.get_write_buffer_size()

    def send(self, data: bytes) -> None:
        connection = self._connection
        if connection.protocol.state is State.OPEN and not connection.transport.is_closing():
            connection.transport.write(framed(data))

    def close(self) -> None:
        self._closing = self._closing or asyncio.create_task(self._part())

    async def _part(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._connection.close(), LONGEST_FAREWELL)
        self._connection.transport.abort()
