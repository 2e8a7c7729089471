"""SQLite files whose tables are kept up to date by migrations."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..core.errors import TetrariumError, os_reason

# A database's user_version counts how many of its migrations it has had. A released one never changes.
Migrations = Sequence[Sequence[str]]
LOCK_WAIT = 3  # seconds


class DatabaseError(TetrariumError):
    pass


@contextmanager
def faults_of(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise DatabaseError(f"cannot use {path}: {os_reason(error)}") from error


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection, migrations: Migrations, path: Path) -> None:
    """Call it inside a transaction. A file that is newer is reported, and left as it is."""
    had = version_of(database)
    if had > len(migrations):
        raise DatabaseError(f"{path} is from a newer Tetrarium, and is left as it is")
    for version, statements in enumerate(migrations[had:], had + 1):
        for statement in (*statements, f"PRAGMA user_version = {version}"):
            database.execute(statement)
