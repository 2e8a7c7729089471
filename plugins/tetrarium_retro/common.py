"""What the two games share."""

from dataclasses import dataclass

from tetrarium import Action, ComboRule, GarbageRule, HoleTable, Part, SeatControl, SeatView, parameter

GROUP = "Retro"
MODERN_KEYS = Action.HARD_DROP, Action.WALL_LEFT, Action.WALL_RIGHT
COMBO = ComboRule("retro", description="Runs for as long as every piece clears.")
GARBAGE = GarbageRule(
    "retro", HoleTable(keep=1), on_lock=True, description="Rises when a piece clears nothing, with one hole."
)
SETTINGS = {"visible_rows": 20, "previews": 1, "combo": COMBO.id, "garbage": GARBAGE.id}
# Each game has one rule of each of these kinds, named after it.
OWN_RULES = "rotation", "randomizer", "gravity", "locking", "delays", "handling", "progression", "scoring"


def quarter_turns(*kicks: tuple[int, int]) -> dict[str, tuple[tuple[int, int], ...]]:
    """The same kicks for every quarter turn, and no half turn."""
    return dict.fromkeys(("0R", "R2", "2L", "L0", "0L", "L2", "2R", "R0"), kicks)


@dataclass(frozen=True)
class Ghost(Part):
    """The ghost piece shows only below a level."""

    id = "ghost"

    below: int = parameter(0, 0, 1000, help="the level from which there is no ghost piece")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view if seat.level < self.below else view.with_board(ghost=())


@dataclass(frozen=True)
class LevelReached(Part):
    """The results and records tell the level that was reached."""

    id = "level-reached"

    def sum_up(self, seat: SeatControl) -> str:
        return f"level {seat.level}"
