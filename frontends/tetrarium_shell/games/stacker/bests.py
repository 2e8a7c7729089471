"""What a falling-block round has to do with the player's bests."""

from tetrarium.core.game import Outcome
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.view import SeatViewer
from tetrarium.storage.records import Record
from tetrarium.views.widgets import Text, Tone


def is_timed(match: Match) -> bool:
    """Whether the round is ranked by the clock, or has a part that runs on it, such as a time limit."""
    return match.mode.best in ("fastest", "longest") or any(
        "wake" in part.methods for part in match.rules.parts
    )


def news_of(best: Record | None, played: Record, match: Match) -> list[Text]:
    """What to say after a round. A merit of nothing is not worth a word, nor a loss if there was a goal to meet."""
    if best is None or not best.merit or (best.outcome != Outcome.WON and _has_goal(match)):
        return []
    if best == played:
        return [Text(f"A new best: {best.headline}", Tone.GOOD, centred=True)]
    return [Text(f"Your best: {best.headline}", Tone.QUIET, centred=True)]


def _has_goal(match: Match) -> bool:
    """There is a time to set, a rival to beat, or a meter to fill. A limit's meter has a warning's tone."""
    if match.mode.best == "fastest" or len({entrant.team for entrant in match.referee.state.entrants}) > 1:
        return True
    seat = match.seats[match.setup.viewpoint]
    return any(
        meter.tone is Tone.GOOD
        for meter in SeatViewer(seat, seat.rules.palette, False).view(match.time).goals
    )
