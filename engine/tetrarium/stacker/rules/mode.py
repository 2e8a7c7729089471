"""A falling-block mode: a preset's rules, what it sets differently, and its parts."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from typing import Any

from ...core.catalog import Catalog
from ...core.errors import either, quoted, unknown
from ...core.game import Mode
from ...core.machine import BPM
from ...core.names import bare_id
from ...core.options import Choice, Choices, Number, Option, Toggle, Whole, Words, parse_options
from ...core.specs import Spec, require_text
from .bot import Bot
from .control import MAX_LEVEL
from .own_parts import own_part_options, part_id
from .part import Part, PartSpec, PartUse
from .specs import (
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
from .tables import USUAL_FRAME_RATE
from .timing import DelayRule, HandlingRule, LevelRule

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
    "delays": DelayRule,
    "handling": HandlingRule,
    "progression": LevelRule,
}
NAMING: dict[str, type[Spec]] = {
    **RULE_KINDS,
    "parts": PartSpec,
    "opponent_bot": Bot,
}  # settings that name specs
OPPONENT_OPTIONS = ("opponents", "opponent_bot", "opponent_bpm", "players")
_USUAL_SPECS = {
    "opponent_bot": "bots:idle",
    "pieces": "core:tetrominoes",
    "spins": "core:none",
    "attack": "core:none",
    "scoring": "core:none",
    "delays": "core:none",
    "handling": "core:own",
    "progression": "core:ten-lines",
}
CLEARINGS = ("rows", "groups", "cells")
TARGETS = ("spread", "rotate", "random", "payback")
MEASURES = ("fastest", "longest", "score", "lines", "sent", "max_combo")


@dataclass(frozen=True)
class StackerMode(Mode):
    """`settings` are named as for `-o`, and override the preset's.

    `parts` go on every seat, the other two lists on people's seats or on the mode's own opponents.
    `adjustable` names the options that a player may change; None offers all that apply. It may name a
    parameter of one of the mode's parts, as "clear-lines.lines", or a part, for all of its parameters.
    `aim` tells bots what to play for, and `best` which of two results is the better record.
    `help` is a page on its rules for players, with a blank line between paragraphs.
    """

    _: KW_ONLY
    machine: str = "core:stacker"
    preset: str = "cultris"
    settings: Mapping[str, object] = field(default_factory=dict)
    parts: Sequence[Part | PartUse] = ()
    player_parts: Sequence[Part | PartUse] = ()
    opponent_parts: Sequence[Part | PartUse] = ()
    adjustable: Sequence[str] | None = None
    aim: str = ""
    best: str = "score"
    help: str = ""

    @property
    def _parts(self) -> tuple[Part | PartUse, ...]:
        return *self.parts, *self.player_parts, *self.opponent_parts

    def validate(self) -> None:
        super().validate()
        if not isinstance(self.settings, Mapping):
            raise TypeError(f"settings must be a mapping, not {quoted(self.settings)}")
        require_text("help", self.help)
        if self.best not in MEASURES:
            raise ValueError(f"best must be {either(MEASURES)}, not {quoted(self.best)}")
        if self.options:
            raise ValueError("a falling-block mode takes its options from its rules and parts")
        for part in self._parts:
            if not isinstance(part, Part | PartUse):
                raise TypeError(f"parts must hold parts, such as ClearLines(40), not {quoted(part)}")

    def schema(self, catalog: Catalog, chosen: Mapping[str, object]) -> list[Option]:
        own, catalog = self._own_settings(catalog), catalog.seen_by(self)
        chosen = _renamed(chosen, catalog, catalog, own)
        offered: list[Option] = []
        taken: set[str] = set()
        general = {option.name: option for option in _general_options(catalog)}
        of_parts = [option.name for option in self._part_options(catalog, ())]
        known = [*general, *of_parts, *(name.partition(".")[0] for name in of_parts)]
        for name in self.adjustable or ():
            if bare_id(name) not in known:
                raise unknown("adjustable option", name, known)
        general["start_level"] = _start_level(catalog, general, own | chosen)
        for option in general.values():
            is_offered = self._offers(option.name, own)
            usual = own.get(option.name, option.default)
            value = chosen.get(option.name, usual) if is_offered else usual
            brought = list(_options_brought_by(catalog, option, value))
            taken.update(each.name for each in brought)
            offered += [option, *brought] * is_offered
        offered += [option for option in self._part_options(catalog, taken) if self._offers(option.name, own)]
        if "start_level" in own:  # it is then the first thing that a player chooses
            offered.sort(key=lambda option: option.name != "start_level")
        return [replace(o, default=o.parse(own[o.name])) if o.name in own else o for o in offered]

    def resolve_options(self, catalog: Catalog, given: Mapping[str, object]) -> dict[str, str]:
        here, given = catalog.seen_by(self), {name.lower(): value for name, value in given.items()}
        given = _renamed(given, here, here, self._own_settings(catalog))
        if any(":" in name for name in given):  # a part of the mode's own may go by its full name too
            offered = {option.name for option in self.schema(catalog, given)}
            given = {_bare_parameter(here, name, offered): value for name, value in given.items()}
        return super().resolve_options(catalog, given)

    def values(self, catalog: Catalog, options: Mapping[str, str]) -> dict[str, Any]:
        """Every setting, adjustable or not, once the player's resolved options are laid over the mode's."""
        own, catalog = self._own_settings(catalog), catalog.seen_by(self)
        chosen = _renamed(options, catalog, catalog, own)
        given = own | chosen
        schema: list[Option] = []
        for general in _general_options(catalog):
            # A recorded game has its bots' keys, and plays without the engine or plugin that pressed them.
            recorded = general.name == "opponent_bot" and general.name in chosen
            option = Words(general.name, "") if recorded else general
            schema += [option, *_options_brought_by(catalog, option, given.get(option.name, option.default))]
        schema += self._part_options(catalog, {option.name for option in schema})
        _start_level(catalog, {option.name: option for option in schema}, given).parse(
            given.get("start_level", 0)
        )
        # What the mode sets for a rule that the player has swapped out no longer applies.
        known = {option.name for option in schema}
        swapped_out = {name for name in own if "." in name and name not in known and name not in chosen}
        # A part of the mode's own cannot be swapped out, so an unknown parameter of one is a mistake.
        parts = {part_id(part) for part in self._parts} - {
            word for v in own.values() for word in _listed_names(v)
        }
        swapped_out = {name for name in swapped_out if name.partition(".")[0] not in parts}
        return parse_options(schema, {k: v for k, v in given.items() if k not in swapped_out}, self.id)

    def _changed_parameters(self, catalog: Catalog, values: Mapping[str, Any]) -> dict[str, object]:
        """Those of `values` that change a parameter of one of the mode's own parts."""
        catalog = catalog.seen_by(self)
        taken = {
            brought.name
            for option in _general_options(catalog)
            for brought in _options_brought_by(catalog, option, values[option.name])
        }
        own = self._part_options(catalog, taken)
        return {option.name: values[option.name] for option in own if values[option.name] != option.default}

    def _part_options(self, catalog: Catalog, taken: Collection[str]) -> list[Option]:
        return own_part_options(catalog, self._parts, taken)

    def _own_settings(self, catalog: Catalog) -> dict[str, object]:
        """The preset's settings mean what its plugin means by them, whatever specs the mode's has."""
        here = catalog.seen_by(self)
        preset = here.get(Preset, self.preset)
        settings = _renamed({**_USUAL_SPECS, **preset.settings}, catalog.seen_by(preset), here, {})
        return settings | _renamed(self.settings, here, here, settings)

    def _offers(self, name: str, own: Mapping[str, object]) -> bool:
        if self.adjustable is not None:
            return any(bare_id(each) in (name, name.partition(".")[0]) for each in self.adjustable)
        if name in OPPONENT_OPTIONS:
            return "opponents" in own
        return name != "visible_rows" and (name not in ("teams", "allied") or "teams" in own)


def _general_options(catalog: Catalog) -> Iterator[Option]:
    def rule(name: str, note: str) -> Option:
        return Choice(name, "", catalog.ids(NAMING[name]), help=note)

    yield Whole("opponents", 0, 0, MAX_SEATS - 1, help="how many bots play")
    yield rule("opponent_bot", "which bot they are")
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
    yield rule("pieces", "the set of pieces")
    yield rule("rotation", "how pieces spawn, turn and kick")
    yield rule("randomizer", "the order in which pieces come")
    yield Whole("previews", 1, 0, 6, help="how many coming pieces are shown")
    yield Toggle("hold", False, help="whether a piece can be kept for later")
    yield rule("locking", "when a grounded piece locks")
    yield rule("combo", "what keeps a combo going")
    yield rule("spins", "which turns count as spins")
    yield rule("attack", "how many lines a clear sends")
    yield rule("garbage", "how lines that are sent rise")
    yield rule("scoring", "what earns points")
    yield Choice("targets", "spread", TARGETS, help="who gets an attack, among several opponents")
    yield Choice("clearing", "rows", CLEARINGS, help="what falls after a clear: whole rows, groups or cells")
    yield rule("delays", "the pauses after a lock and a clear")
    yield rule("handling", "what the keys do, and how they repeat")
    yield rule("progression", "how the level rises")
    yield Whole("start_level", 0, 0, MAX_LEVEL, help="the level to start on, from 0")
    yield Number("frame_rate", Decimal(USUAL_FRAME_RATE), 1, 1000, help="for the rules that count in frames")
    yield Choices("parts", (), catalog.ids(PartSpec), help="goals and modifiers to add")


def _start_level(catalog: Catalog, general: Mapping[str, Option], settings: Mapping[str, object]) -> Option:
    """The option, with the range that the level rule in force allows."""
    rule = catalog.get(LevelRule, general["progression"].parse(settings["progression"]))
    step = 50 if rule.per_piece else 1
    return Whole("start_level", 0, 0, rule._last_start, step=step, help=general["start_level"].help)


def _bare_parameter(catalog: Catalog, name: str, offered: Collection[str]) -> str:
    is_part = name not in offered and catalog.find(PartSpec, name.rpartition(".")[0])
    return bare_id(name) if is_part and bare_id(name) in offered else name


def _renamed(
    settings: Mapping[str, object], source: Catalog, target: Catalog, beneath: Mapping[str, object]
) -> dict[str, object]:
    """Settings that name specs as `source` does, with the shortest names that `target` has for them.

    A spec's option may go by its full name or its bare id. `beneath` holds the settings that these override.
    """
    renamed, in_use = dict(settings), []
    naming = NAMING
    if source is target and not any("." in name for name in settings):  # then only full names can change
        naming = {name: kind for name, kind in naming.items() if ":" in str(settings.get(name))}
    for setting, kind in naming.items():
        catalog, value = (
            (source, settings[setting]) if setting in settings else (target, beneath.get(setting))
        )
        names = _listed_names(value)
        specs = [spec for name in names if (spec := catalog.find(kind, name))]
        in_use += specs
        if (
            setting in settings
            and specs
            and len(specs) == len(names)
            and (setting == "parts" or len(specs) == 1)
        ):
            renamed[setting] = ",".join(map(target.name, specs))
    prefixes: dict[str, str] = {}
    for spec in in_use:
        for name in (bare_id(spec.id), target.full_name(spec)):
            prefixes |= {f"{name}.{option.name}": target.name(spec) for option in spec.options}
    for spec in in_use:  # of two with one id, the bare id means its holder
        prefixes |= {f"{source.name(spec)}.{option.name}": target.name(spec) for option in spec.options}
    return {
        f"{prefixes[name]}.{name.partition('.')[2]}" if name in prefixes else name: value
        for name, value in renamed.items()
    }


def _listed_names(value: object) -> list[str]:
    """The words in a setting's value."""
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else value
    return re.findall(r"[^\s,\[\]]+", text) if isinstance(text, str) else []


def spec_named_by(catalog: Catalog, setting: str, value: object) -> Spec | None:
    """The rule or part that a setting's value is the id of."""
    kind = PartSpec if setting == "parts" else RULE_KINDS.get(setting)
    return catalog.get(kind, value) if kind is not None and isinstance(value, str) else None


def _options_brought_by(catalog: Catalog, option: Option, raw: object) -> Iterator[Option]:
    if NAMING.get(option.name, Bot) is Bot:  # a bot has none
        return
    value = option.parse(raw)
    for each in value if isinstance(value, tuple) else [value]:
        if spec := spec_named_by(catalog, option.name, each):
            yield from (replace(own, name=f"{spec.id}.{own.name}") for own in spec.options)
