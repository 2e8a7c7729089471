"""Sets one placement against the bot's, and grades a game's placements against each other."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from ...kernels.placement import Placement
from ...kernels.playfield import Field
from ...views.widgets import Cells
from ..analysis.ranking import BUDGET, analyse
from ..analysis.styles import SURVIVAL
from ..rules.bot import Situation
from .report import Grade

# The least cost of each grade. A cost has no unit of the search's, so tuning the bot does not move these.
_GRADES = (0.9, Grade.BLUNDER), (0.55, Grade.MISTAKE), (0.3, Grade.INACCURACY), (0, Grade.GOOD)
_HIGHEST_COST = 5.0
_OTHER_PLAN = 0.15
_EPOCH = (
    60_000  # ms for which rewards are taken to stay the same, as asking the rules costs more than a search
)
_EMPTY = ord(".")


class Choice(NamedTuple):
    """What a player had to choose from, and what they chose."""

    situation: Situation  # as the piece appeared
    moves: list[Placement]
    names: tuple[str, str]  # of the piece without hold, and with
    played: Placement
    preferred: Placement | None = None  # by a bot other than the search


class Loss(NamedTuple):
    """In the search's units."""

    own: int
    middling: int  # of the move that half of the others beat


class Weighed(NamedTuple):
    best: Placement
    loss: Loss  # for what the mode rewards
    harm: Loss  # to the stack alone, against the same piece's other places
    why: str
    clearing: Placement | None  # the best move that clears


def weigh(choice: Choice) -> Weighed:
    """It may be called on any thread."""
    situation, moves, _, played, preferred = choice
    situation = replace(situation, time=situation.time // _EPOCH * _EPOCH)
    compared = dict.fromkeys(move for move in (played, preferred) if move is not None)
    ranking = analyse(situation, BUDGET, moves=moves, compare=compared).ranking
    best, board = preferred or ranking[0][0], _Board(situation.field)
    if set(best.cells) == set(played.cells) and best.spin == played.spin:
        best = played
    places = [move for move in moves if move.hold == played.hold]
    tidiest = analyse(situation, 0, style=SURVIVAL, moves=places).ranking
    return Weighed(
        best,
        _loss(ranking, played, best),
        _loss(tidiest, played, tidiest[0][0]),
        "" if best is played else _why(board, played, best),
        next((move for move, _ in ranking if board.full_rows(move.cells)), None),
    )


def _loss(ranking: list[tuple[Placement, int]], played: Placement, best: Placement) -> Loss:
    values = dict(ranking)
    return Loss(max(0, values[best] - values[played]), ranking[0][1] - ranking[len(ranking) // 2][1])


def costs_of(weighed: Sequence[Weighed]) -> list[float]:
    """A move that keeps a sound stack follows another plan than the bot's, so little of its loss counts."""
    losses, harms = _shares([each.loss for each in weighed]), _shares([each.harm for each in weighed])
    return [
        round(min(_HIGHEST_COST, loss, harm + loss * _OTHER_PLAN), 3)
        for loss, harm in zip(losses, harms, strict=True)
    ]


def _shares(losses: Sequence[Loss]) -> list[float]:
    """Each as a share of what a middling move usually loses in this game."""
    usual = max(1, median([loss.middling for loss in losses] or [1]))
    return [loss.own / usual for loss in losses]


def grade_of(cost: float) -> Grade:
    return next(grade for least, grade in _GRADES if cost >= least) if cost else Grade.BEST


class _Board:
    def __init__(self, field: Field) -> None:
        self._width, kinds = field.width, field.to_bytes()[: field.top * field.width]
        self._filled = {
            (at % field.width, at // field.width) for at, kind in enumerate(kinds) if kind != _EMPTY
        }
        self._gaps = [kinds[at : at + field.width].count(_EMPTY) for at in range(0, len(kinds), field.width)]

    def full_rows(self, cells: Cells) -> set[int]:
        rows = [y for _, y in cells]
        return {y for y in rows if rows.count(y) == (self._gaps[y] if y < len(self._gaps) else self._width)}

    def after(self, cells: Cells) -> tuple[int, int, int]:
        """The lines that a placement clears, and the covered cells and the height that it leaves."""
        gone = self.full_rows(cells)
        left = [(x, y - sum(row < y for row in gone)) for x, y in self._filled.union(cells) if y not in gone]
        heights = {x: y + 1 for x, y in sorted(left)}
        return len(gone), sum(heights.values()) - len(left), max(heights.values(), default=0)


def _why(board: _Board, played: Placement, best: Placement) -> str:
    """The plainest difference between the two."""
    (lines, holes, height), (its_lines, its_holes, its_height) = (
        board.after(played.cells),
        board.after(best.cells),
    )
    if holes > its_holes:
        return f"leaves {counted(holes - its_holes, 'more covered cell')}"
    if its_lines > lines or (its_lines and best.spin and not played.spin):
        return f"misses a {best.spin or 'clear'} of {counted(its_lines, 'line')}"
    if lines > its_lines:
        return "clears too soon"
    if height > its_height:
        return f"stacks {counted(height - its_height, 'row')} higher"
    return "suits the coming pieces less"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
