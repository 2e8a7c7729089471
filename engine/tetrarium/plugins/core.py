"""The engine's own plugin: the two machines, general parts, the rules that do nothing, and the themes."""

from ..core.machine import Machine
from ..roguelike.machine import ROGUELIKE
from ..stacker.machine import STACKER
from ..stacker.parts import goals, limits, modifiers
from ..stacker.rules.part import Part
from ..stacker.rules.specs import AttackRule, PieceSet, ScoringRule, Shape, SpinRule
from ..stacker.rules.tables import AttackTable, SpinTable
from ..stacker.rules.timing import DelayRule, HandlingRule, LevelRule
from ..views.theme import BUILT_IN_THEMES, Theme
from .marker import hookimpl

# From J, the darkest, to O, each colour is a clear step lighter, so that greyscale tells them apart.
TETROMINOES = PieceSet(
    "tetrominoes",
    (
        Shape("I", "..../####/..../....", "#6deaff"),
        Shape("J", "#../###/...", "#2f4fe8"),
        Shape("L", "..#/###/...", "#fb8a26"),
        Shape("O", "##/##", "#fff06a"),
        Shape("S", ".##/##./...", "#5fdc62"),
        Shape("T", ".#./###/...", "#c268fa"),
        Shape("Z", "##./.##/...", "#e92c4c"),
    ),
    description="The seven pieces of four cells.",
)


@hookimpl
def tetrarium_machines() -> list[Machine]:
    return [STACKER, ROGUELIKE]


@hookimpl
def tetrarium_parts() -> list[type[Part]]:
    return [
        part
        for module in (modifiers, goals, limits)
        for part in Part.__subclasses__()
        if part.__module__ == module.__name__
    ]


@hookimpl
def tetrarium_piece_sets() -> list[PieceSet]:
    return [TETROMINOES]


@hookimpl
def tetrarium_spin_rules() -> list[SpinRule]:
    return [SpinRule("none", SpinTable(), description="No turn counts as a spin.")]


@hookimpl
def tetrarium_attack_rules() -> list[AttackRule]:
    return [AttackRule("none", AttackTable(), description="Clears send nothing.")]


@hookimpl
def tetrarium_scoring_rules() -> list[ScoringRule]:
    return [ScoringRule("none", description="Nothing earns points.")]


@hookimpl
def tetrarium_delay_rules() -> list[DelayRule]:
    return [DelayRule("none", description="The next piece comes at once.")]


@hookimpl
def tetrarium_handling_rules() -> list[HandlingRule]:
    return [HandlingRule("own", description="Keys repeat as your settings say.")]


@hookimpl
def tetrarium_level_rules() -> list[LevelRule]:
    return [LevelRule("ten-lines", description="A level for every ten lines.")]


@hookimpl
def tetrarium_themes() -> list[Theme]:
    return [*BUILT_IN_THEMES]
