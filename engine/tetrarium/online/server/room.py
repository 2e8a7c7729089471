"""A room: who is in it, who is ready, its chat and its score over rounds."""

import hmac
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from ...core.errors import InputError, quoted
from ...core.game import Outcome
from ...core.options import Words, parse_options
from ...files.database import DatabaseError
from ...stacker.bots.thinking import BotTask
from ...stacker.rules.handling import HANDLING_OPTIONS
from ...stacker.rules.setup import SeatSetup
from ...stacker.sim.series import Series
from ..protocol import limits
from ..protocol.limits import RateLimit
from ..protocol.messages import (
    Adjust,
    Attendee,
    Enter,
    Halt,
    Leave,
    Listing,
    Moves,
    News,
    Notice,
    Outside,
    Readiness,
    Remove,
    Resign,
    RoomRequest,
    Roster,
    Said,
    Say,
    Start,
    encode,
    line,
)
from ..protocol.names import PASSWORD, key_of
from .broadcast import Broadcast
from .connection import Connection, log
from .registry import Registry
from .rules import RoomRules

CHAT = Words("chat", "", limits.LONGEST_CHAT)


@dataclass(frozen=True)
class Services:
    """What a server lends its rooms."""

    registry: Registry
    thinker: Callable[[BotTask], None]
    seed: Callable[[], int]


@dataclass
class _Member:
    connection: Connection
    seat: SeatSetup
    rating: int
    chat: RateLimit
    readiness: Readiness = Readiness()  # noqa: RUF009 - frozen
    away_since: int | None = None
    wins: int = 0
    points: int = 0  # one for each seat that was placed below


class Room:
    """The member who has been in longest is the host. A request that is refused raises InputError."""

    def __init__(self, name: str, password: str, rules: RoomRules, services: Services) -> None:
        self.name = name
        self.rules = rules
        self.closing = False  # no more rounds begin
        self._password: str = PASSWORD.parse(password)
        self._services = services
        self._members: dict[str, _Member] = {}
        self._removed: set[str] = set()
        self._rounds: deque[Broadcast] = deque(maxlen=2)  # the one before stays, for who lost its end
        self._played = 0
        self._series = Series(rules.first_to) if rules.first_to else None
        self._starts_at: int | None = None
        self._roster: Roster | None = None
        self._stirred = False

    @property
    def empty(self) -> bool:
        return not self._members

    @property
    def running(self) -> Broadcast | None:
        return self._rounds[-1] if self._rounds and not self._rounds[-1].server_round.over else None

    @property
    def idle(self) -> bool:
        """No round is on, and every member has heard how the last one ended."""
        return self.running is None and not any(
            self.owes(member.connection) for member in self._members.values()
        )

    def has_member_from(self, origin: str) -> bool:
        return any(member.connection.origin == origin for member in self._members.values())

    def holds(self, connection: Connection) -> bool:
        member = self._members.get(connection.key)
        return member is not None and member.connection is connection

    def owes(self, connection: Connection) -> bool:
        """Whether the connection has still to hear how a round ends."""
        return any(round.reaches(connection.key) for round in self._rounds)

    def listing(self) -> Listing:
        title = line(self.rules.mode.title)[:100]
        return Listing(self.name, title, len(self._members), self.running is not None, bool(self._password))

    def vet(self, connection: Connection, request: Enter) -> None:
        """Raises InputError if the connection may not come in."""
        key = connection.key
        if key in self._removed:
            raise InputError(f"the host has removed you from {quoted(self.name)}")
        if self._password and not hmac.compare_digest(
            PASSWORD.parse(request.password).encode(), self._password.encode()
        ):
            raise InputError(
                f"{'wrong' if request.password else 'you need the'} password for {quoted(self.name)}"
            )
        if key not in self._members and len(self._members) >= self.rules.most:
            raise InputError(f"{quoted(self.name)} is full, with {self.rules.most} members")
        parse_options(HANDLING_OPTIONS, asdict(request.handling), "handling")

    def admit(self, connection: Connection, request: Enter, now: int) -> None:
        """For a connection that has been vetted."""
        key = connection.key
        seat = SeatSetup(connection.name, handling=request.handling, spawn_turns=request.spawn_turns)
        chat = RateLimit(limits.CHAT_RATE, limits.CHAT_BURST, now)
        rating = self._services.registry.rating(connection.name, connection.bot)
        member = self._members.setdefault(key, _Member(connection, seat, rating, chat))
        member.connection, member.seat, member.rating, member.away_since = connection, seat, rating, None
        self._roster, self._stirred = None, True
        try:
            for round in self._rounds:
                round.lose(key)
                if request.resume and request.resume.round == round.number:
                    round.resume(key, connection, request.resume.known)
        finally:  # it is in, even if the rules fail as the server takes its seat over
            self._tell_rules(connection)

    def _tell_rules(self, connection: Connection) -> None:
        connection.tell(replace(self.rules.told(self.name), resumed=self.owes(connection)))

    def vet_change(self, connection: Connection) -> None:
        """Raises InputError if the connection may not change the rules now."""
        self._require_host(connection.key, "change the room")
        if self.running:
            raise InputError("the room can be changed only between rounds")

    def change(self, rules: RoomRules) -> None:
        """Nobody stays ready for rules that they have not seen. A match goes on, unless its length is changed."""
        if len(self._members) > rules.most:
            raise InputError(f"with those bots the room holds {rules.most} members, and it has more")
        if rules.first_to != self.rules.first_to:
            self._series = Series(rules.first_to) if rules.first_to else None
        self.rules, self._starts_at = rules, None
        self._roster, self._stirred = None, True
        for member in self._members.values():
            member.readiness = self._allowed(replace(member.readiness, ready=False))
            self._tell_rules(member.connection)
        self._tell_all(Notice("the host has changed the room"))

    def _allowed(self, readiness: Readiness) -> Readiness:
        return replace(readiness, team=readiness.team * (1 < self.rules.teams >= readiness.team))

    def report(self, connection: Connection, moves: Moves, now: int) -> None:
        round = self.running
        if round and round.number == moves.round and (seat := round.seats.get(connection.key)) is not None:
            round.server_round.report(seat, moves, round.clock(now))

    def hear(self, connection: Connection, request: RoomRequest, now: int) -> None:
        key = connection.key
        member = self._members[key]
        match request:
            case Readiness():
                member.readiness = self._allowed(request)
            case Adjust(handling, turns):
                parse_options(HANDLING_OPTIONS, asdict(handling), "handling")
                member.seat = replace(member.seat, handling=handling, spawn_turns=turns)
            case Say(text):
                said = Said(connection.name, CHAT.parse(text))
                if not member.chat.spend(now):
                    raise InputError("you are chatting too fast; that line was not sent")
                self._tell_all(said)
            case Resign():
                self._forfeit(key, "Gave up")
            case Leave():
                self._drop(key, "Left the room")
            case Start():
                self._require_host(key, "start a round")
                member.readiness = replace(member.readiness, ready=not member.readiness.watching)
                self._start(now)
            case Remove(name):
                self._require_host(key, "remove a player")
                self._remove(name)
        self._stirred = True

    def _require_host(self, key: str, deed: str) -> None:
        if key != next(iter(self._members)):
            raise InputError(f"only the host can {deed}")

    def _remove(self, name: str) -> None:
        key = key_of(name)
        if key not in self._members:
            raise InputError(f"{quoted(name)} is not in this room")
        self._removed.add(key)
        self._members[key].connection.tell(Outside(f"the host has removed you from {quoted(self.name)}"))
        self._drop(key, "Removed by the host")

    def _forfeit(self, key: str, reason: str) -> None:
        if (round := self.running) and key in round.seats:
            round.server_round.forfeit(round.seats[key], reason)

    def _drop(self, key: str, reason: str) -> None:
        del self._members[key]  # first, since the rules may fail at what follows
        self._stirred = True
        self._forfeit(key, reason)
        for round in self._rounds:
            round.lose(key)

    def _tell_all(self, news: News) -> None:
        data = encode(news)
        for member in self._members.values():
            member.connection.tell(data)

    def halt(self, reason: str) -> None:
        """Ends the round with no result. Nobody stays ready, or a round that cannot start would be tried for ever."""
        self._rounds.clear()
        self._starts_at, self._stirred = None, True
        for member in self._members.values():
            member.readiness = replace(member.readiness, ready=False)
        self._tell_all(Halt(line(reason)))

    def tick(self, now: int) -> None:
        self._mind_absences(now)
        if round := self.running:
            round.server_round.tick(round.clock(now))
            if round.server_round.over:
                self._score(round)
        for round in self._rounds:
            round.relay()
        if round := self.running:
            for key, member in self._members.items():
                if not round.reaches(key) and member.away_since is None and not self.owes(member.connection):
                    round.begin(key, member.connection, now, late=True)
        elif not self.closing:
            self._start_if_ready(now)
        if self._stirred or self._starts_at is not None:
            self._tell_roster(now)

    def _mind_absences(self, now: int) -> None:
        for key, member in list(self._members.items()):
            if member.connection.gone and member.away_since is None:
                member.away_since, self._stirred = now, True
                for round in self._rounds:
                    round.lose(key)
            elif member.away_since is not None and now > member.away_since + limits.GRACE:
                self._drop(key, "Lost the connection")

    def _players(self) -> dict[str, _Member]:
        return {k: m for k, m in self._members.items() if m.away_since is None and not m.readiness.watching}

    def _ready(self) -> dict[str, _Member]:
        return {k: m for k, m in self._players().items() if m.readiness.ready and not self.owes(m.connection)}

    def _start_if_ready(self, now: int) -> None:
        ready, players = len(self._ready()), len(self._players())
        if ready < self.rules.least or 2 * ready <= players:
            self._stirred |= self._starts_at is not None
            self._starts_at = None
        elif self._starts_at is None and ready < players:
            self._starts_at = now + limits.PATIENCE
        elif ready == players or now >= (self._starts_at or 0):
            self._start(now)

    def _start(self, now: int) -> None:
        ready = self._ready()
        if self.running or self.closing or not ready:
            raise InputError("no round can start now" if ready else "nobody is ready")
        seats = [replace(member.seat, team=member.readiness.team or None) for member in ready.values()]
        seed = self._services.seed()
        setup = self.rules.setup(seats, seed)
        series = self._series and self._series.before(setup.seats)
        people = {key: member.connection.bot for key, member in ready.items()}
        # A number from the seed is not mistaken for a round of an earlier room with this name.
        round = Broadcast(
            seed % 2**31, self.rules.catalog, setup, people, series, self._services.thinker, now
        )
        self._rounds.append(round)
        self._series = series
        for key, member in self._members.items():
            if member.away_since is None and not self.owes(member.connection):
                round.begin(key, member.connection, now, late=False)
            member.readiness = replace(member.readiness, ready=False)
        self._starts_at, self._stirred = None, True
        log.info("%s: a round of %s began, with %d seats", self.name, setup.mode, len(setup.seats))

    def _score(self, round: Broadcast) -> None:
        """The result is stored before anyone hears of it."""
        match, registry = round.server_round.match, self._services.registry
        places = match.referee.standings()
        members = {seat: self._members[key] for key, seat in round.seats.items() if key in self._members}
        for seat, member in members.items():
            member.wins += match.referee.outcome(seat) is Outcome.WON
            member.points += sum(place > places[seat] for place in places)
        self._played += 1
        self._series = round.series and round.series.after(match)
        self._stirred = True
        try:
            registry.record(self.name, match, dict(enumerate(round.people)), round.guest_bots)
            for member in members.values():
                member.rating = registry.rating(member.connection.name, member.connection.bot)
        except DatabaseError as error:
            log.error("%s: a result was not stored: %s", self.name, error)
            self._tell_all(Notice("the server could not store this result"))
        winners = [seat.setup.name for seat in match.seats if places[seat.index] == 1]
        log.info(
            "%s: the round ended after %d s; first: %s", self.name, match.time // 1000, ", ".join(winners)
        )

    def _tell_roster(self, now: int) -> None:
        self._stirred = False
        seated = self.running.seats if self.running else ()
        attendees = [
            Attendee(
                m.connection.name,
                m.readiness,
                m.away_since is None,
                key in seated,
                m.wins,
                m.points,
                m.rating,
                m.connection.bot,
            )
            for key, m in self._members.items()
        ]
        seconds = None if self._starts_at is None else max(0, -((now - self._starts_at) // 1000))
        host = attendees[0].name if attendees else ""
        bots = self.rules.bot_names(max(1, len(self._players())))
        roster = Roster(host, attendees, self.rules.least, self._played, seconds, self._series, bots)
        if roster != self._roster:
            self._roster = roster
            self._tell_all(roster)
