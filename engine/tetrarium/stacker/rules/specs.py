"""The kinds of rule that plugins supply for falling blocks."""

from __future__ import annotations  # filling in the generic types below would slow every start

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from typing import Any, Concatenate, TypeVar

from ...core.errors import quoted
from ...core.specs import Spec, require_function, require_whole
from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ...kernels.random import Random
from .events import Lock

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
R = TypeVar("R")
# A rule's function: its own arguments, which the values of its options may follow as keywords, and its result.
# The second form covers the first, but mypy refuses a lambda where it stands alone.
Unary = Callable[[A], R] | Callable[Concatenate[A, ...], R]
Binary = Callable[[A, B], R] | Callable[Concatenate[A, B, ...], R]
Ternary = Callable[[A, B, C], R] | Callable[Concatenate[A, B, C, ...], R]
KickTable = Mapping[str, Sequence[tuple[int, int]]]
MAX_DELAY = 60_000
MAX_LINES = 5  # that one piece can clear
_ROTATION_NAMES = "0R2L"
_TURNS = {
    old + new: (start, end)
    for start, old in enumerate(_ROTATION_NAMES)
    for end, new in enumerate(_ROTATION_NAMES)
    if start != end
}


@dataclass(frozen=True)
class Shape:
    """One piece of a `PieceSet`.

    >>> tee = Shape("T", ".#./###/...", "#c268fa")
    """

    name: str  # one letter or digit
    box: str  # the square that it turns in, top row first, with "/" between rows and "#" for a cell
    colour: str = "#b0b8c8"


@dataclass(frozen=True)
class PieceSet(Spec):
    """The pieces that a game is played with, each of 1 to 5 cells. The setting `pieces` picks one.

    >>> PieceSet("small", [Shape("I", ".../###/..."), Shape("L", "#./##")]).validate()
    """

    kind = "piece set"

    shapes: Sequence[Shape]

    def validate(self) -> None:
        super().validate()
        names = [shape.name for shape in self.shapes]
        if not names or len(set(names)) < len(names):
            raise ValueError("shapes must hold at least one piece, and no name twice")
        for shape in self.shapes:
            Piece(shape.name, shape.box.split("/"), {}, 10, 0)
            if not re.fullmatch(r"#[0-9a-fA-F]{6}", shape.colour):
                raise ValueError(f'a colour must be written like "#40c0ff", not {quoted(shape.colour)}')


@dataclass(frozen=True)
class RotationSystem(Spec):
    """Where pieces spawn, and how they kick when they turn. The setting `rotation` picks one.

    A kick table maps a turn to the offsets to try, in order, with x right and y up. A turn is named by the two
    rotations, of "0", "R", "2" and "L": "0R" is the first one clockwise. "*" stands for every turn not listed.

    >>> RotationSystem("sideways", {"*": [(0, 0), (-1, 0), (1, 0)]}, spawn_row=20).validate()
    """

    kind = "rotation system"

    kicks: KickTable  # for every piece that has no table of its own
    spawn_row: int  # of a new piece's lowest cells, from 0 at the floor
    _: KW_ONLY
    piece_kicks: Mapping[str, KickTable] = field(default_factory=dict)  # by a piece's name
    piece_spawn_rows: Mapping[str, int] = field(default_factory=dict)  # by a piece's name

    def validate(self) -> None:
        super().validate()
        for name in ("x", *self.piece_kicks, *self.piece_spawn_rows):
            self.compile(Shape(name, "#"), 10)

    def compile(self, shape: Shape, width: int) -> Piece:
        """The shape as a `Piece` with these kicks, for a field of this width. Raises ValueError if it cannot be."""
        table = self.piece_kicks.get(shape.name, self.kicks)
        for name in table:
            if name != "*" and name not in _TURNS:
                raise ValueError(f'a turn must be "*" or one of {", ".join(_TURNS)}, not {quoted(name)}')
        kicks = {turn: table.get(name, table.get("*", ())) for name, turn in _TURNS.items()}
        spawn_row = self.piece_spawn_rows.get(shape.name, self.spawn_row)
        return Piece(shape.name, shape.box.split("/"), kicks, width, spawn_row)


@dataclass(frozen=True)
class Draw:
    """What a `Randomizer` is handed each time that it deals a piece."""

    pieces: Mapping[str, Piece]  # those of the match, by name
    random: Random  # the only chance that it may use; every seat's starts alike
    memory: dict[
        str, Any
    ]  # empty at first, and kept between draws: numbers, text, and lists and dicts of them
    field: Field  # a copy of the seat's


@dataclass(frozen=True)
class Randomizer(Spec):
    """The order in which pieces come. The setting `randomizer` picks one.

    `deal(draw)` is handed a `Draw`, and gives the next piece's name.

    >>> def any_piece(draw: Draw) -> str:
    ...     return list(draw.pieces)[draw.random.below(len(draw.pieces))]
    >>> Randomizer("uniform", any_piece).validate()
    """

    kind = "randomizer"

    deal: Unary[Draw, str]

    def validate(self) -> None:
        super().validate()
        require_function("deal", self.deal)


@dataclass(frozen=True)
class GravityRule(Spec):
    """How fast pieces fall. The setting `gravity` picks one.

    `interval(time, level)` gives the ms that a piece takes to fall a row, at that time in ms and that level.
    0 turns off falling and automatic locking.

    >>> GravityRule("steep", lambda time, level: max(50, 800 - 100 * level)).interval(0, 3)
    500
    """

    kind = "gravity rule"

    interval: Binary[int, int, int]

    def validate(self) -> None:
        super().validate()
        require_function("interval", self.interval)


@dataclass(frozen=True)
class LockRule(Spec):
    """When a piece that rests on the stack locks by itself. The setting `locking` picks one."""

    kind = "lock rule"

    delay: int  # ms from coming to rest; reaching a new lowest row starts it afresh
    resets: int = 0  # how many moves and turns also start it afresh, for each new lowest row

    def validate(self) -> None:
        super().validate()
        require_whole("delay", self.delay, 0, MAX_DELAY)
        require_whole("resets", self.resets, 0, 1000)


@dataclass(frozen=True)
class ComboRule(Spec):
    """What keeps a combo going. The setting `combo` picks one.

    `gain(counter, lines)` gives the ms that a clear adds to the combo's timer; `counter` is 1 for its first clear.
    With no `gain` there is no timer, and the first lock that clears nothing ends the combo.

    >>> ComboRule("fading", lambda counter, lines: 2000 * lines // counter, penalty=200).validate()
    """

    kind = "combo rule"

    gain: Binary[int, int, int] | None = None
    penalty: int = 0  # ms that a lock which clears nothing takes off the timer

    def validate(self) -> None:
        super().validate()
        require_whole("penalty", self.penalty, 0, MAX_DELAY)
        if self.gain is not None:
            require_function("gain", self.gain)


@dataclass(frozen=True)
class SpinRule(Spec):
    """Which turns count as spins. The setting `spins` picks one.

    `classify(field, kick)` is called when a piece whose last move was a turn is about to lock, with a copy of the
    field and the offset by which that turn kicked. It gives the spin's name, which becomes `Lock.spin`, or "".

    >>> SpinRule("kicks", lambda field, kick: "" if kick == (0, 0) else "Kick").validate()
    """

    kind = "spin rule"

    classify: Binary[Field, tuple[int, int], str]

    def validate(self) -> None:
        super().validate()
        require_function("classify", self.classify)


@dataclass(frozen=True)
class AttackRule(Spec):
    """How many lines a clear sends. The setting `attack` picks one.

    `lines(lock)` is handed each `Lock` that cleared. Like every rule's function, it also gets the values of the
    rule's `options`, as keywords.

    >>> def squared(lock: Lock, cap: int) -> int:
    ...     return min(cap, lock.lines**2)
    >>> AttackRule("squared", squared, options=(Whole("cap", 10, 1, 25),)).validate()
    """

    kind = "attack rule"

    lines: Unary[Lock, int]

    def validate(self) -> None:
        super().validate()
        require_function("lines", self.lines)


@dataclass(frozen=True)
class GarbageRule(Spec):
    """How the lines that are sent to a seat rise. The setting `garbage` picks one.

    `hole(random, width, previous)` gives the column of a line's hole, or None for a solid line. `previous` is the
    hole of the line before it in the same attack, or None.

    >>> GarbageRule("messy", lambda random, width, previous: random.below(width), delay=500).validate()
    """

    kind = "garbage rule"

    hole: Ternary[Random, int, int | None, int | None]
    _: KW_ONLY
    delay: int = 0  # the least ms from a line's arrival until it rises
    interval: int = 0  # the least ms from one line's rise to the next
    on_lock: bool = False  # lines also wait for a lock that clears nothing

    def validate(self) -> None:
        super().validate()
        require_function("hole", self.hole)
        require_whole("delay", self.delay, 0, MAX_DELAY)
        require_whole("interval", self.interval, 0, MAX_DELAY)


@dataclass(frozen=True)
class ScoringRule(Spec):
    """What earns points. The setting `scoring` picks one.

    `points(lock)` scores each `Lock`, whether it cleared or not. `round_points(place, seats)` scores the end of
    the round, where the best place is 1. Either may be left out. Give a whole number or a Decimal, never a float.

    >>> ScoringRule("hundreds", lambda lock: 100 * lock.lines * (lock.level + 1)).validate()
    """

    kind = "scoring rule"

    points: Unary[Lock, int | Decimal] | None = None
    _: KW_ONLY
    round_points: Binary[int, int, int | Decimal] | None = None
    max_lines: int = MAX_LINES  # a match whose pieces can clear more at once is refused

    def validate(self) -> None:
        super().validate()
        require_whole("max_lines", self.max_lines, 1, MAX_LINES)
        for name, function in (("points", self.points), ("round_points", self.round_points)):
            if function is not None:
                require_function(name, function)


@dataclass(frozen=True)
class Preset(Spec):
    """One game's choice of rules, for modes to start from. A `StackerMode` names it as its `preset`.

    Its `settings` are named as for `-o`. Between them, a mode and its preset must name a rule for each of
    `rotation`, `randomizer`, `locking`, `combo` and `garbage`.
    """

    kind = "preset"

    settings: Mapping[str, object]

    def validate(self) -> None:
        super().validate()
        if not isinstance(self.settings, Mapping):
            raise TypeError(f"settings must be a mapping, not {quoted(self.settings)}")
