"""What the function of a creature, an item or a trap may see and do.

Every operation checks its arguments, and raises ValueError or TypeError for a bad one, which ends the game with
a message that names the plugin. Cells are flat indices into the level, and directions are the first eight Moves.
"""

from collections.abc import Mapping

from ..core.errors import plain, quoted
from ..core.specs import require_text, require_whole
from .level import Tile
from .things import ItemTraits, Mood, Move
from .world import HIT_POINTS, LEDGE_TICKS, LONGEST_DELAY, STEP_TICKS, Actor, World

_LONGEST_TEXT = 200
_MOST_ITEMS = 10  # that one call may put down
_MOST_CELLS_SEARCHED = 2000


class Being:
    """The player, or one creature."""

    def __init__(self, world: World, actor: Actor) -> None:
        self._world, self._actor = world, actor

    @property
    def cell(self) -> int:
        """Where it is."""
        return self._actor.cell

    @property
    def hit_points(self) -> int:
        """How many it has left; 0 or less if it has just died."""
        return self._actor.hit_points

    @property
    def kind(self) -> str:
        """The id of its Creature; empty for the player."""
        return self._actor.kind

    @property
    def name(self) -> str:
        """What a message calls it: "you", or such as "the cone"."""
        return self._world.name_of(self._actor)

    def hurt(self, damage: int, cause: str) -> None:
        """Takes hit points away. If the player dies of it, the score gives `cause`, such as "Burnt"."""
        require_whole("damage", damage, 0, 999)
        if self.hit_points > 0:
            self._world.wound(self._actor, damage, _sentence("cause", cause))

    def crush(self, what: str) -> None:
        """Lets `what`, such as "a falling rock", land on it, for 1 damage unless it has armour."""
        self._world.strike_from_above(self._actor, _sentence("what", what))

    def heal(self, points: int) -> None:
        """Gives hit points back, up to what it began with. The dead stay dead."""
        require_whole("points", points, 0, 999)
        if self.hit_points > 0:
            most = self._world.kinds[self.kind].hit_points if self.kind else HIT_POINTS
            self._actor.hit_points = min(most, self.hit_points + points)

    def delay(self, ticks: int) -> None:
        """Makes its next action come later. A step takes 10 ticks, and delays add up to 100 at most."""
        require_whole("ticks", ticks, 0, LONGEST_DELAY)
        self._actor.wait = max(self._actor.wait, min(LONGEST_DELAY, self._actor.wait + ticks))

    def push(self, direction: int) -> bool:
        """Moves it one cell, from where it may fall. False if a wall or another being is in the way."""
        cell = self._world.terrain.neighbour(self.cell, _direction(direction))
        if self.hit_points <= 0 or self._world.is_solid(cell) or self._world.actor_at(cell):
            return False
        self._world.move(self._actor, cell)
        return True


class _Control:
    """The operations that all three have."""

    def __init__(self, world: World, items: Mapping[str, ItemTraits], actor: Actor) -> None:
        self._world, self._items, self._actor = world, items, actor
        self._put_down = 0

    @property
    def player(self) -> Being:
        """The player, seen or not."""
        return Being(self._world, self._world.player)

    @property
    def items(self) -> tuple[str, ...]:
        """The ids of the mode's items, in its order."""
        return tuple(self._items)

    def creatures_near(self, cell: int, steps: int) -> list[Being]:
        """The living creatures within a distance of a cell, whatever walls lie between."""
        world = self._world
        living = (actor for actor in world.creatures if actor.hit_points > 0)
        return [Being(world, actor) for actor in living if self.distance(actor.cell, cell) <= steps]

    def distance(self, cell: int, other: int) -> int:
        """The steps between two cells, if nothing were in the way."""
        return self._world.level.distance(self._cell(cell), self._cell(other))

    def random(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1. Use no other source of chance, or replays will not play."""
        require_whole("limit", limit, 1, 2**62)
        return self._actor.random(limit)

    def say(self, text: str) -> None:
        """Adds a message, if the player is there to see it."""
        self._world.tell(self._actor, _sentence("text", text))

    def put_down(self, cell: int, item: str) -> None:
        """Lets a new item, one of `items`, fall from a cell. One call may put down ten."""
        if item not in self._items:
            raise ValueError(f"the mode does not list the item {quoted(item)}")
        if self._world.is_solid(self._cell(cell)):
            raise ValueError(f"cell {cell} is inside a wall")
        self._put_down += 1
        require_whole("the number of items put down", self._put_down, 1, _MOST_ITEMS)
        self._world.put_down(cell, item)

    def _cell(self, cell: int) -> int:
        require_whole("a cell", cell, 0, self._world.level.tiles.size - 1)
        return cell


class CreatureTurn(_Control):
    """One action of a creature: at most one `step` or `attack`, and whatever else it likes.

    The player is shown the cells that those two could hit, so a fair creature does no other harm.
    """

    _acted = False

    @property
    def me(self) -> Being:
        """The creature whose turn it is."""
        return Being(self._world, self._actor)

    @property
    def player_in_range(self) -> bool:
        """Whether it sees the player, and within its range."""
        world, actor = self._world, self._actor
        return (
            self.sees_player
            and world.level.distance(actor.cell, world.player.cell) <= world.kinds[actor.kind].range
        )

    @property
    def sees_player(self) -> bool:
        """Whether it sees the player, who then sees it too."""
        return self._world.sees(self._actor.cell)

    @property
    def provoked(self) -> bool:
        """Whether the player has hit it since its last action."""
        return self._actor.provoked

    @property
    def notes(self) -> dict[str, int]:
        """Its memory, which is saved with the game: up to 16 whole numbers by name, to change freely."""
        return self._actor.notes

    @property
    def lair(self) -> int:
        """Its home, which is where it began until this is set."""
        return self._actor.lair

    @lair.setter
    def lair(self, cell: int) -> None:
        self._actor.lair = self._cell(cell)

    @property
    def mood(self) -> Mood:
        """What the player is told that it is doing. Set it to match."""
        return self._actor.mood

    @mood.setter
    def mood(self, mood: Mood) -> None:
        self._actor.mood = Mood(mood)

    def steps(self) -> list[int]:
        """Every direction in which it can step, onto a trap or into water too."""
        return [way for way, _ in self._world.steps_of(self._actor)]

    def steps_towards(self, cell: int) -> list[int]:
        """The steps that bring it nearest to a cell as the crow flies; none if no step brings it nearer."""
        level, goal = self._world.level, self._cell(cell)
        gaps = {way: level.distance(entered, goal) for way, entered in self._world.steps_of(self._actor)}
        nearest = min([*gaps.values(), level.distance(self._actor.cell, goal) - 1])
        return [way for way, gap in gaps.items() if gap == nearest]

    def way_to(self, cell: int) -> int | None:
        """The first step of the shortest way to a cell, round walls and any water that would drown it.

        None if it is there, or finds no way in the nearest 2,000 cells. Another being may be in the way.
        """
        terrain, start, abilities = self._world.terrain, self._actor.cell, self._world.abilities(self._actor)
        way = terrain.way(start, self._cell(cell), abilities, _MOST_CELLS_SEARCHED)
        return terrain.direction_to(start, way[0], abilities) if way else None

    def step(self, direction: int) -> bool:
        """Takes a step, or climbs a ledge, which takes half as long again. False if it is not among `steps`."""
        world, actor, direction = self._world, self._actor, _direction(direction)
        entered = dict(world.steps_of(actor)).get(direction)
        if entered is None:
            return False
        self._spend()
        if entered != world.terrain.neighbour(actor.cell, direction):
            actor.wait += world.kinds[actor.kind].ticks * (LEDGE_TICKS - STEP_TICKS) // STEP_TICKS
        world.move(actor, entered)
        return True

    def attack(self) -> bool:
        """Hits the player for its damage. False if the player is unseen or beyond its reach.

        It is False too in the turn in which the player first sees it: no blow comes without a warning.
        """
        world, kind = self._world, self._world.kinds[self._actor.kind]
        if world.announced is not None and self._actor not in world.announced:
            return False
        if not self.sees_player or world.level.distance(self._actor.cell, world.player.cell) > kind.reach:
            return False
        self._spend()
        world.say(f"The {kind.name} hits you.")
        world.wound(world.player, kind.damage, f"Killed by the {kind.name}")
        return True

    def _spend(self) -> None:
        if self._acted:
            raise ValueError("a creature may step or attack only once in a turn")
        self._acted = True


class ItemUse(_Control):
    """The player's use of an item from the inventory, which takes a turn."""

    def __init__(
        self, world: World, items: Mapping[str, ItemTraits], inventory: list[tuple[str, bool]], index: int
    ) -> None:
        super().__init__(world, items, world.player)
        self._inventory, self._index, self._item = inventory, index, items[inventory[index][0]]
        self._gone = False

    @property
    def name(self) -> str:
        """What a message calls the item."""
        return self._item.name

    @property
    def equipped(self) -> bool:
        """Whether it is worn or wielded."""
        return not self._gone and self._inventory[self._index][1]

    def equip(self, on: bool = True) -> None:
        """Puts it on, in place of whatever is in its slot, or takes it off."""
        if self._gone or not self._item.slot:
            raise ValueError(f"the {self._item.name} {'is used up' if self._gone else 'has no slot'}")
        slot = self._item.slot if on else None
        self._inventory[:] = [
            (each, worn and self._items[each].slot != slot) for each, worn in self._inventory
        ]
        self._inventory[self._index] = self._item.id, bool(on)

    def use_up(self) -> None:
        """Takes it out of the inventory for good."""
        if not self._gone:
            del self._inventory[self._index]
        self._gone = True


class TrapSpring(_Control):
    """A trap that has been stepped on."""

    def __init__(self, world: World, items: Mapping[str, ItemTraits], victim: Actor, cell: int) -> None:
        super().__init__(world, items, victim)
        self._place = cell

    @property
    def cell(self) -> int:
        """Where the trap is."""
        return self._place

    @property
    def beside(self) -> int:
        """Where something that lands on the trap rolls to."""
        return self._world.aside(self._place, 0) or self._place

    @property
    def victim(self) -> Being:
        """Whoever stepped on it."""
        return Being(self._world, self._actor)

    def disarm(self) -> None:
        """Takes the trap away for good. A trapdoor that is gone leaves a hole."""
        world = self._world
        if world.level.tiles.flat[self._place] == Tile.TRAPDOOR:
            world.set_tile(self._place, Tile.OPEN_TRAPDOOR)
        else:
            world.level.fixtures.pop(self._place, None)
            world.level.traps.pop(self._place, None)
            world.stale = True


def _direction(direction: int) -> int:
    require_whole("a direction", int(direction) if isinstance(direction, Move) else direction, 0, 7)
    return direction


def _sentence(name: str, text: str) -> str:
    require_text(name, text)
    return plain(text[:_LONGEST_TEXT])
