"""A match to a number of wins. It is called a series here, as a `Match` is one round."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...core.game import Outcome
from ..rules.mode import MAX_SEATS
from ..rules.setup import SeatName, SeatSetup, Team
from .match import Match

MOST_WINS = 99
Wins = Annotated[int, Meta(ge=0, le=MOST_WINS)]
Rounds = Annotated[int, Meta(ge=0, le=2**31)]


class Tally(Struct, frozen=True, array_like=True):
    """One player's wins. `opponent` tells a mode's bot from a person who has taken its name."""

    name: SeatName
    opponent: bool
    team: Team | None  # in the latest round that they played
    wins: Wins


class Series(Struct, frozen=True):
    """The score so far. A round counts for each seat that won it, so for a whole team, and a draw for nobody."""

    first_to: Wins
    tallies: Annotated[tuple[Tally, ...], Meta(max_length=2 * MAX_SEATS)] = ()
    rounds: Rounds = 0

    @property
    def winners(self) -> list[Tally]:
        """Nobody, until the series is decided."""
        return [tally for tally in self.tallies if tally.wins >= self.first_to]

    def wins_of(self, seat: SeatSetup) -> int:
        return next((tally.wins for tally in self.tallies if _key(tally) == _key(seat)), 0)

    def before(self, seats: Sequence[SeatSetup]) -> Self:
        """As a round of these seats begins. It starts afresh if it was decided, or if its rivals have gone."""
        known, seated = set(map(_key, self.tallies)), set(map(_key, seats))
        goes_on = not self.winners and len(known & seated) >= min(2, len(known))
        series = self if goes_on else type(self)(self.first_to)
        resting = [tally for tally in series.tallies if tally.wins and _key(tally) not in seated]
        playing = [Tally(seat.name, seat.opponent, seat.team, series.wins_of(seat)) for seat in seats]
        return replace(series, tallies=(*playing, *resting[:MAX_SEATS]))

    def after(self, match: Match) -> Self:
        """With a round counted, for whose seats `before` gave this series. One that is unfinished is not."""
        if not match.over:
            return self
        won = {_key(seat.setup) for seat in match.seats if match.referee.outcome(seat.index) is Outcome.WON}
        tallies = (replace(tally, wins=tally.wins + (_key(tally) in won)) for tally in self.tallies)
        return replace(self, tallies=tuple(tallies), rounds=self.rounds + 1)


def _key(player: Tally | SeatSetup) -> tuple[str, bool]:
    return player.name.casefold(), player.opponent
