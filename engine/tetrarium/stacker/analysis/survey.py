"""Learns what the rules in force pay, and how their pieces come and spin, by putting made-up cases to them.

Tables and Python functions answer alike, so the search plays a plugin's rules as it does the built-in ones.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cache, partial
from importlib.resources import files
from itertools import chain
from typing import NamedTuple, TypeVar

from ...kernels.lookahead import KICK_SPAN, TABLE_SHAPE, turning_box
from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ...kernels.random import Random
from ...kernels.style import Rewards, Supply
from ..bots.rulebook import MatchRulebook
from ..rules.deals import Draw

T = TypeVar("T")
Earning = int | Decimal  # lines of attack or, under rules that have none, points
_, _COUNTERS, _SPIN_KINDS, _MOST_LINES = TABLE_SHAPE
_QUAD_WORTH = 4000  # rewards are scaled to make the best plain clear worth this
_MOST_WORTH = 10**9
_LONG_COMBO = 8
_DRAWS = 300
_MOST_BLOCKS = 32
_STUCK = 16  # as in spins.pxd
_INSTINCT_WIDTH = 10
_FLOOR = 2  # rows below a trial piece's box


class _Block(NamedTuple):
    """The part of `Rewards` for one state of the back-to-back."""

    worth: tuple[int, ...]
    attack: tuple[int, ...]
    perfect_worth: tuple[int, ...]
    perfect_attack: tuple[int, ...]


class Survey:
    """One match's rules, as the search's tables. Each question is put once, when its answer is first needed."""

    def __init__(self, rules: MatchRulebook) -> None:
        self._rules = rules
        self._tallest = max(y + 1 for piece in rules.pieces.values() for pose in piece.poses for _, y in pose)
        self._sizes = range(1, self._tallest + 1)
        self._spinners = {"": ""}  # for each spin's name, a piece that makes it
        spins = [self._spin_table(piece) for piece in rules.pieces.values()]
        self.supply = Supply(tuple(rules.pieces.values()), tuple(self._spinners), tuple(spins), *self._odds())
        self._attacks = any(rules.attack(lines, combo=_LONG_COMBO) for lines in self._sizes)
        self._earn = rules.attack if self._attacks else rules.points
        self._blocks: dict[tuple[int, ...], _Block] = {}
        single, large = self._earn(1), self._earn(self._tallest)
        combo = sum(self._earn(1, combo=counter) for counter in range(1, _LONG_COMBO + 1))
        self.pays_for_size = any(self._earn(lines) > lines * single for lines in self._sizes)
        self.pays_for_combos = combo > _LONG_COMBO * single and self._tallest * combo > _LONG_COMBO * large
        self.pays_for_spins = any(
            self._earn(2, spin=name, piece=piece) > self._earn(2) for name, piece in self._spinners.items()
        )

    def instinct(self, number: int) -> bytes | None:
        """The network's weights, if some were learnt under this combo rule, with these pieces and this width."""
        rules = self._rules
        fits = number and rules.width == _INSTINCT_WIDTH and rules.names["pieces"] == "tetrominoes"
        return _instincts().get(f"{rules.names['combo']}-{number}.bin") if fits else None

    def rewards(self, time: int, level: int, back_to_back: int) -> Rewards:
        """What clears earn at this point of the game."""
        rules, now = self._rules, {"time": time, "level": level}
        scale = partial(_scaled, max(self._earn(lines, **now) for lines in self._sizes))
        blocks = [self._block(scale, now | {"back_to_back": streak}) for streak in (0, 1)]
        blocks.append(
            self._block(scale, now | {"back_to_back": back_to_back}) if back_to_back > 1 else blocks[1]
        )
        names = [*self._spinners, *[""] * _SPIN_KINDS][:_SPIN_KINDS]
        combo = rules.rule_set.combo
        return Rewards(
            worth=tuple(chain.from_iterable(block.worth for block in blocks)),
            attack=tuple(chain.from_iterable(block.attack for block in blocks)),
            perfect_worth=blocks[0].perfect_worth,
            perfect_attack=blocks[0].perfect_attack,
            hard=tuple(int(rules.is_hard(lines, name)) for name in names for lines in _padded(self._sizes)),
            gains=tuple(chain.from_iterable(map(_padded, rules.gains or [[0]] * _COUNTERS))),
            penalty=None if combo.gain is None else combo.penalty,
            garbage_waits=rules.rule_set.garbage.on_lock,
        )

    def _block(self, scale: Callable[[Earning], int], now: Mapping[str, int]) -> _Block:
        """Hundreds of clears make a block, so it is made again only when a few of them tell of a change."""
        earned = [
            self._earn(lines, spin=name, piece=piece, combo=counter, **now)
            for name, piece in self._spinners.items()
            for lines, counter in ((1, 1), (2, _LONG_COMBO), (self._tallest, _COUNTERS))
        ]
        sample = (*map(scale, earned), *map(self._as_attack, earned))
        if (block := self._blocks.get(sample)) is None:
            if len(self._blocks) >= _MOST_BLOCKS:
                self._blocks = {}
            block = self._blocks[sample] = self._new_block(scale, now)
        return block

    def _new_block(self, scale: Callable[[Earning], int], now: Mapping[str, int]) -> _Block:
        earned: list[Earning] = []
        for counter in range(1, _COUNTERS + 1):
            for name, piece in self._spinners.items():
                clear = {"spin": name, "piece": piece, "combo": counter, **now}
                earned += _padded([self._earn(lines, **clear) for lines in self._sizes])
            earned += [0] * _MOST_LINES * (_SPIN_KINDS - len(self._spinners))
        perfect = _padded([self._earn(n, perfect=True, **now) - self._earn(n, **now) for n in self._sizes])
        return _Block(
            *(tuple(map(unit, table)) for table in (earned, perfect) for unit in (scale, self._as_attack))
        )

    def _as_attack(self, earned: Earning) -> int:
        return int(earned) if self._attacks else 0

    def _spin_table(self, piece: Piece) -> bytes:
        """Surroundings that get the same answer for the first kick are taken to get the same for all."""
        size, left, bottom, kicks = turning_box(piece)
        if piece.name not in self._rules.spinners or not kicks:
            return b""
        by_first_answer: dict[str, bytes] = {}
        table = b""
        for surroundings in range(2 * _STUCK):
            field = _surrounded(piece, self._rules.width, surroundings, size, left, bottom)
            answer = "" if field.piece is None else self._rules.spin(field, kicks[0])
            if answer not in by_first_answer:
                kinds = bytearray(KICK_SPAN**2)
                for dx, dy in kicks if field.piece else ():
                    kind = self._kind_of(self._rules.spin(field, (dx, dy)), piece)
                    kinds[(dy + KICK_SPAN // 2) * KICK_SPAN + dx + KICK_SPAN // 2] = kind
                by_first_answer[answer] = bytes(kinds)
            table += by_first_answer[answer]
        return table if any(table) else b""

    def _kind_of(self, name: str, piece: Piece) -> int:
        """Spins past those that the search has room for count as none."""
        if len(self._spinners) < _SPIN_KINDS:
            self._spinners.setdefault(name, piece.name)
        return list(self._spinners).index(name) if name in self._spinners else 0

    def _odds(self) -> tuple[tuple[int, ...], tuple[int, int]]:
        """From a run of the randomizer with chance of its own, which says nothing of the game's."""
        rules = self._rules
        draw = Draw(rules.pieces, Random(0, "survey"), {}, Field(rules.width))
        dealt = [rules.rule_set.randomizer.deal(draw) for _ in range(_DRAWS)]
        counts = Counter(dealt)
        usual = _DRAWS // len(counts)
        # So short a run cannot tell small differences from luck.
        odds = (usual if usual < 2 * counts[name] < 4 * usual else counts[name] for name in rules.pieces)
        return tuple(odds), (_repeats(dealt, 1) * 100 // usual, _repeats(dealt, 2) * 100 // usual)


@cache
def _instincts() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (files(__package__) / "instincts").iterdir()}


def _padded(by_lines: Sequence[T]) -> list[T]:
    """The last entry serves for the clears that these pieces cannot make."""
    return [*by_lines, *[by_lines[-1]] * (_MOST_LINES - len(by_lines))]


def _repeats(dealt: Sequence[str], gap: int) -> int:
    return min(
        sum(old == new for old, new in zip(dealt, dealt[gap:], strict=False)),
        10 * _DRAWS // len(set(dealt)) // 2,
    )


def _scaled(quad: Earning, earned: Earning) -> int:
    return max(
        -_MOST_WORTH, min(int(earned * _QUAD_WORTH // quad if quad > 0 else earned * 1000), _MOST_WORTH)
    )


def _surrounded(piece: Piece, width: int, surroundings: int, size: int, left: int, bottom: int) -> Field:
    """A field with the piece unturned, among the filled corners of its box, or else with all but the others filled."""
    x, top, right = max(0, (width - size) // 2), _FLOOR + size - 1, size - 1
    corners = (x, top), (x + right, top), (x + right, _FLOOR), (x, _FLOOR)
    cells = [["#" if surroundings & _STUCK else "."] * max(width, size) for _ in range(top + 2)]
    for number, (corner_x, corner_y) in enumerate(corners):
        cells[corner_y][corner_x] = "#" if surroundings >> number & 1 else "."
    for cell_x, cell_y in piece.poses[0]:
        cells[_FLOOR + bottom + cell_y][x + left + cell_x] = "."
    field = Field(width)
    field.load("".join(row[:width]) for row in reversed(cells))
    field.place(piece, 0, x + left, _FLOOR + bottom)
    return field
