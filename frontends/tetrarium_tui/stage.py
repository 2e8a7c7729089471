"""Keeps a canvas in step with the shell's frames, repainting only the widgets that changed."""

from tetrarium_shell.layout.frame import Placed, Rect, Room

from .boards import SCALES
from .canvas import BLANK, Canvas, Look
from .lines import padded
from .painters import paint


class Stage:
    def __init__(self, columns: int, rows: int, look: Look) -> None:
        self.canvas = Canvas(columns, rows, look)
        self.room = Room(columns, rows, SCALES)
        self._shown: dict[tuple[Rect, type], Placed] = {}

    def show(self, frame: list[Placed]) -> str:
        """Returns what to write to the terminal."""
        before, self._shown = self._shown, {(placed.rect, type(placed.widget)): placed for placed in frame}
        damaged = [rect for rect, _ in before.keys() - self._shown.keys()]
        for rect in damaged:
            for y in range(rect.y, rect.y + rect.height):
                self.canvas.put(rect.x, y, [BLANK] * rect.width)
        for key, placed in self._shown.items():
            rect = placed.rect
            if before.get(key) != placed or (damaged and any(map(rect.overlaps, damaged))):
                lines = paint(placed, self.canvas.look)
                for row in range(rect.height):
                    self.canvas.put(
                        rect.x, rect.y + row, padded(lines[row] if row < len(lines) else [], rect.width)
                    )
                damaged.append(rect)
        return self.canvas.changes()
