"""A server that runs beside the game of the player who hosts it."""

import ipaddress
import threading
from concurrent.futures import Future
from pathlib import Path

import ifaddr

from ...core.catalog import Catalog
from ...core.errors import TetrariumError
from ..protocol.address import url_of
from ..protocol.limits import DEFAULT_PORT
from .listener import Server

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"


def urls_to_join(host: str, port: int) -> list[str]:
    """Where others find a server that listens on a host. It asks this machine alone, and sends nothing."""
    if host not in (EVERY_ADDRESS, "::"):
        return [url_of(host, port)]
    texts = [
        ip.ip if isinstance(ip.ip, str) else ip.ip[0]
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    found = [
        ip for ip in map(ipaddress.ip_address, texts) if ip.version == ipaddress.ip_address(host).version
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # A home network is nearly always in 192.168; 172 and 10 are often a container's or a VPN's.
    usable.sort(key=lambda ip: not str(ip).startswith("192.168."))
    return [url_of(str(ip), port) for ip in usable or found]


class Host:
    """Listens on the usual port, or on any if that is taken."""

    def __init__(self, catalog: Catalog, database: Path, host: str) -> None:
        try:
            port = self._start(catalog, database, host, DEFAULT_PORT)
        except TetrariumError:
            port = self._start(catalog, database, host, 0)
        self.own_url = url_of(LOOPBACK, port)
        self.urls = urls_to_join(host, port)

    def _start(self, catalog: Catalog, database: Path, host: str, port: int) -> int:
        self._server = Server(catalog, database)
        opened: Future[int] = Future()

        def work() -> None:
            try:
                self._server.run(host, port, opened.set_result)
            except Exception as error:
                if opened.done():
                    raise
                opened.set_exception(error)

        self._thread = threading.Thread(target=work, name="server", daemon=True)
        self._thread.start()
        return opened.result()

    @property
    def guests(self) -> int:
        """How many are connected beside the host."""
        return max(0, self._server.connections - 1)

    def close(self) -> None:
        self._server.stop(at_once=True)
        self._thread.join(timeout=2)
