"""Furnishes a building, and keeps only a level that is proved winnable."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tetrarium import Fixture, Level, Random, Tile, flaw_in, reach_of

from .passages import Building, any_of
from .plan import Plan
from .rooms import Box

_ATTEMPTS = 200
_PLANTS, _DENSE, _ROCKS, _SHARP = 8, 15, 2, 5  # percent of floor cells; of plants; of floor cells; of rocks
_SUNKEN = 8  # percent of the gold
# steps between sunken gold and a lair: a swimmer cannot be outrun or fought off in a long dive
_UNGUARDED = 6
_LEAST_REACHED = 90  # percent of the dry floor


def generate(plan: Plan, random: Random) -> Level:
    for _ in range(_ATTEMPTS):
        building = Building(plan, random)
        building.connect()
        level = _furnished(plan, building, random)
        if level is not None and flaw_in(level, on_dry_land=["diving-gear"]) is None:
            return level
    raise RuntimeError(f"no winnable level came of {plan} in {_ATTEMPTS} attempts")


class _Floor:
    """Cells on firm ground, each of which is given out once."""

    def __init__(self, level: Level, random: Random) -> None:
        self._random = random
        tiles = level.tiles
        firm = np.roll(any_of(tiles, Tile.WALL), -1, axis=0) & any_of(tiles, Tile.AIR, Tile.WATER)
        self.free: NDArray[np.bool_] = firm.ravel()
        self.free[list(level.fixtures)] = False

    def take(self, where: NDArray[np.bool_], count: int = 1) -> list[int]:
        cells, taken = np.flatnonzero(self.free & where).data, []
        for left in range(len(cells), max(0, len(cells) - count), -1):
            index = self._random.below(left)
            taken.append(cells[index])
            cells[index] = cells[left - 1]
        self.free[taken] = False
        return taken


def _within(level: Level, room: Box) -> NDArray[np.bool_]:
    inside = np.zeros(level.tiles.shape, bool)
    inside[room.inside] = True
    return inside.ravel()


def _far_from(level: Level, cells: list[int]) -> NDArray[np.bool_]:
    far = np.ones(level.tiles.shape, bool)
    for cell in cells:
        point = level.point(cell)
        sides: Iterable[tuple[int, int]] = zip(point, far.shape, strict=True)
        near = tuple(slice(max(0, n - _UNGUARDED), min(side, n + _UNGUARDED + 1)) for n, side in sides)
        far[near] &= (
            sum(abs(line - n).astype(np.int8) for line, n in zip(np.ogrid[near], point, strict=True))
            > _UNGUARDED
        )
    return far.ravel()


def _furnished(plan: Plan, building: Building, random: Random) -> Level | None:
    level = Level(building.tiles, 0)
    for _ in range(20 * plan.rock_traps):
        if len(level.fixtures) < plan.rock_traps and (spot := building.trap_spot()):
            level.fixtures[int(np.ravel_multi_index(spot, level.tiles.shape))] = Fixture.ROCK_TRAP
    floor, land = _Floor(level, random), ~any_of(level.tiles, Tile.WATER).ravel()
    homes = [
        room
        for index, room in enumerate(building.rooms)
        if building.is_dry(index) and index != building.vault
    ]
    home = _within(level, homes[random.below(len(homes))])
    (level.start,) = floor.take(home)
    # Trapdoors give way at the first step, so only what can be reached with them open counts.
    outside, reach = (reach_of(level, doors_open, sprung=True) for doors_open in (False, True))
    dry, area = reach.dry & land, int(np.count_nonzero(floor.free))
    if 100 * np.count_nonzero(dry & floor.free) < _LEAST_REACHED * np.count_nonzero(land & floor.free):
        return None
    level.fixtures |= dict.fromkeys(floor.take(dry & ~home), Fixture.PORTAL)
    gold = []
    if building.vault is not None:
        level.fixtures |= dict.fromkeys(floor.take(outside.dry & land), Fixture.LEVER)
        gold = floor.take(dry & _within(level, building.rooms[building.vault]), 2)
    things = {"diving-gear": floor.take(dry, plan.water > 0), "sharp-rock": floor.take(dry, plan.lock)}
    sunken = floor.take(reach.dived & ~land, plan.gold * _SUNKEN // 100)
    things["gold"] = gold + sunken + floor.take(dry, plan.gold - len(gold) - len(sunken))
    level.items = {cell: [item] for item, cells in things.items() for cell in cells}
    for cell in floor.take(reach.dived, area * _ROCKS // 100):
        level.items[cell] = ["sharp-rock" if plan.side >= 11 and random.below(100) < _SHARP else "rock"]
    plants = floor.take(land, area * _PLANTS // 100)
    dense = [random.below(100) < _DENSE for _ in plants]
    level.tiles.flat[plants] = np.where(dense, Tile.DENSE_PLANT, Tile.SPARSE_PLANT)
    level.lairs = floor.take(dry & ~home, 300) + floor.take(
        reach.dived & ~land & _far_from(level, sunken), 100
    )
    return level
