"""The easy way to write a game."""

import copy
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from ..kernels.random import Random
from .catalog import Catalog, Pin, pin_of
from .game import Game, GameSetup, LogEntry, Mode, Outcome, Result, digest_of
from .log import Log
from .names import bare_id
from .options import parse_options
from .specs import Spec
from .timers import NEVER

S = TypeVar("S", bound=Spec)


class BasicResult(Result, frozen=True):
    time: int
    score: int | None


class BasicGame(Game):
    """A game for one player, which keeps its own log, clock, hash and snapshots.

    Subclass it, and write `begin` and `play`. Keep all that changes in `state`, as whole numbers, text, lists, and
    dicts whose keys are text. Set `real_time` if the clock runs by itself, and use `set_alarm` and `wake`.
    """

    real_time: ClassVar[bool] = False
    options: dict[str, Any]
    """The value of each of the mode's options."""
    state: Any
    """What `begin` returned, as `play` and `wake` have changed it."""
    score: int | Any  # or None; declared so that `self.score += 1` passes a type checker
    """Set this to have games ranked by points. While it is None, they are ranked by how soon they were won."""

    def __init__(self, catalog: Catalog, setup: GameSetup, revision: int) -> None:
        self.catalog, self.revision, self._setup = catalog, revision, setup
        self._mode = catalog.get(Mode, setup.mode)
        self.options = parse_options(self._mode.schema(catalog, setup.options), setup.options, setup.mode)
        self._log = Log()
        self._pinned = {pin_of(self._mode): None}
        self._chance = Random(setup.seed).state
        self._time, self._alarm, self.score = 0, NEVER, None
        self._outcome, self._reason = Outcome.UNFINISHED, ""
        first = self.begin()
        if first is None and hasattr(self, "state"):
            raise TypeError("`begin` must return the first state, not set `self.state`")
        self.state = first

    def begin(self) -> Any:
        """Returns the first `state`."""
        raise NotImplementedError("a game must have a method `begin`")

    def play(self, given: Any) -> Sequence[Any] | None:
        """Changes `state` for one input, and returns a list of events, which the Presenter may sound.

        Returns None, having changed nothing, for an input that cannot be played; that takes no turn.
        An input may come from a damaged replay, so refuse any that you do not know.
        """
        raise NotImplementedError("a game must have a method `play`")

    def wake(self) -> Sequence[Any] | None:
        """Called at the time that was given to `set_alarm`. It may return events."""
        return None

    def set_alarm(self, time: int) -> None:
        """Has `wake` called at this millisecond, or at the next if that has passed. There is one alarm."""
        self._alarm = max(time, self._time + 1)

    def random(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1, which the seed decides."""
        stream = Random(self._chance)
        drawn, self._chance = stream.below(limit), stream.state
        return drawn

    def pinned_spec(self, kind: type[S], name: str) -> S:
        """A spec that the game plays by, such as a ScoringRule. Ask for it in `begin`.

        A replay then names it, and gets the same revision of it again. Raises InputError if no plugin offers it.
        """
        spec = self.catalog.seen_by(self._mode).get(kind, name)
        self._pinned[pin_of(spec)] = None
        return spec

    def end(self, outcome: Outcome, reason: str) -> None:
        """Ends the game, with a few words such as "Solved"."""
        self._outcome, self._reason = Outcome(outcome), reason

    @property
    def mode(self) -> Mode:
        return self._mode

    @property
    def setup(self) -> GameSetup:
        return self._setup

    @property
    def pins(self) -> Sequence[Pin]:
        return list(self._pinned)

    @property
    def time(self) -> int:
        return self._time

    @property
    def deadline(self) -> int:
        return self._alarm

    @property
    def log(self) -> Sequence[LogEntry]:
        return self._log

    @property
    def over(self) -> bool:
        return self._outcome is not Outcome.UNFINISHED

    def apply(self, seat: int, given: Any, /) -> Sequence[Any]:
        events = None if self.over else self.play(given)
        if events is not None:
            self._time += not self.real_time
            self._log.append(LogEntry(self._time, seat, given))
        return events or ()

    def advance(self, time: int, /) -> Sequence[Any]:
        events: list[Any] = []
        while self.real_time and self._time < time and not self.over:
            self._time = min(time, self._alarm)
            if self._time == self._alarm:
                self._alarm = NEVER
                events += self.wake() or ()
        return events

    def view(self) -> Any:
        """The whole `state`. Override this if the player may not know it all."""
        return self.state

    def result(self) -> Result:
        setup = self._setup
        return BasicResult(
            setup.mode, setup.seed, self._outcome, self._reason, self.digest(), self._time, self.score
        )

    def digest(self) -> str:
        try:
            return digest_of([self.revision, bare_id(self._setup.mode), self._setup.seed, *self._facts()])
        except TypeError as error:
            raise TypeError(
                f"`state` may hold numbers, text, lists, and dicts with text keys: {error}"
            ) from None

    def snapshot(self) -> Any:
        return copy.deepcopy(self._facts()), self._reason, self._log.copy()

    def restore(self, snapshot: Any, /) -> None:
        facts, self._reason, log = snapshot
        self.state, self.score, self._time, self._alarm, self._chance, self._outcome = copy.deepcopy(facts)
        self._log = log.copy()

    def _facts(self) -> tuple[Any, ...]:
        return self.state, self.score, self._time, self._alarm, self._chance, self._outcome
