"""The rules."""

from collections.abc import Sequence
from typing import Any

import tetrarium as t

from .actions import DOWN, DROP, NUMBERS, route_of
from .kernel import Well
from .modes import SCORING, SCORING_PREFIX, sides_of
from .pieces import Pose, bag_for, empty_cells, entrances, shape_of
from .view import Locked, View, WellResult

LAYERS_A_LEVEL = 4
_FALL_TIMES = 3000, 2700, 2400, 2000, 1700, 1400, 1150, 950, 800, 650, 550, 450, 380, 320, 270, 230, 200  # ms
_LOCK_DELAY = 600  # ms
_SPARE_TICKS = 20  # beyond the well's height. A piece that kicks and slides keep up for longer is dropped.
_PREVIEW = 2


class WellGame(t.BasicGame):
    """A piece that moves in a well. A subclass says which pieces come, and what follows a lock.

    An input is an action's name, or a route: several of them with spaces between, taken all at once or not at all.
    Only the last may be "drop".
    """

    real_time = True

    @staticmethod
    def first_state(size: Sequence[int]) -> dict[str, Any]:
        well = {"size": list(size), "cells": empty_cells(size), "piece": "", "pose": []}
        return {**well, "pieces": 0, "layers": 0}

    def play(self, given: Any) -> list[Any] | None:
        state = self.state
        if not (isinstance(given, str) and state["piece"]):
            return None
        steps = given.split(" ")
        if drops := steps[-1] == DROP:
            steps.pop()
        well, shape, pose = self._well(), shape_of(state["piece"]), state["pose"]
        for step in steps:
            pose = well.moved(shape, pose, NUMBERS[step]) if step in NUMBERS else None
            if pose is None:
                return None
        state["pose"] = list(pose)
        if drops:
            return self._lock(dropped=True)
        self._moved(steps)
        return steps[-1:]

    def moves(self) -> list[str]:
        """A route to each place where the piece can be dropped, the shortest first."""
        if self.over or not self.state["piece"]:
            return []
        routes = self._well().routes(shape_of(self.state["piece"]), self.state["pose"], False)
        return [route_of(steps) for _, steps in routes]

    def view(self) -> View:
        state = self.state
        well = tuple(state["size"]), state["cells"], state["piece"], tuple(state["pose"])
        return View(*well, preview="", score=self.score or 0, level=0, layers=state["layers"], advised=False)

    def result(self) -> t.Result:
        basic, view = super().result(), self.view()
        figures = self.time, self.score, self.state["pieces"], view.layers, view.level
        return WellResult(basic.mode, basic.seed, basic.outcome, basic.reason, basic.hash, *figures)

    def _well(self) -> Well:
        return Well(self.state["size"], self.state["cells"])

    def _enter(self, letter: str) -> bool:
        """Brings a piece in, if there is room for it anywhere at the top."""
        well, shape = self._well(), shape_of(letter)
        pose = next((at for at in entrances(letter, tuple(self.state["size"])) if well.fits(shape, at)), None)
        self.state.update(piece=letter if pose else "", pose=list(pose or ()))
        return pose is not None

    def _lock(self, dropped: bool) -> list[Any]:
        state, well = self.state, self._well()
        letter, shape = state["piece"], shape_of(state["piece"])
        landing = well.landed(shape, state["pose"])
        state["cells"], cleared = well.locked(shape, landing, letter)
        state.update(piece="", pose=[], pieces=state["pieces"] + 1, layers=state["layers"] + len(cleared))
        return self._locked(letter, landing, cleared, dropped)

    def _moved(self, steps: list[str]) -> None:
        """The player has moved the piece."""

    def _locked(self, letter: str, landing: Pose, cleared: list[int], dropped: bool) -> list[Any]:
        """Goes on after a lock, and returns its events."""
        raise NotImplementedError


class Hyperwell(WellGame):
    """The game proper: a bag, gravity, levels and points, until the well is full."""

    def begin(self) -> dict[str, Any]:
        self._scoring = self.pinned_spec(t.ScoringRule, SCORING)
        self.score = 0
        self.state = self.first_state((*sides_of(self.options["floor"]), self.options["height"]))
        self.state.update(level=self.options["start_level"], bag=[], queue=[], combo=0, last_clear=0)
        self._deal()
        state: dict[str, Any] = self.state
        return state

    def wake(self) -> list[Any]:
        state = self.state
        if not state["piece"]:
            return []
        lower = self._well().moved(shape_of(state["piece"]), state["pose"], NUMBERS[DOWN])
        state["ticks"] += 1
        if state["ticks"] > state["size"][3] + _SPARE_TICKS or (lower is None and state["resting"]):
            return self._lock(dropped=False)
        state.update(pose=list(lower or state["pose"]), resting=lower is None)
        self._wait(_LOCK_DELAY if lower is None else self._fall_time())
        return []

    def view(self) -> View:
        preview, level = "".join(self.state["queue"]), self.state["level"]
        return super().view()._replace(preview=preview, level=level, advised=self.options["advice"])

    def _fall_time(self) -> int:
        return _FALL_TIMES[min(int(self.state["level"]), len(_FALL_TIMES) - 1)]

    def _wait(self, delay: int) -> None:
        if self.options["gravity"]:
            self.set_alarm(self.time + delay)

    def _deal(self) -> None:
        state = self.state
        while len(state["queue"]) <= _PREVIEW:
            state["bag"] = state["bag"] or bag_for(state["level"], tuple(state["size"]))
            state["queue"].append(state["bag"].pop(self.random(len(state["bag"]))))
        state.update(ticks=0, resting=False)
        if self._enter(state["queue"].pop(0)):
            self._wait(self._fall_time())
        else:
            self.end(t.Outcome.LOST, "The well is full")

    def _moved(self, steps: list[str]) -> None:
        """A move puts off the lock, and a step down starts the wait for the next afresh."""
        state = self.state
        state["resting"] = False
        if DOWN in steps and state["ticks"] < state["size"][3]:
            state["ticks"] += 1
            self._wait(self._fall_time())

    def _locked(self, letter: str, landing: Pose, cleared: list[int], dropped: bool) -> list[Any]:
        state = self.state
        state["combo"] = state["combo"] + 1 if cleared else 0
        points = self._points(letter, landing, cleared)
        self.score += points
        state["last_clear"] = len(cleared) or state["last_clear"]
        level = self.options["start_level"] + state["layers"] // LAYERS_A_LEVEL
        event = Locked(dropped, cleared, state["combo"], points, new_level=level > state["level"])
        state["level"] = level
        self._deal()
        return [event]

    def _points(self, letter: str, landing: Pose, cleared: list[int]) -> int:
        """The scoring rule is told of the lock as it would be in a flat well, with layers for lines."""
        state, rule = self.state, self._scoring
        lock = t.Lock(
            t=self.time,
            seat=0,
            piece=letter,
            cells=tuple((x, z) for x, _, _, z in shape_of(letter).cells(landing)),
            lines=len(cleared),
            rows=tuple(cleared),
            combo=state["combo"],
            combo_ends=None,
            level=state["level"],
            last_move="fall",
            kick=None,
            spin="",
            perfect=state["cells"] == empty_cells(state["size"]),
            previous=t.Clear(state["last_clear"], "") if state["last_clear"] else None,
            soft_dropped=0,
            hard_dropped=0,
        )
        values = {option.name: self.options[SCORING_PREFIX + option.name] for option in rule.options}
        return int(rule.points(lock, **values)) if rule.points else 0
