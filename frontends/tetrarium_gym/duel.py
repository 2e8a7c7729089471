"""Falling blocks between agents, as a PettingZoo environment."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from tetrarium.core.errors import quoted
from tetrarium.core.machine import BPM
from tetrarium.core.options import Whole
from tetrarium.kernels.placement import Placement
from tetrarium.stacker.bots.placing import await_pieces
from tetrarium.stacker.bots.stepper import MatchStepper
from tetrarium.stacker.rules.mode import MAX_SEATS
from tetrarium.stacker.sim.batch import Observer
from tetrarium.tools.stepping import SteppedGame, plain_whole

from .actions import STEP_TIME, actions_named
from .checks import METADATA, ActionError, action_number, checked_render_mode
from .rounds import Rewards, Rounds, await_verdict
from .stacker import Observation

_PLAYERS = Whole("players", 2, 2, MAX_SEATS)


class DuelEnv(ParallelEnv):  # type: ignore[misc]
    """All agents act at once. By default a win is worth 1 and a loss -1.

    An agent's observation is its own seat's, and then the cells and pending lines of each seat after it.
    """

    metadata = METADATA | {"name": "tetrarium_duel_v0"}

    def __init__(
        self,
        mode: str,
        players: int,
        actions: str = "placements",
        options: Mapping[str, object] | None = None,
        *,
        rewards: Mapping[str, float] | None = None,
        step_time: int = STEP_TIME.default,
        bpm: int = BPM.default,
        plugins: Iterable[object] | None = None,
        max_cycles: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode, self.max_cycles = checked_render_mode(render_mode), max_cycles
        self.possible_agents = [f"player_{seat}" for seat in range(_PLAYERS.parse(plain_whole(players)))]
        self.agents: list[str] = []
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._rounds = Rounds(mode, options, bpm, plugins, self.possible_agents)
        self._rewards = Rewards.of({"won": 1, "lost": -1} if rewards is None else rewards)
        rules = self._rounds.rules
        self._actions = actions_named(actions, rules, step_time)
        self._observer = Observer(self._rounds.template)
        self.board_shape = rules.shown_rows, rules.width
        self._shown_to_others = np.r_[: rules.shown_rows * rules.width, -1]
        high = self._joined([self._observer.high] * len(self._rounds.template.seats), 0)
        self.observation_spaces = {agent: spaces.Box(0, high, dtype=np.uint8) for agent in self._seats}
        self.action_spaces = {agent: spaces.Discrete(self._actions.count) for agent in self._seats}
        self._chance, _ = seeding.np_random()
        self._stepper: MatchStepper | None = None
        self._earned: dict[str, float] = {}
        self._cycles = 0

    @property
    def game(self) -> SteppedGame:
        """The round's game, from the first agent's seat, to save or print."""
        return SteppedGame(self._started())

    def placements(self, agent: str) -> dict[int, Placement]:
        """An agent's legal actions and what they do, in play by placements."""
        self._started()
        return self._actions.placements(self._seats[agent])

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        if seed is not None:
            self._chance, _ = seeding.np_random(seed)
        stepper = self._rounds.start(self._chance.bit_generator.random_raw() if seed is None else seed)
        await_pieces(stepper.runner, list(stepper.game.seats[: len(self._seats)]))
        self._stepper, self.agents, self._cycles = stepper, list(self.possible_agents), 0
        self._earned = dict.fromkeys(self.agents, 0.0)
        return self._observations(stepper), self._infos(stepper)

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        stepper = self._started()
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise ActionError(f"there is no action for {quoted(missing[0])}")
        numbers = {
            self._seats[each]: action_number(actions[each], self._actions.count) for each in self.agents
        }
        if numbers:
            self._actions.play(stepper, numbers)
        self._cycles += 1
        match, rewards, ended = stepper.game, {}, {}
        seats = {agent: match.seats[self._seats[agent]] for agent in self.agents}
        if not all(seat.playing for seat in seats.values()):
            await_verdict(stepper)
        for agent, seat in seats.items():
            ended[agent] = match.over or not seat.playing
            earned = self._rewards.so_far(seat) + (self._rewards.at_end(match, seat) if ended[agent] else 0)
            rewards[agent], self._earned[agent] = earned - self._earned[agent], earned
        late = self.max_cycles is not None and self._cycles >= self.max_cycles
        cut_short = {agent: late and not ended[agent] for agent in self.agents}
        answer = self._observations(stepper), rewards, ended, cut_short, self._infos(stepper)
        self.agents = [agent for agent in self.agents if not (late or ended[agent])]
        return answer

    def render(self) -> str | None:
        return None if self.render_mode is None else str(self.game)

    def close(self) -> None:
        if self._stepper is not None:
            self._stepper.runner.close()

    def _started(self) -> MatchStepper:
        if self._stepper is None:
            raise ResetNeeded("there is no round until `reset` is called")
        return self._stepper

    def _observations(self, stepper: MatchStepper) -> dict[str, Observation]:
        seen = [self._observer.observe(seat) for seat in stepper.game.seats]
        return {agent: self._joined(seen, self._seats[agent]) for agent in self.agents}

    def _joined(self, seen: list[Observation], own: int) -> Observation:
        others = (each[self._shown_to_others] for each in seen[own + 1 :] + seen[:own])
        return np.concatenate([seen[own], *others])

    def _infos(self, stepper: MatchStepper) -> dict[str, dict[str, Any]]:
        return {agent: self._actions.info(stepper, self._seats[agent]) for agent in self.agents}
