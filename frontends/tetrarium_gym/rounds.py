"""Starts one falling-block round after another under the same rules, and says what a seat has earned."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import NamedTuple

from tetrarium.core.errors import InputError, quoted, unknown
from tetrarium.core.game import SEED, Outcome
from tetrarium.core.machine import BPM
from tetrarium.core.options import flattened
from tetrarium.stacker.bots.rulebook import MatchRulebook
from tetrarium.stacker.bots.runner import Runner
from tetrarium.stacker.bots.stepper import MatchStepper
from tetrarium.stacker.rules.setup import SeatSetup, line_up
from tetrarium.stacker.sim.match import Match, stacker_mode
from tetrarium.stacker.sim.seat import Seat
from tetrarium.tools.stepping import catalog_for, plain_whole


class Rounds:
    def __init__(
        self,
        mode: str,
        options: Mapping[str, object] | None,
        bpm: int,
        plugins: Iterable[object] | None,
        names: list[str],
    ) -> None:
        """Agents with these names take the first seats. If they are several, they replace the mode's bots."""
        catalog, self._bpm = catalog_for(plugins), BPM.parse(plain_whole(bpm))
        spec, given = stacker_mode(catalog, mode), flattened(options or {})
        if len(names) > 1 and "opponents" in spec.resolve_options(catalog, given):
            given = {"opponents": 0} | given
        seats = [SeatSetup(name, bpm=self._bpm) for name in names]
        self.template = Match(catalog, line_up(catalog, spec, 0, given, lambda count: seats))
        self.rules = self.template.rules
        self._rulebook = MatchRulebook(self.rules)

    def start(self, seed: int) -> MatchStepper:
        """With the countdown over."""
        match = self.template.anew(SEED.parse(seed))
        stepper = MatchStepper(match, Match, self._bpm)
        stepper.runner = Runner(match.catalog, match, rules=self._rulebook)
        stepper.begin()
        return stepper


def await_verdict(stepper: MatchStepper) -> None:
    """For when a seat has just stopped: the referee judges a millisecond only once it is complete."""
    stepper.runner.advance(stepper.game.time + 1)


class Rewards(NamedTuple):
    """What each thing is worth to an agent."""

    lines: float = 0  # cleared
    score: float = 0
    sent: float = 0  # lines
    pieces: float = 0
    won: float = 0
    lost: float = 0

    @classmethod
    def of(cls, given: Mapping[str, float]) -> "Rewards":
        for name, weight in given.items():
            if name not in cls._fields:
                raise unknown("reward", name, cls._fields)
            if not isinstance(weight, Real):
                raise InputError(f"the reward for {name} must be a number, not {quoted(weight)}")
        return cls(**{name: float(weight) for name, weight in given.items()})

    def so_far(self, seat: Seat) -> float:
        lines, score, sent, pieces, _, _ = self
        earned = lines * seat.lines + sent * seat.sent + pieces * seat.pieces
        return earned + score * float(seat.score) if score else float(earned)

    def at_end(self, match: Match, seat: Seat) -> float:
        outcome = match.referee.outcome(seat.index)
        return self.won * (outcome is Outcome.WON) + self.lost * (outcome is Outcome.LOST)
