"""Falling blocks done the slow, obvious way, on sets of cells, for the kernels to be compared with."""

from dataclasses import dataclass
from functools import cached_property


def cells_of(rows):
    return {(x, y) for y, row in enumerate(reversed(rows)) for x, kind in enumerate(row) if kind != "."}


@dataclass
class Oracle:
    """A state is (rotation, x, y), where x and y place the piece's whole turning box."""

    width: int
    height: int
    box: list
    kicks: dict
    spawn_row: int

    @cached_property
    def poses(self):
        """The cells within the box, after each number of clockwise turns."""
        poses = [cells_of(self.box)]
        for _ in range(3):
            poses.append({(y, len(self.box) - 1 - x) for x, y in poses[-1]})
        return poses

    def cells(self, state):
        rotation, left, bottom = state
        return frozenset((left + x, bottom + y) for x, y in self.poses[rotation])

    def fits(self, board, state):
        rotation, left, bottom = state
        for dx, dy in self.poses[rotation]:
            x, y = left + dx, bottom + dy
            if not (0 <= x < self.width and 0 <= y < self.height) or (x, y) in board:
                return False
        return True

    def spawn(self):
        return 0, (self.width - len(self.box)) // 2, self.spawn_row - min(y for _, y in cells_of(self.box))

    def press(self, board, state, key):
        rotation, x, y = state
        if key in ("cw", "half", "ccw"):
            new = (rotation + {"cw": 1, "half": 2, "ccw": 3}[key]) % 4
            tries = [(new, x + dx, y + dy) for dx, dy in self.kicks.get((rotation, new), ())]
        else:
            tries = [(rotation, x + (key == "right") - (key == "left"), y - (key == "soft_drop"))]
        return next((each for each in tries if self.fits(board, each)), state)

    def dropped(self, board, state):
        while (lower := self.press(board, state, "soft_drop")) != state:
            state = lower
        return state

    def placements(self, board, start):
        seen = {start} if self.fits(board, start) else set()
        todo = list(seen)
        for state in todo:
            for key in ("left", "right", "soft_drop", "cw", "ccw", "half"):
                if (new := self.press(board, state, key)) not in seen:
                    seen.add(new)
                    todo.append(new)
        return {self.cells(state) for state in seen if self.press(board, state, "soft_drop") == state}

    def locked(self, board, cells):
        board = board | cells
        full = sorted({y for _, y in cells if all((x, y) in board for x in range(self.width))})
        return {(x, y - sum(row < y for row in full)) for x, y in board if y not in full}, tuple(full)

    def perft(self, board, depth):
        found = self.placements(board, self.spawn())
        return (
            len(found)
            if depth == 1
            else sum(self.perft(self.locked(board, cells)[0], depth - 1) for cells in found)
        )
