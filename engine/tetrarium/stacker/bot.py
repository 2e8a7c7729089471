"""What a bot is: a function from what a player sees to a placement."""

from collections.abc import Callable
from dataclasses import dataclass

from ..kernels.piece import Piece, Placement
from ..kernels.playfield import Field
from ..options import Whole
from ..specs import Spec, require_function

BPM = Whole("bpm", 100, 10, 600, step=10, help="pieces a minute")


@dataclass(frozen=True)
class Situation:
    """What the player of a seat can see."""

    field: Field  # a copy, with the falling piece on it
    queue: tuple[Piece, ...]
    time: int
    combo: int
    combo_time: int  # ms left
    pending: int
    bpm: int  # the pace at which the bot is driven


@dataclass(frozen=True)
class Bot(Spec):
    """`choose(situation)` gives one of `placements(situation.field)`, or None to let the piece fall."""

    kind = "bot"

    choose: Callable[..., Placement | None]

    def validate(self) -> None:
        super().validate()
        require_function("choose", self.choose)
        if self.options:
            raise ValueError("a bot takes no options")
