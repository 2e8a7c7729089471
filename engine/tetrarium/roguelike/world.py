"""One level in play: falling, traps, water and the creatures' turns."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from ..kernels.random import Random
from ..kernels.reach import Ability, Flag, Terrain
from .level import FLAGS, OPAQUE, Fixture, Level, Tile
from .memory import SEEN, Memory, Sighting, distance
from .specs import Creature, Move

STEP_TICKS, LEDGE_TICKS = 10, 15
PERSON = Ability.WALKS | Ability.SWIMS | Ability.CLIMBS
_SIDEWAYS = range(Move.ANA, Move.RIGHT + 1)


class Actor(Struct, eq=False):
    kind: str  # a creature's id; empty for the player
    cell: int
    hit_points: int
    air: int
    armour: int = 0
    wait: int = 0  # ticks until its next action
    cause: str = ""  # of its last wound


class World:
    def __init__(
        self,
        level: Level,
        player: Actor,
        kinds: Mapping[str, Creature],
        trap_item: str,
        say: Callable[[str], None],
    ) -> None:
        self.level, self.player, self.kinds, self.say = level, player, kinds, say
        self.creatures: list[Actor] = []
        self.sinking: list[tuple[int, str]] = []  # items, by cell
        self.flags, self.opaque = FLAGS[level.tiles], OPAQUE[level.tiles]
        self.terrain = Terrain(self.flags)
        self.memory = Memory(level)
        self._trap_item = trap_item
        self._sight = self.memory.sight.ravel().data

    def populate(self, random: Random, level_id: str) -> None:
        wet = [cell for cell in self.level.lairs if self.is_water(cell)]
        dry = [cell for cell in self.level.lairs if not self.is_water(cell)]
        for kind in self.kinds.values():
            fewest, most = kind.numbers.get(level_id, (0, 0))
            lairs = dry if kind.walks else wet
            for _ in range(min(len(lairs), fewest + random.below(most - fewest + 1))):
                cell = lairs.pop(random.below(len(lairs)))
                self.creatures.append(
                    Actor(kind.id, cell, kind.hit_points, kind.lungs or 0, kind.armour, kind.ticks)
                )

    def look(self) -> None:
        self.memory.look(self.level, self.opaque, self.player.cell)

    def sees(self, cell: int) -> bool:
        return bool(self._sight[cell] == SEEN)

    def is_water(self, cell: int) -> bool:
        return bool(self.flags.flat[cell] & int(Flag.WATER))

    def actor_at(self, cell: int) -> Actor | None:
        return next((a for a in (self.player, *self.creatures) if a.cell == cell and a.hit_points > 0), None)

    def name_of(self, actor: Actor) -> str:
        return f"the {self.kinds[actor.kind].name}" if actor.kind else "you"

    def tell(self, actor: Actor, text: str) -> None:
        if self.sees(actor.cell) or actor is self.player:
            self.say(text[0].upper() + text[1:])

    def set_tile(self, cell: int, tile: Tile) -> None:
        self.level.tiles.flat[cell], self.flags.flat[cell], self.opaque.flat[cell] = (
            tile,
            FLAGS[tile],
            OPAQUE[tile],
        )

    def wound(self, actor: Actor, damage: int, cause: str) -> None:
        actor.hit_points -= damage
        actor.cause = cause
        if actor.hit_points <= 0 and actor.kind:
            self.tell(actor, f"{self.name_of(actor)} dies.")

    def move(self, actor: Actor, entered: int) -> None:
        """Takes an actor into a cell, and on through whatever falls and traps that leads to."""
        abilities, cell = self._abilities(actor), entered
        while True:
            cell = self._rest(cell, abilities)
            if (other := self.actor_at(cell)) not in (None, actor):
                assert other is not None
                self._strike_from_above(other, self.name_of(actor))
                aside = self._aside(cell, abilities) if other.hit_points > 0 else cell
                if aside is None:
                    return
                cell = aside
            if not self._spring_trapdoor(actor, cell):
                break
        moved, actor.cell = cell != actor.cell, cell
        if moved and self.level.fixtures.get(cell) is Fixture.ROCK_TRAP:
            if actor is self.player or self.sees(cell):
                self.memory.note(cell, Fixture.ROCK_TRAP)
            self._strike_from_above(actor, "a falling rock")
            if self._trap_item:
                self.put_down(self._aside(cell, 0) or cell, self._trap_item)

    def put_down(self, cell: int, item: str) -> None:
        rest = self._rest(cell, 0)
        while self._spring_trapdoor(None, rest):
            rest = self._rest(rest, 0)
        if rest != cell and (below := self.actor_at(rest)):
            self._strike_from_above(below, "something falling")
            rest = self._aside(rest, 0) or rest
        self.level.items.setdefault(rest, []).append(item)
        if self._can_sink(rest):
            self.sinking.append((rest, item))

    def take_up(self, cell: int, item: str) -> None:
        self.level.items[cell].remove(item)
        if not self.level.items[cell]:
            del self.level.items[cell]
        if (cell, item) in self.sinking:
            self.sinking.remove((cell, item))

    def pass_time(self, ticks: int) -> None:
        """The creatures act, drown and sink. Sight is symmetric, so those that the player sees see the player."""
        for cell, item in self.sinking[:]:
            self.take_up(cell, item)
            self.put_down(self.terrain.neighbour(cell, Move.DOWN), item)
        for actor in self.creatures:
            kind = self.kinds[actor.kind]
            actor.wait -= ticks
            while actor.wait <= 0 < min(actor.hit_points, self.player.hit_points):
                actor.wait += kind.ticks
                if self.sees(actor.cell):
                    actor.wait += self._hunt(actor, kind)
            if actor.hit_points > 0 and not (kind.swims and kind.lungs is None):
                self._suffer_water(actor, kind)
        self.creatures = [actor for actor in self.creatures if actor.hit_points > 0]

    def sightings(self) -> list[Sighting]:
        here = self.level.point(self.player.cell)
        seen = [actor for actor in self.creatures if self.sees(actor.cell)]
        seen.sort(key=lambda actor: distance(self.level.point(actor.cell), here))
        return [
            Sighting(self.kinds[actor.kind], actor.cell, actor.hit_points, self._reach(actor))
            for actor in seen
        ]

    def _reach(self, actor: Actor) -> frozenset[int]:
        """A creature that acts twice in a turn can step, then hit."""
        kind, cells = self.kinds[actor.kind], {actor.cell}
        for _ in range(min(3, max(0, STEP_TICKS - actor.wait) // kind.ticks)):
            steps = (
                self.terrain.step(cell, way, self._abilities(actor)) for cell in cells for way in range(8)
            )
            cells |= {self._rest(cell, self._abilities(actor)) for cell in steps if cell is not None}
        return frozenset(self.terrain.neighbour(cell, way) for cell in cells for way in range(8))

    def _hunt(self, actor: Actor, kind: Creature) -> int:
        """Returns the ticks that it took beyond the usual."""
        point, prey = self.level.point, self.level.point(self.player.cell)
        gap, abilities = distance(point(actor.cell), prey), self._abilities(actor)
        if gap > kind.range:
            return 0
        if gap == 1:
            self.say(f"The {kind.name} hits you.")
            self.wound(self.player, kind.damage, f"Killed by the {kind.name}")
            return 0
        best = None
        for way in range(8):
            entered = self.terrain.step(actor.cell, way, abilities)
            if entered is not None and distance(point(entered), prey) < gap and not self.actor_at(entered):  # noqa: SIM102
                if self._rest(entered, abilities) != actor.cell:
                    gap, best = distance(point(entered), prey), (way, entered)
        if best is None:
            return 0
        climbed = best[1] != self.terrain.neighbour(actor.cell, best[0])
        self.move(actor, best[1])
        return kind.ticks * (LEDGE_TICKS - STEP_TICKS) // STEP_TICKS * climbed

    def _suffer_water(self, actor: Actor, kind: Creature) -> None:
        if not self.is_water(actor.cell):
            actor.air = kind.lungs or 0
            return
        if not kind.swims and self._can_sink(actor.cell):
            below = self.terrain.neighbour(actor.cell, Move.DOWN)
            actor.cell = actor.cell if self.actor_at(below) else below
        if kind.lungs is not None:
            actor.air = kind.lungs if kind.swims and self.terrain.breathes(actor.cell) else actor.air - 1
            if actor.air < 0:
                self.wound(actor, actor.hit_points, "Drowned")

    def _abilities(self, actor: Actor) -> int:
        if not actor.kind:
            return PERSON
        kind = self.kinds[actor.kind]
        return Ability.WALKS * kind.walks | Ability.SWIMS * kind.swims | Ability.CLIMBS * kind.climbs

    def _rest(self, cell: int, abilities: int) -> int:
        rest = self.terrain.fall(cell, abilities)
        assert rest is not None  # the true level has no unknown cells
        return rest

    def _can_sink(self, cell: int) -> bool:
        return self.is_water(cell) and self.is_water(self.terrain.neighbour(cell, Move.DOWN))

    def _spring_trapdoor(self, actor: Actor | None, cell: int) -> bool:
        below = self.terrain.neighbour(cell, Move.DOWN)
        if self.level.tiles.flat[below] != Tile.TRAPDOOR:
            return False
        self.set_tile(below, Tile.OPEN_TRAPDOOR)
        if actor is not None:
            self.tell(actor, f"a trapdoor opens under {self.name_of(actor)}.")
        return True

    def _strike_from_above(self, actor: Actor, what: str) -> None:
        harmless = actor.armour > 0
        self.tell(
            actor,
            f"{self.name_of(actor)} {'is' if actor.kind else 'are'} hit by {what}{', unharmed' * harmless}.",
        )
        self.wound(actor, 1 - harmless, f"Crushed by {what}")

    def _aside(self, cell: int, abilities: int) -> int | None:
        """Where something that lands on an occupied cell rolls to."""
        for way in _SIDEWAYS:
            beside = self.terrain.neighbour(cell, way)
            if not self.flags.flat[beside] & int(Flag.SOLID) and not self.actor_at(
                rest := self._rest(beside, abilities)
            ):
                return rest
        return None
