"""Keeps each finished game: its replay, and its record. Nothing that fails here stops play."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ..catalog import Catalog
from ..errors import InputError, os_reason
from ..game import Mode, Outcome
from ..roguelike.setup import RunResult
from ..stacker.match import Match
from ..stacker.result import Result
from ..views.widgets import clock
from .database import DatabaseError
from .records import Record, Records
from .replays import Replay, RunReplay, replay_of, run_replay_of, write_replay
from .writing import delete

if TYPE_CHECKING:
    from ..roguelike.run import Run

REPLAY_SPACE = 200_000_000  # bytes
_UNITS = {"score": "{:,} points", "lines": "{} lines", "sent": "{} sent", "max_combo": "combo of {}"}


class Archive:
    def __init__(self, folder: Path, catalog: Catalog | None = None) -> None:
        self.records = Records(folder / "records.db")
        self.replays = folder / "replays"
        self.saves = folder / "saves"
        self._won: set[str] = set()  # since the program started, in case the records cannot be written

    def beaten(self) -> set[str]:
        with suppress(DatabaseError):
            self._won |= self.records.beaten()
        return self._won

    def locks_on(self, mode: Mode) -> list[str]:
        """The modes that must still be won to unlock this one."""
        beaten = self.beaten() if mode.requires else ()
        return [required for required in mode.requires if required not in beaten]

    def best(self, mode: str, variant: str = "") -> Record | None:
        with suppress(DatabaseError):
            return next(iter(self.records.top(mode, variant, 1)), None)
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
            result,
            variant,
            _merit_of(match.mode.best, result),
            result.seats[0],
            lambda: replay_of(catalog, match),
        )

    def keep_run(self, run: "Run") -> tuple[Record, list[str]]:
        result, variant = run.result(), variant_of(run.catalog, run.mode, run.setup.options)
        merit = result.levels * 1e9 - result.turns, f"{result.levels} levels, {result.turns} turns"
        return self._store(result, variant, merit, result, lambda: run_replay_of(run, result.hash))

    def _store(
        self,
        result: Result | RunResult,
        variant: str,
        merit: tuple[float | None, str],
        stats: object,
        replay: Callable[[], Replay | RunReplay],
    ) -> tuple[Record, list[str]]:
        now, warnings = datetime.now().astimezone(), []
        name: str | None = f"{now:%Y-%m-%d-%H%M%S}-{result.mode}-{os.urandom(3).hex()}.replay"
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
            played, result.mode, variant, str(result.seed), result.outcome.value, *merit, facts.decode(), name
        )
        if result.outcome is Outcome.WON and not variant:
            self._won.add(result.mode)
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


def _merit_of(measure: str, result: Result) -> tuple[float | None, str]:
    seat = result.seats[0]
    if measure in _UNITS:
        merit, headline = float(getattr(seat, measure)), _UNITS[measure].format(getattr(seat, measure))
    else:
        merit, headline = seat.time * (-1 if measure == "fastest" else 1), clock(seat.time, 2)
    counts = result.outcome is Outcome.WON or (
        measure != "fastest" and result.outcome is not Outcome.UNFINISHED
    )
    return merit if counts else None, headline
