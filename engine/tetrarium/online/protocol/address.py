"""A server's address, as people type it."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import urlsplit

from ...core.errors import InputError, quoted
from .limits import DEFAULT_PORT

_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}


class Address(NamedTuple):
    url: str
    host: str

    def of_worker(self, worker: str) -> str:
        return f"{self.url}/worker/{worker}" if worker else self.url

    @property
    def realm(self) -> str:
        """What a token is tied to. Private addresses change hands from day to day, so they count as one."""
        try:
            private = ipaddress.ip_address(self.host).is_private
        except ValueError:
            private = self.host == "localhost"
        return "private" if private else self.host


def url_of(host: str, port: int) -> str:
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"


def parse_address(text: str) -> Address:
    """A bare host gets `ws://` and the usual port."""
    text = text.strip()
    mistake = InputError(f"a server's address looks like ws://192.168.1.5:{DEFAULT_PORT}, not {quoted(text)}")
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        host, port = parts.hostname, parts.port
        (host or "").encode("idna")
    except ValueError:
        raise mistake from None
    scheme = _SCHEMES.get(parts.scheme)
    if not (scheme and host) or "@" in parts.netloc or parts.query or parts.fragment or port == 0:
        raise mistake
    if re.search(r"\s", text) or not text.isprintable() or len(text) > 200:
        raise mistake
    usual = f":{DEFAULT_PORT}" if port is None and "://" not in text else ""
    return Address(f"{scheme}://{parts.netloc}{usual}{parts.path.rstrip('/')}", host)
