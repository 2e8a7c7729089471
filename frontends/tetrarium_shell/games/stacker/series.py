"""How the score of a match to several wins is shown: beside the boards, and in a round's results."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tetrarium.core.errors import either
from tetrarium.core.options import Whole
from tetrarium.stacker.rules.setup import SeatSetup
from tetrarium.stacker.sim.series import MOST_WINS, Series
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Placed
from tetrarium.views.screen import Play
from tetrarium.views.text import width_of
from tetrarium.views.widgets import Board, Heading, Headline, Meter, Tone

from ...look.theme import team_letter

OFF = "off"
# A mode's own options are in lower case, so none has this name.
FIRST_TO = Whole("First to", OFF, 1, MOST_WINS, words=(OFF,), help="play a match: so many wins decide it")
_MOST_PIPS = 7


@dataclass(frozen=True)
class PlaySeries(Play):
    """A request for a match to so many wins."""

    first_to: int = 1


def pips(wins: int, first_to: int) -> str:
    """Such as "●●○", or "2/10" where that would be long."""
    return "●" * wins + "○" * (first_to - wins) if first_to <= _MOST_PIPS else f"{wins}/{first_to}"


def score_for(series: Series, own: SeatSetup, seats: Sequence[SeatSetup]) -> tuple[int, int]:
    """A seat's wins, and those of the best seat against it."""
    rivals = (seat for seat in seats if seat is not own and (own.team is None or seat.team != own.team))
    return series.wins_of(own), max(map(series.wins_of, rivals), default=0)


def with_score(view: SeatView, series: Series | None, seats: Sequence[SeatSetup]) -> SeatView:
    if series is None or view.board.seat is None:
        return view
    wins, against = score_for(series, seats[view.board.seat], seats)
    tone = Tone.WARNING if against > wins else Tone.GOOD
    return view.with_goal(Meter("Match", f"{wins}–{against}", wins, series.first_to, tone))


def with_wins(placed: list[Placed], series: Series | None, seats: Sequence[SeatSetup]) -> list[Placed]:
    """The same layout, with each board's wins after its name."""
    if series is None:
        return placed

    def marked(each: Placed) -> Placed:
        if not isinstance(board := each.widget, Board) or board.seat is None:
            return each
        wins = series.wins_of(seats[board.seat])
        name = f"{board.name} {pips(wins, series.first_to)}"
        if width_of(name) + 2 * (board.team is not None) > each.rect.width - 2:
            name = f"{board.name} ●{wins}" if wins else board.name
        return each._replace(widget=replace(board, name=name))

    return list(map(marked, placed))


def news_of_winners(series: Series) -> str:
    """Such as "Ana wins the match"; nothing until it is decided."""
    winners = series.winners
    teams = {tally.team for tally in winners}
    if len(winners) > 1 and len(teams) == 1 and (team := teams.pop()) is not None:
        return f"Team {team_letter(team)} wins the match"
    names = [tally.name for tally in winners]
    return (
        f"{either(names, 'and')} win{'s' * (len(names) == 1 and names != ['You'])} the match" if names else ""
    )


def headings_of(
    series: Series, own: SeatSetup, seats: Sequence[SeatSetup], of_round: Heading
) -> tuple[Heading, Headline]:
    """The top of a round's results, for one seat. The match's verdict, once there is one, replaces the round's."""
    wins, against = score_for(series, own, seats)
    if series.winners:
        tone = Tone.GOOD if wins >= series.first_to else Tone.BAD
        return Heading(news_of_winners(series), tone), Headline(f"{wins}:{against}", "final score", tone)
    point = ", match point" * (max(wins, against) == series.first_to - 1)
    return of_round, Headline(f"{wins}:{against}", f"first to {series.first_to}{point}", of_round.tone)
