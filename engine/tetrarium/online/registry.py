"""What a server keeps, and its workers share: names, results, ratings and the list of rooms."""

import hashlib
import hmac
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from openskill.models import PlackettLuce

from ..errors import InputError, quoted
from ..game import Outcome
from ..stacker.match import Match
from ..storage.database import LOCK_WAIT, faults_of, migrate
from .messages import Leader, Listing
from .names import key_of

_MIGRATIONS = (
    (
        """CREATE TABLE players (
            key TEXT PRIMARY KEY, name TEXT NOT NULL, token_hash BLOB NOT NULL,
            mu REAL NOT NULL, sigma REAL NOT NULL, rounds INTEGER NOT NULL, wins INTEGER NOT NULL
        )""",
        "CREATE INDEX players_by_skill ON players (mu - 3 * sigma) WHERE rounds > 0",
        "CREATE TABLE rounds (id INTEGER PRIMARY KEY, played TEXT NOT NULL, room TEXT NOT NULL, result TEXT NOT NULL)",
        "CREATE TABLE rooms (key TEXT PRIMARY KEY, worker TEXT NOT NULL, seen REAL NOT NULL, listing BLOB)",
    ),
)
_MODEL = PlackettLuce()
_LEADERS = 100
_ROOM_LIFE = 10  # seconds for which the rooms of a silent worker stay listed


def _rating(mu: float, sigma: float) -> int:
    """A skill that the player very likely has at least, scaled so that a newcomer has 1000."""
    return round(1000 + 40 * (mu - 3 * sigma))


class Registry:
    """A server that is no `worker` shares its rooms with nobody. Every method may raise DatabaseError."""

    def __init__(self, path: Path, worker: str = "") -> None:
        self.worker = worker
        self._path = path
        with faults_of(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(
                path, timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False
            )
        try:
            with self._writing() as database:
                migrate(database, _MIGRATIONS, path)
                if not worker:  # a temporary table hides the shared one
                    database.execute(_MIGRATIONS[0][-1].replace("TABLE", "TEMP TABLE"))
            self.publish([])
        except BaseException:
            self._database.close()
            raise
        # Writing ahead lets workers read while one writes, and a commit outlives a kill with no wait for the disk.
        with suppress(sqlite3.OperationalError):  # another worker is switching it just now
            self._database.execute("PRAGMA journal_mode = WAL")
        self._database.execute("PRAGMA synchronous = NORMAL")

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with faults_of(self._path), self._database as database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    def _read(self, query: str, *values: object) -> list[sqlite3.Row]:
        with faults_of(self._path):
            return self._database.execute(query, values).fetchall()

    def sign_in(self, name: str, token: bytes) -> None:
        """The first token to come with a name owns it."""
        digest, key = hashlib.sha256(token).digest(), key_of(name)
        with self._writing() as database:
            database.execute(
                "INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?, ?, 0, 0)",
                (key, name, digest, _MODEL.mu, _MODEL.sigma),
            )
            (owner,) = database.execute("SELECT token_hash FROM players WHERE key = ?", [key]).fetchone()
        if not hmac.compare_digest(owner, digest):
            raise InputError(
                f"the name {quoted(name)} belongs to someone else on this server; choose another"
            )

    def rating(self, name: str) -> int:
        return _rating(*self._read("SELECT mu, sigma FROM players WHERE key = ?", key_of(name))[0])

    def record(self, room: str, match: Match, people: Mapping[int, str]) -> None:
        """`people` gives the key of each person, by seat. A finished round rates them against each other."""
        sides: dict[int, list[int]] = {}
        for seat in people:
            sides.setdefault(match.referee.state.entrants[seat].team, []).append(seat)
        result = msgspec.json.Encoder(decimal_format="number").encode(match.result()).decode()
        played = datetime.now(UTC).isoformat(timespec="seconds")
        with self._writing() as database:
            database.execute(
                "INSERT INTO rounds (played, room, result) VALUES (?, ?, ?)", (played, room, result)
            )
            if len(sides) < 2 or not match.over:
                return
            skill, places = "SELECT mu, sigma FROM players WHERE key = ?", match.referee.standings()
            before = [
                [_MODEL.rating(*database.execute(skill, [people[seat]]).fetchone()) for seat in side]
                for side in sides.values()
            ]
            after = _MODEL.rate(before, ranks=[places[side[0]] for side in sides.values()])
            database.executemany(
                "UPDATE players SET mu = ?, sigma = ?, rounds = rounds + 1, wins = wins + ? WHERE key = ?",
                [
                    (rating.mu, rating.sigma, match.referee.outcome(seat) is Outcome.WON, people[seat])
                    for side, ratings in zip(sides.values(), after, strict=True)
                    for seat, rating in zip(side, ratings, strict=True)
                ],
            )

    def leaders(self) -> list[Leader]:
        rows = self._read(
            "SELECT name, mu, sigma, rounds, wins FROM players WHERE rounds > 0 ORDER BY mu - 3 * sigma DESC LIMIT ?",
            _LEADERS,
        )
        return [Leader(name, _rating(mu, sigma), rounds, wins) for name, mu, sigma, rounds, wins in rows]

    def worker_of(self, room: str, claim: bool) -> str | None:
        """Which worker has a room. If none has, `claim` makes it this one."""
        with self._writing() as database:
            database.execute("DELETE FROM rooms WHERE seen < ?", [time.time() - _ROOM_LIFE])
            if claim:
                database.execute(
                    "INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, NULL)",
                    (key_of(room), self.worker, time.time()),
                )
            found = database.execute("SELECT worker FROM rooms WHERE key = ?", [key_of(room)]).fetchone()
        return found[0] if found else None

    def publish(self, rooms: list[Listing]) -> None:
        """Replaces this worker's rooms in the list."""
        rows = [(key_of(room.name), self.worker, time.time(), msgspec.msgpack.encode(room)) for room in rooms]
        with self._writing() as database:
            database.execute("DELETE FROM rooms WHERE worker = ?", [self.worker])
            database.executemany("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?)", rows)

    def rooms(self) -> list[Listing]:
        rows = self._read(
            "SELECT listing FROM rooms WHERE listing IS NOT NULL AND seen >= ? ORDER BY key LIMIT 2000",
            time.time() - _ROOM_LIFE,
        )
        return [msgspec.msgpack.decode(listing, type=Listing) for (listing,) in rows]
