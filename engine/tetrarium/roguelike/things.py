"""The player's moves, and the numbers that make creatures and items what they are."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum, StrEnum

from ..core.errors import quoted
from ..core.specs import Spec, require_text, require_whole
from ..views.widgets import rgb

INVENTORY_SIZE = 20


class Move(IntEnum):
    """What the player does with a turn. The first eight are the directions.

    Add a direction to THROW. Add an item's place in the inventory to DROP, or to EQUIP, which also takes it
    off, and uses an item that has a `use`.
    """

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
    THROW = 16
    EQUIP = 32
    DROP = 64


class Mood(StrEnum):
    """What a creature is doing, as a player who sees it is told."""

    RESTING = "resting"
    HUNTING = "hunting"
    GOING_HOME = "going home"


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
class ItemTraits(Thing):
    """An Item but for its function."""

    kind = "item"

    _: KW_ONLY
    slot: str = ""
    damage: int = 0
    armour: int = 0
    air: int = 0
    thrown: int = 0

    def validate(self) -> None:
        super().validate()
        for name in ("damage", "armour", "air", "thrown"):
            require_whole(name, getattr(self, name), 0, 200)


@dataclass(frozen=True)
class CreatureTraits(Thing):
    """A Creature but for its function."""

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
    reach: int = 1

    def validate(self) -> None:
        super().validate()
        for name, low, high in (
            ("hit_points", 1, 999),
            ("damage", 0, 99),
            ("ticks", 1, 999),
            ("range", 0, 8),
            ("reach", 1, 4),
        ):
            require_whole(name, getattr(self, name), low, high)
        require_whole("lungs", self.lungs or 0, 0, 999)
        require_whole("armour", self.armour, 0, 99)
        require_numbers(self.numbers)


def require_numbers(numbers: Mapping[str, tuple[int, int]]) -> None:
    for fewest, most in numbers.values():
        require_whole("numbers", fewest, 0, 999)
        require_whole("numbers", most, fewest, 999)
