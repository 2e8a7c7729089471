"""The hooks. Each takes no arguments and lists what a plugin offers; none is called during play."""

from collections.abc import Iterable

import pluggy

from ..core.game import Mode
from ..core.machine import Machine
from ..roguelike.explorer import Explorer
from ..roguelike.specs import Creature, Item, LevelGenerator, Trap
from ..stacker.rules.bot import Bot
from ..stacker.rules.part import Part
from ..stacker.rules.specs import (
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
from ..views.presenter import Presenter
from ..views.theme import Theme
from .extensions import Frontend, MenuItem, Subcommand

PROJECT = "tetrarium"
hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)

# What each hook lists. The parts hook lists classes; the others, instances.
LISTED: dict[str, type] = {
    "tetrarium_modes": Mode,
    "tetrarium_machines": Machine,
    "tetrarium_presenters": Presenter,
    "tetrarium_presets": Preset,
    "tetrarium_parts": Part,
    "tetrarium_piece_sets": PieceSet,
    "tetrarium_rotation_systems": RotationSystem,
    "tetrarium_randomizers": Randomizer,
    "tetrarium_gravity_rules": GravityRule,
    "tetrarium_lock_rules": LockRule,
    "tetrarium_combo_rules": ComboRule,
    "tetrarium_spin_rules": SpinRule,
    "tetrarium_attack_rules": AttackRule,
    "tetrarium_garbage_rules": GarbageRule,
    "tetrarium_scoring_rules": ScoringRule,
    "tetrarium_bots": Bot,
    "tetrarium_creatures": Creature,
    "tetrarium_items": Item,
    "tetrarium_traps": Trap,
    "tetrarium_level_generators": LevelGenerator,
    "tetrarium_explorers": Explorer,
    "tetrarium_themes": Theme,
    "tetrarium_screens": MenuItem,
    "tetrarium_commands": Subcommand,
    "tetrarium_frontends": Frontend,
}


def _specification() -> object:
    def lists() -> Iterable[object]:
        return ()

    return staticmethod(_hookspec(lists))


HookSpecs = type("HookSpecs", (), {name: _specification() for name in LISTED})
