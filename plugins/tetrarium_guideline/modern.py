"""Versus as TETR.IO's league plays it. The mode has the rules of its second season."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal

from tetrarium import (
    AttackRule,
    AttackTable,
    ComboRule,
    GarbageRule,
    GravityRule,
    GravityTable,
    HoleTable,
    LastStanding,
    LockRule,
    Part,
    Preset,
    Ramp,
    RotationSystem,
    SeatControl,
    SeatView,
    SpinRule,
    SpinTable,
    StackerMode,
    Tone,
)

from . import rules
from .srs import MINI, T_SPIN, USUAL_KICKS, both_ways

I_KICKS = {
    "0R": [(1, 0), (-2, 0), (-2, -1), (1, 2)],
    "R2": [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    "2L": [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    "L0": [(1, 0), (-2, 0), (1, -2), (-2, 1)],
    "0L": [(-1, 0), (2, 0), (2, -1), (-1, 2)],
    "L2": [(1, 0), (-2, 0), (1, 2), (-2, -1)],
    "2R": [(-2, 0), (1, 0), (-2, 1), (1, -2)],
    "R0": [(-1, 0), (2, 0), (-1, -2), (2, 1)],
}
HALF_KICKS = {
    "02": [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    "20": [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    "RL": [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    "LR": [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
}
ROTATION = RotationSystem(
    "srs-plus",
    both_ways(USUAL_KICKS) | HALF_KICKS,
    spawn_row=21,
    piece_kicks={
        "I": {turn: [(0, 0), *kicks] for turn, kicks in I_KICKS.items()}
        | {turn: kicks[:2] for turn, kicks in HALF_KICKS.items()}
    },
    description="The Super Rotation System with a half turn, and I kicks that are alike on both sides.",
)

SPINS = SpinRule(
    "all-spins",
    SpinTable(T_SPIN, MINI, immobile="Mini spin", far_kicks=[(1, 2)]),
    description="T-spins, and a mini for any piece that turns into a spot where it cannot move.",
)

GRAVITY = GravityRule(
    "modern",
    GravityTable(every=10_000, rows=200, frames=True, rows_ramp=Ramp(35, after=120_000)),
    description="0.02 rows a frame, and faster each second after two minutes.",
)

LOCKING = LockRule(
    "modern", 30, resets=15, frames=True, description="30 frames, restarted by up to 15 moves."
)

COMBO = ComboRule("modern", hard_perfect=True, description="A streak; an all clear keeps back-to-back going.")

GARBAGE = GarbageRule(
    "modern",
    HoleTable(keep=1),
    delay=20,
    frames=True,
    on_lock=True,
    cap=8,
    cancel="oldest",
    opening=14,
    description="Up to 8 lines rise when a piece clears nothing; the lines of a packet share a hole.",
)


def log(number: float) -> Decimal:
    """To four decimals. None that is used here lies near enough a boundary for platforms to differ."""
    return Decimal(int(10_000 * math.log(number))) / 10_000


def chained_bonus(run: int) -> Decimal:
    """The first season's, for a run of back-to-backs."""
    whole, part = divmod(log(1 + 0.8 * run), 1)
    return round(1 + whole + (1 + part) / 3 * (run > 1), 4)


EARLIER_CLEARS = range(100)
SEASON_2 = AttackTable(
    (0, 0, 1, 2, 4, 5),
    spins={T_SPIN: (0, 2, 4, 6), "*": (0, 0, 1, 2, 4)},
    back_to_back={1: 1},
    combo_factor=(1, *(1 + Decimal(clears) / 4 for clears in EARLIER_CLEARS)),
    combo_least={clears + 1: log(1 + 1.25 * clears) for clears in EARLIER_CLEARS[2:]},
    factor_ramp=Ramp(Decimal("0.008"), after=180_000),
    dig=1,
    perfect=5,
    perfect_apart=True,
    surge_from=4,
    surge_packets=3,
)
SEASON_1 = replace(
    SEASON_2, back_to_back=(0, *map(chained_bonus, range(1, 200))), dig=0, perfect=10, surge_from=0
)
ATTACK = AttackRule("modern", SEASON_2, description="Combos multiply, and back-to-backs charge a surge.")
CHAINED_ATTACK = AttackRule(
    "chaining", SEASON_1, description="Combos multiply, and back-to-backs send ever more."
)

PRESET = Preset(
    "modern",
    {
        **rules.PRESET.settings,
        **dict.fromkeys(("gravity", "locking", "combo", "garbage", "attack"), "modern"),
        "rotation": ROTATION.id,
        "spins": SPINS.id,
        "scoring": "core:none",
        "targets": "rotate",
    },
)


@dataclass(frozen=True)
class BackToBack(Part):
    """Shows the run of back-to-backs."""

    id = "back-to-back"

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        run = max(0, seat.back_to_back - 1)
        return view.with_counter("B2B", run, Tone.ACCENT if run else Tone.PLAIN)


HELP = """\
Outlast the others. Two, three and four lines send 1, 2 and 4, and T-spins 2, 4 and 6. Any piece that turns into a \
spot where it cannot move makes a mini spin. Each clear in a row multiplies the next by a quarter more.

Spins, four lines and all clears keep back-to-back going, for a line more each. From B2B 4 they charge a surge, \
which is sent when a plain clear ends the run.

What you send cancels waiting garbage first, and twice as much in your first 14 pieces. Up to 8 lines rise when a \
piece clears nothing."""

MODE = StackerMode(
    "modern-versus",
    "Modern versus",
    group=rules.GROUP,
    description="Today's league rules: half turns, all spins, multiplying combos and surges.",
    help=HELP,
    preset="modern",
    settings={"opponents": 1, "opponent_bot": "greedy"},
    parts=[LastStanding(), BackToBack()],
    best="sent",
)
