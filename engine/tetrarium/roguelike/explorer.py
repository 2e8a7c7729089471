"""What a roguelike's bot is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..core.specs import Spec, require_function

if TYPE_CHECKING:
    from .knowledge import Knowledge


@dataclass(frozen=True)
class Explorer(Spec):
    """A roguelike's bot: `choose(knowledge)` gives the next Move, from all that the player knows.

    It must be one that takes a turn: a bump into a wall ends the game with an error.
    """

    kind = "roguelike bot"

    choose: Callable[[Knowledge], int]

    def validate(self) -> None:
        super().validate()
        require_function("choose", self.choose)
