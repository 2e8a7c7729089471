"""What the player knows at one moment, which is all that a bot is told."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..kernels.reach import Flag, Seek
from .level import GOLD, Fixture, Level
from .memory import Memory
from .setup import Revision
from .specs import Creature, Item
from .things import Mood, Move


@dataclass(frozen=True)
class Sighting:
    """A creature that the player sees."""

    creature: Creature
    cell: int
    hit_points: int
    reach: frozenset[int]  # the cells that it could hit before the player's next turn
    mood: Mood
    wait: int  # ticks until it acts; most of the player's moves take 10


@dataclass(frozen=True)
class Knowledge:
    """All that the player knows. Cells are flat indices into `level.tiles`."""

    _memory: Memory
    cell: int
    hit_points: int
    air: int
    air_capacity: int
    gold_left: int
    inventory: tuple[tuple[Item, bool], ...]  # each with whether it is equipped
    creatures: tuple[Sighting, ...]  # those in sight, nearest first
    items: Mapping[str, Item]  # every kind that the game has, by id
    _revision: Revision

    @property
    def level(self) -> Level:
        """The level as remembered. It must not be changed."""
        return self._memory.known

    @property
    def notes(self) -> dict[object, Any]:
        """For a bot to keep what it likes in. It is empty on each new level, and in a game that is resumed."""
        return self._memory.notes

    def targets(self) -> list[int]:
        """The known gold and unpulled levers or, once no gold is left, the portal."""
        wanted = Fixture.LEVER if self.gold_left else Fixture.PORTAL
        return [
            *self.level.holding(GOLD),
            *(cell for cell, each in self.level.fixtures.items() if each is wanted),
        ]

    def traps(self) -> set[int]:
        """The cells where traps have been noticed."""
        return {cell for cell, fixture in self.level.fixtures.items() if fixture is Fixture.ROCK_TRAP}

    def move_towards(
        self, goals: Collection[int], explore: bool = False, avoid: Iterable[int] = ()
    ) -> Move | None:
        """The first step to the nearest goal or, with `explore`, to anything new; None if no way is known.

        It keeps off known traps and the cells to `avoid`, and dives only as far as it can swim back; failing
        that, it makes for air. It takes no notice of creatures, as `careful_move` does.
        """
        terrain, seek = self._memory.terrain, (Seek.NEW_LAND | Seek.NEW_WATER) * explore
        route = self._route(goals, seek, self.air_capacity - self.air, self.air_capacity // 2, avoid=avoid)
        if route is None and not terrain.breathes(self.cell):
            route = terrain.route(self.cell, Seek.AIR)
        direction = terrain.direction_to(self.cell, route[0]) if route else None
        return None if direction is None else Move(direction)

    def _route(
        self,
        goals: Iterable[int],
        seek: int,
        submerged: int,
        deepest: int,
        dry: bool = False,
        avoid: Iterable[int] = (),
    ) -> list[int] | None:
        flags, goals, shunned = self._memory.flags.ravel(), list(goals), list(avoid)
        before = flags[goals + shunned]
        flags[goals] |= np.uint8(Flag.GOAL)
        flags[shunned] |= np.uint8(Flag.AVOID)
        route = self._memory.terrain.route(self.cell, seek | Seek.GOALS, submerged, deepest, dry)
        flags[goals + shunned] = before
        return route
