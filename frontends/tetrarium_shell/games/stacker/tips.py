"""Explains the combo timer beside it, until the player has shown that they have the knack."""

from msgspec.structs import replace

from tetrarium.views.arena import SeatView

from ...context import Context

_KNACK = 4


def with_tip(context: Context, view: SeatView) -> SeatView:
    combo = view.combo
    context.best_combo = max(context.best_combo, combo.count)
    if (
        view.note
        or combo.left is None
        or context.best_combo >= _KNACK
        or not context.preferences["general.tips"]
    ):
        return view
    return replace(
        view,
        note="Clear again before time runs out!" if combo.count else "Clear a line to start the combo timer.",
    )
