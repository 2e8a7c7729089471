"""What plugins supply for a roguelike. Nothing here imports NumPy, so listing them stays cheap."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING

from ..catalog import Catalog
from ..errors import quoted
from ..game import Mode
from ..options import Option, Toggle, Whole
from ..specs import Spec, require_function, require_text, require_whole
from ..views.widgets import rgb

if TYPE_CHECKING:
    from ..kernels.random import Random
    from .level import Level
    from .memory import Knowledge

INVENTORY_SIZE = 20


class Move(IntEnum):
    """An action. Add an item's place in the inventory to EQUIP, which also takes it off, or to DROP."""

    UP = 0
    DOWN = 1
    ANA = 2
    KATA = 3
    FORWARD = 4
    BACK = 5
    LEFT = 6
    RIGHT = 7
    WAIT = 8
    PICK_UP = 9
    USE = 10
    SKIP = 11  # a tutorial
    RESIGN = 12
    EQUIP = 32
    DROP = 64


@dataclass(frozen=True)
class Thing(Spec):
    name: str
    glyph: str
    _: KW_ONLY
    colour: str = "#b0b8c8"

    def validate(self) -> None:
        super().validate()
        require_text("name", self.name)
        rgb(self.colour)
        if not (isinstance(self.glyph, str) and len(self.glyph) == 1 and "!" <= self.glyph <= "~"):
            raise ValueError(f"glyph must be one visible ASCII character, not {quoted(self.glyph)}")


@dataclass(frozen=True)
class Item(Thing):
    """One item can be equipped in each `slot`. `armour` is against falling things, and `air` is in turns."""

    kind = "item"

    _: KW_ONLY
    slot: str = ""
    damage: int = 0
    armour: int = 0
    air: int = 0

    def validate(self) -> None:
        super().validate()
        for name in ("damage", "armour", "air"):
            require_whole(name, getattr(self, name), 0, 200)


@dataclass(frozen=True)
class Creature(Thing):
    """It hunts a player whom it sees within `range` steps, acting every `ticks`; a player's action takes 10.

    `numbers` gives the fewest and most on each level, by the level's id. With `lungs`, it drowns after that
    many turns under water. `leaves` is an item that it drops when it is killed with a weapon.
    """

    kind = "creature"

    _: KW_ONLY
    hit_points: int = 3
    damage: int = 1
    ticks: int = 10
    range: int = 4
    walks: bool = True
    swims: bool = False
    climbs: bool = False
    lungs: int | None = None
    armour: int = 0
    leaves: str = ""
    numbers: Mapping[str, tuple[int, int]] = field(default_factory=dict)

    def validate(self) -> None:
        super().validate()
        for name, low, high in (
            ("hit_points", 1, 999),
            ("damage", 0, 99),
            ("ticks", 1, 999),
            ("range", 0, 8),
        ):
            require_whole(name, getattr(self, name), low, high)
        require_whole("lungs", self.lungs or 0, 0, 999)
        require_whole("armour", self.armour, 0, 99)
        for fewest, most in self.numbers.values():
            require_whole("numbers", fewest, 0, 999)
            require_whole("numbers", most, fewest, 999)


@dataclass(frozen=True)
class LevelGenerator(Spec):
    """`generate(random)` gives a Level."""

    kind = "level generator"

    title: str
    generate: Callable[[Random], Level]

    def validate(self) -> None:
        super().validate()
        require_text("title", self.title)
        require_function("generate", self.generate)


@dataclass(frozen=True)
class Explorer(Spec):
    """A roguelike's bot: `choose(knowledge)` gives a Move."""

    kind = "roguelike bot"

    choose: Callable[[Knowledge], int]

    def validate(self) -> None:
        super().validate()
        require_function("choose", self.choose)


@dataclass(frozen=True)
class RoguelikeMode(Mode):
    """Its levels in order, and the creatures and items that may be on them, all by id."""

    _: KW_ONLY
    levels: Sequence[str]
    creatures: Sequence[str] = ()
    items: Sequence[str] = ()

    def validate(self) -> None:
        super().validate()
        require_whole("the number of levels", len(self.levels), 1, 100)

    def schema(self, catalog: Catalog, chosen: Mapping[str, object]) -> list[Option]:
        return [
            Whole("level", 0, 0, len(self.levels) - 1, help="where to start; 0 is the first"),
            Toggle("creatures", True, help="whether there are creatures"),
        ]

    def content(self, catalog: Catalog) -> list[Spec]:
        """Every spec that a run of it uses."""
        creatures = [catalog.get(Creature, each) for each in self.creatures]
        items = dict.fromkeys([*self.items, *(creature.leaves for creature in creatures if creature.leaves)])
        levels = [catalog.get(LevelGenerator, each) for each in self.levels]
        return [self, *levels, *creatures, *(catalog.get(Item, each) for each in items)]
