"""Tetraworld: a roguelike in four dimensions of space."""

import tetrarium
from tetrarium import hookimpl

from . import content, explorers
from .command import COMMAND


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
    return [*content.LEVELS, *content.EARLIER_LEVELS]


@hookimpl
def tetrarium_explorers() -> list[tetrarium.Explorer]:
    return [*explorers.EXPLORERS]


@hookimpl
def tetrarium_commands() -> list[tetrarium.Subcommand]:
    return [COMMAND]
