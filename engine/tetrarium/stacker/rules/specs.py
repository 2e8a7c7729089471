"""The kinds of rule that plugins supply for falling blocks."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from typing import Any

from ...core.errors import quoted
from ...core.specs import Spec, require_function, require_whole
from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ...kernels.random import Random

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
    """A piece named by one letter or digit. `box` draws the square that it turns in: ".#./###/..."."""

    name: str
    box: str
    colour: str = "#b0b8c8"


@dataclass(frozen=True)
class PieceSet(Spec):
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
    """Kicks and spawn rows, for all pieces and for those that differ.

    A kick table maps a turn, such as "0R", "R2", "2L" or "02", to the offsets to try in order, x right and
    y up. "*" stands for every turn that is not listed. A piece spawns with its lowest cells on its row.
    """

    kind = "rotation system"

    kicks: KickTable
    spawn_row: int
    _: KW_ONLY
    piece_kicks: Mapping[str, KickTable] = field(default_factory=dict)
    piece_spawn_rows: Mapping[str, int] = field(default_factory=dict)

    def validate(self) -> None:
        super().validate()
        for name in ("x", *self.piece_kicks, *self.piece_spawn_rows):
            self.compile(Shape(name, "#"), 10)

    def compile(self, shape: Shape, width: int) -> Piece:
        table = self.piece_kicks.get(shape.name, self.kicks)
        for name in table:
            if name != "*" and name not in _TURNS:
                raise ValueError(f'a turn must be "*" or one of {", ".join(_TURNS)}, not {quoted(name)}')
        kicks = {turn: table.get(name, table.get("*", ())) for name, turn in _TURNS.items()}
        spawn_row = self.piece_spawn_rows.get(shape.name, self.spawn_row)
        return Piece(shape.name, shape.box.split("/"), kicks, width, spawn_row)


@dataclass(frozen=True)
class Draw:
    """What a randomizer deals from. `memory` starts empty and is kept between draws: plain data only."""

    pieces: Mapping[str, Piece]
    random: Random
    memory: dict[str, Any]
    field: Field  # a copy


@dataclass(frozen=True)
class Randomizer(Spec):
    """`deal(draw)` gives the next piece's name."""

    kind = "randomizer"

    deal: Callable[..., str]

    def validate(self) -> None:
        super().validate()
        require_function("deal", self.deal)


@dataclass(frozen=True)
class GravityRule(Spec):
    """`interval(time, level)` gives the ms a row; 0 turns off falling and automatic locking."""

    kind = "gravity rule"

    interval: Callable[..., int]

    def validate(self) -> None:
        super().validate()
        require_function("interval", self.interval)


@dataclass(frozen=True)
class LockRule(Spec):
    """A grounded piece locks after `delay` ms. A new lowest row restarts that, and so do `resets` moves."""

    kind = "lock rule"

    delay: int
    resets: int = 0

    def validate(self) -> None:
        super().validate()
        require_whole("delay", self.delay, 0, MAX_DELAY)
        require_whole("resets", self.resets, 0, 1000)


@dataclass(frozen=True)
class ComboRule(Spec):
    """`gain(counter, lines)` gives the ms that a clear adds, and a lock with no clear takes `penalty` off.

    With no `gain` there is no timer, and the first lock with no clear ends the combo.
    """

    kind = "combo rule"

    gain: Callable[..., int] | None = None
    penalty: int = 0

    def validate(self) -> None:
        super().validate()
        require_whole("penalty", self.penalty, 0, MAX_DELAY)
        if self.gain is not None:
            require_function("gain", self.gain)


@dataclass(frozen=True)
class SpinRule(Spec):
    """`classify(field, kick)` names the spin, or gives "", when a piece is about to lock after a turn."""

    kind = "spin rule"

    classify: Callable[..., str]

    def validate(self) -> None:
        super().validate()
        require_function("classify", self.classify)


@dataclass(frozen=True)
class AttackRule(Spec):
    """`lines(lock)` gives the attack of a lock that cleared."""

    kind = "attack rule"

    lines: Callable[..., int]

    def validate(self) -> None:
        super().validate()
        require_function("lines", self.lines)


@dataclass(frozen=True)
class GarbageRule(Spec):
    """A line rises `delay` ms after it arrives and `interval` ms after the one before, at the earliest.

    `hole(random, width, previous)` gives its hole, or None for a solid line; `previous` is the hole of the
    line before it in the same attack, if any. With `on_lock`, lines also wait for a lock that clears nothing.
    """

    kind = "garbage rule"

    hole: Callable[..., int | None]
    _: KW_ONLY
    delay: int = 0
    interval: int = 0
    on_lock: bool = False

    def validate(self) -> None:
        super().validate()
        require_function("hole", self.hole)
        require_whole("delay", self.delay, 0, MAX_DELAY)
        require_whole("interval", self.interval, 0, MAX_DELAY)


@dataclass(frozen=True)
class ScoringRule(Spec):
    """`points(lock)` scores each lock, and `round_points(place, seats)` the end of the round.

    A match whose pieces can clear more than `max_lines` at once is refused.
    """

    kind = "scoring rule"

    points: Callable[..., int | Decimal] | None = None
    _: KW_ONLY
    round_points: Callable[..., int | Decimal] | None = None
    max_lines: int = MAX_LINES

    def validate(self) -> None:
        super().validate()
        require_whole("max_lines", self.max_lines, 1, MAX_LINES)
        for name, function in (("points", self.points), ("round_points", self.round_points)):
            if function is not None:
                require_function(name, function)


@dataclass(frozen=True)
class Preset(Spec):
    """One game's choice of rules, for modes to start from. `settings` are named as for `-o`."""

    kind = "preset"

    settings: Mapping[str, object]

    def validate(self) -> None:
        super().validate()
        if not isinstance(self.settings, Mapping):
            raise TypeError(f"settings must be a mapping, not {quoted(self.settings)}")
