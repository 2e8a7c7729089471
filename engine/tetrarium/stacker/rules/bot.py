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
    """What a `Bot` is handed for each piece: all that the seat's player can see, and knows of the rules."""

    field: Field  # a copy, with the falling piece on it
    outlook: Outlook  # the previews, the combo, pending garbage, the bot's pace, and what clears earn
    time: int  # in ms
    visible_rows: int  # below the spawn zone
    opponents: int  # how many began the round
    aim: str  # the mode's hint at what to play for
    random: Random  # the bot's own chance, so that a seed gives the same game


@dataclass(frozen=True)
class Bot(Spec):
    """A player of falling blocks. It says where each piece goes, and its keys are then pressed for it.

    `choose(situation)` gives one of `placements(situation.field)`, or None to let the piece fall. It may be
    called on another thread, and takes no options.

    >>> def lowest(situation: Situation) -> Placement | None:
    ...     return min(placements(situation.field), key=lambda p: sum(y for _, y in p.cells), default=None)
    >>> Bot("lowest", lowest).validate()
    """

    kind = "bot"

    choose: Callable[[Situation], Placement | None]

    def validate(self) -> None:
        super().validate()
        require_function("choose", self.choose)
        if self.options:
            raise ValueError("a bot takes no options")
