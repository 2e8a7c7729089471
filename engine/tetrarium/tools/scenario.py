"""Scenarios: a match written out input by input, to pin down behaviour."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ..core.catalog import Catalog
from ..core.errors import InputError
from ..core.game import SEED, LogEntry, Outcome
from ..core.options import Whole, flattened, parse_options
from ..stacker.notation.fumen import board_rows
from ..stacker.rules.events import Event, Win
from ..stacker.rules.handling import HANDLING_OPTIONS, Handling
from ..stacker.rules.inputs import parse_key
from ..stacker.rules.mode import MAX_SEATS, MAX_TEAMS
from ..stacker.rules.setup import (
    LONGEST_COUNTDOWN,
    SeatName,
    SeatSetup,
    Setup,
    SpawnTurns,
    Team,
    dealt_into_teams,
)
from ..stacker.rules.specs import PieceSet
from ..stacker.rules.stats import plain_number
from ..stacker.sim.match import Match, stacker_mode
from ..stacker.sim.seat import Seat

_DAY = 24 * 60 * 60 * 1000
_USUAL_LENGTH = 20 * 60 * 1000
_LONGEST_LENGTH = 60 * 60 * 1000


class ScenarioSeat(Struct, forbid_unknown_fields=True):
    name: SeatName = ""
    board: list[str] | str = ""
    queue: Annotated[str, Meta(max_length=100_000)] = ""
    team: Team | None = None
    handling: dict[str, Any] = msgspec.field(default_factory=dict)
    spawn_turns: SpawnTurns = msgspec.field(default_factory=dict)
    inputs: list[tuple[int, str]] = msgspec.field(default_factory=list)


class Scenario(Struct, forbid_unknown_fields=True):
    mode: str
    seats: Annotated[list[ScenarioSeat], Meta(min_length=1, max_length=MAX_SEATS)]
    seed: Any = 0
    start: Annotated[int, Meta(ge=0, le=_DAY)] = 0
    until: int | None = None
    options: dict[str, Any] = msgspec.field(default_factory=dict)


class FallingPiece(Struct):
    kind: str
    cells: tuple[tuple[int, int], ...]


class SeatReport(Struct):
    board: list[str]
    letters: list[str]  # the same rows, with the name of its piece in each cell and "#" for garbage
    piece: FallingPiece | None
    queue: str
    hold: str | None
    pending: int
    received: int
    score: Decimal
    alive: bool
    place: int


class Report(Struct):
    events: list[Event]
    seats: list[SeatReport]
    time: int
    outcome: Outcome
    hash: str


def simulate(catalog: Catalog, scenario: Scenario) -> Report:
    match = Match(catalog, _setup_of(catalog, scenario))
    start = scenario.start
    until = start + _USUAL_LENGTH if scenario.until is None else scenario.until
    Whole("until", 0, start - LONGEST_COUNTDOWN, start + _LONGEST_LENGTH).parse(until)
    events = match.play(_entries(scenario), until)
    places = match.referee.standings()
    seats = [_report_on(seat, places[seat.index]) for seat in match.seats]
    return Report(events, seats, match.time, match.referee.outcome(0), match.digest())


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _setup_of(catalog: Catalog, scenario: Scenario) -> Setup:
    mode = stacker_mode(catalog, scenario.mode)
    options = mode.resolve_options(catalog, flattened(scenario.options))
    values = mode.values(catalog, options)
    teams = {seat.team for seat in scenario.seats} - {None}
    if teams and values["teams"] == 1:
        raise InputError(f"seats: {mode.id} has no teams, so no seat may have a team")
    if len(teams) > MAX_TEAMS:
        raise InputError(f"seats: a round has at most {MAX_TEAMS} teams, not {len(teams)}")
    names = {shape.name for shape in catalog.used_by(mode, PieceSet, values["pieces"]).shapes}
    seats = []
    for index, seat in enumerate(scenario.seats):
        with _within(f"seats[{index}].board"):
            board = board_rows(seat.board) if isinstance(seat.board, str) else seat.board
        with _within(f"seats[{index}]"):
            handling = Handling(**parse_options(HANDLING_OPTIONS, seat.handling, "handling"))
        seats.append(
            SeatSetup(
                seat.name or f"Seat {index}",
                seat.team,
                opponent=index > 0 and values["opponents"] > 0,
                handling=handling,
                spawn_turns=seat.spawn_turns,
                board=tuple(board),
                queue="".join(
                    name if name in names else name.upper() for name in seat.queue.replace(" ", "")
                ),
            )
        )
    return Setup(
        mode.id, SEED.parse(scenario.seed), options, dealt_into_teams(seats, values["teams"]), scenario.start
    )


def _entries(scenario: Scenario) -> list[LogEntry]:
    """Every seat's inputs by time, then seat, then the order in which they were written."""
    times = Whole("the time", 0, scenario.start - LONGEST_COUNTDOWN, 2 * _DAY)
    entries = []
    for index, seat in enumerate(scenario.seats):
        for number, (time, action) in enumerate(seat.inputs):
            with _within(f"seats[{index}].inputs[{number}]"):
                # What is pressed long before a late start is simply held through the countdown.
                stamp = times.parse(max(time, times.low) if time >= 0 else time)
                entries.append(LogEntry(stamp, index, parse_key(action)))
    return sorted(entries, key=lambda entry: entry[:2])


def _report_on(seat: Seat, place: int) -> SeatReport:
    field = seat.field
    return SeatReport(
        board=["".join("." if kind == "." else "#" for kind in row) for row in field.rows()],
        letters=list(field.rows()),
        piece=field.piece and FallingPiece(field.piece.name, field.cells),
        queue=seat.piece_queue.queue,
        hold=seat.piece_queue.held or None,
        pending=seat.pending,
        received=seat.stats.received,
        score=plain_number(seat.stats.score),
        alive=seat.exit is None or isinstance(seat.exit, Win),
        place=place,
    )
