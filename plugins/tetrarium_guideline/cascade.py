"""Guideline rules, except that after a clear each connected group of cells falls, and may clear again."""

from dataclasses import dataclass, replace

from tetrarium import (
    ClearLines,
    DelayRule,
    Event,
    Levels,
    Lock,
    Part,
    ScoringRule,
    SeatControl,
    SeatView,
    StackerMode,
    Tone,
)

from . import rewards, rules

# A line of a chain's second clear is worth more than a line of a quad, and each further clear more again.
SCORING = ScoringRule(
    "cascade",
    replace(rewards.POINTS, chain=(0, 300, 600, 1000, 1500, 2000)),
    description="As the guideline, with 300 to 2,000 for each line that a chain goes on to clear.",
)
DELAYS = DelayRule("cascade", clear=250, description="A quarter of a second for each clear of a chain.")


@dataclass(frozen=True)
class Chains(Part):
    """Shows the longest chain so far, and tells it in the results."""

    id = "chains"
    reacts_to = (Lock,)

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and event.chain:
            seat.memory["longest"] = max(seat.memory.get("longest", 0), len(event.chain) + 1)

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        longest = seat.memory.get("longest", 0)
        return view.with_counter("Chain", longest, Tone.ACCENT if longest else Tone.PLAIN)

    def sum_up(self, seat: SeatControl) -> str:
        return f"chain of {seat.memory['longest']}" if seat.memory else ""


HELP = """\
Clear 150 lines. After a clear, cells that touch side by side or end to end fall together until they rest. If they \
fill a row it clears too, and so on: that is a chain.

Each line of a chain's second clear scores 300, and those of later ones 600, 1,000, 1,500 and 2,000, all times the \
level. So leave a gap in a low row, and build loose cells above it on a row that you can clear."""

MODE = StackerMode(
    "cascade",
    "Cascade",
    group=rules.GROUP,
    description="After a clear, loose cells fall and may clear again. Chains score the most.",
    help=HELP,
    preset="guideline",
    settings={"gravity": "guideline", "clearing": "groups", "scoring": "cascade", "delays": "cascade"},
    parts=[Chains(), Levels(), ClearLines(150)],
)
