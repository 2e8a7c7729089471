"""The training room: one seat that can be changed at will, with a history to go back and forth in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...core.timers import NEVER
from ...kernels.playfield import Field
from ...kernels.random import Random
from ...views.strokes import Stroke
from ...views.widgets import Cells
from ..bots.placing import await_pieces, place
from ..bots.runner import Runner
from ..rules.events import Event, Lock, Spawn
from ..rules.inputs import Action, Key
from ..sim.match import Match
from ..sim.seat import Seat
from .hints import Hint, hint_for
from .position import Position

MOST_STEPS = 500  # that can be undone
LONGEST_QUEUE = 1000
_BOT_TIME = 200  # ms that the bot takes over a piece


class _Step(NamedTuple):
    snapshot: Any
    chosen_until: int  # the count of pieces dealt at which those that the player chose run out


def coming(seat: Seat, count: int) -> str:
    """The falling piece and those that will follow it, `count` in all. The seat is left as it is."""
    seat, names = seat.snapshot(), ""
    while seat.playing and len(names) < count:
        names += seat.field.piece.name if seat.field.piece else seat.blocked
        seat.set_board(())
        seat.next_piece()
    return names


class Room:
    """Each new piece and each change is a step of the history. The match is no longer a function of its log."""

    def __init__(self, match: Match, chosen: int = 0, advice: Cells = ()) -> None:
        """`chosen` is how many of the match's first pieces belong to its position.

        `advice` is the move that a review named there. The hint keeps to it, as the search may find another as good.
        """
        self.match, self.seat = match, match.seats[0]
        self.frozen = False  # time takes nothing from the combo timer, though locks still do
        self._falls = True
        self._runner = Runner(match.catalog, match, people=[0])
        self._chance = Random(match.setup.seed, "training")
        self._hint: tuple[object, Hint | None] = None, None
        self._runner.advance(match.start)
        self._chosen_until = self._dealt + chosen
        self._steps: list[_Step] = []
        self._at = -1
        self._ahead = False  # a piece has locked since the present step
        self._record()
        self.mark_start()
        self._advised, self._advice = self._start, advice

    # Play

    def advance(self, time: int) -> list[Event]:
        self._keep_combo_for(time - self.match.time)
        return self._heard(self.match.advance(time))

    def send(self, time: int, key: Key) -> list[Event]:
        return self.advance(time) + self._heard(self.match.apply(0, key))

    def _keep_combo_for(self, wait: int) -> None:
        combo = self.seat.combo
        if self.frozen and wait > 0 and combo.counter and combo.ends != NEVER and self.seat.playing:
            self.seat.set_combo(combo.counter, combo.ends + wait)

    def _heard(self, events: list[Event]) -> list[Event]:
        if any(isinstance(event, Spawn) for event in events) and self.seat.playing:
            self._record()
        elif any(isinstance(event, Lock) for event in events):
            self._ahead = True
            del self._steps[self._at + 1 :]
        return events

    def _refresh(self) -> None:
        """Has the match look at the seat's timers again."""
        self.match.apply(0, Key(Action.HOLD, Stroke.RELEASE))

    @property
    def falls(self) -> bool:
        """Whether gravity and the lock delay work."""
        return self._falls

    @falls.setter
    def falls(self, falls: bool) -> None:
        self._falls = falls
        self.seat.set_gravity(None if falls else 0)
        self._refresh()

    # The history

    @property
    def undoable(self) -> int:
        return self._at + self._strayed

    @property
    def redoable(self) -> int:
        return len(self._steps) - 1 - self._at

    @property
    def _strayed(self) -> bool:
        return self._ahead or self.seat.playing != self._steps[self._at].snapshot.seats[0].playing

    def undo(self) -> None:
        self._go_to(self._at if self._strayed else max(0, self._at - 1))

    def redo(self) -> None:
        if self.redoable:
            self._go_to(self._at + 1)

    def mark_start(self) -> None:
        """Makes the present step the one that `restart` comes back to."""
        self._start = self._steps[self._at]

    def restart(self) -> None:
        """Goes back to the position as it was last set up. That too can be undone."""
        moved_on = self._steps[self._at] is not self._start
        self._restore(self._start)
        if moved_on:
            self._record()
            self.mark_start()

    def _go_to(self, index: int) -> None:
        self._at = index
        self._restore(self._steps[index])

    def _restore(self, step: _Step) -> None:
        self.match.restore(step.snapshot)
        self._chosen_until, self._ahead = step.chosen_until, False
        for action in list(self.seat.pressed):
            self.match.apply(0, Key(action, Stroke.RELEASE))
        self.falls = self._falls

    def _record(self) -> None:
        step = _Step(self.match.snapshot(), self._chosen_until)
        self._steps = [*self._steps[: self._at + 1][-MOST_STEPS:], step]
        self._at, self._ahead = len(self._steps) - 1, False

    # Changes

    def _settle(self) -> None:
        """Comes to a moment with a falling piece: on through a delay, or back from having topped out."""
        if self.seat.playing and not self.seat.has_piece:
            await_pieces(self._runner, [self.seat])
            if self.seat.playing:
                self._record()
        if not self.seat.playing:
            self._go_to(self._at)

    @contextmanager
    def _change(self, joined: bool = False) -> Iterator[None]:
        """A `joined` one is undone together with the one before."""
        self._settle()
        yield
        self._refresh()
        if not self.seat.playing:
            del self._steps[self._at + 1 :]
            return
        self._at -= joined and self._at > 0
        self._record()

    @property
    def _dealt(self) -> int:
        """How many pieces came before the falling one."""
        return self.seat.pieces + bool(self.seat.piece_queue.held)

    def position(self) -> Position:
        """With the pieces that can be seen, and any more that the player chose."""
        self._settle()
        seat = self.seat
        count = max(self._chosen_until - self._dealt, 1 + seat.rules.previews)
        return Position(tuple(seat.field.rows()), coming(seat, count), seat.piece_queue.held)

    def arrange(self, position: Position, afresh: bool = True) -> None:
        """Sets a position up, `afresh` with no combo or garbage. Raises InputError if it does not fit the rules."""
        seat = self.seat
        position.check_fit(seat.rules.width, seat.rules.pieces)
        if afresh:
            self._settle()
            self._restore(self._blank_step())
        with self._change():
            seat.set_board(())
            seat.set_hold(position.hold)
            if position.queue or not afresh:
                seat.set_queue(position.queue)
                seat.next_piece()
            seat.set_board(position.board)
            self._chosen_until = self._dealt + len(position.queue)
        self.mark_start()

    def _blank_step(self) -> _Step:
        """The start of a game with new pieces, and nothing of the position that the room was opened on."""
        match, setup = self.match, self.match.setup
        seats, options = (replace(setup.seats[0], board=(), queue=""),), setup.options | {"fumen": ""}
        setup = replace(setup, seed=self._chance.below(2**31), options=options, seats=seats)
        blank = Match(match.catalog, setup, match.revision)
        blank.advance(blank.start)
        return _Step(blank.snapshot(), 0)

    def kind_at(self, x: int, y: int) -> str:
        field = self.seat.field
        return chr(field.to_bytes()[y * field.width + x])

    def paint(self, kinds: Mapping[tuple[int, int], str], joined: bool = False) -> list[tuple[int, int]]:
        """Sets cells, but for those of the falling piece. Returns those that changed."""
        self._settle()
        field = self.seat.field
        rows = _all_rows(field)
        taken = field.cells if field.piece else ()
        changes = {
            (x, y): kind for (x, y), kind in kinds.items() if (x, y) not in taken and rows[y][x] != kind
        }
        if changes:
            for (x, y), kind in changes.items():
                rows[y][x] = kind
            with self._change(joined):
                self.seat.set_board(["".join(row) for row in reversed(rows)])
            self.mark_start()
        return list(changes)

    def attack(self, lines: int) -> None:
        """As an opponent would: the lines wait, can be blocked, and rise as the garbage rule says."""
        with self._change():
            self.seat.receive(lines)

    def raise_row(self) -> None:
        """One row of garbage, at once."""
        with self._change():
            self.seat.raise_row([self._chance.below(self.seat.rules.width)])

    # The bot

    def hint(self) -> Hint | None:
        """What the bot would do with the falling piece. It stays the same while the player moves that about."""
        seat = self.seat
        if not (seat.playing and seat.has_piece):
            return None
        key = self._steps[self._at], seat.field.to_bytes(), seat.pending, seat.combo.counter, self.frozen
        if key != self._hint[0]:
            advice = self._advice if self._steps[self._at] is self._advised else ()
            self._hint = key, hint_for(self._runner.situations, seat, self.match.time, self.frozen, advice)
        return self._hint[1]

    def play_hint(self) -> None:
        self._settle()
        if hint := self.hint():
            self._keep_combo_for(_BOT_TIME)
            end = self.match.time + _BOT_TIME
            place(self._runner, {0: hint.move}, end)
            await_pieces(self._runner, [self.seat])
            self._ahead = True
            if self.seat.playing:
                self._record()


def _all_rows(field: Field) -> list[list[str]]:
    """From the floor up."""
    cells = field.to_bytes().decode("ascii")
    return [list(cells[start : start + field.width]) for start in range(0, len(cells), field.width)]
