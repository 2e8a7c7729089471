"""A falling-block mode: a preset's rules, what it sets differently, and its parts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from ..catalog import Catalog
from ..errors import either, quoted, unknown
from ..game import Mode
from ..options import Choice, Choices, Option, Toggle, Whole, parse_options
from ..specs import Spec
from .bot import BPM, Bot
from .part import Part, PartSpec, PartUse
from .rules import (
    MAX_DELAY,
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

MAX_SEATS = 100
MAX_TEAMS = 4
RULE_KINDS: dict[str, type[Spec]] = {
    "pieces": PieceSet,
    "rotation": RotationSystem,
    "randomizer": Randomizer,
    "gravity": GravityRule,
    "locking": LockRule,
    "combo": ComboRule,
    "spins": SpinRule,
    "attack": AttackRule,
    "garbage": GarbageRule,
    "scoring": ScoringRule,
}
OPPONENT_OPTIONS = ("opponents", "opponent_bot", "opponent_bpm", "players")
MEASURES = ("fastest", "longest", "score", "lines", "sent", "max_combo")


@dataclass(frozen=True)
class StackerMode(Mode):
    """`settings` are named as for `-o`, and override the preset's.

    `parts` go on every seat, the other two lists on people's seats or on the mode's own opponents.
    `adjustable` names the options that a player may change; None offers all that apply.
    `aim` tells bots what to play for, and `best` which of two results is the better record.
    """

    _: KW_ONLY
    preset: str = "cultris"
    settings: Mapping[str, object] = field(default_factory=dict)
    parts: Sequence[Part | PartUse] = ()
    player_parts: Sequence[Part | PartUse] = ()
    opponent_parts: Sequence[Part | PartUse] = ()
    adjustable: Sequence[str] | None = None
    aim: str = ""
    best: str = "score"

    def validate(self) -> None:
        super().validate()
        if not isinstance(self.settings, Mapping):
            raise TypeError(f"settings must be a mapping, not {quoted(self.settings)}")
        if self.best not in MEASURES:
            raise ValueError(f"best must be {either(MEASURES)}, not {quoted(self.best)}")
        if self.options:
            raise ValueError("a falling-block mode takes its options from its rules and parts")
        for part in (*self.parts, *self.player_parts, *self.opponent_parts):
            if not isinstance(part, Part | PartUse):
                raise TypeError(f"parts must hold parts, such as ClearLines(40), not {quoted(part)}")

    def schema(self, catalog: Catalog, chosen: Mapping[str, object]) -> list[Option]:
        own = self._own_settings(catalog)
        offered: list[Option] = []
        general = [option.name for option in _general_options(catalog)]
        for name in self.adjustable or ():
            if name not in general:
                raise unknown("adjustable option", name, general)
        for option in _general_options(catalog):
            if self._offers(option.name, own):
                value = chosen.get(option.name, own.get(option.name, option.default))
                offered += [option, *_options_brought_by(catalog, option, value)]
        return [replace(o, default=o.parse(own[o.name])) if o.name in own else o for o in offered]

    def values(self, catalog: Catalog, options: Mapping[str, str]) -> dict[str, Any]:
        """Every setting, adjustable or not, once the player's resolved options are laid over the mode's."""
        given = {**self._own_settings(catalog), **options}
        schema: list[Option] = []
        for option in _general_options(catalog):
            schema += [option, *_options_brought_by(catalog, option, given.get(option.name, option.default))]
        # What the mode sets for a rule that the player has swapped out no longer applies.
        known = {option.name for option in schema}
        swapped_out = {name for name in given if "." in name and name not in known and name not in options}
        return parse_options(schema, {k: v for k, v in given.items() if k not in swapped_out}, self.id)

    def _own_settings(self, catalog: Catalog) -> dict[str, object]:
        return {**catalog.get(Preset, self.preset).settings, **self.settings}

    def _offers(self, name: str, own: Mapping[str, object]) -> bool:
        if self.adjustable is not None:
            return name in self.adjustable
        if name in OPPONENT_OPTIONS:
            return "opponents" in own
        return name != "visible_rows" and (name not in ("teams", "allied") or "teams" in own)


def _general_options(catalog: Catalog) -> Iterator[Option]:
    def rule(name: str, note: str, default: str = "") -> Choice:
        return Choice(name, default, catalog.ids(RULE_KINDS[name]), help=note)

    yield Whole("opponents", 0, 0, MAX_SEATS - 1, help="how many bots play")
    yield Choice("opponent_bot", "idle", catalog.ids(Bot), help="which bot they are")
    yield replace(BPM, name="opponent_bpm", help="their pace, in pieces a minute")
    yield Whole("players", 1, 1, 2, help="how many people play, side by side")
    yield Toggle("allied", False, help="whether two people are on one team")
    yield Whole("teams", 1, 1, MAX_TEAMS, help="seats are dealt to this many teams in turn; 1 is none")
    yield Whole(
        "gravity", 1000, 0, MAX_DELAY, step=50, words=catalog.ids(GravityRule),
        help="a rule, or ms a row; 0 turns off falling and automatic locking",
    )  # fmt: skip
    yield Whole("width", 10, 4, 32, help="columns in the field")
    yield Whole("visible_rows", 20, 1, 36, help="rows below the spawn zone")
    yield rule("pieces", "the set of pieces", "tetrominoes")
    yield rule("rotation", "how pieces spawn, turn and kick")
    yield rule("randomizer", "the order in which pieces come")
    yield Whole("previews", 1, 0, 6, help="how many coming pieces are shown")
    yield Toggle("hold", False, help="whether a piece can be kept for later")
    yield rule("locking", "when a grounded piece locks")
    yield rule("combo", "what keeps a combo going")
    yield rule("spins", "which turns count as spins", "none")
    yield rule("attack", "how many lines a clear sends", "none")
    yield rule("garbage", "how lines that are sent rise")
    yield rule("scoring", "what earns points", "none")
    yield Choices("parts", (), catalog.ids(PartSpec), help="goals and modifiers to add")


def spec_named_by(catalog: Catalog, setting: str, value: object) -> Spec | None:
    """The rule or part that a setting's value is the id of."""
    kind = PartSpec if setting == "parts" else RULE_KINDS.get(setting)
    return catalog.get(kind, value) if kind is not None and isinstance(value, str) else None


def _options_brought_by(catalog: Catalog, option: Option, raw: object) -> Iterator[Option]:
    value = option.parse(raw)
    for each in value if isinstance(value, tuple) else [value]:
        if spec := spec_named_by(catalog, option.name, each):
            yield from (replace(own, name=f"{spec.id}.{own.name}") for own in spec.options)
