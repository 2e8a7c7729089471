"""What the results screen tells of a round: its headline, its graph, and what can be done with it."""

from collections.abc import Sequence

from tetrarium.core.game import Outcome
from tetrarium.stacker.review.course import course_of
from tetrarium.stacker.review.tape import Tape
from tetrarium.stacker.rules.ruleset import RuleSet
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.result import MatchResult
from tetrarium.storage.records import Record
from tetrarium.views.timeline import Timeline
from tetrarium.views.widgets import Counter, Figures, Heading, Headline, Tone, Widget, clock

from ...context import Context
from ..results import VERDICTS, Offer
from ..starting import scene_of_playback, scene_to_review
from .graphs import highlights_of, marks_of, tracks_of
from .in_force import combos_count, sends_garbage
from .rounds import playback_of

_NOUNS = {"score": "points", "lines": "lines", "sent": "sent", "max_combo": "combo"}
_LONGEST_GRAPHED = 100_000  # inputs; playing more again would hold the results up


def headline_of(match: Match, result: MatchResult, seat: int, tone: Tone) -> Headline:
    """The figure that the mode ranks by. A race that was not finished has no time, so it goes by lines."""
    own, measure = result.seats[seat], match.mode.best
    if measure == "fastest" and match.referee.outcome(seat or match.setup.viewpoint) is not Outcome.WON:
        measure = "lines"
    if measure in _NOUNS:
        return Headline(f"{getattr(own, measure):,}", _NOUNS[measure], tone)
    return Headline(clock(own.time, 3), "", tone)


def gap_between(measure: str, played: Record, other: Record) -> str:
    """Nothing, if the two cannot be compared."""
    if played.merit is None or other.merit is None:
        return ""
    gap = played.merit - other.merit
    if measure in _NOUNS:
        figure = f"{abs(gap):,.4f}".rstrip("0").rstrip(".")
        return f"{figure} {'more' if gap > 0 else 'less'}" if gap else "level"
    if measure == "fastest" and not played.outcome == other.outcome == Outcome.WON:
        return ""
    words = ("slower", "faster") if measure == "fastest" else ("shorter", "longer")
    return f"{abs(gap) / 1000:.3f} s {words[gap > 0]}" if gap else "level"


def figures_of(result: MatchResult, seat: int, rules: RuleSet) -> list[Widget]:
    """Among several seats the table tells them, and needs the room."""
    if len(result.seats) > 1:
        return []
    own = result.seats[seat]
    figures = {
        **({"Score": f"{own.score:,}"} if rules.scoring.points is not None else {}),
        "Time": clock(own.time, 3),
        "BPM": f"{own.bpm:.0f}",
        **({"Best combo": own.max_combo} if combos_count(rules) else {}),
        "Lines": own.lines,
        **({"Sent": own.sent} if sends_garbage(rules) else {}),
    }
    return [Figures(tuple(Counter(label, str(value)) for label, value in figures.items()))]


def graph_of(tape: Tape, seat: int) -> list[Widget]:
    if len(tape.log) > _LONGEST_GRAPHED:
        return []
    course = course_of(tape, seat)
    marks, length = marks_of(course, highlights_of(course)), clock(max(0, course.end - tape.first.start))
    return [Timeline(tracks_of(course), marks, label=f"to {length}")]


def offers_for(context: Context, tape: Tape, seat: int) -> list[Offer]:
    def watch() -> None:
        context.scenes.append(scene := scene_of_playback(context, playback_of(tape)))
        scene.show(tape.start, seat, ())

    def review() -> None:
        context.scenes.append(scene_to_review(context, playback_of(tape), seat))

    return [Offer("W", "watch", watch), Offer("V", "review", review)]


def verdict_of(match: Match, players: Sequence[int]) -> tuple[Heading, int]:
    """With the seat that it speaks of: the winner's, if a person won."""
    outcomes = {seat: match.referee.outcome(seat) for seat in players}
    seat = next((seat for seat in players if outcomes[seat] is Outcome.WON), players[0])
    verdict, tone = VERDICTS[outcomes[seat]]
    if len(players) > 1 and list(outcomes.values()).count(Outcome.WON) == 1:
        verdict = f"{match.result().seats[seat].name} wins"
    return Heading(f"{match.mode.title}: {verdict}", tone), seat
