"""Makes the boards of drills. Each comes with a solution, every move of which has been played on a real field.

Recorded drills depend on what is made from each stream of chance, so a change here needs new revisions of their modes.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ...kernels.piece import Piece
from ...kernels.placements import placements
from ...kernels.playfield import Field
from ...kernels.random import Random
from ...views.widgets import Cells

_T = TypeVar("_T")
_Cell = tuple[int, int]
_Move = tuple[str, Cells]  # a piece's name, and where it locks
# By the width of a well: how many pieces clear in it, and what may lie at its bottom, or the mirror image of that.
_WELLS = {2: (6, ("#.", "..")), 3: (8, ("#..", "##.")), 4: (10, ("###.", "#.../##..", "##../#..."))}
_MOST_COMBO_TRIALS = 200
_SPARE_DIGGING_PIECES = 3
_PERFECT_ROWS = 4


class Stage(NamedTuple):
    board: list[str]
    queue: str
    way: list[Cells]  # where each piece of the solution locks, on the board as it then is


class Maker:
    """Each method tries once to make a stage, and gives None if chance was against it."""

    def __init__(self, pieces: Mapping[str, Piece], width: int, random: Random) -> None:
        self._pieces, self._width, self._random = pieces, width, random
        self._dealt = ""

    def target(self) -> Stage | None:
        """One piece, and a place for it on the empty floor."""
        name = self._next_names(self._dealt)[0]
        self._dealt += name
        places = [cells for cells, _ in self._outcomes(Field(self._width), name)]
        return Stage([], name, [self._pick(places)]) if places else None

    def well(self, wide: int) -> Stage | None:
        """A well in which every piece can clear."""
        length, bottoms = _WELLS[wide]
        bottom, mirror = self._pick(bottoms).split("/"), self._pick((1, -1))
        left = self._pick((0, (self._width - wide) // 2, self._width - wide))
        inside = ["." * wide] * (4 * length // wide + 2 - len(bottom)) + bottom
        board = [("#" * left + row[::mirror]).ljust(self._width, "#") for row in inside]
        trials = iter(range(_MOST_COMBO_TRIALS))

        def extended(field: Field, moves: list[_Move]) -> list[_Move] | None:
            if len(moves) == length:
                return moves
            dealt = [name for name, _ in moves]  # without a limit, it would settle for a run of I pieces
            names = [
                name for name in self._next_names(dealt) if name not in dealt[-2:] and dealt.count(name) < 2
            ]
            for name, _ in zip(names, trials, strict=False):
                for cells, after in self._shuffled(self._outcomes(field, name)):
                    if after.top < field.top and (found := extended(after, [*moves, (name, cells)])):
                        return found
            return None

        return _stage(board, extended(self._field(board), []))

    def cheese(self, rows: int) -> Stage | None:
        """Rows of garbage, and a few more pieces than rows to clear them with."""
        holes = [self._random.below(self._width)]
        while len(holes) < rows:
            holes.append((holes[-1] + 1 + self._random.below(self._width - 1)) % self._width)
        board = [("#" * hole + ".").ljust(self._width, "#") for hole in holes]
        field, moves = self._field(board), list[_Move]()
        while len(moves) < rows + _SPARE_DIGGING_PIECES:
            names = self._next_names(name for name, _ in moves)[:2]
            choices = [(name, *outcome) for name in names for outcome in self._outcomes(field, name)]
            if not choices:
                break
            name, cells, field = min(choices, key=lambda choice: _left_to_dig(choice[2]))
            moves.append((name, cells))
            if b"#" not in field.to_bytes():
                return _stage(board, moves)
        return None

    def perfect_clear(self, count: int) -> Stage | None:
        """Full rows, with `count` pieces lifted out."""
        filled = {(x, y) for x in range(self._width) for y in range(_PERFECT_ROWS)}
        moves = self._lifted(
            filled, count, list(self._pieces), (self._random.below(self._width), _PERFECT_ROWS - 1)
        )
        return self._played(filled, moves) if moves else None

    def t_slot(self, count: int) -> Stage | None:
        """The slot of a T-spin double, with `count` pieces lifted out, the first of them from its overhang."""
        width, random = self._width, self._random
        middle, side, floor = 2 + random.below(width - 4), self._pick((1, -1)), random.below(3)
        slot = tuple(sorted([(middle, floor), *((middle + dx, floor + 1) for dx in (-1, 0, 1))]))
        filled, rise = set(), 0
        for x in range(width):
            beyond = (x - middle) * side
            rise = self._pick((rise, rise, 0, 1))
            height = floor + 2 + (1 + rise if beyond > 0 else rise * (beyond < -1))
            filled |= {(x, y) for y in range(height) if x != middle and (x, y) not in slot}
        others = [name for name in self._pieces if name != "T"]
        moves = self._lifted(filled, count, others, (middle + side, floor + 2))
        return self._played(filled, [*moves, ("T", slot)]) if moves else None

    def _lifted(self, filled: set[_Cell], count: int, names: list[str], first: _Cell) -> list[_Move] | None:
        """Takes pieces out of `filled`, straight up, each beside an earlier one. Gives the moves that put them back."""
        moves: list[_Move] = []
        near = {first}
        for number in range(count):
            tops = [max((y for x, y in filled if x == column), default=-1) for column in range(self._width)]
            for name in self._next_names((name for name, _ in moves), names):
                if places := [c for c in _on_top(self._pieces[name], filled, tops) if not near.isdisjoint(c)]:
                    break
            else:
                return None
            cells = self._pick(places)
            filled.difference_update(cells)
            around = {(x + dx, y + dy) for x, y in cells for dx, dy in ((-1, 0), (1, 0), (0, -1))}
            near = near | around if number else around
            moves.insert(0, (name, cells))
        return moves

    def _played(self, filled: set[_Cell], moves: Sequence[_Move]) -> Stage | None:
        """None unless each piece can get to its place, which is given as if no row had cleared."""
        rows = list(range(max(y for _, y in filled) + 1))
        board = ["".join(".#"[(x, y) in filled] for x in range(self._width)) for y in reversed(rows)]
        if any("." not in row for row in board):
            return None
        field, played, gone, filled = self._field(board), [], set[int](), set(filled)
        for name, cells in moves:
            lowered = tuple((x, y - sum(row < y for row in gone)) for x, y in cells)
            if (after := dict(self._outcomes(field, name)).get(lowered)) is None:
                return None
            field = after
            filled.update(cells)
            gone = {y for _, y in filled if all((x, y) in filled for x in range(self._width))}
            played.append((name, lowered))
        return _stage(board, played)

    def _outcomes(self, field: Field, name: str) -> list[tuple[Cells, Field]]:
        """Each place that the piece can reach from its spawn, with the field that it leaves."""
        field, piece, outcomes = field.copy(), self._pieces[name], {}
        for place in placements(field) if field.spawn(piece) else ():
            after = field.copy()
            after.place(piece, *place[:3])
            after.lock()
            outcomes[tuple(sorted(place.cells))] = after
        return sorted(outcomes.items())

    def _field(self, board: Iterable[str]) -> Field:
        field = Field(self._width)
        field.load(board)
        return field

    def _next_names(self, dealt: Iterable[str], among: Iterable[str] = ()) -> list[str]:
        """In a random order, but those that have come least often first, as from a bag."""
        return sorted(self._shuffled(sorted(among or self._pieces)), key=list(dealt).count)

    def _pick(self, choices: Sequence[_T]) -> _T:
        return choices[self._random.below(len(choices))]

    def _shuffled(self, items: Iterable[_T]) -> list[_T]:
        left = list(items)
        return [left.pop(self._random.below(len(left))) for _ in range(len(left))]


def _stage(board: list[str], moves: Sequence[_Move] | None) -> Stage | None:
    return Stage(board, "".join(name for name, _ in moves), [cells for _, cells in moves]) if moves else None


def _on_top(piece: Piece, filled: set[_Cell], tops: Sequence[int]) -> Iterator[Cells]:
    """The places where the piece is made of filled cells, with nothing over it."""
    for pose in sorted({tuple(sorted(pose)) for pose in piece.poses}):
        highest = dict(pose)  # as its cells are sorted
        for left in range(len(tops) - max(highest)):
            bottom = tops[left] - highest[0]
            cells = tuple((left + x, bottom + y) for x, y in pose)
            if filled.issuperset(cells) and all(tops[left + x] == bottom + y for x, y in highest.items()):
                yield cells


def _left_to_dig(field: Field) -> int:
    """A cost: the rows of garbage, and what lies over their holes, above all over the highest."""
    rows, cost, weight = field.rows(), field.top, 8
    for depth, row in enumerate(rows):
        if "#" in row:
            hole = row.index(".")
            cost += 10 + weight * sum(above[hole] not in ".#" for above in rows[:depth])
            weight = max(1, weight // 2)
    return cost
