"""A round of falling blocks, as a Game. `match_loop` plays it."""

from collections.abc import Sequence
from typing import ClassVar, Self

from msgspec.structs import asdict, replace

from ...core.catalog import Catalog, Pin
from ...core.errors import InputError, unknown
from ...core.game import Mode, digest_of
from ...core.machine import BPM, Recording
from ...core.names import bare_id
from ...core.options import parse_options
from ...kernels.playfield import Field
from ...views.arena import SeatView
from ..rules.handling import HANDLING_OPTIONS
from ..rules.inputs import Key
from ..rules.mode import MAX_SEATS, StackerMode
from ..rules.revisions import MACHINE_REVISION, REVISIONS
from ..rules.ruleset import RuleSet, resolve
from ..rules.setup import Setup
from .match_loop import MatchLoop
from .result import MatchResult, result_of
from .rule_tables import RuleTables
from .view import SeatViewer


def stacker_mode(catalog: Catalog, mode_id: str) -> StackerMode:
    mode = catalog.get(Mode, mode_id)
    if not isinstance(mode, StackerMode):
        raise InputError(f"{mode.id} is not a falling-block mode")
    return mode


class Match(MatchLoop):
    real_time: ClassVar[bool] = True
    catalog: Catalog
    revision: int  # of the machine
    mode: StackerMode
    rules: RuleSet

    def __new__(cls, catalog: Catalog, setup: Setup, revision: int = MACHINE_REVISION) -> Self:
        mode = stacker_mode(catalog, setup.mode)
        rules = resolve(catalog, mode, setup.options, REVISIONS[revision])
        _check_seats(rules, setup)
        self = super().__new__(cls, RuleTables(rules), setup)
        self.catalog, self.revision, self.mode, self.rules = catalog, revision, mode, rules
        return self

    def copy(self) -> Self:
        """A match that stands as this one does, with its log."""
        return self._twin(self.setup, self)

    def anew(self, seed: int) -> Self:
        """A match with the same rules and seats, at its start. It is far quicker than building one."""
        return self._twin(replace(self.setup, seed=seed), None)

    def _twin(self, setup: Setup, like: MatchLoop | None) -> Self:
        twin = super().__new__(type(self), self.tables, setup, like)
        vars(twin).update(vars(self))
        return twin

    @property
    def pins(self) -> Sequence[Pin]:
        return self.rules.pins

    def _play_through(self, recording: Recording) -> None:
        self.play(recording.log, recording.end, quietly=True)

    def moves(self) -> Sequence[Key]:
        """The keys, tapped."""
        return [Key(action) for action in self.rules.actions]

    def view(self) -> SeatView:
        """That of the seat that the result speaks for."""
        return SeatViewer(self.seats[self.setup.viewpoint]).view(self.time)

    def digest(self) -> str:
        facts = [seat.facts() for seat in self.seats]
        return digest_of([self.revision, bare_id(self.setup.mode), self.setup.seed, self.time, facts])

    def result(self) -> MatchResult:
        return result_of(self.setup, self.seats, self.referee, self.digest(), self.time)


def _check_seats(rules: RuleSet, setup: Setup) -> None:
    if not 1 <= len(setup.seats) <= MAX_SEATS:
        raise InputError(f"seats: a round has 1 to {MAX_SEATS} seats, not {len(setup.seats)}")
    if setup.viewpoint >= len(setup.seats):
        raise InputError(f"viewpoint: there is no seat {setup.viewpoint}")
    for index, seat in enumerate(setup.seats):
        parse_options(HANDLING_OPTIONS, asdict(seat.handling), f"seats[{index}].handling")
        if seat.bot:
            BPM.parse(seat.bpm)
        for name in seat.queue:
            if name not in rules.pieces:
                raise InputError(f"seats[{index}].queue: {unknown('piece', name, rules.pieces)}")
        try:
            Field(rules.width).load(seat.board)
        except ValueError as error:
            raise InputError(f"seats[{index}].board: {error}") from None
