"""A run's revisions, its log and its result. Reading these needs no NumPy."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.game import LogEntry, Result


class Revision(NamedTuple):
    """How the machine played at one time. A run keeps the revision that it began under."""

    number: int
    swaps_places: bool  # an unarmed bump gets past a creature
    throws: bool
    hunts_fairly: bool  # hunters vary their steps, search, tire and go home
    warns_first: bool  # no creature hits a player who did not have it in sight before moving
    hashes_minds: bool  # the hash covers what creatures remember, and their random streams


# One is added when the same moves would play differently, or the facts that are hashed change.
REVISIONS = {
    1: Revision(
        1, swaps_places=False, throws=False, hunts_fairly=False, warns_first=False, hashes_minds=False
    ),
    2: Revision(2, swaps_places=True, throws=True, hunts_fairly=True, warns_first=True, hashes_minds=True),
}
MACHINE_REVISION = max(REVISIONS)


class MoveLog(Sequence[LogEntry]):
    """A run's log, which is kept as a byte for each move."""

    def __init__(self, moves: bytes | bytearray) -> None:
        self.moves = moves

    def __len__(self) -> int:
        return len(self.moves)

    def __getitem__(self, index: Any) -> Any:
        turns = range(len(self.moves))[index]
        return (
            [self[turn] for turn in turns]
            if isinstance(turns, range)
            else LogEntry(turns + 1, 0, self.moves[turns])
        )


class RunResult(Result, frozen=True):
    name: str
    turns: int
    levels: int  # cleared
