"""What a falling-block round has to do with the player's bests."""

from tetrarium.core.game import Outcome
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.view import SeatViewer
from tetrarium.storage.records import Record
from tetrarium.views.widgets import Tone


def is_timed(match: Match) -> bool:
    """Whether the round is ranked by the clock, or has a part that runs on it, such as a time limit."""
    return match.mode.best in ("fastest", "longest") or any(
        "wake" in part.methods for part in match.rules.parts
    )


def is_worth_telling(best: Record | None, match: Match) -> bool:
    """A loss is not, if there was a goal to meet."""
    return best is not None and (best.outcome == Outcome.WON or not _has_goal(match))


def _has_goal(match: Match) -> bool:
    """There is a time to set, a rival to beat, or a meter to fill. A limit's meter has a warning's tone."""
    if match.mode.best == "fastest" or len({entrant.team for entrant in match.referee.entrants}) > 1:
        return True
    seat = match.seats[match.setup.viewpoint]
    return any(
        meter.tone is Tone.GOOD
        for meter in SeatViewer(seat, seat.rules.palette, False).view(match.time).goals
    )
