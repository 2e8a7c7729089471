"""A run through a roguelike's levels: a function of its content, seed and the player's moves."""

import hashlib
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from ..core.catalog import Catalog, pin_of
from ..core.errors import InputError
from ..core.game import GameSetup, LogEntry, Mode, Outcome, digest_of
from ..core.names import bare_id
from ..core.options import parse_options
from ..core.specs import guarded
from ..core.timers import NEVER
from ..kernels.random import Random
from ..kernels.reach import Flag
from .content import Content
from .knowledge import Knowledge
from .level import GOLD, Fixture, Level, Tile
from .setup import MACHINE_REVISION, REVISIONS, MoveLog, RunResult
from .specs import Creature, LevelGenerator, RoguelikeMode, missiles_among
from .state import Progress, pack_snapshot, unpack_snapshot
from .things import INVENTORY_SIZE, Move
from .threats import sightings
from .world import HIT_POINTS, LEDGE_TICKS, STEP_TICKS, SWAP_TICKS, THROW_RANGE, Actor, World

LUNGS = 8
_GOLD_A_HIT_POINT = 10
_MESSAGES_KEPT = 200
_UNSEEN = int(Flag.UNSEEN)


class Run:
    """A Game. `history` has a byte for each turn's move. `state` is from `pack`, in a game that is resumed."""

    real_time: ClassVar[bool] = False
    start, deadline = 0, NEVER

    def __init__(
        self, catalog: Catalog, setup: GameSetup, revision: int = MACHINE_REVISION, state: bytes | None = None
    ) -> None:
        mode = catalog.get(Mode, setup.mode)
        if not isinstance(mode, RoguelikeMode):
            raise InputError(f"{mode.id} is not a roguelike")
        self.setup, self.mode, self.catalog = setup, mode, catalog
        self.revision = revision
        content = mode.content(catalog)
        options = parse_options(mode.schema(catalog, {}), setup.options, mode.id)
        self.pins = tuple(dict.fromkeys(map(pin_of, content)))
        self.rules = REVISIONS[revision]
        self.last_level: int = options["last_level"]
        present = (spec for spec in content if options["creatures"] or not isinstance(spec, Creature))
        self.content = Content(catalog, present, self.rules)
        self.items, self.kinds = self.content.items, self.content.creatures
        self.history = bytearray()
        self.progress = Progress(options["level"])
        if state is None:
            self._enter_level()
        else:
            self.unpack(state)

    @property
    def over(self) -> bool:
        return self.progress.outcome is not Outcome.UNFINISHED

    @property
    def time(self) -> int:
        return self.progress.turns

    @property
    def log(self) -> Sequence[LogEntry]:
        return MoveLog(self.history)

    @property
    def generator(self) -> LevelGenerator:
        return self.catalog.used_by(self.mode, LevelGenerator, self.mode.levels[self.progress.depth])

    def _equipped(self, quality: str) -> int:
        return sum(getattr(self.items[item], quality) for item, worn in self.progress.inventory if worn)

    def say(self, text: str) -> None:
        messages = self.progress.messages
        messages.append((self.progress.turns, text))
        del messages[:-_MESSAGES_KEPT]

    def _new_world(self, level: Level, player: Actor) -> World:
        return World(level, player, self.kinds, self.say, self._spring)

    def _spring(self, victim: Actor, cell: int) -> None:
        self.content.spring(self.world, victim, cell)

    def _enter_level(self) -> None:
        progress, generator, seed = self.progress, self.generator, self.setup.seed
        culprit = self.catalog.culprit(generator)
        generate = guarded(
            culprit, generator.generate, "a Level inside walls, with nothing in a wall", _is_level
        )
        level: Level = generate(Random(seed, f"level {progress.depth}"))
        if level.advice and self.catalog.is_built_in(generator):
            # Our tutorial has gained items since modes first listed it, and can do without them.
            level.items = {
                cell: pile for cell, pile in level.items.items() if set(pile) <= {GOLD, *self.items}
            }
        self.content.check(level, culprit)
        player = Actor("", level.start, HIT_POINTS, LUNGS + self._equipped("air"), self._equipped("armour"))
        self.world = self._new_world(level, player)
        self.content.deal(self.world, seed, progress.depth, generator.id)
        progress.gold, progress.advice = 0, ""
        progress.gold_total = sum(pile.count(GOLD) for pile in level.items.values())
        self.say(f"{generator.title}. Find its {progress.gold_total} gold, then the portal.")
        self._arrive()
        self.world.look()

    def apply(self, seat: int, move: int, /) -> Sequence[str]:
        """Its events are the messages of the turn."""
        turn = self.time
        return [text for at, text in self.progress.messages if at == turn] if self.act(move) else ()

    def advance(self, time: int, /) -> Sequence[str]:
        return ()

    def close(self) -> Sequence[str]:
        return ()

    def moves(self) -> Sequence[int]:
        """All that would take a turn, but for giving up and skipping the tutorial. The steps come first."""
        world, progress = self.world, self.progress
        terrain, cell, inventory = world.terrain, world.player.cell, progress.inventory
        passes = self.rules.swaps_places or self._equipped("damage")
        steps = ((Move(way), terrain.step(cell, way)) for way in range(8))
        moves: list[int] = [way for way, to in steps if to is not None and (passes or not world.actor_at(to))]
        moves.append(Move.WAIT)
        if world.level.items.get(cell) and len(inventory) < INVENTORY_SIZE:
            moves.append(Move.PICK_UP)
        fixture = world.level.fixtures.get(cell)
        if fixture is Fixture.LEVER or (fixture is Fixture.PORTAL and progress.gold >= progress.gold_total):
            moves.append(Move.USE)
        if self.rules.throws and self._missiles():
            moves += [
                Move.THROW + way for way in range(8) if not world.is_solid(terrain.neighbour(cell, way))
            ]
        kinds = [self.items[item] for item, _ in inventory]
        moves += [Move.EQUIP + index for index, kind in enumerate(kinds) if kind.slot or kind.use]
        return moves + [Move.DROP + index for index in range(len(inventory))]

    def act(self, move: int) -> bool:
        """False if it took no turn: a bump into a wall, or something that cannot be done."""
        if self.over:
            return False
        world = self.world
        world.announced = world.in_sight() if self.rules.warns_first else None
        ticks = self._perform(move)
        if not ticks:
            return False
        self.history.append(move)
        if world is self.world and not self.over:
            self._arrive()
            world.look()
            self._breathe()
            ticks, world.player.wait, cell = ticks + world.player.wait, 0, world.player.cell
            self.content.pass_time(world, ticks)
            if world.player.cell != cell:
                self._arrive()
            world.look()  # a creature may have opened a trapdoor, or an item have moved
            if world.player.hit_points <= 0:
                self._end(Outcome.LOST, world.player.cause)
        self.progress.turns += 1
        return True

    def _perform(self, move: int) -> int:
        """Returns the ticks that it took."""
        inventory = self.progress.inventory
        if 0 <= move <= Move.RIGHT:
            return self._walk(move)
        if move == Move.PICK_UP:
            return self._pick_up()
        if move == Move.USE:
            return self._use()
        if 0 <= move - Move.THROW <= Move.RIGHT:
            return self._throw(move - Move.THROW) if self.can_throw() else 0
        if move == Move.SKIP and self.world.level.advice:
            self._leave_level()
        elif move == Move.RESIGN:
            self._end(Outcome.LOST, "Gave up")
        elif 0 <= move - Move.EQUIP < len(inventory):
            return self._equip(move - Move.EQUIP)
        elif 0 <= move - Move.DROP < len(inventory):
            item, _ = inventory.pop(move - Move.DROP)
            self.say(f"You drop the {self.items[item].name}.")
            self.world.put_down(self.world.player.cell, item)
        elif move != Move.WAIT:
            return 0
        return STEP_TICKS

    def _walk(self, direction: int) -> int:
        world, player = self.world, self.world.player
        entered = world.terrain.step(player.cell, direction)
        beside = world.terrain.neighbour(player.cell, direction)
        if entered is None:
            if world.level.tiles.flat[beside] == Tile.LOCKED_DOOR:
                self.remark("The door is locked. A lever somewhere opens it.")
            return 0
        if (creature := world.actor_at(entered)) is None:
            world.move(player, entered)
            return STEP_TICKS if entered == beside else LEDGE_TICKS
        if damage := self._equipped("damage"):
            self.say(f"You hit {world.name_of(creature)}.")
            self._hit(creature, damage)
            return STEP_TICKS
        if not self.rules.swaps_places:
            return self.remark(f"You have nothing to hit {world.name_of(creature)} with.")
        self.say(f"You squeeze past {world.name_of(creature)}.")
        world.swap(creature)
        return SWAP_TICKS

    def _hit(self, creature: Actor, damage: int) -> None:
        creature.provoked = True
        self.world.wound(creature, damage, "")
        if creature.hit_points <= 0 and (left := self.kinds[creature.kind].leaves):
            self.world.put_down(creature.cell, bare_id(left))

    def can_throw(self) -> bool:
        """If not, the player is told why."""
        if not self.rules.throws:
            self.remark("This game was begun under earlier rules, which have no throwing.")
        elif not self._missiles():
            self.remark("You have nothing to throw: pick up a rock.")
        return self.rules.throws and bool(self._missiles())

    def _missiles(self) -> list[int]:
        return missiles_among([(self.items[item], worn) for item, worn in self.progress.inventory])

    def _throw(self, direction: int) -> int:
        world, inventory = self.world, self.progress.inventory
        cell, creature = world.player.cell, None
        for _ in range(THROW_RANGE):
            if creature or world.is_solid(world.terrain.neighbour(cell, direction)):
                break
            cell = world.terrain.neighbour(cell, direction)
            creature = world.actor_at(cell)
        if cell == world.player.cell:
            return self.remark("A wall is in the way.")
        item = self.items[inventory.pop(self._missiles()[0])[0]]
        if creature is None:
            self.say(f"You throw the {item.name}.")
        else:
            damage = max(0, item.thrown - creature.armour)
            self.say(f"Your {item.name} {'hits' if damage else 'bounces off'} {world.name_of(creature)}.")
            self._hit(creature, damage)
        world.put_down(cell, item.id)
        return STEP_TICKS

    def remark(self, text: str) -> int:
        """Says why nothing happened, which takes no time."""
        if self.progress.messages[-1:] != [(self.progress.turns, text)]:
            self.say(text)
        return 0

    def _pick_up(self) -> int:
        world, inventory = self.world, self.progress.inventory
        pile = world.level.items.get(world.player.cell)
        if not pile:
            return self.remark("There is nothing here to pick up.")
        if len(inventory) == INVENTORY_SIZE:
            return self.remark("You can carry no more.")
        item = max(pile, key=lambda each: bool(self.items[each].slot))
        world.take_up(world.player.cell, item)
        inventory.append((item, False))
        kind = self.items[item]
        hint = (
            " Use it from the inventory." if kind.use else " Equip it from the inventory." * bool(kind.slot)
        )
        self.say(f"You pick up the {kind.name}.{hint}")
        return STEP_TICKS

    def _equip(self, index: int) -> int:
        item = self.items[self.progress.inventory[index][0]]
        if not (item.slot or item.use):
            throwable = item.thrown and self.rules.throws
            return self.remark(
                f"The {item.name} is {'only good for throwing' if throwable else 'of no use'}."
            )
        self.content.use(self.world, self.progress.inventory, index)
        return STEP_TICKS

    def _use(self) -> int:
        world, progress = self.world, self.progress
        fixture = world.level.fixtures.get(world.player.cell)
        if fixture is Fixture.LEVER:
            world.level.fixtures[world.player.cell] = Fixture.PULLED_LEVER
            for cell in np.flatnonzero(world.level.tiles == Tile.LOCKED_DOOR).tolist():
                world.set_tile(cell, Tile.OPEN_DOOR)
                if world.memory.known.tiles.flat[cell]:
                    world.memory.known.tiles.flat[cell], world.memory.flags.flat[cell] = (
                        Tile.OPEN_DOOR,
                        _UNSEEN,
                    )
            world.stale = True
            self.say("You pull the lever, and hear a door open.")
        elif fixture is not Fixture.PORTAL:
            return self.remark("There is nothing here to use.")
        elif progress.gold < progress.gold_total:
            return self.remark(f"The portal needs {progress.gold_total - progress.gold} more gold.")
        else:
            progress.cleared += 1
            self._leave_level()
        return STEP_TICKS

    def _leave_level(self) -> None:
        if self.progress.depth >= self.last_level:
            self._end(Outcome.WON, "Escaped through the last portal")
        else:
            self.progress.depth += 1
            self._enter_level()

    def _arrive(self) -> None:
        world, progress, player = self.world, self.progress, self.world.player
        player.armour = self._equipped("armour")
        progress.advice = world.level.advice.get(player.cell, progress.advice)
        while GOLD in world.level.items.get(player.cell, ()):
            world.take_up(player.cell, GOLD)
            progress.gold += 1
            done = " That is all of it: find the portal." * (progress.gold == progress.gold_total)
            self.say(f"Gold: {progress.gold} of {progress.gold_total}.{done}")
            if progress.gold % _GOLD_A_HIT_POINT == 0 and 0 < player.hit_points < HIT_POINTS:
                player.hit_points += 1
                self.say("Your suit mends a little.")

    def _breathe(self) -> None:
        player, capacity = self.world.player, LUNGS + self._equipped("air")
        if self.world.terrain.breathes(player.cell):
            player.air = capacity
        elif player.air > 0:
            player.air = min(player.air, capacity) - 1
        else:
            self.say("You are drowning!")
            self.world.wound(player, 1, "Drowned")

    def _end(self, outcome: Outcome, reason: str) -> None:
        self.progress.outcome, self.progress.reason = outcome, reason

    def view(self) -> Knowledge:
        world, progress, player = self.world, self.progress, self.world.player
        return Knowledge(
            world.memory,
            player.cell,
            player.hit_points,
            player.air,
            LUNGS + self._equipped("air"),
            progress.gold_total - progress.gold,
            tuple((self.items[item], worn) for item, worn in progress.inventory),
            sightings(world, self.kinds),
            self.items,
            self.rules,
        )

    def digest(self) -> str:
        world, progress = self.world, self.progress
        actors = world.player, *world.creatures
        facts: list[object] = [
            [
                self.revision,
                bare_id(self.setup.mode),
                self.setup.seed,
                progress.depth,
                progress.turns,
                progress.gold,
            ],
            [progress.outcome, progress.inventory, hashlib.blake2b(world.level.tiles.tobytes()).hexdigest()],
            sorted(world.level.items.items()),
            [(a.kind, a.cell, a.hit_points, a.air, a.wait) for a in actors],
        ]
        if self.rules.hashes_minds:
            facts += [
                [(a.lair, a.mood, a.notes, a.chance) for a in actors],
                sorted(world.level.traps.items()),
            ]
        return digest_of(facts)

    def result(self) -> RunResult:
        setup, progress = self.setup, self.progress
        return RunResult(
            setup.mode,
            setup.seed,
            progress.outcome,
            progress.reason,
            self.digest(),
            setup.name,
            progress.turns,
            progress.cleared,
        )

    def snapshot(self) -> Any:
        return self.pack(), bytes(self.history)

    def restore(self, snapshot: Any, /) -> None:
        self.unpack(snapshot[0])
        self.history[:] = snapshot[1]

    def pack(self) -> bytes:
        """All the state but the log, as a save holds it."""
        return pack_snapshot(self.progress, self.world)

    def unpack(self, snapshot: bytes) -> None:
        """Raises InputError if it does not fit this run."""
        self.progress, self.world = unpack_snapshot(
            snapshot, self._new_world, self.content, len(self.mode.levels)
        )
        self.world.look()


def _is_level(value: object) -> bool:
    return isinstance(value, Level) and value.is_well_formed()
