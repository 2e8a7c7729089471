"""What a server keeps, and its workers share: names, results, ratings and the list of rooms."""

import hashlib
import hmac
import sqlite3
import time
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from openskill.models import PlackettLuce

from ...core.errors import InputError, quoted
from ...core.game import Outcome
from ...files.database import LOCK_WAIT, faults_of, migrate
from ...stacker.sim.match import Match
from ..protocol import limits
from ..protocol.messages import Leader, Listing
from ..protocol.names import checked_new_name, key_of, look_of
from .origins import OPERATOR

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
    (
        # Only the names that have something invisible in them; any other looks like its key.
        "CREATE TABLE looks (key TEXT PRIMARY KEY, look TEXT NOT NULL)",
        "CREATE INDEX looks_by_look ON looks (look)",
        "INSERT INTO looks SELECT key, look_of(name) FROM players WHERE key != look_of(name)",
        "CREATE TABLE claims (origin TEXT NOT NULL, made REAL NOT NULL)",
        "CREATE INDEX claims_by_origin ON claims (origin)",
        "CREATE INDEX claims_by_age ON claims (made)",
        # The ratings that names have earned as guest bots. `players` still says who owns each name.
        """CREATE TABLE bots (
            key TEXT PRIMARY KEY, name TEXT NOT NULL,
            mu REAL NOT NULL, sigma REAL NOT NULL, rounds INTEGER NOT NULL, wins INTEGER NOT NULL
        )""",
        "CREATE INDEX bots_by_skill ON bots (mu - 3 * sigma) WHERE rounds > 0",
    ),
)
_TABLES = {False: "players", True: "bots"}  # of ratings, by whether they are bots'
_MODEL = PlackettLuce()
_LEADERS = 100
_ROOM_LIFE = 10  # seconds for which the rooms of a silent worker stay listed
_CLAIM_LIFE = 86_400  # seconds for which a new name counts against its address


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
            self._read("PRAGMA fullfsync = ON")  # macOS's plain fsync leaves the data in the drive's cache
            with self._writing() as database:
                database.create_function("look_of", 1, look_of)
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

    def sign_in(self, name: str, token: bytes, origin: str = OPERATOR) -> None:
        """The first token to come with a name owns it, and every name that looks the same. Raises InputError."""
        digest = hashlib.sha256(token).digest()
        with self._writing():
            owners = self._read("SELECT token_hash FROM players WHERE key = ?", key_of(name))
            if new := not owners:
                owners = self._read(
                    "SELECT token_hash FROM players WHERE key IN (SELECT ? UNION SELECT key FROM looks WHERE look = ?)",
                    *[look_of(checked_new_name(name))] * 2,
                )
            if owners and not any(hmac.compare_digest(owner, digest) for (owner,) in owners):
                raise InputError(
                    f"the name {quoted(name)} belongs to someone else on this server; choose another"
                )
            if new:
                self._count_claim(origin)
                self._add_player(name, digest)

    def _count_claim(self, origin: str) -> None:
        if origin == OPERATOR:
            return
        now = time.time()
        query = "SELECT count(*) FROM claims WHERE origin = ? AND made >= ?"
        if self._read(query, origin, now - _CLAIM_LIFE)[0][0] >= limits.ADDRESS_NAMES:
            raise InputError(
                f"your address has taken its {limits.ADDRESS_NAMES} new names for a day; "
                "use a name that you have used here before, or come back later"
            )
        self._database.execute("INSERT INTO claims VALUES (?, ?)", (origin, now))

    def _add_player(self, name: str, digest: bytes) -> None:
        key, look = key_of(name), look_of(name)
        self._database.execute(
            "INSERT INTO players VALUES (?, ?, ?, ?, ?, 0, 0)", (key, name, digest, _MODEL.mu, _MODEL.sigma)
        )
        if look != key:
            self._database.execute("INSERT OR REPLACE INTO looks VALUES (?, ?)", (key, look))

    def rating(self, name: str, bot: bool = False) -> int:
        return _rating(*self._skill(_TABLES[bot], key_of(name)))

    def _skill(self, table: str, key: str) -> tuple[float, float]:
        found = self._read(f"SELECT mu, sigma FROM {table} WHERE key = ?", key)
        return (found[0][0], found[0][1]) if found else (_MODEL.mu, _MODEL.sigma)

    def record(self, room: str, match: Match, members: Mapping[int, str], bots: Container[str] = ()) -> None:
        """`members` gives the key of each, by seat, and `bots` the keys of those that are programs.

        A finished round rates its people against each other, and its guest bots against each other.
        """
        result = msgspec.json.Encoder(decimal_format="number").encode(match.result()).decode()
        played = datetime.now(UTC).isoformat(timespec="seconds")
        with self._writing() as database:
            database.execute(
                "INSERT INTO rounds (played, room, result) VALUES (?, ?, ?)", (played, room, result)
            )
            for bot, table in _TABLES.items() if match.over else ():
                self._rate(table, match, {seat: key for seat, key in members.items() if (key in bots) == bot})

    def _rate(self, table: str, match: Match, keys: Mapping[int, str]) -> None:
        sides: dict[int, list[int]] = {}
        entrants, places = match.referee.entrants, match.referee.standings()
        for seat in keys:
            sides.setdefault(entrants[seat].team, []).append(seat)
        if len(sides) < 2:
            return
        self._database.executemany(
            "INSERT OR IGNORE INTO bots SELECT key, name, ?, ?, 0, 0 FROM players WHERE key = ?",
            [(_MODEL.mu, _MODEL.sigma, key) for key in keys.values() if table == "bots"],
        )
        before = [
            [_MODEL.rating(*self._skill(table, keys[seat])) for seat in side] for side in sides.values()
        ]
        after = _MODEL.rate(before, ranks=[places[side[0]] for side in sides.values()])
        self._database.executemany(
            f"UPDATE {table} SET mu = ?, sigma = ?, rounds = rounds + 1, wins = wins + ? WHERE key = ?",
            [
                (rating.mu, rating.sigma, match.referee.outcome(seat) is Outcome.WON, keys[seat])
                for side, ratings in zip(sides.values(), after, strict=True)
                for seat, rating in zip(side, ratings, strict=True)
            ],
        )

    def leaders(self, bots: bool = False) -> list[Leader]:
        rows = self._read(
            f"SELECT name, mu, sigma, rounds, wins FROM {_TABLES[bots]} "
            "WHERE rounds > 0 ORDER BY mu - 3 * sigma DESC LIMIT ?",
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
                    (look_of(room), self.worker, time.time()),
                )
            found = database.execute("SELECT worker FROM rooms WHERE key = ?", [look_of(room)]).fetchone()
        return found[0] if found else None

    def publish(self, rooms: list[Listing]) -> None:
        """Replaces this worker's rooms in the list, and forgets the addresses that no longer count."""
        rows = [
            (look_of(room.name), self.worker, time.time(), msgspec.msgpack.encode(room)) for room in rooms
        ]
        with self._writing() as database:
            database.execute("DELETE FROM rooms WHERE worker = ?", [self.worker])
            database.executemany("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?)", rows)
            database.execute("DELETE FROM claims WHERE made < ?", [time.time() - _CLAIM_LIFE])

    def rooms(self) -> list[Listing]:
        rows = self._read(
            "SELECT listing FROM rooms WHERE listing IS NOT NULL AND seen >= ? ORDER BY key LIMIT 2000",
            time.time() - _ROOM_LIFE,
        )
        return [msgspec.msgpack.decode(listing, type=Listing) for (listing,) in rows]
