"""Tetraworld: a roguelike in four dimensions of space."""

import tetrarium
from tetrarium import hookimpl

from . import content
from .command import COMMAND


def _explore(known: "tetrarium.Knowledge") -> int:
    from .explorer import choose  # it needs NumPy, which listing bots does not

    return choose(known)


@hookimpl
def tetrarium_modes() -> list[tetrarium.Mode]:
    return [content.MODE]


@hookimpl
def tetrarium_creatures() -> list[tetrarium.Creature]:
    return [*content.CREATURES]


@hookimpl
def tetrarium_items() -> list[tetrarium.Item]:
    return [*content.ITEMS]


@hookimpl
def tetrarium_level_generators() -> list[tetrarium.LevelGenerator]:
    return [*content.LEVELS]


@hookimpl
def tetrarium_explorers() -> list[tetrarium.Explorer]:
    about = "Explores, gathers the gold and shies from creatures, on what a player would know."
    return [tetrarium.Explorer("explorer", _explore, description=about)]


@hookimpl
def tetrarium_commands() -> list[tetrarium.Subcommand]:
    return [COMMAND]
