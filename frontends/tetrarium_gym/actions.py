"""The two ways in which an agent plays falling blocks: a key a step, or a placement a step."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tetrarium.core.errors import InputError, unknown
from tetrarium.core.options import Whole
from tetrarium.kernels.placement import Placement
from tetrarium.stacker.bots.stepper import MatchStepper
from tetrarium.stacker.rules.inputs import Action, Key
from tetrarium.stacker.rules.ruleset import RuleSet
from tetrarium.stacker.sim.batch import tap
from tetrarium.tools.stepping import plain_whole

STEP_TIME = Whole("step_time", 50, 1, 10_000)
_KEYS = "left right cw ccw half soft_drop hard_drop hold"


class KeyActions:
    """0 does nothing, and each other number taps one of the keys that the rules have. Then `step_time` ms pass."""

    def __init__(self, rules: RuleSet, step_time: int) -> None:
        working = [Action(name) for name in _KEYS.split() if name in rules.actions]
        self.keys = [None, *map(Key, working)]
        self.names = ["nothing", *map(str, working)]
        self.count = len(self.keys)
        self.step_time: int = STEP_TIME.parse(plain_whole(step_time))

    def play(self, stepper: MatchStepper, actions: Mapping[int, int]) -> None:
        runner, now = stepper.runner, stepper.game.time
        for seat, action in actions.items():
            if (key := self.keys[action]) is not None:
                runner.send(now, seat, key)
        runner.advance(now + self.step_time)

    def play_alone(self, stepper: MatchStepper, action: int) -> None:
        """For the only agent."""
        if len(stepper.game.seats) == 1:
            tap(stepper.game, self.keys[action], self.step_time)
        else:
            self.play(stepper, {0: action})

    def info(self, stepper: MatchStepper, seat: int) -> dict[str, Any]:
        return {}

    def placements(self, seat: int) -> dict[int, Placement]:
        raise InputError('only actions="placements" has placements')


class PlacementActions:
    """A number is an index into an array of `shape`: hold, spin, rotation, row and column."""

    def __init__(self, rules: RuleSet) -> None:
        self.shape = 1 + rules.hold, 1 + (rules.spins.id != "none"), 4, rules.shown_rows, rules.width
        self.count = int(np.prod(self.shape))
        self._legal: dict[int, dict[int, Placement]] = {}  # by seat, as `info` last found them

    def play(self, stepper: MatchStepper, actions: Mapping[int, int]) -> None:
        seats = stepper.game.seats
        stepper.play(
            {i: self._legal[i].get(action) or seats[i].field.landing for i, action in actions.items()}
        )

    def play_alone(self, stepper: MatchStepper, action: int) -> None:
        self.play(stepper, {0: action})

    def info(self, stepper: MatchStepper, seat: int) -> dict[str, Any]:
        legal = self._legal[seat] = {}
        own, rules = stepper.game.seats[seat], stepper.runner.situations.rules
        _, spins, rotations, rows, width = self.shape
        for move in stepper.situation_of(own).moves() if own.playing and not stepper.game.over else ():
            rotation, x, y, _ = move
            if y < rows:
                number = (
                    ((move.hold * spins + bool(move.spin)) * rotations + rotation) * rows + y
                ) * width + x
                other = legal.setdefault(number, move)
                if other is not move and rules.points(1, spin=move.spin) > rules.points(1, spin=other.spin):
                    legal[number] = move
        mask = np.zeros(self.count, np.int8)
        mask[list(legal)] = 1
        return {"action_mask": mask}

    def placements(self, seat: int) -> dict[int, Placement]:
        return self._legal[seat]


def actions_named(name: str, rules: RuleSet, step_time: int) -> KeyActions | PlacementActions:
    if name not in ("keys", "placements"):
        raise unknown("kind of actions", name, ["keys", "placements"])
    return KeyActions(rules, step_time) if name == "keys" else PlacementActions(rules)
