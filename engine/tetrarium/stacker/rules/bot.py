"""What a bot is: a function from what a player sees to a placement."""

from collections.abc import Callable
from dataclasses import dataclass

from ...core.specs import Spec, require_function
from ...kernels.piece import Placement
from ...kernels.playfield import Field
from ...kernels.random import Random
from ...kernels.weights import Outlook


@dataclass(frozen=True)
class Situation:
    """What the player of a seat can see, and knows of the rules."""

    field: Field  # a copy, with the falling piece on it
    outlook: Outlook  # the previews, the combo, pending garbage, the bot's pace, and what clears earn
    time: int
    visible_rows: int
    opponents: int  # how many began the round
    aim: str  # the mode's hint at what to play for
    random: Random  # the bot's own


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
