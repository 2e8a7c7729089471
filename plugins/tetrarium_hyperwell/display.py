"""The whole screen of one game."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import tetrarium as t

from .actions import SWAP_VIEW
from .bot import best_landing
from .game import LAYERS_A_LEVEL
from .lessons import LESSONS
from .picture import ADVISED, FLASH, layer_cells, map_from_above, marks_at, preview, solid_well
from .pieces import EMPTY, shape_of
from .view import Locked, View

_FLASH_TIME, _NEWS_TIME = 220, 2000  # ms
_COMPASS = "", "down", "ana", "kata", "forward", "back", "left", "right"
_TURNS_IN_3D = "roll_left", "roll_right", "spin_left", "spin_right", "tip_forward", "tip_back"
_TURNS_IN_4D = "right_to_ana", "right_to_kata", "back_to_ana", "back_to_kata", "top_to_ana", "top_to_kata"
_ROWS_BESIDE_THE_MAP = 19


class WellDisplay(t.Display):
    _swapped = False
    _clear: Locked | None = None  # the last, while it is news
    _cleared_at: int | None = None  # once it has been shown

    def look(self, action: str) -> None:
        self._swapped = not self._swapped

    def notice(self, events: Sequence[Any]) -> None:
        for event in events:
            if isinstance(event, Locked) and event.layers:
                self._clear, self._cleared_at = event, None

    def page(self, view: View, room: t.Room, now: int) -> t.Page:
        marks, route = self._flash(view, now), ""
        if view.advised and view.piece:
            landing, route = best_landing(view)
            marks += marks_at(view.size, shape_of(view.piece).cells(landing), ADVISED)
        # Each well's compass names only the ways that it has.
        lengths = view.size[3], view.size[2], view.size[1], view.size[0]
        keys = [self.keys.get(way, "") * (lengths[index // 2] > 1) for index, way in enumerate(_COMPASS)]
        well = solid_well(view, marks, keys, self._swapped and view.size[2] > 1)
        side = self._figures(view, room, route) if view.lesson is None else self._lesson(view, room, route)
        return t.Page((well, *side), self._hints(view))

    def _flash(self, view: View, now: int) -> list[t.Marker]:
        """Lets the last clear grow older, and gives the marks of its layers while they still show."""
        if self._cleared_at is None:
            self._cleared_at = now
        if self._clear is None or now >= self._cleared_at + _NEWS_TIME:
            self._clear = self.wake = None
            return []
        flashing = self.effects and now < self._cleared_at + _FLASH_TIME
        self.wake = self._cleared_at + (_FLASH_TIME if flashing else _NEWS_TIME)
        cells = (cell for layer in self._clear.layers * flashing for cell in layer_cells(view.size, layer))
        return marks_at(view.size, cells, FLASH)

    def _figures(self, view: View, room: t.Room, route: str) -> list[t.Widget]:
        above = map_from_above(view, room.rows - _ROWS_BESIDE_THE_MAP)
        gain = f"+{self._clear.points:,}  " if self._clear else ""
        risen = self._clear is not None and self._clear.new_level
        goal = (view.layers // LAYERS_A_LEVEL + 1) * LAYERS_A_LEVEL
        turns = (self._keys(_TURNS_IN_3D), "turn in 3D"), (self._keys(_TURNS_IN_4D), "turn in 4D")
        return [
            preview(view.preview),
            t.Counter("Score", f"{gain}{view.score:,}", t.Tone.GOOD if gain else t.Tone.PLAIN),
            t.Counter("Level", str(view.level), t.Tone.GOOD if risen else t.Tone.PLAIN),
            t.Counter("Layers", f"{view.layers}/{goal}"),
            *((t.Rule("From above"), above) if above else ()),
            self._advice(route) if view.advised else t.Legend(turns),
        ]

    def _lesson(self, view: View, room: t.Room, route: str) -> list[t.Widget]:
        assert view.lesson is not None
        lesson = LESSONS[view.lesson]
        above = map_from_above(view, room.rows - _ROWS_BESIDE_THE_MAP) if view.size[2] > 1 else None
        if view.piece:
            verdict = self._advice(route)
        elif view.cells.strip(EMPTY):
            verdict = t.Text("Not quite. Once more, with advice.", t.Tone.WARNING, lines=2)
        else:
            verdict = t.Text("Cleared!", t.Tone.GOOD, lines=2)
        return [
            t.Heading(lesson.title),
            t.Text(lesson.text.format_map({action: f"[{key}]" for action, key in self.keys.items()})),
            verdict,
            *([above] if above else ()),
            t.Meter.counting("Lesson", view.lesson + 1, len(LESSONS)),
        ]

    def _advice(self, route: str) -> t.Text:
        runs = ((self.keys[action] or action, len(list(run))) for action, run in groupby(route.split()))
        keys = " ".join(f"{key}×{count}" if count > 2 else " ".join([key] * count) for key, count in runs)
        return t.Text(keys and f"Try {keys}", t.Tone.GOOD, lines=2)

    def _keys(self, actions: Sequence[str]) -> str:
        labels = [self.keys[action] for action in actions]
        return ("" if max(map(len, labels)) < 2 else " ").join(labels)

    def _hints(self, view: View) -> tuple[tuple[str, str], ...]:
        solid, four = view.size[1] > 1, view.size[2] > 1
        hints = (
            (self._keys(("left", "right", "forward", "back")[: 2 + 2 * solid]), "shift"),
            (self._keys(("ana", "kata")) * four, "ana, kata"),
            (self.keys["next_orientation"], "turn"),
            (self.keys["drop"], "drop"),
            (self.keys["down"], "down"),
            (self.keys[SWAP_VIEW] * four, "swap axes"),
        )
        return tuple(hint for hint in hints if hint[0])
