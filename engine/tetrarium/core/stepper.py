"""Moves a game on one move at a time, for a program that plays it. A machine may have a subclass."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from .catalog import Catalog
from .errors import InputError, quoted
from .game import Game

_SLICE = 10_000  # ms; a long wait goes in these, so that events do not pile up


class Stepper:
    """This one suits a game for one player, in which a move is an input."""

    def __init__(self, game: Game, new_game: Callable[[Catalog, Any, int], Game], bpm: int) -> None:
        self.game, self.bpm = game, bpm
        self._new_game = new_game

    @property
    def over(self) -> bool:
        return self.game.over

    def begin(self) -> None:
        """Passes over the countdown of a new game."""
        self.game.advance(self.game.start)

    def moves(self) -> list[Any]:
        return list(self.game.moves())

    def situation(self) -> Any:
        """What a bot is shown."""
        return self.game.view()

    def push(self, move: Any) -> None:
        """Raises InputError for an illegal move, and may leave the game to be restored."""
        if not self.apply(self._as_input(move)):
            raise illegal(move)
        self.advance(60_000 // self.bpm)

    def _as_input(self, move: Any) -> Any:
        moves = self.moves()
        if move in moves:
            return moves[moves.index(move)]
        if moves or type(move) not in (int, str):
            raise illegal(move)
        return move

    def inputs_of(self, action: str) -> Sequence[Any] | None:
        """What a key such as "+left" gives; None if that is for the game's presenter to say."""
        return None

    def apply(self, given: Any) -> bool:
        """False if the game refused it."""
        before = len(self.game.log)
        self.game.apply(0, given)
        return len(self.game.log) > before

    def advance(self, milliseconds: int) -> None:
        game, end = self.game, self.game.time + milliseconds
        for stop in (*range(game.time + _SLICE, end, _SLICE), end) if game.real_time else ():
            self._run_to(stop)

    def _run_to(self, time: int) -> None:
        self.game.advance(time)

    def snapshot(self) -> Any:
        return self.game.snapshot()

    def restore(self, snapshot: Any) -> None:
        """Goes back to a moment in this game's own past, which a copy shares."""
        self.game.restore(snapshot)

    def copy(self) -> Self:
        game = self.game
        twin = type(self)(self._new_game(game.catalog, game.setup, game.revision), self._new_game, self.bpm)
        twin.restore(self.snapshot())
        return twin


def illegal(move: object, cause: str = "it is not one of `moves()`") -> InputError:
    return InputError(f"{quoted(move, 100)} cannot be played: {cause}")
