from collections.abc import Iterable
from typing import Self

from ...core.game import LogEntry
from ..rules.events import Event
from ..rules.inputs import Input
from ..rules.setup import Setup
from .log import Log
from .referee import Referee
from .rule_tables import RuleTables
from .seat import Seat

class MatchLoop:
    owed: list[tuple[int, int]]  # online: lines that the parts have sent to seats, for a server to offer
    # These are read-only.
    tables: RuleTables
    setup: Setup
    seats: tuple[Seat, ...]
    referee: Referee
    log: Log  # the inputs from outside, in the order in which they were applied
    start: int
    time: int
    deadline: int
    over: bool

    def __new__(cls, tables: RuleTables, setup: Setup, like: MatchLoop | None = None) -> Self: ...
    def advance(self, time: int, /) -> list[Event]: ...
    def apply(self, seat: int, given: Input, /) -> list[Event]: ...
    def close(self) -> list[Event]: ...
    def play(self, entries: Iterable[LogEntry], until: int, quietly: bool = False) -> list[Event]: ...
    def snapshot(self) -> MatchLoop: ...
    def restore(self, snapshot: MatchLoop, /) -> None: ...
