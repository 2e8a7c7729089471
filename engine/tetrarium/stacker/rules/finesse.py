"""Finesse: the fewest presses of shifts and turns that take a piece to a place."""

from collections import deque
from collections.abc import Collection, Iterable

from ...kernels.playfield import Field
from ...views.strokes import Stroke
from .inputs import Action, Key

TURNS = {Action.CW: 1, Action.CCW: 3, Action.HALF: 2}
_SHIFTS = {Action.LEFT: -1, Action.RIGHT: 1, Action.WALL_LEFT: -1, Action.WALL_RIGHT: 1}
_HELD = {Action.WALL_LEFT: Action.LEFT, Action.WALL_RIGHT: Action.RIGHT}
_WORDS = {
    Action.WALL_LEFT: "hold left",
    Action.WALL_RIGHT: "hold right",
    Action.SOFT_DROP: "soft drop",
    Action.CW: "turn right",
    Action.CCW: "turn left",
    Action.HALF: "half turn",
}


def is_counted(key: Key) -> bool:
    """Whether it is a press of a shift or a turn. A key that is held counts once."""
    return key.stroke is not Stroke.RELEASE and (key.action in TURNS or key.action in _SHIFTS)


def count_of(keys: Iterable[Action]) -> int:
    return sum(key in TURNS or key in _SHIFTS for key in keys)


def spelt(keys: Iterable[Action]) -> str:
    return ", ".join(_WORDS.get(key, key.value) for key in keys) or "just drop"


def shortest_keys(
    field: Field, cells: Iterable[tuple[int, int]], actions: Collection[Action], spin: bool = False
) -> list[Action] | None:
    """The keys that take the field's piece to where a hard drop locks it on `cells`; None if there are none.

    A wall move stands for a shift that is held. Soft drops cost nothing, but are used only where there is no way
    without them. With `spin`, a turn must be the last thing that moves the piece.
    """
    keys = [key for key in (*_SHIFTS, *TURNS) if key in actions or _HELD.get(key) in actions]
    goal = frozenset(cells)
    for rows in (0, field.height, 1):
        if (found := _search(field.copy(), goal, keys, spin, rows)) is not None:
            return found
    return None


def _search(
    field: Field, goal: frozenset[tuple[int, int]], keys: list[Action], spin: bool, rows: int
) -> list[Action] | None:
    """Breadth first, where a soft drop takes the piece down by at most `rows`."""
    piece = field.piece
    if piece is None:
        return None
    waiting: deque[tuple[tuple[int, int, int], tuple[Action, ...]]] = deque([(field.position, ())])
    seen = set()
    while waiting:
        position, way = waiting.popleft()
        field.place(piece, *position)
        arrived = not spin or (field.grounded and bool(way) and way[-1] in TURNS)
        if arrived and goal.issuperset(field.landing.cells):
            return list(way)
        if position in seen:
            continue
        seen.add(position)
        if rows and (field.fall() if rows == 1 else field.drop()):
            goes_on = way[-1:] == (Action.SOFT_DROP,)
            waiting.appendleft((field.position, way if goes_on else (*way, Action.SOFT_DROP)))
        for key in keys:
            field.place(piece, *position)
            if _press(field, key):
                waiting.append((field.position, (*way, key)))
    return None


def _press(field: Field, key: Action) -> bool:
    """Whether the piece moved."""
    if key in TURNS:
        return field.turn(TURNS[key]) is not None
    moved = field.shift(_SHIFTS[key])
    while key in _HELD and field.shift(_SHIFTS[key]):
        pass
    return moved
