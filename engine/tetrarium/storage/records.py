"""Every game's result, in SQLite. Best results and challenge progress are read from those."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from ..game import Outcome
from .database import LOCK_WAIT, faults_of, migrate

_MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY, played TEXT NOT NULL, mode TEXT NOT NULL, variant TEXT NOT NULL,
            seed TEXT NOT NULL, outcome TEXT NOT NULL, merit REAL, headline TEXT NOT NULL,
            stats TEXT NOT NULL, replay TEXT
        )""",
        "CREATE INDEX games_by_merit ON games (mode, variant, merit)",
    ),
)
_ORDER = "outcome = 'won' DESC, merit DESC, id"


@dataclass(frozen=True)
class Record:
    played: str  # ISO 8601, with the zone
    mode: str
    variant: str  # the options that differ from the mode's own; empty for standard rules
    seed: str  # as text, since SQLite's integers are signed
    outcome: str
    merit: float | None  # higher is better; None for a game that cannot be a best
    headline: str  # the merit in words
    stats: str  # the player's seat of the result, as JSON
    replay: str | None  # a file's name in the replays folder


_COLUMNS = ", ".join(field.name for field in fields(Record))


class Records:
    """Each call opens the file anew, so several running copies can share it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, record: Record) -> None:
        with self._database(writing=True) as database:
            marks = ", ".join("?" * len(fields(Record)))
            database.execute(f"INSERT INTO games ({_COLUMNS}) VALUES ({marks})", astuple(record))

    def bests(self) -> list[Record]:
        """The best game of each mode and variant. A win beats any loss."""
        ranked = (
            f"SELECT *, row_number() OVER (PARTITION BY mode, variant ORDER BY {_ORDER}) AS place FROM games"
        )
        return self._select(f"({ranked} WHERE merit IS NOT NULL) WHERE place = 1 ORDER BY mode, variant")

    def top(self, mode: str, variant: str, count: int) -> list[Record]:
        where = "games WHERE mode = ? AND variant = ? AND merit IS NOT NULL"
        return self._select(f"{where} ORDER BY {_ORDER} LIMIT ?", mode, variant, count)

    def latest(self, count: int) -> list[Record]:
        return self._select("games ORDER BY id DESC LIMIT ?", count)

    def beaten(self) -> set[str]:
        """The modes that have been won under their standard rules."""
        with self._database() as database:
            query = "SELECT DISTINCT mode FROM games WHERE variant = '' AND outcome = ?"
            return {mode for (mode,) in database.execute(query, [Outcome.WON.value])}

    def spare_replays(self) -> list[str]:
        """The replays that are not of a personal best, oldest first."""
        kept = {record.replay for record in self.bests()}
        with self._database() as database:
            names = database.execute("SELECT replay FROM games WHERE replay IS NOT NULL ORDER BY id")
            return [name for (name,) in names if name not in kept]

    def _select(self, source: str, *values: object) -> list[Record]:
        with self._database() as database:
            return [Record(*row) for row in database.execute(f"SELECT {_COLUMNS} FROM {source}", values)]

    @contextmanager
    def _database(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. A file that is damaged or newer is reported, and left as it is."""
        with faults_of(self.path):
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            target = self.path if writing or self.path.exists() else ":memory:"
            with closing(sqlite3.connect(target, timeout=LOCK_WAIT, isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                migrate(database, _MIGRATIONS, self.path)
                yield database
                database.execute("COMMIT")
