"""A whole rule set, after Sega's arcade game of 1988: one turn key, no kicks, a ceiling, and levels on a timer.

tetrarium play sega --watch sega.py
"""

from dataclasses import dataclass

import tetrarium as t

LAST_LEVEL = 99
FRAMES_A_ROW = 48, 24, 18, 15, 12, 10, 8, 6, 4, 2, 10, 8, 6, 4, 2, 1
POINTS = 0, 100, 400, 900, 2000

ROTATION = t.RotationSystem(
    "sega",
    {turn: [(0, 0)] for turn in ("0L", "L2", "2R", "R0")},  # a turn that has no offsets cannot be made
    spawn_row=18,
    piece_spawn_rows={"I": 19},
    shapes={
        "T": [".../###/.#.", ".#./##./.#.", ".../.#./###", ".#./.##/.#."],
        "J": [".../###/..#", ".#./.#./##.", ".../#../###", ".##/.#./.#."],
        "L": [".../###/#..", "##./.#./.#.", ".../..#/###", ".#./.#./.##"],
        "S": [".../.##/##.", "#../##./.#."],
        "Z": [".../##./.##", "..#/.##/.#."],
        "I": ["..../####/..../....", "..#./..#./..#./..#."],
    },
)


def points(lock):
    """A function, as a table's points grow with every level, and these with every second one."""
    return (POINTS[lock.lines] * (10 if lock.perfect else 1) + lock.soft_dropped) * min(
        5, lock.level // 2 + 1
    )


@dataclass(frozen=True)
class Ceiling(t.Part):
    """A piece cannot turn through the top of the field."""

    id = "ceiling"

    rows: int = t.parameter(20, 20, 40, help="rows below the ceiling")

    def rewrite(self, seat, action):
        field = seat.field  # a copy, on which to try the turn
        if action is t.Action.CCW and field.piece is not None and field.turn(-1) is not None:
            return action if max(y for _, y in field.cells) < self.rows else None
        return action


@dataclass(frozen=True)
class TimedLevels(t.Part):
    """Four lines bring a level, and so does a piece that clears nothing once the level's time is up."""

    id = "timed-levels"
    reacts_to = (t.Lock,)

    def start(self, seat):
        seat.memory.update(lines=0, since=0)
        seat.set_level(seat.start_level)

    def react(self, seat, lock):
        frames = 256 * (14 if seat.level in (0, 9, 10) or seat.level >= 15 else 9)
        seat.memory["lines"] += lock.lines
        is_late = not lock.lines and seat.time - seat.memory["since"] >= frames * 1000 // 60
        if seat.memory["lines"] >= 4 or is_late:
            seat.memory.update(lines=0, since=seat.time)
            seat.set_level(min(LAST_LEVEL, seat.level + 1))

    def show(self, seat, view):
        return view.with_counter("Level", seat.level).with_board(ghost=())

    def sum_up(self, seat):
        return f"level {seat.level}"


@t.hookimpl
def tetrarium_rotation_systems():
    return [ROTATION]


@t.hookimpl
def tetrarium_randomizers():
    return [t.Randomizer("sega", t.HistoryDeal())]


@t.hookimpl
def tetrarium_gravity_rules():
    return [t.GravityRule("sega", t.GravityTable(FRAMES_A_ROW, frames=True))]


@t.hookimpl
def tetrarium_lock_rules():
    return [t.LockRule("sega", 30, frames=True, fall_resets=True)]


@t.hookimpl
def tetrarium_delay_rules():
    return [t.DelayRule("sega", entry=30, clear=42, frames=True)]


@t.hookimpl
def tetrarium_handling_rules():
    lacks = ["hard_drop", "wall_left", "wall_right"]
    return [t.HandlingRule("sega", das=20, arr=1, soft_drop=1, frames=True, lacks=lacks)]


@t.hookimpl
def tetrarium_scoring_rules():
    return [t.ScoringRule("sega", points, max_lines=4, limit=999_999)]


@t.hookimpl
def tetrarium_modes():
    own = dict.fromkeys(
        ["rotation", "randomizer", "gravity", "locking", "delays", "handling", "scoring"], "sega"
    )
    return [
        t.StackerMode(
            "sega",
            "Arcade 1988",
            description="One turn key, no kicks, and a level that rises even if you clear nothing.",
            help="Pieces turn only anticlockwise, and not through the ceiling. Four lines, or time, bring a level.",
            preset="guideline",
            settings={**own, "previews": 1, "hold": False, "spins": "none"},
            parts=[Ceiling(), TimedLevels()],
        )
    ]
