"""A match's log as a file holds it: in three columns, which compress far better than rows."""

from collections.abc import Iterator
from typing import Annotated, Any, cast

import msgspec
from msgspec import Meta, Struct

from ..core.game import Game
from ..core.machine import Recording
from .rules.inputs import CODED_KEYS, Forfeit, Incoming, Input
from .rules.ruleset import MAX_ATTACK
from .rules.setup import LONGEST_COUNTDOWN, Setup
from .sim.log import Log

_INCOMING = 254
_FORFEIT = 255


class _Columns(Struct):
    setup: Setup
    end: int
    waits: bytes  # ms since the input before, as little-endian 32-bit numbers
    seats: bytes
    codes: bytes
    forfeits: list[str]
    incoming: list[Annotated[int, Meta(ge=1, le=MAX_ATTACK)]] = []  # the lines of each batch accepted online


def encode(match: Game) -> dict[str, Any]:
    waits, seats, codes, others = cast(Log, match.log).columns(match.start - LONGEST_COUNTDOWN, _code_of)
    columns = _Columns(
        setup=match.setup,
        end=match.time,
        waits=waits,
        seats=seats,
        codes=codes,
        forfeits=[given.reason for given in others if isinstance(given, Forfeit)],
        incoming=[given.lines for given in others if isinstance(given, Incoming)],
    )
    return msgspec.structs.asdict(columns)


def _code_of(given: Input) -> int:
    return _INCOMING if isinstance(given, Incoming) else _FORFEIT


def decode(data: bytes) -> Recording:
    read = msgspec.msgpack.decode(data, type=_Columns)
    if (
        not len(read.waits) == 4 * len(read.seats) == 4 * len(read.codes)
        or max(set(read.seats), default=0) >= len(read.setup.seats)
        or max(set(read.codes) - {_FORFEIT, _INCOMING}, default=0) >= len(CODED_KEYS)
        or read.codes.count(_FORFEIT) != len(read.forfeits)
        or read.codes.count(_INCOMING) != len(read.incoming)
    ):
        raise ValueError("its log does not fit its seats")
    first = read.setup.start - LONGEST_COUNTDOWN
    others: dict[int, Iterator[Input]] = {
        _FORFEIT: map(Forfeit, read.forfeits),
        _INCOMING: map(Incoming, read.incoming),
    }
    log = Log.from_columns(first, read.waits, read.seats, read.codes, lambda code: next(others[code]))
    return Recording(read.setup, log, read.end)
