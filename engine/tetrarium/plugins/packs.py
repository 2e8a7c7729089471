"""Rule packs: TOML files that declare tables and modes. They hold no code, and every size is bounded."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from ..core.catalog import PackSpecs
from ..core.errors import InputError, plain
from ..core.options import flattened
from ..core.specs import Spec
from ..files.documents import convert, parse_toml
from ..files.text import read_text
from ..kernels.random import Random
from ..stacker.rules.events import Lock
from ..stacker.rules.mode import StackerMode
from ..stacker.rules.part import PartUse
from ..stacker.rules.specs import (
    MAX_DELAY,
    MAX_LINES,
    AttackRule,
    ComboRule,
    GarbageRule,
    GravityRule,
    LockRule,
    PieceSet,
    RotationSystem,
    ScoringRule,
    Shape,
)
from ..views.theme import Theme

LARGEST_PACK = 64_000
T = TypeVar("T")
# Only what a spec's own `validate` does not bound is bounded here.
_Row = Annotated[int, Meta(ge=0, le=35)]
_Line = Annotated[str, Meta(max_length=300)]
_Table = Annotated[list[T], Meta(min_length=1, max_length=100)]
_Times = _Table[Annotated[int, Meta(ge=-MAX_DELAY, le=MAX_DELAY)]]
_Attacking = Annotated[int, Meta(ge=0, le=100)]
_Lines = _Table[_Attacking]
_Title = Annotated[str, Meta(min_length=1, max_length=40)]
_Points = Annotated[float, Meta(ge=0, le=10**9)]
_Kicks = dict[str, list[tuple[int, int]]]
_Parts = Annotated[list[dict[str, Any]], Meta(max_length=16)]


def _entry(table: Sequence[T], index: int) -> T:
    """Past its end, a table's last entry repeats."""
    return table[min(index, len(table) - 1)]


class _Declared(Struct, kw_only=True):
    description: _Line = ""
    revision: int = 1

    def common(self) -> dict[str, Any]:
        return {"description": self.description, "revision": self.revision}

    def spec(self, spec_id: str) -> Spec:
        raise NotImplementedError


class _Shape(Struct):
    box: str
    colour: str = Shape.colour


class _PieceSet(_Declared):
    shapes: dict[str, _Shape]

    def spec(self, spec_id: str) -> Spec:
        boxes = {name: "/".join(shape.box.replace("/", " ").split()) for name, shape in self.shapes.items()}
        shapes = tuple(Shape(name, boxes[name], shape.colour) for name, shape in self.shapes.items())
        return PieceSet(spec_id, shapes, **self.common())


class _Rotation(_Declared):
    kicks: _Kicks
    spawn_row: _Row
    piece_kicks: dict[str, _Kicks] = msgspec.field(default_factory=dict)
    piece_spawn_rows: dict[str, _Row] = msgspec.field(default_factory=dict)

    def spec(self, spec_id: str) -> Spec:
        def table(kicks: _Kicks) -> _Kicks:
            return {turn.upper(): offsets for turn, offsets in kicks.items()}

        return RotationSystem(
            spec_id,
            table(self.kicks),
            self.spawn_row,
            piece_kicks={name: table(kicks) for name, kicks in self.piece_kicks.items()},
            piece_spawn_rows=self.piece_spawn_rows,
            **self.common(),
        )


class _Gravity(_Declared):
    levels: _Table[Annotated[int, Meta(ge=0, le=MAX_DELAY)]]

    def spec(self, spec_id: str) -> Spec:
        return GravityRule(spec_id, lambda time, level: _entry(self.levels, level), **self.common())


class _Locking(_Declared):
    delay: int
    resets: int = 0

    def spec(self, spec_id: str) -> Spec:
        return LockRule(spec_id, self.delay, self.resets, **self.common())


class _Combo(_Declared):
    base: _Times
    bonus: _Times = msgspec.field(default_factory=lambda: [0])
    penalty: int = 0

    def gain(self, counter: int, lines: int) -> int:
        return _entry(self.base, counter - 1) + lines * _entry(self.bonus, counter - 1)

    def spec(self, spec_id: str) -> Spec:
        return ComboRule(spec_id, self.gain, self.penalty, **self.common())


class _Attack(_Declared):
    lines: _Lines
    combo: _Lines = msgspec.field(default_factory=lambda: [0])
    perfect: _Attacking = 0

    def attack(self, lock: Lock) -> int:
        return (
            _entry(self.lines, lock.lines - 1)
            + _entry(self.combo, lock.combo - 1)
            + self.perfect * lock.perfect
        )

    def spec(self, spec_id: str) -> Spec:
        return AttackRule(spec_id, self.attack, **self.common())


class _Garbage(_Declared):
    delay: int = 0
    interval: int = 0
    on_lock: bool = False
    solid: bool = False
    same_hole: Annotated[int, Meta(ge=0, le=100)] = 0

    def hole(self, random: Random, width: int, previous: int | None) -> int | None:
        if self.solid:
            return None
        return (
            previous if previous is not None and random.below(100) < self.same_hole else random.below(width)
        )

    def spec(self, spec_id: str) -> Spec:
        timing: dict[str, Any] = {"delay": self.delay, "interval": self.interval, "on_lock": self.on_lock}
        return GarbageRule(spec_id, self.hole, **timing, **self.common())


class _Scoring(_Declared):
    lines: Annotated[list[_Points], Meta(min_length=1, max_length=MAX_LINES)]
    combo: _Points = 0
    perfect: _Points = 0
    by_level: bool = False

    def points(self, lock: Lock) -> Decimal:
        if not lock.lines:
            return Decimal(0)
        # A float's shortest spelling is the decimal that the file held.
        clear, combo, perfect = (
            Decimal(str(n)) for n in (self.lines[lock.lines - 1], self.combo, self.perfect)
        )
        return (clear + perfect * lock.perfect) * (1 + lock.level * self.by_level) + combo * (lock.combo - 1)

    def spec(self, spec_id: str) -> Spec:
        return ScoringRule(spec_id, self.points, max_lines=len(self.lines), **self.common())


class _Mode(_Declared):
    title: _Title
    preset: str = StackerMode.preset
    settings: dict[str, Any] = msgspec.field(default_factory=dict)
    parts: _Parts = msgspec.field(default_factory=list)
    player_parts: _Parts = msgspec.field(default_factory=list)
    opponent_parts: _Parts = msgspec.field(default_factory=list)
    adjustable: list[str] | None = None
    group: _Title = StackerMode.group
    requires: list[str] = msgspec.field(default_factory=list)
    aim: str = ""
    best: str = StackerMode.best

    def spec(self, spec_id: str) -> Spec:
        return StackerMode(
            spec_id,
            self.title,
            preset=self.preset,
            settings={name.lower(): value for name, value in flattened(self.settings).items()},
            parts=_uses(self.parts),
            player_parts=_uses(self.player_parts),
            opponent_parts=_uses(self.opponent_parts),
            adjustable=self.adjustable,
            group=self.group,
            requires=tuple(self.requires),
            aim=self.aim,
            best=self.best,
            **self.common(),
        )


def _uses(tables: list[dict[str, Any]]) -> list[PartUse]:
    uses = []
    for table in tables:
        parameters = {name.lower(): value for name, value in table.items()}
        if not isinstance(part_id := parameters.pop("id", None), str):
            raise ValueError('each of the parts needs an id, as in { id = "clear-lines", lines = 40 }')
        uses.append(PartUse(part_id, parameters))
    return uses


class _Theme(_Declared):
    colours: dict[str, str] = msgspec.field(default_factory=dict)
    pieces: dict[str, str] = msgspec.field(default_factory=dict)

    def spec(self, spec_id: str) -> Spec:
        colours = {role.lower(): colour for role, colour in self.colours.items()}
        return Theme(spec_id, colours, self.pieces, **self.common())


_SECTIONS: dict[str, type[Struct]] = {
    "piece_sets": _PieceSet,
    "rotation_systems": _Rotation,
    "gravity_rules": _Gravity,
    "lock_rules": _Locking,
    "combo_rules": _Combo,
    "attack_rules": _Attack,
    "garbage_rules": _Garbage,
    "scoring_rules": _Scoring,
    "modes": _Mode,
    "themes": _Theme,
}
_Pack = msgspec.defstruct("_Pack", [(section, dict[str, Any], {}) for section in _SECTIONS])


def read_pack(path: Path) -> PackSpecs:
    return parse_pack(read_text(path, LARGEST_PACK), path.name)


def parse_pack(text: str, source: str) -> PackSpecs:
    document = parse_toml(text, source)
    try:
        sections = msgspec.structs.asdict(convert(document, _Pack, "", shapes=_Shape, **_SECTIONS))
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    specs = PackSpecs()
    specs.text = text
    for section, declarations in sections.items():
        for spec_id, declared in declarations.items():
            try:
                specs.append(declared.spec(spec_id.lower()))
                specs[-1].validate()
            except (ValueError, TypeError, OverflowError, RecursionError) as error:
                raise InputError(f"{source}: {section}.{plain(spec_id[:80])}: {error}") from None
    return specs
