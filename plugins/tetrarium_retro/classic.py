"""The NES rules: NTSC, type A. Times are in frames."""

from decimal import Decimal

from tetrarium import (
    DelayRule,
    GravityRule,
    GravityTable,
    HandlingRule,
    LevelRule,
    LockRule,
    OddsDeal,
    Preset,
    Randomizer,
    RotationSystem,
    ScoreTable,
    ScoringRule,
    StackerMode,
)

from .common import GROUP, MODERN_KEYS, OWN_RULES, SETTINGS, Ghost, LevelReached, quarter_turns

HIGHEST_START = 19

ROTATION = RotationSystem(
    "classic",
    quarter_turns((0, 0)),
    spawn_row=18,
    piece_spawn_rows={"I": 19},
    spawn_shift=1,
    shapes={
        "T": [".../###/.#."],
        "J": [".../###/..#"],
        "L": [".../###/#.."],
        "S": [".../.##/##.", ".#./.##/..#"],
        "Z": [".../##./.##", "..#/.##/.#."],
        "O": [".../##./##.", ".../##./##."],
        "I": ["...../...../####./...../.....", "..#../..#../..#../..#../....."],
    },
    description="No kicks. I, S and Z have two rotations, and lean right.",
)

# In 64ths, as the cartridge's one redraw makes them. Its own stream also depends on the frame of each draw.
ODDS = {
    "T": {"T": 2, "Z": 12},
    "J": {"J": 2, "T": 12},
    "Z": {"Z": 2, "J": 12},
    "O": {"O": 4},
    "S": {"S": 4},
    "L": {"L": 2, "T": 12},
    "I": {"I": 2, "S": 12},
}
RANDOMIZER = Randomizer(
    "classic", OddsDeal(ODDS, usual=10), description="Random, with few repeats and long droughts."
)

FRAMES_A_ROW = dict(enumerate((48, 43, 38, 33, 28, 23, 18, 13, 8, 6))) | {10: 5, 13: 4, 16: 3, 19: 2, 29: 1}
GRAVITY = GravityRule(
    "classic", GravityTable(FRAMES_A_ROW, frames=True), description="48 frames a row at level 0, and 1 at 29."
)

LOCKING = LockRule(
    "classic",
    delay=0,
    frames=True,
    after_fall=True,
    soft_drop_locks=True,
    blocked_entry=True,
    description="A piece locks as soon as it fails to fall.",
)

DELAYS = DelayRule(
    "classic",
    entry=10,
    entry_by_row={2: 2, 6: 4, 10: 6, 14: 8},
    clear=17,
    clear_beat=4,
    first_fall=96,
    frames=True,
    description="10 to 18 frames by height, and up to 20 more for a clear.",
)

HANDLING = HandlingRule(
    "classic",
    das=16,
    arr=6,
    soft_drop=2,
    frames=True,
    lacks=MODERN_KEYS,
    charge_in_entry=False,
    charge_in_clear=False,
    keep_charge=True,
    wall_charge=True,
    right_wins=True,
    soft_drop_waits=True,
    soft_drop_repress=True,
    soft_drop_alone=True,
    description="Repeats after 16 frames and then every 6, with wall charge. No hard drop.",
)

LEVELS = LevelRule(
    "classic",
    first_lines=[min(10 * start + 10, max(100, 10 * start - 50)) for start in range(HIGHEST_START + 1)],
    highest_start=HIGHEST_START,
    description="A long first level, and then one for every ten lines.",
)

SCORING = ScoringRule(
    "classic",
    ScoreTable((0, 40, 100, 300, 1200), by_level=True, level_after=True, held_drop=1),
    limit=999_999,
    description="40, 100, 300 or 1,200, times the level plus one.",
)

PRESET = Preset(
    "classic", {**SETTINGS, **dict.fromkeys(OWN_RULES, "classic"), "frame_rate": Decimal("60.0988")}
)

HELP = """\
Play for points until the stack reaches the top. One to four lines score 40, 100, 300 and 1,200, times the level \
plus one. The first level lasts 10 to 140 lines, by where you start, and each later one ten.

There is no hard drop, hold, kick or lock delay. Soft drop needs a new press for each piece, with no other \
direction held.

A held direction repeats after 16 frames, and then every 6. Its charge is kept between pieces, and pushing against \
a wall or the stack fills it."""

MODE = StackerMode(
    "classic",
    "Classic",
    group=GROUP,
    description="The console rules of 1989: no hard drop, no kicks, and four lines for the points.",
    help=HELP,
    preset="classic",
    settings={"start_level": 0},
    parts=[Ghost(below=0), LevelReached()],
)
