"""Keeps each finished game: its replay, and its record. Nothing that fails here stops play."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ..core.catalog import Catalog
from ..core.errors import InputError, os_reason
from ..core.game import Mode, Outcome
from ..core.names import bare_id
from ..files.database import DatabaseError
from ..files.writing import delete
from ..roguelike.setup import RunResult
from ..stacker.sim.match import Match
from ..stacker.sim.result import Result
from ..views.widgets import clock
from .records import Record, Records
from .replays import Replay, RunReplay, replay_of, run_replay_of, write_replay

if TYPE_CHECKING:
    from ..roguelike.run import Run

REPLAY_SPACE = 200_000_000  # bytes
_UNITS = {"score": "{:,} points", "lines": "{} lines", "sent": "{} sent", "max_combo": "combo of {}"}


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

    def keep(self, catalog: Catalog, match: Match) -> tuple[Record, list[str]]:
        """Returns the game's record, and a warning for each thing that could not be stored."""
        result, variant = match.result(), variant_of(catalog, match.mode, match.setup.options)
        if match.setup.online:
            played_by_bot = match.setup.seats[match.setup.viewpoint].bot
            variant = f"online {'bot ' * bool(played_by_bot)}{variant}".strip()
        return self._store(
            catalog.full_name(match.mode),
            result,
            variant,
            _merit_of(match, result),
            result.seats[0],
            lambda: replay_of(catalog, match),
        )

    def keep_run(self, run: "Run") -> tuple[Record, list[str]]:
        result, variant = run.result(), variant_of(run.catalog, run.mode, run.setup.options)
        merit = result.levels * 1e9 - result.turns, f"{result.levels} levels, {result.turns} turns"
        return self._store(
            run.catalog.full_name(run.mode),
            result,
            variant,
            merit,
            result,
            lambda: run_replay_of(run, result.hash),
        )

    def _store(
        self,
        mode: str,
        result: Result | RunResult,
        variant: str,
        merit: tuple[float | None, str],
        stats: object,
        replay: Callable[[], Replay | RunReplay],
    ) -> tuple[Record, list[str]]:
        now, warnings = datetime.now().astimezone(), []
        name: str | None = f"{now:%Y-%m-%d-%H%M%S}-{bare_id(mode)}-{os.urandom(3).hex()}.replay"
        try:
            self.replays.mkdir(parents=True, exist_ok=True)
            write_replay(self.replays / str(name), replay())
        except (OSError, InputError) as error:
            warnings.append(f"The replay was not saved in {self.replays}: {os_reason(error)}")
            name = None
        played, facts = (
            now.isoformat(timespec="seconds"),
            msgspec.json.Encoder(decimal_format="number").encode(stats),
        )
        record = Record(
            played, mode, variant, str(result.seed), result.outcome.value, *merit, facts.decode(), name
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


def _merit_of(match: Match, result: Result) -> tuple[float | None, str]:
    measure, seat = match.mode.best, result.seats[0]
    races_for_lines = measure == "fastest" and any(pin.id == "core:clear-lines" for pin in match.rules.pins)
    if races_for_lines and result.outcome is not Outcome.WON:
        measure = "lines"  # it has no time, but stays listed, below every win
    if measure in _UNITS:
        merit, headline = float(getattr(seat, measure)), _UNITS[measure].format(getattr(seat, measure))
    else:
        merit, headline = seat.time * (-1 if measure == "fastest" else 1), clock(seat.time, 2)
    counts = result.outcome is Outcome.WON or (
        measure != "fastest" and result.outcome is not Outcome.UNFINISHED
    )
    return merit if counts else None, headline
