"""Keeps a canvas in step with the shell's frames, repainting only the widgets that changed."""

from tetrarium.views.frames import Placed, Rect, Room
from tetrarium_shell.look.theme import Scheme

from .boards import SCALES
from .canvas import BLANK, Canvas
from .inks import Look
from .lines import padded
from .painters import paint


class Stage:
    def __init__(self, columns: int, rows: int, look: Look) -> None:
        self.canvas = Canvas(columns, rows, look)
        self.room = Room(columns, rows, SCALES)
        self._shown: dict[tuple[Rect, type], Placed] = {}

    def show(self, frame: list[Placed], scheme: Scheme | None = None) -> str:
        """Returns what to write to the terminal."""
        canvas = self.canvas
        if scheme is not None and scheme is not canvas.look.scheme:
            self.canvas = canvas = Canvas(canvas.columns, canvas.rows, canvas.look._replace(scheme=scheme))
            self._shown = {}
        before, self._shown = self._shown, {(placed.rect, type(placed.widget)): placed for placed in frame}
        damaged = [rect for rect, _ in before.keys() - self._shown.keys()]
        for rect in damaged:
            for y in range(rect.y, rect.y + rect.height):
                canvas.put(rect.x, y, [BLANK] * rect.width)
        for key, placed in self._shown.items():
            rect = placed.rect
            if before.get(key) != placed or (damaged and rect.overlaps_any(damaged)):
                lines = paint(placed, canvas.look)
                for y, line in enumerate((lines + [[]] * rect.height)[: rect.height], rect.y):
                    canvas.put(rect.x, y, line if len(line) == rect.width else padded(line, rect.width))
                damaged.append(rect)
        return canvas.changes()
