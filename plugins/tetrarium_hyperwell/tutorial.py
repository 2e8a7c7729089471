"""The tutorial: one lesson after another, with no gravity, each tried until it is done."""

from typing import Any

import tetrarium as t

from .game import WellGame
from .lessons import LESSONS
from .pieces import EMPTY, Pose, empty_cells
from .view import Locked, View

_WAIT = "wait"  # the one move between lessons, for a program that must always make one
_HEIGHT = 7
_PAUSE = 900  # ms in which the player sees how a drop came out


class Tutorial(WellGame):
    def begin(self) -> dict[str, Any]:
        self.state = {**self.first_state((1, 1, 1, 1)), "lesson": 0, "misses": 0}
        self._set_out()
        state: dict[str, Any] = self.state
        return state

    def play(self, given: Any) -> list[Any] | None:
        return [] if given == _WAIT and not self.state["piece"] else super().play(given)

    def moves(self) -> list[str]:
        return super().moves() if self.state["piece"] or self.over else [_WAIT]

    def wake(self) -> None:
        state = self.state
        if not state["cells"].strip(EMPTY):
            state.update(lesson=state["lesson"] + 1, misses=0)
        self._set_out()

    def view(self) -> View:
        return super().view()._replace(lesson=self.state["lesson"], advised=self.state["misses"] > 0)

    def _set_out(self) -> None:
        lesson = LESSONS[self.state["lesson"]]
        size = [*lesson.floor, _HEIGHT]
        self.state.update(size=size, cells=lesson.cells.ljust(len(empty_cells(size)), EMPTY))
        self._enter(lesson.piece)

    def _locked(self, letter: str, landing: Pose, cleared: list[int], dropped: bool) -> list[Any]:
        state, events = self.state, [Locked(dropped, cleared, combo=1, points=0, new_level=False)]
        self.set_alarm(self.time + _PAUSE)
        if state["cells"].strip(EMPTY):
            state["misses"] += 1
            return [*events, "missed"]
        if state["lesson"] == len(LESSONS) - 1:
            self.end(t.Outcome.WON, "You have finished every lesson")
        return events
