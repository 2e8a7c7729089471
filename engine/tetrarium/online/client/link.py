"""A client's WebSocket, on a thread of its own so that nothing in play waits for the network."""

import asyncio
import ssl
import threading
from contextlib import suppress
from http import HTTPStatus
from queue import Empty, Queue

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode

from ...core.errors import os_reason
from ..protocol import limits
from ..protocol.messages import line
from .session import Dropped

_MOST_WAITING = 32_000_000  # bytes; past this the socket is left unread until the game has caught up
_LONGEST_FAREWELL = 0.5  # seconds
_MOST_TRIES = 8  # of a proxy that passes on the refusals of workers that are stopping


class _DirectConnect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """Only the address that the user gave is ever contacted."""
        return exc


class SocketLink:
    """`arrived` is set whenever there is something to receive."""

    def __init__(self, url: str, arrived: threading.Event | None = None) -> None:
        self._arrived = arrived or threading.Event()
        self._inbox: Queue[bytes | Dropped] = Queue()
        self._put = self._taken = 0  # bytes; each is written by one thread
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._work, args=[url], name="link", daemon=True)
        self._thread.start()

    def send(self, data: bytes | None) -> None:
        with suppress(RuntimeError):  # the loop has ended, and its reason is in the inbox
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, data)

    def receive(self) -> bytes | Dropped | None:
        try:
            arrival = self._inbox.get_nowait()
        except Empty:
            return None
        self._taken += len(arrival)
        return arrival

    def close(self) -> None:
        self.send(None)

    def wait_until_closed(self) -> None:
        """For a program that is about to end, so that its last messages leave."""
        self._thread.join(_LONGEST_FAREWELL)

    def _deliver(self, arrival: bytes | Dropped) -> None:
        self._put += len(arrival)
        self._inbox.put(arrival)
        self._arrived.set()

    def _work(self, url: str) -> None:
        try:
            self._loop.run_until_complete(self._talk(url))
        except (OSError, EOFError, ValueError, WebSocketException) as error:
            self._deliver(_explained(error))
        finally:
            self._loop.run_until_complete(self._loop.shutdown_asyncgens())
            self._loop.close()

    async def _talk(self, url: str) -> None:
        async with await _open(url) as connection:
            tasks = asyncio.create_task(self._read(connection)), asyncio.create_task(self._write(connection))
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            for task in done:
                task.result()

    async def _read(self, connection: ClientConnection) -> None:
        while True:
            self._deliver(await connection.recv(decode=False))
            while self._put - self._taken > _MOST_WAITING:
                await asyncio.sleep(limits.BEAT / 1000)

    async def _write(self, connection: ClientConnection) -> None:
        while (data := await self._outbox.get()) is not None:
            with suppress(ConnectionClosed):  # the reader has the server's last words still to pass on
                await connection.send(data)


async def _open(url: str) -> ClientConnection:
    trust, tries = _system_trust() if url.startswith("wss:") else None, 0
    while True:
        try:
            return await _DirectConnect(
                url,
                ssl=trust,
                proxy=None,
                compression=None,
                ping_interval=None,
                max_size=limits.LARGEST_NEWS,
                open_timeout=limits.SILENCE / 1000,
                close_timeout=_LONGEST_FAREWELL,
                user_agent_header="Tetrarium",
            )
        except InvalidStatus as error:
            tries += 1
            if error.response.status_code != HTTPStatus.SERVICE_UNAVAILABLE or tries == _MOST_TRIES:
                raise


def _system_trust() -> ssl.SSLContext:
    """The system judges certificates, since python.org's build for macOS has no authorities of its own."""
    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()  # SSL_CERT_FILE, which the stores of macOS and Windows know nothing of
    return context


def _explained(error: Exception) -> Dropped:
    match error:
        case ConnectionClosed() if (
            close := error.sent or error.rcvd
        ) and close.code == CloseCode.MESSAGE_TOO_BIG:
            return Dropped(f"a message was too large ({line(close.reason)})", final=True)
        case ConnectionClosed():
            return Dropped("the connection was closed")
        case InvalidStatus() if error.response.status_code == HTTPStatus.SERVICE_UNAVAILABLE:
            return Dropped("it is shutting down, or too busy (HTTP status 503)")
        case InvalidStatus() if error.response.status_code == HTTPStatus.BAD_GATEWAY:
            return Dropped("the server behind its proxy is down (HTTP status 502)")
        case InvalidStatus():
            return Dropped(
                f"it answers with HTTP status {error.response.status_code}, and not as a Tetrarium server"
            )
        case ssl.SSLCertVerificationError():
            reason = getattr(error, "verify_message", None) or os_reason(error)
            return Dropped(f"its certificate is not trusted: {line(reason)}", final=True)
        case ssl.SSLError():
            return Dropped("it does not speak TLS; try ws:// for wss://")
        case TimeoutError():
            return Dropped(f"no answer in {limits.SILENCE // 1000} seconds")
        case OSError():
            reason = line(os_reason(error))
            return Dropped(reason[:1].lower() + reason[1:])
    return Dropped("it does not answer as a Tetrarium server")
