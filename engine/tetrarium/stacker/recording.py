"""A match's log as a file holds it: in three columns, which compress far better than rows."""

import struct
from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ..core.game import Game, LogEntry
from ..core.machine import Recording
from .rules.inputs import CODED_KEYS, KEY_CODES, Forfeit, Incoming, Input, Key
from .rules.ruleset import MAX_ATTACK
from .rules.setup import LONGEST_COUNTDOWN, Setup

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
    log = match.log
    times = [match.start - LONGEST_COUNTDOWN, *(entry.time for entry in log)]
    columns = _Columns(
        setup=match.setup,
        end=match.time,
        waits=struct.pack(f"<{len(log)}I", *map(int.__sub__, times[1:], times)),
        seats=bytes(entry.seat for entry in log),
        codes=bytes(_code_of(entry.input) for entry in log),
        forfeits=[entry.input.reason for entry in log if isinstance(entry.input, Forfeit)],
        incoming=[entry.input.lines for entry in log if isinstance(entry.input, Incoming)],
    )
    return msgspec.structs.asdict(columns)


def _code_of(given: Input) -> int:
    if isinstance(given, Key):
        return KEY_CODES[given]
    return _INCOMING if isinstance(given, Incoming) else _FORFEIT


def decode(data: bytes) -> Recording:
    read = msgspec.msgpack.decode(data, type=_Columns)
    if (
        not len(read.waits) == 4 * len(read.seats) == 4 * len(read.codes)
        or max(read.seats, default=0) >= len(read.setup.seats)
        or max(set(read.codes) - {_FORFEIT, _INCOMING}, default=0) >= len(CODED_KEYS)
        or read.codes.count(_FORFEIT) != len(read.forfeits)
        or read.codes.count(_INCOMING) != len(read.incoming)
    ):
        raise ValueError("its log does not fit its seats")
    times = accumulate(wait for (wait,) in struct.iter_unpack("<I", read.waits))
    first = read.setup.start - LONGEST_COUNTDOWN
    others: dict[int, Iterator[Input]] = {
        _FORFEIT: map(Forfeit, read.forfeits),
        _INCOMING: map(Incoming, read.incoming),
    }
    log = [
        LogEntry(first + time, seat, next(others[code]) if code in others else CODED_KEYS[code])
        for time, seat, code in zip(times, read.seats, read.codes, strict=True)
    ]
    return Recording(read.setup, log, read.end)
