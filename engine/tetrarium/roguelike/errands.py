"""Where a careful player goes next, creatures aside: for gear, gold, a lever, somewhere new, or air."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from ..kernels.reach import Flag, Seek
from .knowledge import Knowledge
from .level import GOLD, Fixture
from .proof import DEEPEST_GOLD
from .specs import Item, missiles_among
from .things import INVENTORY_SIZE
from .world import HIT_POINTS

_MISSILES_WANTED = 15
_MISSILE_DETOUR = 4  # steps
_NEW = Seek.NEW_LAND | Seek.NEW_WATER


class Purpose(Enum):
    TRAVEL = auto()  # to where the player asked
    FETCH = auto()
    PROGRESS = auto()  # gold, a lever, the portal, or somewhere new
    BREATHE = auto()


@dataclass
class Errand:
    purpose: Purpose
    route: list[int]  # the cell after each step that is still to take


def is_wet(known: Knowledge, cell: int) -> bool:
    return bool(known._memory.flags.flat[cell] & int(Flag.WATER))


def improves_on(item: Item, others: Collection[Item]) -> bool:
    """Whether an item is better to wear than all of the others that go in its slot."""
    merits = [other.air + other.armour + other.damage for other in others if other.slot == item.slot]
    return bool(item.slot) and not item.use and item.air + item.armour + item.damage > max(merits, default=0)


def wanted_items(known: Knowledge) -> tuple[set[str], set[str]]:
    """The ids of the gear, and of the missiles, that are worth picking up. No missile is, among creatures."""
    if len(known.inventory) == INVENTORY_SIZE:
        return set(), set()
    carried = [item for item, _ in known.inventory if item.slot]
    short = known._revision.throws and len(missiles_among(known.inventory)) < _MISSILES_WANTED
    short = short and not known.creatures
    kinds = known.items.values()
    return {i.id for i in kinds if improves_on(i, carried)}, {i.id for i in kinds if i.thrown and short}


def has_work_at(known: Knowledge, cell: int) -> bool:
    """Whether there is a lever to pull, a portal to use or something to pick up."""
    level = known.level
    if level.fixtures.get(cell) is (Fixture.LEVER if known.gold_left else Fixture.PORTAL):
        return True
    return cell in level.items and any(
        wanted.intersection(level.items[cell]) for wanted in wanted_items(known)
    )


def is_worthwhile(known: Knowledge, cell: int) -> bool:
    return (
        GOLD in known.level.items.get(cell, ())
        or has_work_at(known, cell)
        or known._memory.terrain.hides_something(cell)
    )


def way_to_air(known: Knowledge) -> list[int]:
    terrain = known._memory.terrain
    return [] if terrain.breathes(known.cell) else terrain.route(known.cell, Seek.AIR) or []


class Planner:
    """Finds routes from where the player stands, that keep off traps and leave the air to swim back."""

    def __init__(
        self, known: Knowledge, avoid: Collection[int] = (), may_dive: bool = True, may_gather: bool = False
    ) -> None:
        """`may_dive` lets water come before land, and `may_gather` allows a detour for missiles."""
        self._may_dive, self._may_gather, self.found_water = may_dive, may_gather, True
        self._known, self._avoid, self._to_air = known, avoid, way_to_air(known)
        # A dive that has wandered is as far gone as a straight one that is halfway between these two.
        self._submerged = (known.air_capacity - known.air + len(self._to_air) + 1) // 2
        self._deepest = known.air_capacity // 2
        self._prudent = min(self._deepest, DEEPEST_GOLD)

    def plan(self, goals: Collection[int] | None) -> Errand | None:
        """With no goals, whatever is best for clearing the level."""
        return self._explore() if goals is None else self._travel(goals)

    def _travel(self, goals: Collection[int]) -> Errand | None:
        route = self._route(goals, 0, self._prudent) or self._route(goals, 0, self._deepest)
        if route:
            return Errand(Purpose.TRAVEL, route)
        tanks = {name for name in wanted_items(self._known)[0] if self._known.items[name].air}
        return (
            self._fetch(tanks if any(is_wet(self._known, goal) for goal in goals) else set())
            or self._breathe()
        )

    def _fetch(self, gear: set[str]) -> Errand | None:
        piles = self._known.level.items
        cells = [cell for cell, pile in piles.items() if not gear.isdisjoint(pile)] if gear else []
        route = cells and (self._route(cells, 0, 0, dry=True) or self._route(cells, 0, self._prudent - 1))
        return Errand(Purpose.FETCH, route) if route else None

    def _explore(self) -> Errand | None:
        """Water is left until there is nothing else, or until the player is equipped and unhurt."""
        known, gear, missiles = self._known, *wanted_items(self._known)
        piles = known.level.items
        on_land = not is_wet(known, known.cell)
        if errand := self._fetch(gear):
            return errand
        if missiles and known.gold_left and self._may_gather:
            near = known._memory.in_sight(piles)
            if cells := [cell for cell in near if not missiles.isdisjoint(piles[cell])]:
                route = self._route(cells, 0, self._prudent, dry=on_land)
                if route and len(route) <= _MISSILE_DETOUR:
                    return Errand(Purpose.FETCH, route)
        route = self._progress(on_land)
        return Errand(Purpose.PROGRESS, route) if route else self._breathe()

    def _progress(self, on_land: bool) -> list[int] | None:
        known = self._known
        targets = known.targets()
        if not known.gold_left and (route := self._route(targets, 0, self._prudent, dry=on_land)):
            return route
        wet = [cell for cell in targets if is_wet(known, cell)]
        if known.gold_left and known.hit_points == HIT_POINTS and self._deepest >= DEEPEST_GOLD:
            route = self._route(wet, Seek.NEW_WATER, self._prudent) if self._may_dive else None
            self.found_water = bool(route)
            if route:
                return route
        if route := self._route(set(targets).difference(wet), Seek.NEW_LAND, self._prudent, dry=on_land):
            return route
        if route := self._route(targets, _NEW, self._prudent):
            return route
        return None if self._to_air else self._route(targets, _NEW, self._deepest)

    def _breathe(self) -> Errand | None:
        return Errand(Purpose.BREATHE, self._to_air) if self._to_air else None

    def _route(self, goals: Collection[int], seek: int, deepest: int, dry: bool = False) -> list[int] | None:
        return self._known._route(goals, seek, self._submerged, deepest, dry, self._avoid)
