"""The hooks, by which a plugin lists what it offers.

Write a function with a hook's name and no arguments, mark it with `@tetrarium.hookimpl`, and return a list or
yield. Each is called once, as plugins load, and never during play.
"""
# mypy: disable-error-code="empty-body"

from collections.abc import Iterable
from typing import Any, get_args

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
from ..stacker.rules.timing import DelayRule, HandlingRule, LevelRule
from ..views.presenter import Presenter
from ..views.theme import Theme
from .extensions import Frontend, MenuItem, Subcommand
from .marker import PROJECT

_hookspec = pluggy.HookspecMarker(PROJECT)


@_hookspec
def tetrarium_modes() -> Iterable[Mode]:
    """Games for the menu and for `tetrarium play`: a `StackerMode`, a `RoguelikeMode` or any other `Mode`."""


@_hookspec
def tetrarium_machines() -> Iterable[Machine]:
    """New kinds of game. A mode names its machine by id."""


@_hookspec
def tetrarium_presenters() -> Iterable[Presenter]:
    """How each machine's games look, sound and are keyed. A presenter has the id of its machine."""


@_hookspec
def tetrarium_presets() -> Iterable[Preset]:
    """Choices of falling-block rules, for modes to start from."""


@_hookspec
def tetrarium_parts() -> Iterable[type[Part]]:
    """Goals, ways to lose and twists, which `-o parts=` adds to a mode. List the classes, not instances."""


@_hookspec
def tetrarium_piece_sets() -> Iterable[PieceSet]:
    """The pieces to play with, for the setting `pieces`."""


@_hookspec
def tetrarium_rotation_systems() -> Iterable[RotationSystem]:
    """How pieces spawn, turn and kick, for the setting `rotation`."""


@_hookspec
def tetrarium_randomizers() -> Iterable[Randomizer]:
    """The order in which pieces come, for the setting `randomizer`."""


@_hookspec
def tetrarium_gravity_rules() -> Iterable[GravityRule]:
    """How fast pieces fall, for the setting `gravity`."""


@_hookspec
def tetrarium_lock_rules() -> Iterable[LockRule]:
    """When a piece that has landed locks, for the setting `locking`."""


@_hookspec
def tetrarium_delay_rules() -> Iterable[DelayRule]:
    """The pauses between one piece and the next, for the setting `delays`."""


@_hookspec
def tetrarium_handling_rules() -> Iterable[HandlingRule]:
    """What the keys do and how they repeat, for the setting `handling`."""


@_hookspec
def tetrarium_level_rules() -> Iterable[LevelRule]:
    """How the level rises, for the setting `progression`."""


@_hookspec
def tetrarium_combo_rules() -> Iterable[ComboRule]:
    """What keeps a combo going, for the setting `combo`."""


@_hookspec
def tetrarium_spin_rules() -> Iterable[SpinRule]:
    """Which turns count as spins, for the setting `spins`."""


@_hookspec
def tetrarium_attack_rules() -> Iterable[AttackRule]:
    """How many lines a clear sends, for the setting `attack`."""


@_hookspec
def tetrarium_garbage_rules() -> Iterable[GarbageRule]:
    """How lines that are sent rise, for the setting `garbage`."""


@_hookspec
def tetrarium_scoring_rules() -> Iterable[ScoringRule]:
    """What earns points, for the setting `scoring`."""


@_hookspec
def tetrarium_bots() -> Iterable[Bot]:
    """Players of falling blocks, for `--bot`, tournaments and a mode's opponents."""


@_hookspec
def tetrarium_creatures() -> Iterable[Creature]:
    """What lives in a roguelike's levels."""


@_hookspec
def tetrarium_items() -> Iterable[Item]:
    """What can be picked up in a roguelike."""


@_hookspec
def tetrarium_traps() -> Iterable[Trap]:
    """What can be sprung in a roguelike."""


@_hookspec
def tetrarium_level_generators() -> Iterable[LevelGenerator]:
    """The makers of a roguelike's levels. A `RoguelikeMode` names those that it uses."""


@_hookspec
def tetrarium_explorers() -> Iterable[Explorer]:
    """Players of roguelikes, for `--bot`."""


@_hookspec
def tetrarium_themes() -> Iterable[Theme]:
    """Sets of colours, for the setting `general.theme`."""


@_hookspec
def tetrarium_screens() -> Iterable[MenuItem]:
    """Entries in the main menu that open screens of your own."""


@_hookspec
def tetrarium_commands() -> Iterable[Subcommand]:
    """Commands of your own, each run as `tetrarium ID`."""


@_hookspec
def tetrarium_frontends() -> Iterable[Frontend]:
    """Ways to show the program and take its keys, for `--frontend`."""


SPECIFICATIONS = {name: hook for name, hook in globals().items() if name.startswith(f"{PROJECT}_")}
LISTED: dict[str, Any] = {
    name: get_args(hook.__annotations__["return"])[0] for name, hook in SPECIFICATIONS.items()
}
