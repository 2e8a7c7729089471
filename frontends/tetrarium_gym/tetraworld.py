"""A roguelike as a Gymnasium environment."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from tetrarium.core.errors import InputError
from tetrarium.core.game import Mode
from tetrarium.core.machine import BPM
from tetrarium.core.options import Whole
from tetrarium.roguelike.knowledge import Knowledge
from tetrarium.roguelike.level import GOLD, Fixture, Grid, Point, Tile
from tetrarium.roguelike.memory import RADIUS
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.specs import Item, RoguelikeMode
from tetrarium.roguelike.things import INVENTORY_SIZE, Move
from tetrarium.tools.stepping import SteppedGame, catalog_for, new_stepper, plain_whole

from .checks import METADATA, action_number, checked_render_mode

Observation = dict[str, Any]
MOVES = (
    *range(Move.USE + 1),
    *range(Move.THROW, Move.THROW + 8),
    *range(Move.EQUIP, Move.EQUIP + INVENTORY_SIZE),
    *range(Move.DROP, Move.DROP + INVENTORY_SIZE),
)
# What `things` has in a cell; of several, the last here.
THINGS = ("", *Fixture, "item", GOLD, "creature")
_RADIUS = Whole("radius", 4, 1, RADIUS)
_LEVEL_REWARD = 10


class TetraworldEnv(gymnasium.Env[Observation, Any]):
    """An action is an index into `MOVES`, and one that is not legal waits. Gold is worth 1, and a level 10.

    The agent sees what the player knows, up to `radius` cells away along each of the four axes.
    """

    metadata = METADATA

    def __init__(
        self,
        mode: str = "tetraworld",
        options: Mapping[str, object] | None = None,
        *,
        radius: int = _RADIUS.default,
        plugins: Iterable[object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._catalog, self._mode, self._options = catalog_for(plugins), mode, options
        spec = self._catalog.get(Mode, mode)
        if not isinstance(spec, RoguelikeMode):
            raise InputError(f"{spec.id} is not a roguelike")
        spec.resolve_options(self._catalog, options or {})
        self._radius: int = _RADIUS.parse(plain_whole(radius))
        shape = (2 * self._radius + 1,) * 4
        self.items = [each.id for each in spec.content(self._catalog) if isinstance(each, Item)]
        self.action_space = spaces.Discrete(len(MOVES))
        self.observation_space = spaces.Dict(
            tiles=spaces.Box(0, len(Tile) - 1, shape, np.uint8),
            things=spaces.Box(0, len(THINGS) - 1, shape, np.uint8),
            inventory=spaces.Box(0, max(1, len(self.items)), (INVENTORY_SIZE,), np.int16),
            equipped=spaces.MultiBinary(INVENTORY_SIZE),
            vitals=spaces.Box(0, 255, (3,), np.uint8),
        )
        self._run: Run | None = None
        self._game: SteppedGame | None = None

    @property
    def game(self) -> SteppedGame:
        """The episode's game, to save, print or copy."""
        if self._game is None:
            raise ResetNeeded("there is no game until `reset` is called")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        seed = self.np_random.bit_generator.random_raw() if seed is None else seed
        stepper = new_stepper(self._catalog, self._mode, seed, self._options, BPM.default)
        self._run, self._game = cast("Run", stepper.game), SteppedGame(stepper)
        return self._observation(self._run.view()), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        move, legal = MOVES[action_number(action, len(MOVES))], self.game.moves()
        run = cast("Run", self._run)
        gold, cleared = run.progress.gold, run.progress.cleared
        run.act(move if move in legal else Move.WAIT)
        levels = run.progress.cleared - cleared
        reward = _LEVEL_REWARD * levels if levels else run.progress.gold - gold
        return self._observation(run.view()), float(reward), run.over, False, self._info()

    def render(self) -> str | None:
        return None if self.render_mode is None else str(self.game)

    def _info(self) -> dict[str, Any]:
        legal = set(self.game.moves())
        return {"action_mask": np.array([move in legal for move in MOVES], np.int8)}

    def _observation(self, known: Knowledge) -> Observation:
        level = known.level
        here = level.point(known.cell)
        found: dict[int, str] = {
            **level.fixtures,
            **{cell: GOLD if GOLD in pile else "item" for cell, pile in level.items.items()},
            **{each.cell: "creature" for each in known.creatures},
        }
        things = np.zeros_like(level.tiles)
        things.flat[list(found)] = [THINGS.index(thing) for thing in found.values()]
        inventory, equipped = np.zeros(INVENTORY_SIZE, np.int16), np.zeros(INVENTORY_SIZE, np.int8)
        for place, (item, worn) in enumerate(known.inventory):
            inventory[place], equipped[place] = 1 + self.items.index(item.id), worn
        return {
            "tiles": _around(level.tiles, here, self._radius),
            "things": _around(things, here, self._radius),
            "inventory": inventory,
            "equipped": equipped,
            "vitals": np.clip([known.hit_points, known.air, known.gold_left], 0, 255).astype(np.uint8),
        }


def _around(grid: Grid, centre: Point, radius: int) -> Grid:
    """With zeros beyond the level."""
    inside = grid[tuple(slice(max(0, n - radius), n + radius + 1) for n in centre)]
    box = np.zeros((2 * radius + 1,) * 4, np.uint8)
    firsts = (max(0, radius - n) for n in centre)
    box[tuple(slice(first, first + length) for first, length in zip(firsts, inside.shape, strict=True))] = (
        inside
    )
    return box
