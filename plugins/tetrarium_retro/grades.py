"""Master's sections, grades and goal."""

from dataclasses import dataclass
from decimal import Decimal

from tetrarium import Event, Lock, Meter, Part, SeatControl, SeatView, Tone

SECTION = 100
LAST_LEVEL = 999
# The points that each needs.
GRADES = {
    "9": 0, "8": 400, "7": 800, "6": 1400, "5": 2000, "4": 3500, "3": 5500, "2": 8000, "1": 12_000,
    "S1": 16_000, "S2": 22_000, "S3": 30_000, "S4": 40_000, "S5": 52_000,
    "S6": 66_000, "S7": 82_000, "S8": 100_000, "S9": 120_000,
}  # fmt: skip
# The top grade needs each of these levels by that second, with those points.
CHECKPOINTS = (300, 255, 12_000), (500, 450, 40_000), (LAST_LEVEL, 810, 126_000)


def grade_for(score: Decimal, checkpoints_met: int) -> str:
    if checkpoints_met == len(CHECKPOINTS):
        return "GM"
    return next((grade for grade, needed in reversed(GRADES.items()) if score >= needed), "9")


@dataclass(frozen=True)
class Grades(Part):
    """Reach level 999 to win. Points and pace earn a grade."""

    id = "grades"
    reacts_to = (Lock,)

    def start(self, seat: SeatControl) -> None:
        seat.memory.update(reached=0, met=0)

    def react(self, seat: SeatControl, event: Event) -> None:
        memory = seat.memory
        for level, seconds, points in CHECKPOINTS[memory["reached"] :]:
            if seat.level >= level:
                memory["reached"] += 1
                memory["met"] += seat.time <= 1000 * seconds and seat.stats.score >= points
        if seat.level >= LAST_LEVEL:
            seat.win(f"Reached level {LAST_LEVEL}")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        level, score = seat.level, seat.stats.score
        section = min(level, LAST_LEVEL) // SECTION
        end = min(LAST_LEVEL, SECTION * (section + 1))
        tone = Tone.WARNING if level == end - 1 else Tone.GOOD  # only a clear goes on from there
        view = view.with_goal(
            Meter("Level", f"{level}/{end}", level % SECTION, end - SECTION * section, tone)
        )
        view = view.with_counter("Section", section + 1)
        view = view.with_counter("Grade", grade_for(score, seat.memory["met"]), Tone.ACCENT)
        needed = next((points for points in GRADES.values() if points > score), None)
        return view if needed is None else view.with_counter("Next at", f"{needed:,}")

    def sum_up(self, seat: SeatControl) -> str:
        return f"grade {grade_for(seat.stats.score, seat.memory['met'])}"
