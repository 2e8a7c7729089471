"""What a bot is: a function from what a player sees to a placement."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import KW_ONLY, dataclass
from dataclasses import field as declared
from decimal import Decimal
from typing import Any, NamedTuple, Protocol

from ...core.errors import PluginError
from ...core.specs import Spec, require_function
from ...kernels.piece import Piece
from ...kernels.placement import Placement
from ...kernels.placements import placements
from ...kernels.playfield import Field
from ...kernels.random import Random
from ...kernels.weights import Outlook


class Resign(PluginError):  # noqa: N818  it reads as what the bot does
    """Raise this from a bot to forfeit its seat. The message says why, and is shown with the results."""


class Rulebook(Protocol):
    """The rules in force, for a bot to consult. A match has one, so it can be the key of a cache."""

    width: int
    """Of the field."""
    previews: int
    """How many coming pieces are shown."""
    hold: bool
    """Whether there is a hold."""
    pieces: Mapping[str, Piece]
    """Those of the match, by name."""
    names: Mapping[str, str]
    """The id of the rule that each setting picks, such as `names["rotation"]`."""

    def spin(self, field: Field, kick: tuple[int, int]) -> str:
        """The spin's name, or "", if the falling piece locked where it is after a turn with this kick."""

    def attack(self, lines: int, **clear: Any) -> int:
        """The lines that a clear of this many would send.

        Keywords describe it further: `spin=""`, `combo=1`, `back_to_back=0` (the hard clears in a row before it),
        `perfect=False`, `piece=""`, `time=0` and `level=0`.
        """

    def points(self, lines: int, **clear: Any) -> int | Decimal:
        """The points that a clear would score. It takes the same keywords as `attack`."""


class Rival(NamedTuple):
    """Another seat, as a bot's `Situation` shows it."""

    seat: int
    name: str
    field: Field  # a copy, with the falling piece on it
    pending: int  # lines of garbage that wait to rise
    combo: int
    ally: bool  # it is on the bot's own team
    playing: bool


class Lookout(Protocol):
    """Works out the parts of a situation that cost something, for the bot that asks."""

    def after_hold(self, situation: "Situation") -> Field | None: ...

    def moves(self, situation: "Situation") -> list[Placement]: ...

    def rivals(self) -> tuple[Rival, ...]: ...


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
    _: KW_ONLY
    held: Piece | None = None
    can_hold: bool = False  # the rules have a hold, and this piece has not used it
    back_to_back: int = 0  # hard clears in a row, such as four lines or a spin
    incoming: tuple[tuple[int, int], ...] = ()  # each pending attack's ms until it may rise, and its lines
    time_left: int = 0  # ms until the bot's beat, when this piece is to lock
    level: int = 0
    placed: int = 0  # pieces that this seat has locked
    seat: int = 0
    rules: Rulebook | None = None  # a match always gives one
    real_time: bool = False  # the game goes on while the bot thinks, as it does on a screen
    memory: dict[str, Any] = declared(default_factory=dict)  # the bot's, for this game; `pop` winds it back
    session: Any = None  # what the bot's `session` opened
    _lookout: Lookout | None = declared(default=None, repr=False, compare=False)

    @property
    def after_hold(self) -> Field | None:
        """The field as hold would leave it. None if that is not allowed, ends the game or brings an unseen piece."""
        return None if self._lookout is None else self._lookout.after_hold(self)

    def moves(self) -> list[Placement]:
        """Every placement that can be reached, with and without hold. Cells come once for each kind of spin."""
        return placements(self.field) if self._lookout is None else self._lookout.moves(self)

    @property
    def rivals(self) -> tuple[Rival, ...]:
        """The other seats, as they stand when this is read."""
        return () if self._lookout is None else self._lookout.rivals()


@dataclass(frozen=True)
class Bot(Spec):
    """A player of falling blocks. It says where each piece goes, and its keys are then pressed for it.

    `choose(situation)` gives one of `situation.moves()` or of `placements(situation.field)`, or None to let the
    piece fall. It is asked again if garbage rises, may be called on another thread, and takes no options.

    >>> def lowest(situation: Situation) -> Placement | None:
    ...     return min(situation.moves(), key=lambda p: sum(y for _, y in p.cells), default=None)
    >>> Bot("lowest", lowest).validate()

    A bot that holds a process or a file gives a `session`. It is called with the `Rulebook` as a game starts, and
    may refuse it with InputError. The context manager that it returns is entered before the first choice, gives
    `situation.session`, and is left when the seat stops playing. A copy of a game opens one of its own.
    """

    kind = "bot"

    choose: Callable[[Situation], Placement | None]
    _: KW_ONLY
    session: Callable[[Rulebook], AbstractContextManager[Any]] | None = None

    def validate(self) -> None:
        super().validate()
        require_function("choose", self.choose)
        if self.session is not None:
            require_function("session", self.session)
        if self.options:
            raise ValueError("a bot takes no options")
