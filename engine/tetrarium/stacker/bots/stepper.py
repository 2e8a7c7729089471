"""Steps a falling-block match from Python: a move is a placement, and bots play the other seats."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Self

from ...core.catalog import Catalog
from ...core.game import Game
from ...core.stepper import Stepper, illegal
from ...kernels.placement import Placement
from ...kernels.placements import route_to
from ...kernels.random import Random
from ...views.strokes import Stroke
from ..rules.bot import Situation
from ..rules.inputs import Input, Key, parse_key
from ..rules.stats import MINUTE
from ..sim.match import Match
from ..sim.seat import Seat
from .placing import await_pieces, place
from .runner import Runner
from .seated import is_placement
from .steering import freedom_of


class MatchStepper(Stepper):
    game: Match

    def __init__(self, game: Game, new_game: Callable[[Catalog, Any, int], Game], bpm: int) -> None:
        super().__init__(game, new_game, bpm)
        self.seat = self.game.seats[self.game.setup.viewpoint]

    @cached_property
    def runner(self) -> Runner:
        """In a match from a replay, the bots first play their part again, to be as they were when it stopped."""
        match, people = self.game, [self.seat.index]
        driven = {seat.index for seat in match.seats if seat.setup.bot and seat is not self.seat}
        if not driven or match.time < match.start:
            return Runner(match.catalog, match, people)
        again = Runner(match.catalog, match.anew(match.setup.seed), people)
        log, made = match.log, again.match.log
        for time, seat, given in log:
            if seat not in driven:
                again.send(time, seat, given)
                if len(made) > len(log) or (made and made[-1] != log[len(made) - 1]):
                    break
        else:
            again.advance(match.time)
        runner = Runner(match.catalog, match, people)
        if list(made) == list(log):  # as it may not be, if they thought beside a screen
            runner.restore(again.snapshot())
        again.close()
        return runner

    @property
    def over(self) -> bool:
        return self.game.over or not self.seat.playing

    def begin(self) -> None:
        self.runner.advance(self.game.start)
        await_pieces(self.runner, [self.seat])

    def moves(self) -> list[Placement]:
        with self._next_piece():
            return [] if self.over else self.situation_of(self.seat).moves()

    def situation(self) -> Situation:
        with self._next_piece():
            return self.situation_of(self.seat)

    def situation_of(self, seat: Seat) -> Situation:
        chance, beat = Random(self.game.setup.seed, f"step {seat.pieces}"), MINUTE // self.bpm
        return self.runner.situations.situation(seat, chance, self.game.time, time_left=beat)

    @contextmanager
    def _next_piece(self) -> Iterator[None]:
        """Looks past a delay that keys have left the game in."""
        if self.over or self.seat.has_piece:
            yield
            return
        before = self.snapshot()
        try:
            await_pieces(self.runner, [self.seat])
            yield
        finally:
            self.restore(before)

    def push(self, move: Any) -> None:
        await_pieces(self.runner, [self.seat])
        self.play({self.seat.index: self._checked(move)})

    def play(self, moves: Mapping[int, Placement]) -> None:
        """Plays a legal placement in each of these seats at once, and runs on to their next pieces."""
        runner, match = self.runner, self.game
        seats = [match.seats[index] for index in moves]
        for seat in seats:
            for action in list(seat.pressed):
                runner.send(match.time, seat.index, Key(action, Stroke.RELEASE))
        count = seats[0].pieces
        length = (count + 1) * MINUTE // self.bpm - count * MINUTE // self.bpm  # so that no pace is rounded
        beat = match.time + length - 1  # the referee judges a millisecond once it is complete, so one follows
        if count and runner.situations.rules.has_delays:  # which are part of the beat
            beat = max(match.time, seats[0].recent[-1] + length)
        place(runner, moves, beat)
        runner.advance(match.time + 1)
        await_pieces(runner, seats)

    def _checked(self, move: Any) -> Placement:
        if not is_placement(move):
            raise illegal(move, "it is not a Placement")
        if self.over:
            raise illegal(move, "the game is over")
        field = self.situation_of(self.seat).after_hold if move.hold else self.seat.field
        if field is None or field.piece is None:
            raise illegal(move, "hold cannot be used now")
        cells = {(move.x + x, move.y + y) for x, y in field.piece.poses[move.rotation & 3]}
        if not isinstance(move.cells, tuple | list) or not all(tuple(cell) in cells for cell in move.cells):
            raise illegal(move, f"those are not the cells of piece {field.piece.name}")
        if not move.spin and move.kick is None:
            if (
                route_to(field, move, None, False, freedom_of(self.seat, self.runner.situations.rules))
                is None
            ):
                raise illegal(move, f"piece {field.piece.name} cannot come to rest there")
            return move
        for legal in self.moves():
            same = (legal.hold, legal.spin, set(legal.cells)) == (move.hold, move.spin, cells)
            if same and move.kick in (None, legal.kick):
                return legal
        raise illegal(move, "no turn arrives there in that way")

    def inputs_of(self, action: str) -> Sequence[Key]:
        return [parse_key(action)]

    def apply(self, given: Input) -> bool:
        self.runner.send(self.game.time, self.seat.index, given)
        return True

    def _run_to(self, time: int) -> None:
        self.runner.advance(time)

    def snapshot(self) -> Any:
        return self.runner.snapshot()

    def restore(self, snapshot: Any) -> None:
        self.runner.restore(snapshot)

    def copy(self) -> Self:
        runner = self.runner.copy()
        twin = type(self)(runner.match, self._new_game, self.bpm)
        twin.runner = runner
        return twin
