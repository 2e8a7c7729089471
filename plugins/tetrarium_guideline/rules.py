"""How pieces come, fall and lock, and how garbage rises."""

from tetrarium import (
    BagDeal,
    ComboRule,
    GarbageRule,
    GravityRule,
    GravityTable,
    HoleTable,
    LockRule,
    Preset,
    Randomizer,
)

GROUP = "Guideline"
# (0.8 − 0.007 × level) ^ level seconds a row, down to the one millisecond that the clock can tell.
FALL_TIMES = (1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 1)

BAG = Randomizer("bag", BagDeal(), description="Every piece once, shuffled, and again.")

GRAVITY = GravityRule(
    "guideline",
    GravityTable(FALL_TIMES),
    description="A second a row at first, and faster with each level.",
)

LOCKING = LockRule("move-reset", delay=500, resets=15, description="500 ms, restarted by up to 15 moves.")

STREAK = ComboRule("streak", description="Runs for as long as every piece clears.")

GARBAGE = GarbageRule(
    "guideline",
    HoleTable(keep=1),
    delay=300,
    on_lock=True,
    description="Rises when a piece clears nothing; the lines of one attack share a hole.",
)

PRESET = Preset(
    "guideline",
    {
        "visible_rows": 20,
        "previews": 5,
        "hold": True,
        "rotation": "srs",
        "randomizer": "bag",
        "gravity": 1000,
        "locking": "move-reset",
        "combo": "streak",
        "spins": "t-spins",
        "garbage": "guideline",
        "scoring": "guideline",
    },
)
