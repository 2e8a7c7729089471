"""What plugins supply for a roguelike. Nothing here imports NumPy, so listing them stays cheap."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING

from ..core.catalog import Catalog
from ..core.errors import InputError
from ..core.game import Mode
from ..core.options import Option, Toggle, Whole
from ..core.specs import Spec, require_function, require_text, require_whole
from .things import CreatureTraits, ItemTraits, Thing, require_numbers

if TYPE_CHECKING:
    from ..kernels.random import Random
    from .controls import CreatureTurn, ItemUse, TrapSpring
    from .level import Level


@dataclass(frozen=True)
class Item(ItemTraits):
    """Something to carry.

    One item can be equipped in each `slot`. It then gives `damage` to a bump, `armour` against falling things,
    and `air`, in turns. An item can be thrown if it has `thrown`, the damage that it then does.
    `use(action)` is what choosing it in the inventory does, if that is not just to equip it.
    """

    _: KW_ONLY
    use: Callable[[ItemUse], None] | None = None

    def validate(self) -> None:
        super().validate()
        if self.use is not None:
            require_function("use", self.use)


def missiles_among(inventory: Sequence[tuple[Item, bool]]) -> list[int]:
    """The places of what can be thrown, in the order that it is: what has no other use goes first."""
    places = [index for index, (item, worn) in enumerate(inventory) if item.thrown and not worn]
    return sorted(places, key=lambda index: bool(inventory[index][0].slot or inventory[index][0].use))


@dataclass(frozen=True)
class Creature(CreatureTraits):
    """It hunts a player whom it sees within `range` steps, acting every `ticks`; a player's action takes 10.

    `numbers` gives the fewest and most on each level, by the level's id. With `lungs`, it drowns after that
    many turns under water. `leaves` is an item that it drops when it is killed with a weapon.
    It hits from `reach` steps away. `act(turn)` decides each of its actions, in place of the usual `hunt`.
    """

    _: KW_ONLY
    act: Callable[[CreatureTurn], None] | None = None

    def validate(self) -> None:
        super().validate()
        if self.act is not None:
            require_function("act", self.act)


@dataclass(frozen=True)
class Trap(Thing):
    """`spring(trap)` is called each time that the player or a creature steps on it.

    `numbers` gives the fewest and most on each level, by the level's id. They take the places of that level's
    rock traps, which the player notices within two steps and never has to tread on.
    """

    kind = "trap"

    spring: Callable[[TrapSpring], None]
    _: KW_ONLY
    numbers: Mapping[str, tuple[int, int]] = field(default_factory=dict)

    def validate(self) -> None:
        super().validate()
        require_function("spring", self.spring)
        require_numbers(self.numbers)


@dataclass(frozen=True)
class LevelGenerator(Spec):
    """One level of a roguelike. `generate(random)` gives the Level, and must take all its chance from `random`.

    `title` is shown while it is played. Creatures and traps give their numbers by its id.
    """

    kind = "level generator"

    title: str
    generate: Callable[[Random], Level]

    def validate(self) -> None:
        super().validate()
        require_text("title", self.title)
        require_function("generate", self.generate)


@dataclass(frozen=True)
class RoguelikeMode(Mode):
    """Its levels in order, and the creatures, items and traps that may be on them, all by id.

    Rock traps drop the first of the items.
    """

    _: KW_ONLY
    machine: str = "core:roguelike"
    levels: Sequence[str]
    creatures: Sequence[str] = ()
    items: Sequence[str] = ()
    traps: Sequence[str] = ()

    def validate(self) -> None:
        super().validate()
        require_whole("the number of levels", len(self.levels), 1, 100)

    def schema(self, catalog: Catalog, chosen: Mapping[str, object]) -> list[Option]:
        last = len(self.levels) - 1
        return [
            Whole("level", 0, 0, last, help="where to start; 0 is the first"),
            Whole("last_level", last, 0, last, help="the level whose portal wins the game"),
            Toggle("creatures", True, help="whether there are creatures"),
            Whole(
                "daily",
                "off",
                20000101,
                99991231,
                words=("off",),
                help="a date, such as 20261225, as the seed",
            ),
        ]

    def resolve_options(self, catalog: Catalog, given: Mapping[str, object]) -> dict[str, str]:
        options = super().resolve_options(catalog, given)
        if int(options["last_level"]) < int(options["level"]):
            raise InputError(
                f"last_level must be at least level, {options['level']}, not {options['last_level']}"
            )
        return options

    def content(self, catalog: Catalog) -> list[Spec]:
        """Every spec that a run of it uses."""
        creatures = [catalog.used_by(self, Creature, each) for each in self.creatures]
        specs: list[Spec] = [
            *(catalog.used_by(self, LevelGenerator, each) for each in self.levels),
            *creatures,
            *(catalog.used_by(self, Item, each) for each in self.items),
            *(catalog.used_by(each, Item, each.leaves) for each in creatures if each.leaves),
            *(catalog.used_by(self, Trap, each) for each in self.traps),
        ]
        by_id: dict[tuple[str, str], Spec] = {}
        for spec in specs:
            if by_id.setdefault((spec.kind, spec.id), spec) is not spec:
                raise InputError(
                    f'mode {self.id} uses two plugins\' {spec.kind} "{spec.id}": it may have only one'
                )
        return [self, *by_id.values()]
