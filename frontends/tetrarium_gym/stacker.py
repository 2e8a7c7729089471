"""Falling blocks as a Gymnasium environment."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from tetrarium.core.errors import InputError
from tetrarium.core.machine import BPM
from tetrarium.kernels.placement import Placement
from tetrarium.stacker.bots.stepper import MatchStepper
from tetrarium.stacker.sim.batch import Observer
from tetrarium.tools.stepping import SteppedGame

from .actions import STEP_TIME, KeyActions, actions_named
from .checks import METADATA, action_number, checked_render_mode
from .rounds import Rewards, Rounds, await_verdict

Observation = NDArray[np.uint8]


class StackerEnv(gymnasium.Env[Observation, Any]):
    """One seat of any falling-block mode. The mode's own opponents are played by their bots.

    `actions` is "placements" or "keys". `options`, `bpm` and `plugins` are as for `tetrarium.start`, and
    `step_time` is the ms that pass after each key. `rewards` weighs `lines`, `score`, `sent`, `pieces`, `won` and
    `lost`; by default a line is worth 1.
    """

    metadata = METADATA

    def __init__(
        self,
        mode: str = "practice",
        actions: str = "placements",
        options: Mapping[str, object] | None = None,
        *,
        rewards: Mapping[str, float] | None = None,
        step_time: int = STEP_TIME.default,
        bpm: int = BPM.default,
        plugins: Iterable[object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self.rounds = Rounds(mode, options, bpm, plugins, ["Agent"])
        self.rewards = Rewards.of({"lines": 1} if rewards is None else rewards)
        rules = self.rounds.rules
        self.actions = actions_named(actions, rules, step_time)
        self._observer = Observer(self.rounds.template)
        self.board_shape = rules.shown_rows, rules.width
        self.action_space = spaces.Discrete(self.actions.count)
        self.observation_space = spaces.Box(0, self._observer.high, dtype=np.uint8)
        self._stepper: MatchStepper | None = None
        self._game: SteppedGame | None = None
        self._earned = 0.0

    @property
    def game(self) -> SteppedGame:
        """The episode's game, to save, print or copy."""
        self._game = self._game or SteppedGame(self._started())
        return self._game

    @property
    def key_names(self) -> list[str]:
        """What each action does, in play by keys."""
        if not isinstance(self.actions, KeyActions):
            raise InputError('only actions="keys" has names')
        return list(self.actions.names)

    @property
    def placements(self) -> dict[int, Placement]:
        """The legal actions and what they do, in play by placements."""
        self._started()
        return self.actions.placements(0)

    def twin(self) -> Self:
        """Another like this one, which has not been reset, without loading the rules again."""
        return deepcopy(self, {id(shared): shared for shared in (self.rounds, self._observer)})

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """With a seed, the game is the one that `tetrarium.start` gives for it."""
        super().reset(seed=seed)
        stepper = self.rounds.start(self.np_random.bit_generator.random_raw() if seed is None else seed)
        self._stepper, self._game, self._earned = stepper, None, self.rewards.so_far(stepper.seat)
        return self._observer.observe(stepper.seat), self._info(stepper)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        stepper, number = self._started(), action_number(action, self.actions.count)
        match, seat, reward = stepper.game, stepper.seat, 0.0
        if not (over := match.over or not seat.playing):
            self.actions.play_alone(stepper, number)
            if over := match.over or not seat.playing:
                await_verdict(stepper)
                reward = self.rewards.at_end(match, seat)
            earned = self.rewards.so_far(seat)
            reward, self._earned = reward + earned - self._earned, earned
        return self._observer.observe(seat), reward, over, False, self._info(stepper)

    def render(self) -> str | None:
        return None if self.render_mode is None else str(self.game)

    def close(self) -> None:
        if self._stepper is not None:
            self._stepper.runner.close()

    def _started(self) -> MatchStepper:
        if self._stepper is None:
            raise ResetNeeded("there is no game until `reset` is called")
        return self._stepper

    def _info(self, stepper: MatchStepper) -> dict[str, Any]:
        info = self.actions.info(stepper, 0)
        info["lines"], info["pieces"] = stepper.seat.lines, stepper.seat.pieces
        return info
