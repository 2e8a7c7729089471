"""A round's results, in words and as a table."""

from collections.abc import Sequence

from tetrarium.core.game import Outcome
from tetrarium.stacker.rules.ruleset import RuleSet
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.result import MatchResult
from tetrarium.views.widgets import Counter, Figures, Heading, Table, Text, Widget, clock

from ...look.theme import team_letter
from ..results import VERDICTS
from .in_force import combos_count, sends_garbage


def summary(result: MatchResult, seat: int = 0) -> str:
    own = result.seats[seat]
    place = f", place {own.place} of {len(result.seats)}" if len(result.seats) > 1 else ""
    reason = own.reason if seat else result.reason
    sentences = f"Played for {clock(own.time, 2)}{place}", reason, own.summary[:1].upper() + own.summary[1:]
    return " ".join(f"{words}." for words in sentences if words)


def table_of(result: MatchResult, own: int = 0) -> Table:
    """The seats by place, with one seat's row selected."""
    order = sorted(range(len(result.seats)), key=lambda index: result.seats[index].place)
    rows = tuple(
        (
            str(seat.place),
            seat.name if seat.team is None else f"{team_letter(seat.team)}·{seat.name}",
            f"{seat.score:,}",
            clock(seat.time),
            f"{seat.bpm:.0f}",
            str(seat.max_combo),
            str(seat.lines),
            str(seat.sent),
            f"{seat.sent_per_minute:.0f}",
            str(seat.blocked),
            str(seat.received),
            str(seat.pieces),
        )
        for seat in (result.seats[index] for index in order)
    )
    columns = "#", "Name", "Score", "Time", "BPM", "Combo", "Lines", "Sent", "/min", "Block", "Got", "Pieces"
    return Table(columns, rows, selected=order.index(own), wide=1)


def figures_of(result: MatchResult, seat: int, rules: RuleSet) -> list[Widget]:
    own = result.seats[seat]
    figures = {
        **({"Score": f"{own.score:,}"} if rules.scoring.points is not None else {}),
        "Time": clock(own.time),
        "BPM": f"{own.bpm:.0f}",
        **({"Best combo": own.max_combo} if combos_count(rules) else {}),
        "Lines": own.lines,
        **({"Sent": own.sent} if sends_garbage(rules) else {}),
    }
    counters = tuple(Counter(label, str(value)) for label, value in figures.items())
    return [Text(summary(result, seat), centred=True), Figures(counters)]


def verdict_of(match: Match, players: Sequence[int]) -> tuple[Heading, int]:
    """With the seat that it speaks of: the winner's, if a person won."""
    outcomes = {seat: match.referee.outcome(seat) for seat in players}
    seat = next((seat for seat in players if outcomes[seat] is Outcome.WON), players[0])
    verdict, tone = VERDICTS[outcomes[seat]]
    if len(players) > 1 and list(outcomes.values()).count(Outcome.WON) == 1:
        verdict = f"{match.result().seats[seat].name} wins"
    return Heading(f"{match.mode.title}: {verdict}", tone), seat
