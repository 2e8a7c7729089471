"""A replay is a match's header and its log of inputs."""

import struct
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..catalog import Catalog, Pin
from ..errors import InputError, plain
from ..plugins.packs import LARGEST_PACK, parse_pack
from ..stacker.inputs import Action, Forfeit, Input, Key, Stroke
from ..stacker.match import MACHINE_REVISION, Entry, Match
from ..stacker.setup import LONGEST_COUNTDOWN, Setup
from .sealing import Format, seal, unseal
from .text import read_bytes
from .writing import write_whole

FORMAT = Format("replay", b"TETRARIUM REPLAY", version=1, largest=8_000_000)
LONGEST_REPLAY = 6 * 60 * 60 * 1000
# An input's code is its index here, so this list may only grow at its end.
_ACTIONS = "left right wall_left wall_right soft_drop hard_drop cw ccw half hold"
_KEYS = [Key(Action(action), Stroke(stroke)) for action in _ACTIONS.split() for stroke in ("", "+", "-")]
_CODES = {key: code for code, key in enumerate(_KEYS)}
_FORFEIT = 255


class Replay(Struct, frozen=True, forbid_unknown_fields=True):
    """The log is kept as three columns, which compress far better than rows."""

    machine: Literal["stacker"]
    machine_revision: int
    specs: Annotated[list[tuple[Pin, str]], Meta(max_length=200)]  # each with its plugin's name
    packs: Annotated[dict[str, Annotated[str, Meta(max_length=LARGEST_PACK)]], Meta(max_length=32)]
    setup: Setup
    end: int
    hash: str
    waits: bytes  # ms since the input before, as little-endian 32-bit numbers
    seats: bytes
    codes: bytes
    forfeits: list[str]

    def entries(self) -> list[Entry]:
        times = accumulate(wait for (wait,) in struct.iter_unpack("<I", self.waits))
        first, reasons = self.setup.start - LONGEST_COUNTDOWN, iter(self.forfeits)
        return [
            Entry(first + time, seat, Forfeit(next(reasons, "")) if code == _FORFEIT else _KEYS[code])
            for time, seat, code in zip(times, self.seats, self.codes, strict=True)
        ]

    def catalog_from(self, installed: Catalog) -> Catalog:
        """The rules as they were. The packs that it carries serve this match alone."""
        catalog = installed.copy()
        for name, text in self.packs.items():
            catalog.carry(plain(name), text, parse_pack(text, f"its rule pack {plain(name[:60])}"))
        for pin, plugin in self.specs:
            try:
                catalog = catalog.pinned([pin])
            except InputError as error:
                raise InputError(f"it needs the plugin {plain(plugin[:80])}: {error}") from None
        return catalog


def replay_of(catalog: Catalog, match: Match) -> Replay:
    if match.time - match.setup.start > LONGEST_REPLAY:
        raise InputError("a replay holds at most six hours")
    specs = [(pin, catalog.owner(pin)) for pin in match.rules.pins]
    times = [match.setup.start - LONGEST_COUNTDOWN, *(entry.time for entry in match.log)]
    return Replay(
        machine="stacker",
        machine_revision=MACHINE_REVISION,
        specs=specs,
        packs={plugin: catalog.pack_texts[plugin] for _, plugin in specs if plugin in catalog.pack_texts},
        setup=match.setup,
        end=match.time,
        hash=match.digest(),
        waits=struct.pack(f"<{len(match.log)}I", *map(int.__sub__, times[1:], times)),
        seats=bytes(entry.seat for entry in match.log),
        codes=bytes(_code_of(entry.input) for entry in match.log),
        forfeits=[entry.input.reason for entry in match.log if isinstance(entry.input, Forfeit)],
    )


def _code_of(happening: Input) -> int:
    return _CODES[happening] if isinstance(happening, Key) else _FORFEIT


def write_replay(path: Path, replay: Replay) -> None:
    write_whole(path, seal(FORMAT, replay))


def parse_replay(data: bytes) -> Replay:
    replay = unseal(FORMAT, data, Replay)
    if replay.machine_revision != MACHINE_REVISION:
        raise InputError(
            f"it is from a newer Tetrarium: it needs revision {replay.machine_revision} of the machine"
        )
    if not -LONGEST_COUNTDOWN <= replay.end - replay.setup.start <= LONGEST_REPLAY:
        raise InputError("it is too long: a replay holds at most six hours")
    if (
        not len(replay.waits) == 4 * len(replay.seats) == 4 * len(replay.codes)
        or max(replay.seats, default=0) >= len(replay.setup.seats)
        or max(set(replay.codes) - {_FORFEIT}, default=0) >= len(_KEYS)
    ):
        raise InputError("it is damaged: its log does not fit its seats")
    return replay


def open_replay(path: Path, installed: Catalog) -> tuple[Replay, Catalog, Match]:
    """The replay, the rules that it was played under, and its match at the start."""
    data = read_bytes(path, FORMAT.largest)
    try:
        replay = parse_replay(data)
        catalog = replay.catalog_from(installed)
        return replay, catalog, Match(catalog, replay.setup)
    except InputError as error:
        raise InputError(f"cannot play {path}: {error}") from None


def verify_replay(path: Path, installed: Catalog) -> Match:
    replay, _, match = open_replay(path, installed)
    match.play(replay.entries(), replay.end)
    if match.digest() != replay.hash:
        raise InputError(
            f"{path} does not give its recorded result: it was altered, or a plugin's rules changed"
        )
    return match
