"""The ladder: six levels of one searching bot, up to `expert`. The lower ones err as people do."""

from dataclasses import replace
from typing import NamedTuple

from tetrarium import Bot, Placement, Situation, analyse, hookimpl, style_for

_OPENING_PIECES = 3
_OPENING_DOUBT = 500
_PER_MILLE = 1000


class Level(NamedTuple):
    """How well a bot plays."""

    budget: int  # placements that it weighs for each piece
    sight: int = 99  # previews that it looks at
    holds: bool = True
    spins: bool = True  # it builds slots for T-spins
    doubt: int = 0  # it misjudges each move by up to this many thousandths of a line
    slips: int = 0  # in a thousand pieces, those that land a column from where it meant

    def choose(self, situation: Situation) -> Placement | None:
        outlook, style = situation.outlook, style_for(situation)
        situation = replace(situation, outlook=outlook._replace(queue=outlook.queue[: self.sight]))
        if not self.holds:
            situation = replace(situation, held=None, can_hold=False)
        if not self.spins:
            style = style._replace(slot=0, slot_row=0, full_slot=0, tee_held=0, tee_wasted=0)
        if not (moves := situation.moves()):
            return None
        ranking = analyse(situation, self.budget, style=style, moves=moves).ranking
        # Every seat is dealt the same pieces, so equal bots would build equal stacks if none ever wavered.
        opening = situation.opponents and situation.placed < _OPENING_PIECES
        doubt = max(self.doubt, _OPENING_DOUBT if opening else 0)
        close = [(move, value) for move, value in ranking if value + doubt >= ranking[0][1]]
        meant, _ = max(close, key=lambda ranked: ranked[1] + situation.random.below(doubt + 1))
        return _misdrop(situation, meant, moves) if situation.random.below(_PER_MILLE) < self.slips else meant


def _misdrop(situation: Situation, meant: Placement, moves: list[Placement]) -> Placement:
    """One tap too many or too few: the same piece, turned the same way, dropped a column to one side."""
    way = 1 if situation.random.below(2) else -1
    beside = [
        move
        for move in moves
        if (move.hold, move.rotation, move.x, move.spin) == (meant.hold, meant.rotation, meant.x + way, "")
    ]
    return max(beside, key=lambda move: move.y, default=meant)


LEVELS = {
    "beginner": (
        Level(0, sight=0, holds=False, spins=False, doubt=3000, slips=80),
        "Sees only the falling piece, and often misjudges or misdrops it.",
    ),
    "learner": (
        Level(150, sight=1, holds=False, spins=False, doubt=1100, slips=32),
        "Glances at the next piece, and still misdrops.",
    ),
    "regular": (
        Level(250, sight=2, spins=False, doubt=700, slips=20),
        "Holds, and builds for large clears and combos.",
    ),
    "adept": (Level(600, sight=3, doubt=500, slips=14), "Sets up T-spins, with a slip now and then."),
    "veteran": (Level(2500, sight=4, doubt=150, slips=4), "Plans through four previews, and seldom slips."),
    "expert": (Level(40_000), "Searches hold, previews, spins, combos and garbage. Our best."),
}


@hookimpl
def tetrarium_bots() -> list[Bot]:
    return [Bot(name, level.choose, description=description) for name, (level, description) in LEVELS.items()]
