"""Everything that is settled before a match starts. With the inputs, it is the whole match."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...core.catalog import Catalog
from ...core.errors import InputError
from ...core.names import bare_id
from .bot import Bot
from .handling import Handling
from .mode import MAX_SEATS, StackerMode

# The earliest that an input may come before the first piece.
LONGEST_COUNTDOWN = 60_000

SeatName = Annotated[str, Meta(max_length=100)]
Team = Annotated[int, Meta(ge=0, le=1000)]
SpawnTurns = dict[str, Annotated[int, Meta(ge=0, le=3)]]  # clockwise quarter turns, by piece


class SeatSetup(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: SeatName
    team: Team | None = None
    opponent: bool = False  # one of the mode's own, as against a player
    bot: str = ""  # who presses the keys; it makes no difference to the machine
    bpm: int = 0
    handling: Handling = Handling()
    spawn_turns: SpawnTurns = {}
    board: tuple[str, ...] = ()
    queue: str = ""


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    mode: str
    seed: Annotated[int, Meta(ge=0)]
    options: dict[str, str]
    seats: Annotated[tuple[SeatSetup, ...], Meta(max_length=MAX_SEATS)]
    start: Annotated[int, Meta(ge=0, le=10**9)] = 0  # the round clock when the first piece spawns
    online: bool = False  # garbage reaches a seat through its log, at the time that the seat accepted it
    # the seat that the result speaks for; play does not depend on it
    viewpoint: Annotated[int, Meta(ge=0)] = 0


def line_up(
    catalog: Catalog,
    mode: StackerMode,
    seed: int,
    given: Mapping[str, object],
    players: Callable[[int], Sequence[SeatSetup]],
) -> Setup:
    """Seats as many players as the options ask for, then the mode's opponents, and deals them into teams."""
    options = mode.resolve_options(catalog, given)
    values = mode.values(catalog, options)
    bot, count = catalog.name_for(mode, Bot, values["opponent_bot"]), values["opponents"]
    seats = list(players(values["players"]))
    if values["allied"] and values["teams"] > 1:
        seats = [replace(seat, team=1) for seat in seats]
    for number in range(1, count + 1):
        name = bare_id(bot).title() + (f" {number}" if count > 1 else "")
        seats.append(SeatSetup(name, opponent=True, bot=bot, bpm=values["opponent_bpm"]))
    if len(seats) > MAX_SEATS:
        raise InputError(f"a round has at most {MAX_SEATS} seats, not {len(seats)}")
    return Setup(mode.id, seed, options, dealt_into_teams(seats, values["teams"]))


def dealt_into_teams(seats: Sequence[SeatSetup], teams: int) -> tuple[SeatSetup, ...]:
    """Each seat with no team joins the smallest."""
    if teams == 1:
        return tuple(seats)
    sizes = Counter(seat.team for seat in seats)
    dealt = []
    for seat in seats:
        team = min(range(1, teams + 1), key=sizes.__getitem__) if seat.team is None else seat.team
        sizes[team] += seat.team is None
        dealt.append(replace(seat, team=team))
    return tuple(dealt)
