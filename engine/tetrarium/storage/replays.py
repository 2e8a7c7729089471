"""A replay is a game's rules by name, its setup and its log of inputs. Its machine writes the last two."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from ..core.catalog import Catalog, Pin
from ..core.errors import InputError, plain, quoted
from ..core.game import Game, Mode
from ..core.machine import Machine, Recording, blaming, machine_of, play_through
from ..core.names import bare_id, released_owner
from ..files.sealing import Format, seal, unseal
from ..files.text import read_bytes
from ..files.writing import write_whole
from ..plugins.packs import LARGEST_PACK, parse_pack
from .playback import Playback

FORMAT = Format("replay", b"TETRARIUM REPLAY", version=1, largest=8_000_000)
MOST_TURNS = 1_000_000
_LONGEST_TIME = 6 * 60 * 60 * 1000

Specs = Annotated[list[tuple[Pin, str]], Meta(max_length=400)]  # each with its plugin's name
Packs = Annotated[dict[str, Annotated[str, Meta(max_length=LARGEST_PACK)]], Meta(max_length=32)]


class _Header(Struct):
    machine: Annotated[str, Meta(max_length=200)]
    machine_revision: Annotated[int, Meta(ge=1)]
    specs: Specs
    hash: str
    packs: Packs = {}


class Replay(NamedTuple):
    """A replay that has been read, with the rules that it was played under."""

    catalog: Catalog
    machine: Machine
    revision: int
    recording: Recording
    hash: str


def specs_and_packs(catalog: Catalog, pins: Iterable[Pin]) -> tuple[Specs, Packs]:
    """What another computer needs in order to play by the same rules."""
    specs = catalog.recorded(pins)
    return specs, {plugin: catalog.pack_texts[plugin] for _, plugin in specs if plugin in catalog.pack_texts}


def catalog_with(installed: Catalog, specs: Specs, packs: Packs) -> Catalog:
    """The rules as they were elsewhere. The packs serve this game alone."""
    catalog = installed.copy()
    for name, text in packs.items():
        catalog.carry(plain(name), text, parse_pack(text, f"its rule pack {plain(name[:60])}"))
    catalog = catalog.pinned(specs)
    for name in packs:
        catalog.derive(plain(name))
    return catalog


def encode_replay(game: Game, digest: str) -> bytes:
    catalog, machine = game.catalog, machine_of(game.catalog, game.mode)
    name = catalog.full_name(machine)
    if released_owner(Machine.kind, machine.id):
        name = bare_id(name)
    specs, packs = specs_and_packs(catalog, game.pins)
    header = msgspec.structs.asdict(_Header(name, game.revision, specs, digest, packs))
    with blaming(catalog, machine):
        return msgspec.msgpack.encode({**machine.encode(game), **header})


def decode_replay(data: bytes, installed: Catalog) -> Replay:
    try:
        header = msgspec.msgpack.decode(data, type=_Header)
        if (machine := installed.find(Machine, header.machine)) is None:
            raise InputError(f"it needs a plugin that offers the machine {quoted(header.machine)}")
        if header.machine_revision > machine.revision:
            source = (
                "Tetrarium" if installed.is_built_in(machine) else f"release of {installed.owner(machine)}"
            )
            raise InputError(
                f"it is from a newer {source}: it needs revision {header.machine_revision} of the machine"
            )
        recording = machine.decode(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is damaged: {plain(str(error))[:200]}") from None
    catalog = catalog_with(installed, header.specs, header.packs)
    return Replay(catalog, machine, header.machine_revision, recording, header.hash)


def write_replay(path: Path, game: Game) -> None:
    _require_short(game, game.time)
    write_whole(path, seal(FORMAT, msgspec.Raw(encode_replay(game, game.digest()))))


def open_replay(path: Path, installed: Catalog) -> Playback:
    """A replay's game, at its start."""
    replay, game = read_replay(path, installed)
    return Playback(game, replay.recording)


def verify_replay(path: Path, installed: Catalog) -> Game:
    """A replay's game, at its end. Raises InputError if that is not the end that was recorded."""
    replay, game = read_replay(path, installed)
    with blaming(installed, replay.machine):
        play_through(game, replay.recording)
        require_recorded_end(path, replay, game)
    return game


def require_recorded_end(path: Path, replay: Replay, game: Game) -> None:
    if game.digest() != replay.hash:
        raise InputError(
            f"{path} does not give its recorded result: it was altered, or a plugin's rules changed"
        )


def game_of(replay: Replay, shortcut: bytes | None = None) -> Game:
    """At its start or, with a save's shortcut, at its end."""
    catalog, machine, revision, recording, _ = replay
    with blaming(catalog, machine):
        mode = catalog.get(Mode, recording.setup.mode)
        if catalog.full_name(machine_of(catalog, mode)) != catalog.full_name(machine):
            raise InputError(f"it is damaged: mode {mode.id} is not played on its machine")
        if shortcut is None:
            return machine.game(catalog, recording.setup, revision)
        return machine.resume(catalog, recording, revision, shortcut)


def read_replay(path: Path, installed: Catalog) -> tuple[Replay, Game]:
    data = read_bytes(path, FORMAT.largest)
    try:
        replay = decode_replay(bytes(unseal(FORMAT, data, msgspec.Raw)), installed)
        game = game_of(replay)
        _require_short(game, replay.recording.end)
    except InputError as error:
        raise InputError(f"cannot play {path}: {error}") from None
    return replay, game


def _require_short(game: Game, end: int) -> None:
    longest, words = (_LONGEST_TIME, "six hours") if game.real_time else (MOST_TURNS, "a million turns")
    if not min(game.time, game.start) <= end <= game.start + longest:
        raise InputError(f"it is too long: a replay holds at most {words}")
