"""Every game's result, in SQLite. Best results and challenge progress are read from those."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from ..core.catalog import Catalog
from ..core.game import Mode, Outcome
from ..core.names import bare_id
from ..files.database import LOCK_WAIT, faults_of, migrate, version_of

_MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY, played TEXT NOT NULL, mode TEXT NOT NULL, variant TEXT NOT NULL,
            seed TEXT NOT NULL, outcome TEXT NOT NULL, merit REAL, headline TEXT NOT NULL,
            stats TEXT NOT NULL, replay TEXT
        )""",
        "CREATE INDEX games_by_merit ON games (mode, variant, merit)",
    ),
    (
        # Sprint goes from points to time; a game that was not won goes by its lines.
        """UPDATE games SET
            merit = -json_extract(stats, '$.time'),
            headline = printf(
                '%d:%02d.%02d', json_extract(stats, '$.time') / 60000,
                json_extract(stats, '$.time') / 1000 % 60, json_extract(stats, '$.time') / 10 % 100
            )
        WHERE mode = 'sprint' AND outcome = 'won'""",
        """UPDATE games SET
            merit = CASE WHEN merit IS NOT NULL THEN json_extract(stats, '$.lines') END,
            headline = json_extract(stats, '$.lines') || ' lines'
        WHERE mode = 'sprint' AND outcome != 'won'""",
        # Modes get full names. Whose each one is can be told only when its plugin is loaded.
        "UPDATE games SET mode = '?:' || mode",
    ),
)
_ORDER = "outcome = 'won' DESC, merit DESC, id"


@dataclass(frozen=True)
class Record:
    played: str  # ISO 8601, with the zone
    mode: str  # its full name; "?:id" for a game of version 0.1 whose plugin is not loaded
    variant: str  # the options that differ from the mode's own; empty for standard rules
    seed: str  # as text, since SQLite's integers are signed
    outcome: str
    merit: float | None  # higher is better; None for a game that cannot be a best
    headline: str  # the merit in words
    stats: str  # the player's seat of the result, as JSON
    replay: str | None  # a file's name in the replays folder


_COLUMNS = ", ".join(field.name for field in fields(Record))


class Records:
    """Each call opens the file anew, so several running copies can share it. Modes go by their full names."""

    def __init__(self, path: Path, catalog: Catalog) -> None:
        self.path = path
        self._catalog = catalog

    def add(self, record: Record) -> None:
        with self._database(writing=True) as database:
            marks = ", ".join("?" * len(fields(Record)))
            database.execute(f"INSERT INTO games ({_COLUMNS}) VALUES ({marks})", astuple(record))

    def bests(self) -> list[Record]:
        """The best game of each mode and variant. A win beats any loss."""
        ranked = (
            f"SELECT *, row_number() OVER (PARTITION BY mode, variant ORDER BY {_ORDER}) AS place FROM games"
        )
        found = self._select(f"({ranked} WHERE merit IS NOT NULL) WHERE place = 1")
        return sorted(found, key=lambda record: (bare_id(record.mode), record.mode, record.variant))

    def top(self, mode: str, variant: str, count: int) -> list[Record]:
        where = "games WHERE mode = ? AND variant = ? AND merit IS NOT NULL"
        return self._select(f"{where} ORDER BY {_ORDER} LIMIT ?", mode, variant, count)

    def history(self, mode: str, variant: str, count: int) -> list[Record]:
        """The last games of a mode that could have been a best, oldest first."""
        where = "games WHERE mode = ? AND variant = ? AND merit IS NOT NULL"
        return self._select(f"{where} ORDER BY id DESC LIMIT ?", mode, variant, count)[::-1]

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
        """One transaction. A file that is damaged or newer is reported, and left as it is.

        Reading never writes, as the file may be read-only: what is out of date is converted in memory.
        """
        with faults_of(self.path), ExitStack() as stack:

            def connect(target: Path | str) -> sqlite3.Connection:
                return stack.enter_context(
                    closing(sqlite3.connect(target, timeout=LOCK_WAIT, isolation_level=None))
                )

            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            database = connect(self.path if writing or self.path.exists() else ":memory:")
            database.execute("PRAGMA fullfsync = ON")  # on macOS, fsync leaves the data in the drive's cache
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            if not writing and version_of(database) <= len(_MIGRATIONS) and self._is_outdated(database):
                file, database = database, connect(":memory:")
                file.backup(database)
                file.close()
                database.execute("BEGIN")
            migrate(database, _MIGRATIONS, self.path)
            for names in self._claims(database):
                database.execute("UPDATE games SET mode = ? WHERE mode = ?", names)
            yield database
            database.execute("COMMIT")

    def _is_outdated(self, database: sqlite3.Connection) -> bool:
        return version_of(database) < len(_MIGRATIONS) or bool(self._claims(database))

    def _claims(self, database: sqlite3.Connection) -> list[tuple[str, str]]:
        """The full name, and the stored one, of each mode of unknown plugin that a loaded plugin turns out to own."""
        unowned = database.execute(
            "SELECT DISTINCT mode FROM games WHERE mode > '?:' AND mode < '?;'"
        ).fetchall()
        heirs = {name: self._catalog.heir(Mode, bare_id(name)) for (name,) in unowned}
        return [(self._catalog.full_name(heir), name) for name, heir in heirs.items() if heir is not None]
