"""The kinds of rule that plugins supply for falling blocks."""

from __future__ import annotations  # filling in the generic types below would slow every start

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from typing import Concatenate, Literal, TypeVar

from ...core.errors import either, quoted
from ...core.specs import Spec, require_function, require_whole
from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ...kernels.random import Random
from .deals import BagDeal, Draw, HistoryDeal, OddsDeal, WeightDeal
from .events import HARD_LINES, Lock
from .steps import Steps, require_flags, require_steps
from .tables import MAX_DELAY as MAX_DELAY
from .tables import (
    AttackTable,
    ComboTable,
    Declared,
    GravityTable,
    HoleTable,
    PlaceTable,
    ScoreTable,
    SpinTable,
)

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
MAX_LINES = 5  # that one piece can clear
_ROTATION_NAMES = "0R2L"
_TURNS = {
    old + new: (start, end)
    for start, old in enumerate(_ROTATION_NAMES)
    for end, new in enumerate(_ROTATION_NAMES)
    if start != end
}

# The tables that each field of a rule may hold in place of a function.
TABLES: dict[str, tuple[type[Declared], ...]] = {
    "deal": (BagDeal, HistoryDeal, OddsDeal, WeightDeal),
    "interval": (GravityTable,),
    "gain": (ComboTable,),
    "classify": (SpinTable,),
    "lines": (AttackTable,),
    "hole": (HoleTable,),
    "points": (ScoreTable,),
    "round_points": (PlaceTable,),
}


def _require_rule(spec: Spec, name: str) -> None:
    """Checks a field that holds a function or a table."""
    value = getattr(spec, name)
    require_function(name, value)
    if isinstance(value, Declared):
        if not isinstance(value, TABLES[name]):
            wanted = either(["a function", *(table.__name__ for table in TABLES[name])])
            raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")
        try:
            value.validate()
        except (ValueError, TypeError) as error:
            raise type(error)(f"{name}.{error}") from None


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

    `shapes` redraws pieces whose rotations are not just their box turned. It gives 1, 2 or 4 boxes, written as
    `Shape.box` is, clockwise from the spawn. A piece of that name with another number of cells is left alone.

    `no_kick` makes kicks depend on the board. It marks cells in a piece's box. When the first offset fails, the
    turned piece's cells are read from the top row, left to right: if the first that the stack blocks is marked,
    no other offset is tried.

    >>> RotationSystem("sideways", {"*": [(0, 0), (-1, 0), (1, 0)]}, spawn_row=20).validate()
    """

    kind = "rotation system"

    kicks: KickTable  # for every piece that has no table of its own
    spawn_row: int  # of a new piece's lowest cells, from 0 at the floor
    _: KW_ONLY
    piece_kicks: Mapping[str, KickTable] = field(default_factory=dict)  # by a piece's name
    piece_spawn_rows: Mapping[str, int] = field(default_factory=dict)  # by a piece's name
    spawn_shift: int = 0  # columns to the right of the centre, for every piece's box
    shapes: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by a piece's name
    no_kick: Mapping[str, str] = field(default_factory=dict)  # by a piece's name, such as ".#./.#./.#."

    def validate(self) -> None:
        super().validate()
        for name in ("kicks", "piece_kicks", "piece_spawn_rows", "shapes", "no_kick"):
            if not isinstance(getattr(self, name), Mapping):
                raise TypeError(f"{name} must be a mapping, not {quoted(getattr(self, name))}")
        require_whole("spawn_shift", self.spawn_shift, -16, 16)
        for name in ("x", *self.piece_kicks, *self.piece_spawn_rows):
            self._piece(name, ["#"], "", 10)
        for name, boxes in self.shapes.items():
            if isinstance(boxes, str) or not boxes or not all(isinstance(box, str) for box in boxes):
                raise TypeError(f"shapes[{quoted(name)}] must be a list of boxes, not {quoted(boxes)}")
            self._check("shapes", name, boxes, "")
        for name, marks in self.no_kick.items():
            if not isinstance(marks, str):
                raise TypeError(f"no_kick[{quoted(name)}] must be a box, not {quoted(marks)}")
            size = marks.count("/") + 1
            any_box = "/".join(["#".ljust(size, "."), *["." * size] * (size - 1)])
            self._check("no_kick", name, self.shapes.get(name, [any_box]), marks)

    def _check(self, place: str, name: str, boxes: Sequence[str], marks: str) -> None:
        try:
            self._piece(name, boxes, marks, 10)
        except ValueError as error:
            raise ValueError(f"{place}[{quoted(name)}]: {error}") from None

    def compile(self, shape: Shape, width: int) -> Piece:
        """The shape as a `Piece` with these kicks, for a field of this width. Raises ValueError if it cannot be."""
        boxes, marks = self.shapes.get(shape.name, [shape.box]), self.no_kick.get(shape.name, "")
        if _cells_in(boxes[0]) != _cells_in(shape.box):
            boxes, marks = [shape.box], ""
        return self._piece(shape.name, boxes, marks * (marks.count("/") == boxes[0].count("/")), width)

    def _piece(self, name: str, boxes: Sequence[str], marks: str, width: int) -> Piece:
        first, *turned = (box.split("/") for box in boxes)
        spawn_row, no_kick = self.piece_spawn_rows.get(name, self.spawn_row), marks.split("/") * bool(marks)
        kicks = self._kicks(name)
        return Piece(
            name, first, kicks, width, spawn_row, turned=turned, spawn_shift=self.spawn_shift, no_kick=no_kick
        )

    def _kicks(self, piece: str) -> dict[tuple[int, int], Sequence[tuple[int, int]]]:
        table = self.piece_kicks.get(piece, self.kicks)
        for name in table:
            if name != "*" and name not in _TURNS:
                raise ValueError(f'a turn must be "*" or one of {", ".join(_TURNS)}, not {quoted(name)}')
        return {turn: table.get(name, table.get("*", ())) for name, turn in _TURNS.items()}


def _cells_in(box: str) -> int:
    return len(box) - box.count(".") - box.count("/")


@dataclass(frozen=True)
class Randomizer(Spec):
    """The order in which pieces come. The setting `randomizer` picks one.

    `deal(draw)` is handed a `Draw`, and gives the next piece's name. A `BagDeal`, `HistoryDeal`, `OddsDeal` or
    `WeightDeal` may stand for it.

    >>> def any_piece(draw: Draw) -> str:
    ...     return list(draw.pieces)[draw.random.below(len(draw.pieces))]
    >>> Randomizer("uniform", any_piece).validate()
    """

    kind = "randomizer"

    deal: Unary[Draw, str]

    def validate(self) -> None:
        super().validate()
        _require_rule(self, "deal")


@dataclass(frozen=True)
class GravityRule(Spec):
    """How fast pieces fall. The setting `gravity` picks one.

    `interval(time, level)` gives the ms that a piece takes to fall a row, at that time in ms and that level.
    0 turns off falling and automatic locking. A `GravityTable` may stand for it, and can also count in frames and
    fall by several rows at once.

    >>> GravityRule("steep", lambda time, level: max(50, 800 - 100 * level)).interval(0, 3)
    500
    """

    kind = "gravity rule"

    interval: Binary[int, int, int]

    def validate(self) -> None:
        super().validate()
        _require_rule(self, "interval")


@dataclass(frozen=True)
class LockRule(Spec):
    """When a piece that rests on the stack locks by itself. The setting `locking` picks one."""

    kind = "lock rule"

    delay: Steps  # ms from coming to rest, by level; reaching a new lowest row starts it afresh
    resets: int = 0  # how many moves and turns also start it afresh, for each new lowest row
    _: KW_ONLY
    frames: bool = False  # `delay` counts frames, not ms
    fall_resets: bool = False  # any fall starts it afresh, and not only one to a new lowest row
    after_fall: bool = False  # it begins only when gravity fails to move the piece
    soft_drop_locks: bool = False  # a soft drop that cannot move the piece locks it
    blocked_entry: bool = False  # a piece that spawns in the stack has until its first fall to move out

    def validate(self) -> None:
        super().validate()
        require_steps("delay", self.delay, 0, MAX_DELAY)
        require_flags(self, "frames", "fall_resets", "after_fall", "soft_drop_locks", "blocked_entry")
        require_whole("resets", self.resets, 0, 1000)


@dataclass(frozen=True)
class ComboRule(Spec):
    """What keeps a combo going. The setting `combo` picks one.

    `gain(counter, lines)` gives the ms that a clear adds to the combo's timer; `counter` is 1 for its first clear.
    With no `gain` there is no timer, and the first lock that clears nothing ends the combo. A `ComboTable`
    may stand for it.

    The rule also says which clears are *hard*, and so count towards `Lock.back_to_back`. A spin always is.

    >>> ComboRule("fading", lambda counter, lines: 2000 * lines // counter, penalty=200).validate()
    """

    kind = "combo rule"

    gain: Binary[int, int, int] | None = None
    penalty: int = 0  # ms that a lock which clears nothing takes off the timer
    _: KW_ONLY
    hard_lines: int = HARD_LINES  # a clear of this many or more is hard
    hard_perfect: bool = False  # and so is one that empties the field

    def validate(self) -> None:
        super().validate()
        require_whole("penalty", self.penalty, 0, MAX_DELAY)
        require_whole("hard_lines", self.hard_lines, 1, MAX_LINES + 1)
        require_flags(self, "hard_perfect")
        if self.gain is not None:
            _require_rule(self, "gain")


@dataclass(frozen=True)
class SpinRule(Spec):
    """Which turns count as spins. The setting `spins` picks one.

    `classify(field, kick)` is called when a piece whose last move was a turn is about to lock, with a copy of the
    field and the offset by which that turn kicked. It gives the spin's name, which becomes `Lock.spin`, or "".
    A `SpinTable` may stand for it.

    >>> SpinRule("kicks", lambda field, kick: "" if kick == (0, 0) else "Kick").validate()
    """

    kind = "spin rule"

    classify: Binary[Field, tuple[int, int], str]

    def validate(self) -> None:
        super().validate()
        _require_rule(self, "classify")


@dataclass(frozen=True)
class AttackRule(Spec):
    """How many lines a clear sends. The setting `attack` picks one.

    `lines(lock)` is handed each `Lock` that cleared. Like every rule's function, it also gets the values of the
    rule's `options`, as keywords. An `AttackTable` may stand for it, and can also send several packets.

    >>> def squared(lock: Lock, cap: int) -> int:
    ...     return min(cap, lock.lines**2)
    >>> AttackRule("squared", squared, options=(Whole("cap", 10, 1, 25),)).validate()
    """

    kind = "attack rule"

    lines: Unary[Lock, int]

    def validate(self) -> None:
        super().validate()
        _require_rule(self, "lines")


@dataclass(frozen=True)
class GarbageRule(Spec):
    """How the lines that are sent to a seat rise. The setting `garbage` picks one.

    `hole(random, width, previous)` gives the column of a line's hole, or None for a solid line. `previous` is the
    hole of the line before it in the same packet, or None. A `HoleTable` may stand for it.

    >>> GarbageRule("messy", lambda random, width, previous: random.below(width), delay=500).validate()
    """

    kind = "garbage rule"

    hole: Ternary[Random, int, int | None, int | None]
    _: KW_ONLY
    delay: int = 0  # the least ms from a line's arrival until it rises
    interval: int = 0  # the least ms from one line's rise to the next
    on_lock: bool = False  # lines also wait for a lock that clears nothing
    frames: bool = False  # `delay` and `interval` count frames, not ms
    cap: int = 0  # with `on_lock`, the most lines that rise at one lock; 0 is no limit
    cancel: Literal["newest", "oldest", "none"] = (
        "newest"  # which waiting lines a seat's attack cancels first
    )
    opening: int = 0  # for so many pieces a packet cancels twice its size, if as many lines wait as were sent

    def validate(self) -> None:
        super().validate()
        _require_rule(self, "hole")
        require_flags(self, "frames")
        require_whole("cap", self.cap, 0, 1000)
        if self.cap and not self.on_lock:
            raise ValueError("cap needs on_lock, as it counts the lines of one lock")
        if self.cancel not in ("newest", "oldest", "none"):
            raise ValueError(f"cancel must be newest, oldest or none, not {quoted(self.cancel)}")
        require_whole("opening", self.opening, 0, 1000)
        require_whole("delay", self.delay, 0, MAX_DELAY)
        require_whole("interval", self.interval, 0, MAX_DELAY)


@dataclass(frozen=True)
class ScoringRule(Spec):
    """What earns points. The setting `scoring` picks one.

    `points(lock)` scores each `Lock`, whether it cleared or not. `round_points(place, seats)` scores the end of
    the round, where the best place is 1. Either may be left out. Give a whole number or a Decimal, never a float.
    A `ScoreTable` may stand for the first, and a `PlaceTable` for the second.

    >>> ScoringRule("hundreds", lambda lock: 100 * lock.lines * (lock.level + 1)).validate()
    """

    kind = "scoring rule"

    points: Unary[Lock, int | Decimal] | None = None
    _: KW_ONLY
    round_points: Binary[int, int, int | Decimal] | None = None
    max_lines: int = MAX_LINES  # a match whose pieces can clear more at once is refused
    limit: int | None = None  # `points` take the score no higher

    def validate(self) -> None:
        super().validate()
        require_whole("max_lines", self.max_lines, 1, MAX_LINES)
        if self.limit is not None:
            require_whole("limit", self.limit, 0, 10**12)
        for name in ("points", "round_points"):
            if getattr(self, name) is not None:
                _require_rule(self, name)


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
