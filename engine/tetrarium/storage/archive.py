"""Keeps each finished game: its replay, and its record. Nothing that fails here stops play."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from ..core.catalog import Catalog
from ..core.errors import InputError, os_reason
from ..core.game import Game, Mode, Outcome
from ..core.machine import blaming, machine_of
from ..core.names import bare_id
from ..files.database import DatabaseError
from ..files.writing import delete
from .records import Record, Records
from .replays import write_replay

REPLAY_SPACE = 200_000_000  # bytes


class Archive:
    """Records hold a mode's full name. The methods here take any name that the catalog knows it by."""

    def __init__(self, folder: Path, catalog: Catalog) -> None:
        self._catalog = catalog
        self.records = Records(folder / "records.db", catalog)
        self.replays = folder / "replays"
        self.saves = folder / "saves"
        self._won: set[str] = set()  # since the program started, in case the records cannot be written

    def full_name(self, mode: str) -> str:
        found = self._catalog.find(Mode, mode)
        return mode if found is None else self._catalog.full_name(found)

    def short_name(self, mode: str) -> str:
        """What to call a record's mode, whose plugin may be gone: its bare id, unless that means another mode."""
        holder = self._catalog.find(Mode, bare_id(mode))
        return bare_id(mode) if holder is None or self._catalog.full_name(holder) == mode else mode

    def beaten(self) -> set[str]:
        """The ids, in the catalog, of the modes that have been won under their standard rules."""
        with suppress(DatabaseError):
            self._won |= self.records.beaten()
        return {mode.id for name in self._won if (mode := self._catalog.find(Mode, name))}

    def locks_on(self, mode: Mode) -> list[str]:
        """The modes that must still be won to unlock this one."""
        beaten = self.beaten() if mode.requires else ()
        return [required for required in mode.requires if required not in beaten]

    def best(self, mode: str, variant: str = "") -> Record | None:
        with suppress(DatabaseError):
            return next(iter(self.records.top(self.full_name(mode), variant, 1)), None)
        return None

    def problem(self) -> str | None:
        try:
            self.records.latest(1)
        except DatabaseError as error:
            return str(error)
        return None

    def replay_file(self, record: Record) -> Path | None:
        path = self.replays / Path(record.replay or "").name
        return path if os.path.isfile(path) else None  # noqa: PTH113 - this one never raises

    def keep(self, game: Game) -> tuple[Record, list[str]]:
        """Returns the game's record, and a warning for each thing that could not be stored."""
        catalog, machine = game.catalog, machine_of(game.catalog, game.mode)
        with blaming(catalog, machine):
            result, merit = game.result(), machine.merit(game)
            stats = msgspec.json.Encoder(decimal_format="number").encode(merit.stats or result).decode()
        mode, now, warnings = catalog.full_name(game.mode), datetime.now().astimezone(), []
        variant = f"{merit.division} {variant_of(catalog, game.mode, game.setup.options)}".strip()
        name: str | None = f"{now:%Y-%m-%d-%H%M%S}-{bare_id(mode)}-{os.urandom(3).hex()}.replay"
        try:
            self.replays.mkdir(parents=True, exist_ok=True)
            write_replay(self.replays / str(name), game)
        except (OSError, InputError) as error:
            warnings.append(f"The replay was not saved in {self.replays}: {os_reason(error)}")
            name = None
        played, outcome = now.isoformat(timespec="seconds"), result.outcome.value
        record = Record(
            played, mode, variant, str(result.seed), outcome, merit.value, merit.headline, stats, name
        )
        if result.outcome is Outcome.WON and not variant:
            self._won.add(mode)
        try:
            self.records.add(record)
            with suppress(OSError):
                self._make_room()
        except DatabaseError as error:
            warnings.append(f"The result was not recorded: {error}")
        return record, warnings

    def _make_room(self) -> None:
        """Only replays that we saved and that are no personal best are ever removed."""
        sizes = {entry.name: entry.stat().st_size for entry in os.scandir(self.replays)}
        excess = sum(sizes.values()) - REPLAY_SPACE
        for name in self.records.spare_replays()[:-1] if excess > 0 else ():
            if excess > 0 and name in sizes:
                delete(self.replays / name)
                excess -= sizes[name]


def variant_of(catalog: Catalog, mode: Mode, options: dict[str, str]) -> str:
    standard = mode.resolve_options(catalog, {})
    return " ".join(
        f"{name}={value}" for name, value in sorted(options.items()) if standard.get(name) != value
    )
