"""One connection to a server."""

import logging
from typing import Protocol

from ..protocol import limits
from ..protocol.limits import RateLimit
from ..protocol.messages import Goodbye, News, encode, line

log = logging.getLogger("tetrarium.server")


class Peer(Protocol):
    """The far end. Neither method waits."""

    @property
    def backlog(self) -> int:
        """Bytes that were sent and have not left yet."""

    def send(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class Connection:
    def __init__(self, peer: Peer, origin: str, now: int) -> None:
        self.peer = peer
        self.origin = origin
        self.name = self.key = ""  # once it has said hello
        self.bot = False
        self.gone = False
        self.heard = now
        self.requests = RateLimit(limits.REQUEST_RATE, limits.REQUEST_BURST, now)
        self.entries = RateLimit(limits.ENTRY_RATE, limits.ENTRY_BURST, now)

    def tell(self, news: News | bytes) -> None:
        if self.gone:
            return
        if self.peer.backlog > limits.LARGEST_BACKLOG:
            self.dismiss(
                f"you left over {limits.LARGEST_BACKLOG // 1000:,} kB of the server's messages unread"
            )
        else:
            self.peer.send(news if isinstance(news, bytes) else encode(news))

    def dismiss(self, reason: str, mistake: bool = False) -> None:
        if not self.gone:
            self.gone = True
            log.info("%s was sent away: %s", self.name or "a stranger", line(reason))
            self.peer.send(encode(Goodbye(line(reason), mistake)))
            self.peer.close()
