"""The bot's move and its plan, as they lie on the board that the player sees."""

import dataclasses
from typing import NamedTuple

from ...kernels.placement import Placement
from ...kernels.random import Random
from ...views.widgets import Cells
from ..analysis.ranking import analyse
from ..bots.situation import SituationBuilder
from ..sim.seat import Seat

_LONGEST_PLAN = 5


class Hint(NamedTuple):
    move: Placement
    plan: list[tuple[str, Cells]]  # the move and those to follow it: each piece's name, and its cells


def hint_for(situations: SituationBuilder, seat: Seat, now: int, frozen: bool, advice: Cells) -> Hint | None:
    """None if the piece has nowhere to go. With a `frozen` combo timer, the bot counts on taking no time.

    If a move fills the cells of `advice`, the plan begins with it.
    """
    situation = situations.situation(seat, Random(0), now)
    if frozen:
        situation = dataclasses.replace(situation, outlook=situation.outlook._replace(beat=1))
    if not (moves := situation.moves()):
        return None
    advised = [move for move in moves if set(move.cells) == set(advice)]
    analysis, field = analyse(situation, moves=advised or moves), seat.field.copy()
    known = 1 + seat.rules.previews
    rows, plan = list(range(field.height)), []  # where each row of the board that is to come is now
    for name, move in analysis.plan[: min(known, _LONGEST_PLAN)]:
        if not (field.place(seat.rules.pieces[name], *move[:3]) and field.grounded):
            break  # the plan has counted on garbage that has yet to rise
        plan.append((name, tuple((x, rows[y]) for x, y in move.cells)))
        cleared = field.lock()
        if cleared and seat.rules.clearing != "rows":
            break
        rows = [row for y, row in enumerate(rows) if y not in cleared] + [field.height] * len(cleared)
    return Hint(analysis.best, plan)
