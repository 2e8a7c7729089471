"""What differs between the revisions of the falling-block machine. Every one of them still plays."""

from typing import NamedTuple


class Revision(NamedTuple):
    """Add one whenever the same inputs would play differently, or the facts that are hashed change."""

    number: int
    cut_holds_resumed_shift: (
        bool  # the DAS cut delay also holds back a direction that takes over from another
    )
    spawn_turn_gives_way: bool  # a preferred spawn turn that the stack blocks falls back to the usual one
    refuses_unfit_parts: bool  # a board that a part could not set up is refused before the round, not in it
    leeway: int  # multiplies the limits of `workload`; revision 1's games were recorded with none


REVISIONS = {
    revision.number: revision
    for revision in (
        Revision(
            1, cut_holds_resumed_shift=False, spawn_turn_gives_way=False, refuses_unfit_parts=False, leeway=50
        ),
        Revision(
            2, cut_holds_resumed_shift=True, spawn_turn_gives_way=True, refuses_unfit_parts=True, leeway=1
        ),
    )
}
MACHINE_REVISION = max(REVISIONS)  # which new games are played under
