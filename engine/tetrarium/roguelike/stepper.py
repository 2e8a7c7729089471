"""Steps a run from Python."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Self

from ..core.errors import unknown
from ..core.stepper import Stepper, illegal
from .run import Run
from .things import Move


class RunStepper(Stepper):
    game: Run

    def _as_input(self, move: Any) -> int:
        """Giving up and skipping the tutorial are taken too, though `moves` does not offer them."""
        if not isinstance(move, Integral) or isinstance(move, bool):
            raise illegal(move, "it is not a Move")
        return int(move)

    def inputs_of(self, action: str) -> Sequence[Move]:
        name = action.lstrip("+-")
        if name.upper() not in Move.__members__:
            raise unknown("action", name, map(str.lower, Move.__members__))
        return [] if action.startswith("-") else [Move[name.upper()]]

    def snapshot(self) -> tuple[bytes, int]:
        return self.game.pack(), len(self.game.history)

    def restore(self, snapshot: tuple[bytes, int]) -> None:
        self.game.unpack(snapshot[0])
        del self.game.history[snapshot[1] :]

    def copy(self) -> Self:
        run = self.game
        twin = Run(run.catalog, run.setup, run.revision, run.pack())  # which generates no level
        twin.history[:] = run.history
        return type(self)(twin, self._new_game, self.bpm)
