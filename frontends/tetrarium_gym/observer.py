"""A falling-block seat as a flat array."""

import numpy as np
from numpy.typing import NDArray

from tetrarium.stacker.rules.ruleset import RuleSet
from tetrarium.stacker.sim.seat import Seat

_FILLED = bytes(kind != ord(".") for kind in range(256))


class Observer:
    def __init__(self, rules: RuleSet) -> None:
        self._rules, self._names = rules, list(rules.pieces)
        self._cells = rules.shown_rows * rules.width
        slots = (1 + rules.previews + rules.hold) * len(self._names)
        self.high = np.array([2] * self._cells + [1] * slots + [3, 255, 255, 1, 255, 255], np.uint8)
        self.size = len(self.high)

    def observe(self, seat: Seat) -> NDArray[np.uint8]:
        rules, field, state = self._rules, seat.field, seat.state
        seen = np.zeros(self.size, np.uint8)
        board = seen[: self._cells].reshape(-1, rules.width)[::-1]
        board.flat = np.frombuffer(field.to_bytes()[: self._cells].translate(_FILLED), np.uint8)
        for x, y in field.cells if field.piece else ():
            if y < rules.shown_rows:
                board[y, x] = 2
        queue = state.piece_queue
        names = [field.piece and field.piece.name, *queue.queue[: rules.previews], *[queue.held] * rules.hold]
        for slot, name in enumerate(names):
            if name:
                seen[self._cells + slot * len(self._names) + self._names.index(name)] = 1
        seen[-6:-3] = field.position if field.piece else 0
        seen[-3:] = (
            rules.hold and queue.may_hold,
            min(255, state.combo.counter),
            min(255, state.pending.lines),
        )
        return seen
