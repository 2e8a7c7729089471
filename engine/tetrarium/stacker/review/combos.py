"""Why each combo ended, and what would have kept it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...views.widgets import Cells
from ..rules.events import Lock
from .report import ReviewedCombo
from .weighing import counted

_SHORTEST = 2


class Link(NamedTuple):
    """A piece, as its combo sees it."""

    lock: Lock
    clearing: tuple[str, Cells] | None  # the piece and place of the best move that would have cleared


class _Verdict(NamedTuple):
    """The last fields of a ReviewedCombo."""

    piece: int
    ended: str
    remedy: str = ""
    clearing: tuple[str, Cells] | None = None


def review_combos(links: Sequence[Link], ends: Sequence[tuple[int, int]], last: int) -> list[ReviewedCombo]:
    """`ends` has each combo's time of ending, with the pieces placed by then. `last` is the game's end."""
    combos, first = [], 0
    for time, placed in (*ends, (None, len(links))):
        clears = [index for index in range(first, placed) if links[index].lock.combo]
        first = placed
        if not clears or (length := links[clears[-1]].lock.combo) < _SHORTEST:
            continue
        verdict = (
            _Verdict(clears[-1], "The game ended.") if time is None else _end(links, clears[-1], placed, time)
        )
        attack = sum(links[index].lock.attack for index in clears)
        combos.append(
            ReviewedCombo(links[clears[0]].lock.t, last if time is None else time, length, attack, *verdict)
        )
    return combos


def _end(links: Sequence[Link], last_clear: int, placed: int, time: int) -> _Verdict:
    dry, ends = range(last_clear + 1, placed), links[last_clear].lock.combo_ends
    if ends is None:
        ended = f"Piece {placed} cleared nothing."
    else:
        lost = ends - (links[placed - 1].lock.combo_ends or ends)
        after = f" after {counted(len(dry), 'piece')} with no clear" * bool(dry)
        ended = f"The timer ran out{after}{f', which cost {_seconds(lost)}' * (lost > 0)}."
        if placed < len(links) and (late := links[placed].lock).lines:
            return _Verdict(
                placed, ended, f"Piece {placed + 1} cleared {_seconds(late.t - time + 1)} too late."
            )
    for index in reversed(dry):
        if clearing := links[index].clearing:
            remedy = f"Piece {index + 1} could have cleared: {place_in_words(*clearing)}."
            return _Verdict(index, ended, remedy, clearing)
    left = time - links[placed - 1].lock.t
    if ends is not None and placed < len(links) and left > 0 and (clearing := links[placed].clearing):
        remedy = f"Piece {placed + 1} had {_seconds(left)} to clear: {place_in_words(*clearing)}."
        return _Verdict(placed, ended, remedy, clearing)
    remedy = f"Nothing could clear after piece {last_clear + 1}: have another row nearly full by then."
    return _Verdict(last_clear, ended, remedy)


def place_in_words(piece: str, cells: Cells) -> str:
    """Columns count from 1."""
    left, right = min(x for x, _ in cells) + 1, max(x for x, _ in cells) + 1
    return f"{piece} in column {left}" if left == right else f"{piece} in columns {left}-{right}"


def _seconds(milliseconds: int) -> str:
    return f"{max(0.01, milliseconds / 1000):.2f} s"
