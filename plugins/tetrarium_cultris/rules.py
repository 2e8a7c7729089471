"""How pieces turn, fall and lock, and how garbage rises."""

from dataclasses import replace

from tetrarium import (
    GarbageRule,
    GravityRule,
    GravityTable,
    HoleTable,
    LockRule,
    PlaceTable,
    Preset,
    Ramp,
    RotationSystem,
    ScoringRule,
)

ROTATION = RotationSystem(
    "cultris",
    kicks={"*": [(0, 0), (-1, 0), (1, 0), (0, -1), (-1, -1), (1, -1), (-2, 0), (2, 0)]},
    spawn_row=18,
    piece_spawn_rows={"I": 19},
    description="One list of kicks for every piece and turn, half turns too. None goes up.",
)

GRAVITY = GravityRule(
    "cultris",
    GravityTable(360, every_ramp=Ramp(-1, every=1400, times=329)),
    description="Starts at 360 ms a row and quickens through the round.",
)

LOCKING = LockRule("cultris", delay=400, description="400 ms, which only a new lowest row restarts.")

GARBAGE = GarbageRule(
    "cultris",
    HoleTable(),
    delay=1500,
    interval=500,
    description="Rises after 1.5 s, a line every half second, each with its own hole.",
)

SOLID_GARBAGE = replace(
    GARBAGE,
    id="solid",
    hole=HoleTable(solid=True),
    description="Has no holes, and never clears.",
)
INSTANT_GARBAGE = replace(GARBAGE, id="instant", delay=0, interval=0, description="Rises as it arrives.")
INSTANT_SOLID_GARBAGE = replace(
    SOLID_GARBAGE,
    id="instant-solid",
    delay=0,
    interval=0,
    description="Rises as it arrives, and never clears.",
)

SCORING = ScoringRule(
    "placing",
    round_points=PlaceTable(per_seat=1),
    description="A round scores its number of seats, less your place.",
)

PRESET = Preset(
    "cultris",
    {
        "visible_rows": 18,
        "previews": 1,
        "rotation": "cultris",
        "randomizer": "cultris",
        "gravity": "cultris",
        "locking": "cultris",
        "combo": "cultris",
        "attack": "cultris",
        "garbage": "cultris",
        "scoring": "placing",
    },
)
