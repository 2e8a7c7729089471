"""The creatures, items and traps of a run: dealing them to a level, and calling their functions."""

from collections.abc import Callable, Iterable
from typing import Any

from ..core.catalog import Catalog
from ..core.errors import PluginError, quoted
from ..core.specs import Spec, guarded
from ..kernels.random import Random
from ..kernels.reach import Flag
from . import behaviours
from .controls import CreatureTurn, ItemUse, TrapSpring
from .level import GOLD, Fixture, Level
from .memory import SEEN
from .setup import Revision
from .specs import Creature, Item, Trap
from .things import Mood
from .world import Actor, World

_RESTING, _WATER = Mood.RESTING, int(Flag.WATER)  # an enum's members are slow to look up
_MOST_NOTES = 16
_LONGEST_CHAIN = 20  # of traps that push their victims onto traps


class Content:
    """`creatures`, `items` and `traps` hold the specs by id."""

    def __init__(self, catalog: Catalog, specs: Iterable[Spec], revision: Revision) -> None:
        self._catalog, specs = catalog, list(specs)
        self.creatures = {spec.id: spec for spec in specs if isinstance(spec, Creature)}
        self.items = {spec.id: spec for spec in specs if isinstance(spec, Item)}
        self.traps = {spec.id: spec for spec in specs if isinstance(spec, Trap)}
        self._hunt = behaviours.hunt if revision.hunts_fairly else behaviours.hunt_doggedly
        self._chain = 0

    def check(self, level: Level, culprit: str) -> None:
        """Raises PluginError if a level holds something that the mode does not list."""
        items = {item for pile in level.items.values() for item in pile} - {GOLD, *self.items}
        for kind, names in (("item", items), ("trap", set(level.traps.values()) - self.traps.keys())):
            for name in names:
                raise PluginError(f"{culprit} placed the {kind} {quoted(name)}, which the mode does not list")

    def deal(self, world: World, seed: int, depth: int, level_id: str) -> None:
        """Puts creatures in a new level's lairs, and traps in the places of its rock traps."""
        level, random = world.level, Random(seed, f"creatures {depth}")
        for cell, name in level.creatures.items():
            if name in self.creatures:
                world.add_creature(self.creatures[name], cell)
        lairs = [cell for cell in level.lairs if cell not in level.creatures]
        wet, dry = ([cell for cell in lairs if world.is_water(cell) == side] for side in (True, False))
        for kind in self.creatures.values():
            for cell in _drawn(dry if kind.walks else wet, kind.numbers.get(level_id, (0, 0)), random):
                world.add_creature(kind, cell)
        for number, actor in enumerate((world.player, *world.creatures)):
            actor.chance = Random(seed, f"actor {depth} {number}").state
        random = Random(seed, f"traps {depth}")
        places = [cell for cell, each in level.fixtures.items() if each is Fixture.ROCK_TRAP]
        places = [cell for cell in places if cell not in level.traps]
        for trap in self.traps.values():
            level.traps |= dict.fromkeys(_drawn(places, trap.numbers.get(level_id, (0, 0)), random), trap.id)

    def pass_time(self, world: World, ticks: int) -> None:
        """Items sink, and the creatures act and drown."""
        world.sink_items()
        player, sight, flags, kinds = world.player, world.sight, world.cell_flags, self.creatures
        for actor in world.creatures:  # most are at rest, out of sight and dry, and must cost next to nothing
            kind = kinds[actor.kind]
            actor.wait -= ticks
            while actor.wait <= 0 and actor.hit_points > 0 and player.hit_points > 0:
                actor.wait += kind.ticks
                if kind.act or actor.mood is not _RESTING or actor.provoked or sight[actor.cell] == SEEN:
                    self._act(world, actor, kind)
            if not flags[actor.cell] & _WATER:
                actor.air = kind.lungs or 0
            elif actor.hit_points > 0 and (kind.lungs is not None or not kind.swims):
                world.suffer_water(actor, kind)
        world.creatures = [actor for actor in world.creatures if actor.hit_points > 0]

    def use(self, world: World, inventory: list[tuple[str, bool]], index: int) -> None:
        item = self.items[inventory[index][0]]
        self._call(item, item.use or behaviours.wear, ItemUse(world, self.items, inventory, index))

    def spring(self, world: World, victim: Actor, cell: int) -> None:
        sprung = TrapSpring(world, self.items, victim, cell)
        if world.is_solid(cell):
            behaviours.open_trapdoor(sprung)
        elif cell not in world.level.traps:
            behaviours.drop_rock(sprung)
        elif self._chain < _LONGEST_CHAIN:
            trap = self.traps[world.level.traps[cell]]
            self._chain += 1
            try:
                self._call(trap, trap.spring, sprung)
            finally:
                self._chain -= 1

    def _act(self, world: World, actor: Actor, kind: Creature) -> None:
        cell = world.player.cell
        self._call(kind, kind.act or self._hunt, CreatureTurn(world, self.items, actor))
        actor.provoked = False
        if world.player.cell != cell:
            world.look()
        if len(actor.notes) > _MOST_NOTES or not all(map(_is_note, actor.notes.items())):
            raise PluginError(
                f"{self._catalog.culprit(kind)} must keep at most {_MOST_NOTES} notes, each a whole number of "
                f"up to 63 bits by a short name, not {quoted(actor.notes)}"
            )

    def _call(self, spec: Spec, function: Callable[[Any], None], control: object) -> None:
        guarded(self._catalog.culprit(spec), function)(control)


def _is_note(note: tuple[object, object]) -> bool:
    name, value = note
    return type(name) is str and len(name) <= 64 and isinstance(value, int) and value.bit_length() < 64


def _drawn(places: list[int], numbers: tuple[int, int], random: Random) -> list[int]:
    """Takes from fewest to most of the places out of the list."""
    fewest, most = numbers
    count = min(len(places), fewest + random.below(most - fewest + 1))
    return [places.pop(random.below(len(places))) for _ in range(count)]
