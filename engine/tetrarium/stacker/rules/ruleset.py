"""Resolves a mode's ids into the one frozen rule set that play calls, refusing rules that do not fit."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any, TypeVar

from ...core.catalog import Catalog, Pin, pin_of
from ...core.errors import InputError, plain
from ...core.options import parse_options
from ...core.specs import Spec, guarded
from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ...views.arena import SeatView
from ...views.widgets import Palette, is_well_formed, rgb
from .events import Lock
from .inputs import Action
from .mode import StackerMode
from .own_parts import part_id
from .part import Kinds, Part, PartSpec, PartUse, events_for
from .revisions import MACHINE_REVISION, REVISIONS, Revision
from .specs import (
    MAX_LINES,
    TABLES,
    AttackRule,
    ComboRule,
    GarbageRule,
    GravityRule,
    LockRule,
    PieceSet,
    Preset,
    Randomizer,
    RotationSystem,
    ScoringRule,
    SpinRule,
)
from .steps import DECIMALS, LONGEST_TIME
from .tables import MAX_ATTACK as MAX_ATTACK
from .tables import AttackTable, Declared, GravityTable, ScoreTable
from .timing import DelayRule, HandlingRule, LevelRule

S = TypeVar("S", bound=Spec)
QUARTERS = {Action.CW: 1, Action.HALF: 2, Action.CCW: 3}
_PIECE_SETS_KEPT = 16
_known_pieces: dict[str, dict[str, Piece]] = {}
Check = tuple[str, Callable[[Any], bool]]


def _whole(low: int, high: int) -> Check:
    return f"a whole number from {low} to {high}", lambda value: type(value) is int and low <= value <= high


_POINTS: Check = (
    "a whole number or a finite Decimal",
    lambda value: type(value) is int or (isinstance(value, Decimal) and value.is_finite()),
)
_PART_METHODS: dict[str, Check | tuple[()]] = {
    "start": (),
    "rewrite": ("an Action or None", lambda value: value is None or isinstance(value, Action)),
    "attack": _whole(0, MAX_ATTACK),
    "react": (),
    "wake": (),
    "show": ("a well-formed SeatView", lambda value: isinstance(value, SeatView) and is_well_formed(value)),
    "sum_up": ("text", lambda value: isinstance(value, str)),
    "judge": (),
    "_pressed": (),
}


@dataclass(frozen=True)
class BoundPart:
    """The methods that a part overrides, each wrapped to name the part if it fails."""

    methods: Mapping[str, Callable[..., Any]]
    on_players: bool
    on_opponents: bool
    culprit: str
    built_in: bool
    reacts_to: Kinds
    judges_after: Kinds
    part: Part  # with the parameters in force


@dataclass(frozen=True)
class RuleSet:
    """A rule's field that holds a table holds it bare, with its options applied. Any other function is guarded."""

    revision: Revision  # of the machine
    width: int
    visible_rows: int
    shown_rows: int  # with the spawn zone
    previews: int
    hold: bool
    pieces: Mapping[str, Piece]
    palette: Palette
    randomizer: Randomizer
    gravity: GravityRule
    locking: LockRule
    combo: ComboRule
    spins: SpinRule
    attack: AttackRule
    garbage: GarbageRule
    scoring: ScoringRule
    delays: DelayRule
    handling: HandlingRule
    progression: LevelRule
    start_level: int
    frame_rate: int  # frames in 10,000 seconds
    clearing: str  # of `CLEARINGS`
    targets: str  # of `TARGETS`
    actions: tuple[Action, ...]  # those that can do something
    parts: tuple[BoundPart, ...]
    pins: tuple[Pin, ...]  # every spec that it was made from
    culprits: Mapping[str, str]  # how a message names each setting's rule

    def packets(self, lock: Lock) -> tuple[int, ...]:
        """What the attack rule makes of a clear."""
        lines = self.attack.lines
        return lines.packets(lock) if isinstance(lines, AttackTable) else tuple(filter(None, [lines(lock)]))


def resolve(
    catalog: Catalog,
    mode: StackerMode,
    options: Mapping[str, str],
    revision: Revision = REVISIONS[MACHINE_REVISION],
) -> RuleSet:
    values = mode.values(catalog, options)
    binder = _Binder(catalog.seen_by(mode), mode, values)
    width = values["width"]
    piece_set = binder.rule(PieceSet, "pieces")
    rotation = binder.rule(RotationSystem, "rotation")
    pieces = compile_pieces(piece_set, rotation, width)
    scoring = binder.rule(ScoringRule, "scoring", points=_POINTS, round_points=_POINTS)
    tallest = max(y + 1 for piece in pieces.values() for pose in piece.poses for _, y in pose)
    if tallest > scoring.max_lines:
        raise InputError(
            f"scoring {scoring.id} covers at most {scoring.max_lines} lines, "
            f"but pieces {piece_set.id} can clear {tallest}"
        )
    if (
        values["clearing"] != "rows"
        and scoring.max_lines < MAX_LINES
        and type(scoring.points) is not ScoreTable
    ):
        raise InputError(
            f"scoring {scoring.id} covers at most {scoring.max_lines} lines, "
            f"but a chain under clearing={values['clearing']} can clear more"
        )
    handling = binder.rule(HandlingRule, "handling")
    piece_name: Check = "a piece's name", lambda name: isinstance(name, str) and name in pieces
    column = _whole(0, width - 1)
    hole: Check = f"None or {column[0]}", lambda value: value is None or column[1](value)
    if isinstance(fixed := values["gravity"], int):
        gravity = GravityRule("fixed", GravityTable(fixed))
    else:
        gravity = binder.rule(GravityRule, "gravity", interval=_whole(0, LONGEST_TIME))
    parts = (
        *binder.parts(binder.adjusted(mode.parts), on_players=True, on_opponents=True),
        *binder.parts(binder.adjusted(mode.player_parts), on_players=True, on_opponents=False),
        *binder.parts(binder.adjusted(mode.opponent_parts), on_players=False, on_opponents=True),
        *binder.parts(binder.added_parts(), on_players=True, on_opponents=True),
    )
    if revision.refuses_unfit_parts:
        binder.check_fit(width, pieces)
    return RuleSet(
        revision=revision,
        width=width,
        visible_rows=values["visible_rows"],
        shown_rows=max(values["visible_rows"], _spawn_zone_top(pieces, width)),
        previews=values["previews"],
        hold=values["hold"],
        pieces=pieces,
        palette=tuple((shape.name, rgb(shape.colour)) for shape in piece_set.shapes),
        randomizer=binder.rule(Randomizer, "randomizer", deal=piece_name),
        gravity=gravity,
        locking=binder.rule(LockRule, "locking"),
        combo=binder.rule(ComboRule, "combo", gain=_whole(-LONGEST_TIME, LONGEST_TIME)),
        spins=binder.rule(SpinRule, "spins", classify=("text", lambda value: isinstance(value, str))),
        attack=binder.rule(AttackRule, "attack", lines=_whole(0, MAX_ATTACK)),
        garbage=binder.rule(GarbageRule, "garbage", hole=hole),
        scoring=scoring,
        delays=binder.rule(DelayRule, "delays"),
        handling=handling,
        progression=binder.rule(LevelRule, "progression"),
        start_level=values["start_level"],
        frame_rate=round(values["frame_rate"].scaleb(DECIMALS)),
        clearing=values["clearing"],
        targets=values["targets"],
        actions=_actions(handling, rotation, pieces, values["hold"]),
        parts=parts,
        pins=tuple(dict.fromkeys(binder.pins)),
        culprits=binder.culprits,
    )


def _actions(
    handling: HandlingRule, rotation: RotationSystem, pieces: Mapping[str, Piece], hold: bool
) -> tuple[Action, ...]:
    turns = {
        (end - start) % 4 for name in pieces for (start, end), kicks in rotation._kicks(name).items() if kicks
    }
    dead = [*handling.lacks, *(action for action, quarters in QUARTERS.items() if quarters not in turns)]
    return tuple(action for action in Action if action not in dead and (hold or action is not Action.HOLD))


def compile_pieces(piece_set: PieceSet, rotation: RotationSystem, width: int) -> dict[str, Piece]:
    """Matches share their pieces, which keep every Placement that they have built."""
    key = repr((type(rotation), rotation, piece_set.shapes, width))
    if (pieces := _known_pieces.get(key)) is None:
        pieces = {shape.name: rotation.compile(shape, width) for shape in piece_set.shapes}
        for name, piece in pieces.items():
            if not Field(width).spawn(piece):
                raise InputError(
                    f"piece {name} of {piece_set.id} has no room to spawn in a field {width} wide"
                )
        if len(_known_pieces) >= _PIECE_SETS_KEPT:
            _known_pieces.clear()
        _known_pieces[key] = pieces
    return dict(pieces)


def _spawn_zone_top(pieces: Mapping[str, Piece], width: int) -> int:
    """High enough that turning a new piece never takes it out of view."""
    field = Field(width)
    return max(
        y + 1
        for piece in pieces.values()
        for turns in range(4)
        if field.spawn(piece, turns)
        for _, y in field.cells
    )


def _with_options(table: Any, options: Mapping[str, object], culprit: str, name: str) -> Declared:
    """Each of a declared rule's options stands for the table's field of that name."""
    changes = {key: value for key, value in options.items() if key in vars(table)}
    changed: Declared = dataclasses.replace(table, **changes)
    try:
        if changes:
            changed.validate()
    except (ValueError, TypeError) as error:
        raise InputError(f"{culprit}: {name}.{error}") from None
    return changed


class _Binder:
    """Gives specs their options' values, guards their functions, and notes which specs were used."""

    def __init__(self, catalog: Catalog, mode: StackerMode, values: Mapping[str, Any]) -> None:
        self._catalog = catalog
        self._mode = mode
        self._values = values
        self.pins = [pin_of(mode), pin_of(catalog.get(Preset, values.get("preset", mode.preset)))]
        self._changed = mode._changed_parameters(catalog, values)
        self.culprits: dict[str, str] = {}
        self._built_in_parts: list[Part] = []

    def rule(self, kind: type[S], setting: str, **checks: Check) -> S:
        spec = self._catalog.get(kind, self._values[setting])
        self.pins.append(pin_of(spec))
        self.culprits[setting] = culprit = self._catalog.culprit(spec)
        own = self._own_values(spec)
        functions: dict[str, Any] = {
            name: _with_options(function, own, culprit, name)
            if type(function) in TABLES[name]
            else guarded(culprit, partial(function, **own), *check)
            for name, check in checks.items()
            if (function := getattr(spec, name)) is not None
        }
        return dataclasses.replace(spec, **functions)

    def adjusted(self, parts: Sequence[Part | PartUse]) -> list[Part | PartUse]:
        """A mode's own parts, with the parameters that its settings or the player have changed."""
        return [self._adjusted(part) for part in parts]

    def _adjusted(self, part: Part | PartUse) -> Part | PartUse:
        prefix = f"{part_id(part)}."
        changes: dict[str, Any] = {
            name.removeprefix(prefix): value
            for name, value in self._changed.items()
            if name.startswith(prefix)
        }
        if not changes:
            return part
        if isinstance(part, PartUse):
            return PartUse(part.id, {**part.parameters, **changes})
        culprit = f"part {type(part).__name__} in {self._catalog.culprit(self._mode)}"
        changes = {name: value for name, value in changes.items() if hasattr(part, name)}
        changed: Part = guarded(culprit, partial(dataclasses.replace, part, **changes))()
        return changed

    def added_parts(self) -> list[PartUse]:
        specs = [self._catalog.get(PartSpec, part_id) for part_id in self._values["parts"]]
        return [PartUse(spec.id, self._own_values(spec)) for spec in specs]

    def parts(self, parts: Sequence[Part | PartUse], on_players: bool, on_opponents: bool) -> list[BoundPart]:
        bound = []
        for declared in parts:
            part, spec = (
                self._looked_up(declared) if isinstance(declared, PartUse) else self._inline(declared)
            )
            if spec is None:
                culprit = f"part {type(part).__name__} in {self._catalog.culprit(self._mode)}"
            else:
                culprit = self._catalog.culprit(spec)
                self.pins.append(pin_of(spec))
            methods = {
                name: guarded(culprit, getattr(part, name), *check)
                for name, check in _PART_METHODS.items()
                if getattr(type(part), name) is not getattr(Part, name)
                and (name != "_pressed" or type(part).__module__.startswith("tetrarium."))
            }
            built_in = spec is not None and self._catalog.is_built_in(spec)
            if built_in:
                self._built_in_parts.append(part)
            try:
                kinds = events_for(part, "react", "reacts_to"), events_for(part, "judge", "judges_after")
            except TypeError as error:
                raise InputError(f"{culprit}: {error}") from None
            bound.append(BoundPart(methods, on_players, on_opponents, culprit, built_in, *kinds, part))
        return bound

    def check_fit(self, width: int, pieces: Mapping[str, Piece]) -> None:
        for part in self._built_in_parts:
            try:
                part._check_fit(width, pieces)
            except ValueError as error:
                raise InputError(f"part {part.id}: {plain(str(error))}") from None

    def _looked_up(self, use: PartUse) -> tuple[Part, PartSpec | None]:
        spec = self._catalog.get(PartSpec, use.id)
        return self._built(spec, parse_options(spec.options, use.parameters, f"part {spec.id}")), spec

    def _inline(self, part: Part) -> tuple[Part, PartSpec | None]:
        """A part that no hook lists has no revisions of its own: it changes with its mode's."""
        listed = [spec for spec in self._catalog.every_revision(PartSpec) if spec.build is type(part)]
        if not listed:
            return part, None
        own = min(listed, key=lambda spec: not self._catalog.is_built_in(spec))
        spec = self._catalog.in_force(own)
        if spec is own:
            return part, spec
        names = [option.name for option in spec.options if hasattr(part, option.name)]
        return self._built(spec, {name: getattr(part, name) for name in names}), spec

    def _built(self, spec: PartSpec, values: Mapping[str, object]) -> Part:
        part: Part = guarded(self._catalog.culprit(spec), partial(spec.build, **values))()
        return part

    def _own_values(self, spec: Spec) -> dict[str, Any]:
        return {option.name: self._values[f"{spec.id}.{option.name}"] for option in spec.options}
