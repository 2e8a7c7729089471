"""The engine's own plugin: general parts, and the rules that do nothing."""

from ..stacker.part import Part
from ..stacker.parts import goals, limits, modifiers
from ..stacker.rules import AttackRule, PieceSet, ScoringRule, Shape, SpinRule
from .hooks import hookimpl

TETROMINOES = PieceSet(
    "tetrominoes",
    (
        Shape("I", "..../####/..../....", "#38d6f0"),
        Shape("J", "#../###/...", "#4f74f9"),
        Shape("L", "..#/###/...", "#fb9235"),
        Shape("O", "##/##", "#fbe04c"),
        Shape("S", ".##/##./...", "#52d866"),
        Shape("T", ".#./###/...", "#bb63f2"),
        Shape("Z", "##./.##/...", "#f5475f"),
    ),
    description="The seven pieces of four cells.",
)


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
    return [SpinRule("none", lambda field, kick: "", description="No turn counts as a spin.")]


@hookimpl
def tetrarium_attack_rules() -> list[AttackRule]:
    return [AttackRule("none", lambda lock: 0, description="Clears send nothing.")]


@hookimpl
def tetrarium_scoring_rules() -> list[ScoringRule]:
    return [ScoringRule("none", description="Nothing earns points.")]
