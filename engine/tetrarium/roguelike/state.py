"""A run's progress, and snapshots of it with its level. Saves hold these, so they are a file format."""

from collections.abc import Callable
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from ..core.errors import InputError
from ..core.game import Outcome
from .content import Content
from .level import GOLD, Fixture, Level, Tile
from .world import LONGEST_DELAY, Actor, World


class Progress(Struct):
    depth: int
    turns: int = 0
    cleared: int = 0
    gold: int = 0  # on this level
    gold_total: int = 0
    inventory: list[tuple[str, bool]] = msgspec.field(default_factory=list)  # ids, and whether equipped
    advice: str = ""
    messages: list[tuple[int, str]] = msgspec.field(default_factory=list)  # with their turns
    outcome: Outcome = Outcome.UNFINISHED
    reason: str = ""


class _LevelSnapshot(Struct):
    tiles: bytes
    items: list[tuple[int, list[str]]]
    fixtures: list[tuple[int, Fixture]]
    traps: list[tuple[int, str]] = []


class _Snapshot(Struct):
    progress: Progress
    shape: tuple[int, int, int, int]
    level: _LevelSnapshot
    known: _LevelSnapshot
    known_flags: bytes
    advice: list[tuple[int, str]]
    actors: Annotated[list[Actor], Meta(min_length=1)]  # the player first
    sinking: list[tuple[int, str]]


def pack_snapshot(progress: Progress, world: World) -> bytes:
    level, known = (
        _LevelSnapshot(
            each.tiles.tobytes(),
            list(each.items.items()),
            list(each.fixtures.items()),
            list(each.traps.items()),
        )
        for each in (world.level, world.memory.known)
    )
    a, b, c, d = world.level.tiles.shape
    flags, advice, actors = (
        world.memory.flags.tobytes(),
        list(world.level.advice.items()),
        [world.player, *world.creatures],
    )
    return msgspec.msgpack.encode(
        _Snapshot(progress, (a, b, c, d), level, known, flags, advice, actors, world.sinking)
    )


def unpack_snapshot(
    snapshot: bytes, new_world: Callable[[Level, Actor], World], content: Content, levels: int
) -> tuple[Progress, World]:
    try:
        saved = msgspec.msgpack.decode(snapshot, type=_Snapshot)
        player, *creatures = saved.actors
        level, known = (
            Level(
                np.frombuffer(each.tiles, np.uint8).reshape(saved.shape).copy(),
                player.cell,
                dict(each.items),
                dict(each.fixtures),
                traps=dict(each.traps),
            )
            for each in (saved.level, saved.known)
        )
        flags = np.frombuffer(saved.known_flags, np.uint8).reshape(saved.shape)
    except (ValueError, OverflowError) as error:
        raise InputError(f"it is damaged: {error}") from None
    level.lairs, level.advice = [actor.cell for actor in creatures], dict(saved.advice)
    items = {item for each in (level, known) for pile in each.items.values() for item in pile} - {GOLD}
    world = new_world(level, player) if level.is_well_formed() else None
    if world is None or not (
        known.tiles.max() < len(Tile)
        and all(
            0 <= cell < level.tiles.size and pile
            for cell, pile in (*known.items.items(), *known.fixtures.items())
        )
        and 0 <= saved.progress.depth < levels
        and content.traps.keys() >= {*level.traps.values(), *known.traps.values()}
        and content.items.keys() >= items | {item for item, _ in saved.progress.inventory}
        and not player.kind
        and 0 <= player.wait <= LONGEST_DELAY
        and all(actor.kind in content.creatures and actor.wait > -1000 for actor in creatures)
        and all(0 <= actor.lair < level.tiles.size for actor in creatures)
        and all(item in level.items.get(cell, ()) for cell, item in saved.sinking)
    ):
        raise InputError("it is damaged: its level does not fit its mode")
    world.creatures, world.sinking = creatures, saved.sinking
    world.memory.known, world.memory.flags[...] = known, flags
    return saved.progress, world
