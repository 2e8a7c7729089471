"""One level in play: who is where, and what falling, water and wounds do to them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ..kernels.random import Random
from ..kernels.reach import Ability, Flag, Terrain
from .level import FLAGS, OPAQUE, Fixture, Level, Tile
from .memory import SEEN, Memory
from .things import CreatureTraits, Mood, Move

HIT_POINTS = 5  # the player's
STEP_TICKS, LEDGE_TICKS, SWAP_TICKS = 10, 15, 15
THROW_RANGE = 6
LONGEST_DELAY = 100  # ticks
PERSON = Ability.WALKS | Ability.SWIMS | Ability.CLIMBS
_SIDEWAYS = range(Move.ANA, Move.RIGHT + 1)
_SOLID, _WATER = int(Flag.SOLID), int(Flag.WATER)


class Actor(Struct, eq=False):
    """The player or a creature. Saves hold these."""

    kind: str  # a creature's id; empty for the player
    cell: int
    hit_points: int
    air: int
    armour: int = 0
    wait: int = 0  # ticks until its next action
    cause: str = ""  # of its last wound
    lair: int = 0
    mood: Mood = Mood.RESTING
    provoked: bool = False
    notes: dict[str, int] = msgspec.field(default_factory=dict)
    chance: Annotated[int, Meta(ge=0)] = 0  # the state of its own random stream

    def random(self, limit: int) -> int:
        stream = Random(self.chance)
        drawn, self.chance = stream.below(limit), stream.state
        return drawn


def abilities_of(kind: CreatureTraits) -> int:
    return Ability.WALKS * kind.walks | Ability.SWIMS * kind.swims | Ability.CLIMBS * kind.climbs


class World:
    """`spring(actor, cell)` works the trap or trapdoor that is in a cell."""

    def __init__(
        self,
        level: Level,
        player: Actor,
        kinds: Mapping[str, CreatureTraits],
        say: Callable[[str], None],
        spring: Callable[[Actor, int], None],
    ) -> None:
        self.level, self.player, self.kinds, self.say = level, player, kinds, say
        self.creatures: list[Actor] = []
        self.sinking: list[tuple[int, str]] = []  # items, by cell
        self.flags, self.opaque = FLAGS[level.tiles], OPAQUE[level.tiles]
        self.terrain = Terrain(self.flags)
        self.memory = Memory(level)
        self.announced: list[Actor] | None = None  # the creatures that may hit in this turn; None for all
        self.stale = True  # something has changed that the player has not looked at
        self._spring = spring
        self._abilities = {"": PERSON} | {name: abilities_of(kind) for name, kind in kinds.items()}
        # Flat views, which are quicker to index than the arrays.
        self.sight, self.cell_flags = self.memory.sight.ravel().data, self.flags.ravel().data

    def add_creature(self, kind: CreatureTraits, cell: int) -> None:
        self.creatures.append(
            Actor(kind.id, cell, kind.hit_points, kind.lungs or 0, kind.armour, kind.ticks, lair=cell)
        )

    def look(self) -> None:
        if self.stale:
            self.memory.look(self.level, self.opaque, self.player.cell)
            self.stale = False

    def sees(self, cell: int) -> bool:
        """Sight is symmetric, so this is also whether a creature there sees the player."""
        return self.sight[cell] == SEEN

    def in_sight(self) -> list[Actor]:
        sight = self.sight
        return [actor for actor in self.creatures if sight[actor.cell] == SEEN]

    def is_water(self, cell: int) -> bool:
        return bool(self.cell_flags[cell] & _WATER)

    def is_solid(self, cell: int) -> bool:
        return bool(self.cell_flags[cell] & _SOLID)

    def actor_at(self, cell: int) -> Actor | None:
        for actor in (self.player, *self.creatures):
            if actor.cell == cell and actor.hit_points > 0:
                return actor
        return None

    def abilities(self, actor: Actor) -> int:
        return self._abilities[actor.kind]

    def name_of(self, actor: Actor) -> str:
        return f"the {self.kinds[actor.kind].name}" if actor.kind else "you"

    def tell(self, actor: Actor, text: str) -> None:
        if self.sees(actor.cell) or actor is self.player:
            self.say(text[:1].upper() + text[1:])

    def set_tile(self, cell: int, tile: Tile) -> None:
        self.level.tiles.flat[cell] = tile
        self.flags.flat[cell], self.opaque.flat[cell] = FLAGS[tile], OPAQUE[tile]
        self.stale = True

    def wound(self, actor: Actor, damage: int, cause: str) -> None:
        actor.hit_points -= damage
        actor.cause = cause
        if actor.hit_points <= 0 and actor.kind:
            self.tell(actor, f"{self.name_of(actor)} dies.")

    def strike_from_above(self, actor: Actor, what: str) -> None:
        harmless = actor.armour > 0
        verb = "is" if actor.kind else "are"
        self.tell(actor, f"{self.name_of(actor)} {verb} hit by {what}{', unharmed' * harmless}.")
        self.wound(actor, 1 - harmless, f"Crushed by {what}")

    def move(self, actor: Actor, entered: int) -> None:
        """Takes an actor into a cell, and on through whatever falls and traps that leads to."""
        self._settle(actor, entered, actor.cell)

    def swap(self, creature: Actor) -> None:
        """Puts the player where a creature is, and the creature where the player was.

        One that lives only in water slips aside instead, if the player comes from land and it has room.
        """
        player, abilities = self.player, self.abilities(creature)
        here, there, refuge = player.cell, creature.cell, player.cell
        if not abilities & Ability.WALKS and not self.is_water(here):
            refuge = next((cell for _, cell in self.steps_of(creature)), here)
        player.cell, creature.cell = there, refuge
        self._settle(player, there, here)
        self._settle(creature, refuge, there)

    def steps_of(self, actor: Actor) -> Iterable[tuple[int, int]]:
        """Each direction in which an actor can get somewhere, with the free cell that it would enter."""
        abilities = self.abilities(actor)
        taken = {other.cell for other in (self.player, *self.creatures) if other.hit_points > 0}
        for way in range(8):
            cell = self.terrain.step(actor.cell, way, abilities)
            if cell is not None and cell not in taken and self.rest(cell, abilities) != actor.cell:
                yield way, cell

    def put_down(self, cell: int, item: str) -> None:
        rest = self.rest(cell, 0)
        while self._trapdoor_opens(None, rest):
            rest = self.rest(rest, 0)
        if rest != cell and (below := self.actor_at(rest)):
            self.strike_from_above(below, "something falling")
            rest = self.aside(rest, 0) or rest
        self.level.items.setdefault(rest, []).append(item)
        self.stale |= self.sees(rest)
        if self._can_sink(rest):
            self.sinking.append((rest, item))

    def take_up(self, cell: int, item: str) -> None:
        self.level.items[cell].remove(item)
        self.stale |= self.sees(cell)
        if not self.level.items[cell]:
            del self.level.items[cell]
        if (cell, item) in self.sinking:
            self.sinking.remove((cell, item))

    def sink_items(self) -> None:
        for cell, item in self.sinking[:]:
            self.take_up(cell, item)
            self.put_down(self.terrain.neighbour(cell, Move.DOWN), item)

    def suffer_water(self, actor: Actor, kind: CreatureTraits) -> None:
        """A turn's sinking and drowning, for a creature in water."""
        if not kind.swims and self._can_sink(actor.cell):
            below = self.terrain.neighbour(actor.cell, Move.DOWN)
            actor.cell = actor.cell if self.actor_at(below) else below
        if kind.lungs is not None:
            actor.air = kind.lungs if kind.swims and self.terrain.breathes(actor.cell) else actor.air - 1
            if actor.air < 0:
                self.wound(actor, actor.hit_points, "Drowned")

    def rest(self, cell: int, abilities: int) -> int:
        rest = self.terrain.fall(cell, abilities)
        assert rest is not None  # the true level has no unknown cells
        return rest

    def aside(self, cell: int, abilities: int) -> int | None:
        """Where something that lands on an occupied cell rolls to."""
        for way in _SIDEWAYS:
            beside = self.terrain.neighbour(cell, way)
            if not self.is_solid(beside) and not self.actor_at(rest := self.rest(beside, abilities)):
                return rest
        return None

    def _settle(self, actor: Actor, cell: int, origin: int) -> None:
        abilities = self.abilities(actor)
        self.stale |= actor is self.player
        while True:
            cell = self.rest(cell, abilities)
            if (other := self.actor_at(cell)) is not None and other is not actor:
                self.strike_from_above(other, self.name_of(actor))
                aside = self.aside(cell, abilities) if other.hit_points > 0 else cell
                if aside is None:
                    return
                cell = aside
            if not self._trapdoor_opens(actor, cell):
                break
        actor.cell = cell
        if cell != origin and self.level.fixtures.get(cell) is Fixture.ROCK_TRAP:
            if actor is self.player or self.sees(cell):
                self.memory.note(self.level, cell)
            self._spring(actor, cell)

    def _trapdoor_opens(self, actor: Actor | None, cell: int) -> bool:
        below = self.terrain.neighbour(cell, Move.DOWN)
        if self.level.tiles.flat[below] != int(Tile.TRAPDOOR):
            return False
        if actor is None:  # an item's weight is enough
            self.set_tile(below, Tile.OPEN_TRAPDOOR)
        else:
            self._spring(actor, below)
        return True

    def _can_sink(self, cell: int) -> bool:
        return self.is_water(cell) and self.is_water(self.terrain.neighbour(cell, Move.DOWN))
