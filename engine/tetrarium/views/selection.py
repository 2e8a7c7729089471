"""Which row of a list is selected."""

from collections.abc import Sequence

from .screen import Command, Point, ScreenInput

_STEPS = {Command.UP: -1, Command.DOWN: 1, Command.PAGE_UP: -10, Command.PAGE_DOWN: 10}


def moved_selection(selected: int, given: ScreenInput | None, selectable: Sequence[int]) -> int:
    """The selection after an input. Single steps wrap round; pages stop at the ends."""
    if isinstance(given, Point) and given.index in selectable:
        return given.index
    if not selectable:
        return selected
    position = min(range(len(selectable)), key=lambda i: abs(selectable[i] - selected))
    step = _STEPS.get(given, 0) if isinstance(given, Command) else 0
    if abs(step) == 1:
        return selectable[(position + step) % len(selectable)]
    return selectable[max(0, min(len(selectable) - 1, position + step))]
