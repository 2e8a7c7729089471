"""Outside engines that think for so much processor time, so that a busy machine does not weaken them. Linux only."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from tetrarium.tools.tbp.engines import Engine
from tetrarium.tools.tbp.host import EnginePlayer

_IDLE = 0.5  # seconds with no work, after which an engine is taken to be waiting for `suggest`


@dataclass
class Spent:
    seconds: float = 0
    pieces: int = 0


SPENT = Spent()  # by all the metered engines of this process


class _MeteredPlayer(EnginePlayer):
    """All that the engine's threads use after `ready` counts, and an excess is taken off the next piece."""

    def __init__(self, command: Sequence[str], seconds: float, is_bag: bool) -> None:
        super().__init__(command, seconds, is_bag)
        self._clock = ~self.link.pid << 3 | 2  # as clock_getcpuclockid gives it
        self._allowed = self._used = 0.0

    def let_think(self, seconds: float) -> None:
        if not self._allowed:
            self._allowed = self._used = time.clock_gettime(self._clock)
        self._allowed += seconds
        last_work = time.monotonic()
        while True:
            used = time.clock_gettime(self._clock)
            if used > self._used:
                SPENT.seconds += used - self._used
                self._used, last_work = used, time.monotonic()
            if used >= self._allowed or time.monotonic() - last_work > _IDLE:
                break
            time.sleep(max(0.0005, self._allowed - used))
        SPENT.pieces += 1


class MeteredEngine(Engine):
    """Its `time` is ms of the program's own processor time, so the command must be the engine and no wrapper."""

    def player(self, is_bag: bool) -> EnginePlayer:
        return _MeteredPlayer(self.command, self.time / 1000, is_bag)
