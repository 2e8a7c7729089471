"""Tetraworld's creatures, items and levels."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tetrarium import Creature, Item, LevelGenerator, Random, RoguelikeMode

from .plan import Plan

if TYPE_CHECKING:
    from tetrarium import Level

# fmt: off
CREATURES = (
    Creature(
        "tentacled-cone", "cone", "A", colour="#ff5c73",
        description="Tough and tentacled. It climbs after you, but drowns in water.",
        hit_points=5, damage=1, ticks=10, range=4, climbs=True, lungs=3,
        numbers={"pits": (2, 4), "vault": (4, 4), "cistern": (4, 5), "gauntlet": (40, 59)},
    ),
    Creature(
        "spiky-swimmer", "swimmer", "B", colour="#ff8fe0",
        description="Spiky, and faster than you. It never leaves the water.",
        hit_points=3, damage=1, ticks=8, range=7, walks=False, swims=True,
        numbers={"cistern": (0, 2), "gauntlet": (15, 19)},
    ),
    Creature(
        "shelled-crawler", "crawler", "C", colour="#ff9a4d",
        description="Slow, and no climber, but its claws do double damage. Its shell can be cut off.",
        hit_points=3, damage=2, ticks=20, range=7, swims=True, armour=1, leaves="shell",
        numbers={"vault": (1, 1), "cistern": (0, 2), "gauntlet": (20, 29)},
    ),
)
# fmt: on

ITEMS = (
    Item(
        "rock",
        "rock",
        "*",
        colour="#8f9ac4",
        thrown=1,
        description="Throw it at a creature that is in line with you.",
    ),
    Item(
        "sharp-rock",
        "sharp rock",
        "*",
        colour="#ffffff",
        slot="hand",
        damage=1,
        thrown=1,
        description="Wield it, and walk into a creature to hit it.",
    ),
    Item(
        "shell",
        "shell",
        "[",
        colour="#ff9a4d",
        slot="head",
        armour=1,
        description="Wear it against falling things.",
    ),
    Item(
        "diving-gear",
        "diving gear",
        "[",
        colour="#4fdcff",
        slot="back",
        air=30,
        description="Wear it for 30 more turns of air.",
    ),
)


def _rooms(plan: Plan, random: Random) -> Level:
    from .generator import generate  # it needs NumPy, which listing modes does not

    return generate(plan, random)


def _first_tutorial(random: Random) -> Level:
    from .tutorial import first_steps

    return first_steps()


def _tutorial(random: Random) -> Level:
    from .tutorial import first_steps_and_danger

    return first_steps_and_danger()


PLANS = {
    "maze": Plan(7, gold=9, room_volume=330),
    "pits": Plan(9, gold=13, room_volume=400, loops=3, pits=2, trapdoors=3, rock_traps=2),
    "vault": Plan(11, gold=19, loops=5, pits=3, trapdoors=8, rock_traps=8, spirals=30, lock=True),
    "cistern": Plan(13, gold=30, loops=8, pits=4, trapdoors=10, rock_traps=9, spirals=30, water=4),
    "gauntlet": Plan(
        24, gold=270, loops=120, pits=50, trapdoors=300, rock_traps=170, spirals=70, lock=True, water=5
    ),
}
LEVELS = (
    LevelGenerator("tutorial", "First steps", _tutorial, revision=2),
    *(LevelGenerator(name, f"The {name}", partial(_rooms, plan)) for name, plan in PLANS.items()),
)
EARLIER_LEVELS = (LevelGenerator("tutorial", "First steps", _first_tutorial),)

MODE = RoguelikeMode(
    "tetraworld",
    "Tetraworld",
    group="Roguelike",
    description="Find the gold and then the portal, in six levels with four dimensions of space.",
    levels=[level.id for level in LEVELS],
    creatures=[creature.id for creature in CREATURES],
    items=[item.id for item in ITEMS],
)
