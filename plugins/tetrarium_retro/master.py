"""The rules of TGM 1. Times are in frames."""

from decimal import Decimal

from tetrarium import (
    DelayRule,
    GravityRule,
    GravityTable,
    HandlingRule,
    HistoryDeal,
    LevelRule,
    Lock,
    LockRule,
    Preset,
    Randomizer,
    RotationSystem,
    ScoringRule,
    StackerMode,
)

from .common import GROUP, MODERN_KEYS, OWN_RULES, SETTINGS, Ghost, LevelReached, quarter_turns
from .grades import LAST_LEVEL, SECTION, Grades

ROTATION = RotationSystem(
    "master",
    quarter_turns((0, 0), (1, 0), (-1, 0)),
    spawn_row=18,
    piece_spawn_rows={"I": 19},
    piece_kicks={"I": quarter_turns((0, 0))},
    shapes={
        "T": [".../###/.#.", ".#./##./.#.", ".../.#./###", ".#./.##/.#."],
        "J": [".../###/..#", ".#./.#./##.", ".../#../###", ".##/.#./.#."],
        "L": [".../###/#..", "##./.#./.#.", ".../..#/###", ".#./.#./.##"],
        "S": [".../.##/##.", "#../##./.#."],
        "Z": [".../##./.##", "..#/.##/.#."],
        "I": ["..../####/..../....", "..#./..#./..#./..#."],
    },
    no_kick=dict.fromkeys("TJL", ".#./.#./.#."),
    description="Pieces turn on their base, and kick a cell right or left. I never kicks.",
)

RANDOMIZER = Randomizer(
    "master",
    HistoryDeal("ZZZZ", tries=4, first="IJLT"),
    description="Tries four times for a piece that is not among the last four.",
)

ROWS_IN_256_FRAMES = {
    0: 4, 30: 6, 35: 8, 40: 10, 50: 12, 60: 16, 70: 32, 80: 48, 90: 64,
    100: 80, 120: 96, 140: 112, 160: 128, 170: 144,
    200: 4, 220: 32, 230: 64, 233: 96, 236: 128, 239: 160, 243: 192, 247: 224, 251: 256,
    300: 512, 330: 768, 360: 1024, 400: 1280, 420: 1024, 450: 768, 500: 5120,
}  # fmt: skip
GRAVITY = GravityRule(
    "master",
    GravityTable(256, ROWS_IN_256_FRAMES, frames=True),
    description="Eases at level 200, and is instant from 500.",
)

LOCKING = LockRule(
    "master",
    delay=30,
    frames=True,
    fall_resets=True,
    soft_drop_locks=True,
    description="30 frames, which only falling restarts. Soft drop locks at once.",
)

DELAYS = DelayRule(
    "master", entry=30, clear=41, frames=True, description="30 frames, and 41 more for a clear."
)

HANDLING = HandlingRule(
    "master",
    das=15,
    arr=1,
    soft_drop=1,
    frames=True,
    lacks=MODERN_KEYS,
    entry_turn=True,
    charge_in_clear=False,
    description="Repeats every frame after 15. A held turn key turns a piece as it enters. No hard drop.",
)

LEVELS = LevelRule(
    "master",
    lines=1,
    per_piece=True,
    stops=(*range(SECTION - 1, LAST_LEVEL, SECTION), LAST_LEVEL - 1),
    last=LAST_LEVEL,
    highest_start=LAST_LEVEL - 1,
    description="A level for each piece and each line. Only a clear ends a section.",
)


def points(lock: Lock) -> int:
    combo = 1 + 2 * (lock.combo_lines - lock.combo)  # each clear has added 2 × lines − 2
    worth = (lock.level + lock.lines + 3) // 4 + lock.soft_steps
    return worth * lock.lines * combo * (4 if lock.perfect else 1)


SCORING = ScoringRule("master", points, description="Grows with the level, soft drop, lines and combos.")

PRESET = Preset("master", {**SETTINGS, **dict.fromkeys(OWN_RULES, "master"), "frame_rate": Decimal("59.84")})

HELP = """\
Reach level 999. Each piece and each line is a level, but only a clear ends a section of 100. From 500, pieces \
fall at once: slide them over the stack before they lock.

Hold or tap a turn key before a piece enters, and it enters turned. Hold a direction then, and it is ready to slide. \
Soft drop locks on contact.

Points raise your grade, from 9 to 1 and then S1 to S9. GM needs level 300 by 4:15 with 12,000 points, 500 by 7:30 \
with 40,000, and 999 by 13:30 with 126,000."""

MODE = StackerMode(
    "master",
    "Master",
    group=GROUP,
    description="The arcade rules of 1998: reach level 999 through instant gravity, and earn a grade.",
    help=HELP,
    preset="master",
    settings={"start_level": 0},
    parts=[Grades(), Ghost(below=SECTION), LevelReached()],
)
