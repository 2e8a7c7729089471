"""A replay is a match's header and its log of inputs."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from ..core.catalog import Catalog, Pin
from ..core.errors import InputError, plain
from ..core.game import Game
from ..files.sealing import Format, seal, unseal
from ..files.text import read_bytes
from ..files.writing import write_whole
from ..plugins.packs import LARGEST_PACK, parse_pack
from ..roguelike.setup import MACHINE_REVISION as RUN_REVISION
from ..roguelike.setup import RunSetup
from ..stacker.rules.inputs import CODED_KEYS, KEY_CODES, Forfeit, Incoming, Input, Key
from ..stacker.rules.revisions import MACHINE_REVISION
from ..stacker.rules.ruleset import MAX_ATTACK, RuleSet
from ..stacker.rules.setup import LONGEST_COUNTDOWN, Setup
from ..stacker.sim.match import Entry, Match

if TYPE_CHECKING:
    from ..roguelike.exploring import RunPlayback
    from ..roguelike.run import Run

FORMAT = Format("replay", b"TETRARIUM REPLAY", version=1, largest=8_000_000)
LONGEST_RUN = 1_000_000  # turns
LONGEST_REPLAY = 6 * 60 * 60 * 1000
_INCOMING = 254
_FORFEIT = 255


Specs = Annotated[list[tuple[Pin, str]], Meta(max_length=400)]  # each with its plugin's name
Packs = Annotated[dict[str, Annotated[str, Meta(max_length=LARGEST_PACK)]], Meta(max_length=32)]


class RunReplay(Struct, frozen=True, forbid_unknown_fields=True, tag_field="machine", tag="roguelike"):
    machine_revision: Annotated[int, Meta(ge=1)]
    specs: Specs
    setup: RunSetup
    hash: str
    moves: bytes  # a save may hold more than a replay does


class Replay(Struct, frozen=True, forbid_unknown_fields=True, tag_field="machine", tag="stacker"):
    """The log is kept as three columns, which compress far better than rows."""

    machine_revision: Annotated[int, Meta(ge=1)]
    specs: Specs
    packs: Packs
    setup: Setup
    end: int
    hash: str
    waits: bytes  # ms since the input before, as little-endian 32-bit numbers
    seats: bytes
    codes: bytes
    forfeits: list[str]
    incoming: list[Annotated[int, Meta(ge=1, le=MAX_ATTACK)]] = []  # the lines of each batch accepted online

    def entries(self) -> list[Entry]:
        times = accumulate(wait for (wait,) in struct.iter_unpack("<I", self.waits))
        first = self.setup.start - LONGEST_COUNTDOWN
        others: dict[int, Iterator[Input]] = {
            _FORFEIT: map(Forfeit, self.forfeits),
            _INCOMING: map(Incoming, self.incoming),
        }
        return [
            Entry(first + time, seat, next(others[code]) if code in others else CODED_KEYS[code])
            for time, seat, code in zip(times, self.seats, self.codes, strict=True)
        ]


def specs_and_packs(catalog: Catalog, rules: RuleSet) -> tuple[Specs, Packs]:
    """What another machine needs in order to play by the same rules."""
    specs = catalog.recorded(rules.pins)
    return specs, {plugin: catalog.pack_texts[plugin] for _, plugin in specs if plugin in catalog.pack_texts}


def catalog_with(installed: Catalog, specs: Specs, packs: Packs) -> Catalog:
    """The rules as they were elsewhere. The packs serve this match alone."""
    catalog = installed.copy()
    for name, text in packs.items():
        catalog.carry(plain(name), text, parse_pack(text, f"its rule pack {plain(name[:60])}"))
    return pinned_catalog(catalog, specs)


def pinned_catalog(catalog: Catalog, specs: Specs) -> Catalog:
    return catalog.pinned(specs)


def run_replay_of(run: "Run", digest: str) -> RunReplay:
    specs = run.catalog.recorded(run.pins)
    return RunReplay(run.revision, specs, run.setup, digest, bytes(run.log))


def replay_of(catalog: Catalog, match: Match) -> Replay:
    if match.time - match.setup.start > LONGEST_REPLAY:
        raise InputError("a replay holds at most six hours")
    specs, packs = specs_and_packs(catalog, match.rules)
    times = [match.setup.start - LONGEST_COUNTDOWN, *(entry.time for entry in match.log)]
    return Replay(
        machine_revision=match.revision,
        specs=specs,
        packs=packs,
        setup=match.setup,
        end=match.time,
        hash=match.digest(),
        waits=struct.pack(f"<{len(match.log)}I", *map(int.__sub__, times[1:], times)),
        seats=bytes(entry.seat for entry in match.log),
        codes=bytes(_code_of(entry.input) for entry in match.log),
        forfeits=[entry.input.reason for entry in match.log if isinstance(entry.input, Forfeit)],
        incoming=[entry.input.lines for entry in match.log if isinstance(entry.input, Incoming)],
    )


def _code_of(given: Input) -> int:
    if isinstance(given, Key):
        return KEY_CODES[given]
    return _INCOMING if isinstance(given, Incoming) else _FORFEIT


def write_replay(path: Path, replay: Replay | RunReplay) -> None:
    _require_short(replay)
    write_whole(path, seal(FORMAT, replay))


def _require_short(replay: Replay | RunReplay) -> None:
    if isinstance(replay, RunReplay) and len(replay.moves) > LONGEST_RUN:
        raise InputError("it is too long: a replay holds at most a million turns")


def parse_replay(data: bytes) -> Replay | RunReplay:
    replay: Replay | RunReplay = unseal(FORMAT, data, Replay | RunReplay)
    _require_short(replay)
    if replay.machine_revision > (MACHINE_REVISION if isinstance(replay, Replay) else RUN_REVISION):
        raise InputError(
            f"it is from a newer Tetrarium: it needs revision {replay.machine_revision} of the machine"
        )
    if isinstance(replay, RunReplay):
        return replay
    if not -LONGEST_COUNTDOWN <= replay.end - replay.setup.start <= LONGEST_REPLAY:
        raise InputError("it is too long: a replay holds at most six hours")
    if (
        not len(replay.waits) == 4 * len(replay.seats) == 4 * len(replay.codes)
        or max(replay.seats, default=0) >= len(replay.setup.seats)
        or max(set(replay.codes) - {_FORFEIT, _INCOMING}, default=0) >= len(CODED_KEYS)
        or replay.codes.count(_FORFEIT) != len(replay.forfeits)
        or replay.codes.count(_INCOMING) != len(replay.incoming)
    ):
        raise InputError("it is damaged: its log does not fit its seats")
    return replay


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"cannot play {path}: {error}") from None


def read_replay(path: Path) -> Replay | RunReplay:
    data = read_bytes(path, FORMAT.largest)
    with _naming(path):
        return parse_replay(data)


def open_replay(path: Path, installed: Catalog) -> tuple[Replay, Catalog, Match]:
    """A falling-block replay, the rules that it was played under, and its match at the start."""
    replay = read_replay(path)
    with _naming(path):
        if not isinstance(replay, Replay):
            raise InputError("it is not of a falling-block game")
        catalog = catalog_with(installed, replay.specs, replay.packs)
        return replay, catalog, Match(catalog, replay.setup, replay.machine_revision)


def open_run_replay(path: Path, replay: RunReplay, installed: Catalog) -> "RunPlayback":
    from ..roguelike.exploring import RunPlayback
    from ..roguelike.run import Run

    with _naming(path):
        run = Run(pinned_catalog(installed, replay.specs), replay.setup, revision=replay.machine_revision)
        return RunPlayback(run, replay.moves)


def verify_replay(path: Path, installed: Catalog) -> Game:
    replay = read_replay(path)
    game: Game
    if isinstance(replay, RunReplay):
        game = run = open_run_replay(path, replay, installed).run
        for move in replay.moves:
            run.act(move)
    else:
        game = match = open_replay(path, installed)[2]
        match.rerun(replay.entries(), replay.end)
    if game.digest() != replay.hash:
        raise InputError(
            f"{path} does not give its recorded result: it was altered, or a plugin's rules changed"
        )
    return game
