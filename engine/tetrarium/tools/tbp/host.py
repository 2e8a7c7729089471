"""An outside engine in one seat of one game."""

import threading
import time
import weakref
from collections.abc import Sequence
from typing import Any, Self

import msgspec

from ...core.errors import plain, quoted
from ...kernels.placement import Placement
from ...kernels.placements import placements
from ...stacker.notation.tetrominoes import Cells, lettered
from ...stacker.rules.bot import Resign, Situation
from .bag import BagCount
from .link import EngineError, Link
from .messages import Move, Position, spin_of

_STARTING = 10  # seconds in which an engine must send each of `info` and `ready`
_ANSWERING = 5  # and answer `suggest`
_SEARCHING = 2  # for which it may answer that it has no move. Only time tells a lost game from a slow start.
_PONDERING = 1  # for which it may think on while the game does not ask; some take 80 MB a second
_LONGEST_ON_SCREEN = 0.05  # that a falling piece waits; most thinking is done while the last one was steered
_MOST_MOVES = 1000  # of one suggestion that are tried


class EnginePlayer:
    """A bot's session. It tells the engine of each move as soon as that is chosen, so that it can think ahead.

    The protocol has no message for garbage or a misplaced piece. Whenever the game is not what the engine
    expects, it gets `stop` and a new `start`.
    """

    def __init__(self, command: Sequence[str], seconds: float, is_bag: bool) -> None:
        """Starts the program, whose start-up then passes in the countdown. Raises OSError if it cannot."""
        self.link = Link(command)
        weakref.finalize(self, self.link.end_soon)
        self._seconds, self._is_bag, self._bag = seconds, is_bag, BagCount(is_bag)
        self._ready = self._on_screen = False
        self._playing = False  # it has had `start`, and no `stop` since
        self._expected: tuple[Position, object] | None = None  # with the randomizer's type
        self._idle: threading.Timer | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._end_pondering()
        self._stop()
        if self._on_screen:
            self.link.end_soon()
        else:
            self.link.end()

    def choose(self, situation: Situation) -> Placement:
        self._on_screen = situation.real_time
        position, floor = _position_in(situation)
        self._bag.see(situation)
        self._end_pondering()
        try:
            self._greet()
            self._show(position)
            self.link.resume()
            on_screen = min(_LONGEST_ON_SCREEN, situation.outlook.beat / 8000)
            self.let_think(on_screen if situation.real_time else self._seconds)
            suggested = self._suggestion()
            suspended = not situation.real_time and self.link.suspend()  # so that it has its time and no more
            rank, move, placement = _playable(suggested, situation, floor)
        except EngineError as error:
            raise Resign(f"its engine {error}") from None
        # Some engines play their own first choice, whatever they are told.
        if rank == 0 and sorted(placement.cells) == list(_lifted(move, floor)):
            move = Move(move.location, spin_of(placement))
            self.link.send("play", move=move)
            self._expected = position.after(move), self._bag.randomizer()["type"]
        else:
            self._stop()
        if not suspended:
            self._idle = threading.Timer(_PONDERING, self._stop)
            self._idle.daemon = True
            self._idle.start()
        return placement

    def let_think(self, seconds: float) -> None:
        time.sleep(seconds)

    def _greet(self) -> None:
        if not self._ready:
            self.link.receive("info", _STARTING)
            self.link.send("rules", randomizer="seven_bag" if self._is_bag else "unknown")
            self.link.receive("ready", _STARTING)
            self._ready = True

    def _show(self, position: Position) -> None:
        randomizer = self._bag.randomizer()
        if self._expected is not None:
            expected, told = self._expected
            known = position.queue[: len(expected.queue)]
            if (position._replace(queue=known), randomizer["type"]) == (expected, told):
                for piece in position.queue[len(known) :]:
                    self.link.send("new_piece", piece=piece)
                return
        self._stop()
        self.link.send("start", **position.as_start(), randomizer=randomizer)
        self._playing = True

    def _suggestion(self) -> list[Any]:
        """Never asks again once a move has come, as some engines play a move when they suggest it."""
        deadline, pause = time.monotonic() + _SEARCHING, 0.001
        while True:
            last_try = time.monotonic() > deadline
            self.link.send("suggest")
            moves = self.link.receive("suggestion", _ANSWERING).get("moves")
            if not isinstance(moves, list):
                raise EngineError(f"answered nonsense: `moves` must be a list, not {quoted(moves)}")
            if moves:
                self.link.new_move()
                return moves[:_MOST_MOVES]
            if last_try:
                raise EngineError(f"found no move in {_SEARCHING:g} s")
            time.sleep(pause := min(2 * pause, 0.05))

    def _end_pondering(self) -> None:
        if self._idle is not None:
            self._idle.cancel()
            self._idle.join()
            self._idle = None

    def _stop(self) -> None:
        if self._playing:
            self.link.send("stop")
        self._playing, self._expected = False, None


def _position_in(situation: Situation) -> tuple[Position, int]:
    """With the height of its floor: an engine would take a solid row for one that clears, so it is shown none."""
    field, outlook = situation.field, situation.outlook
    assert field.piece is not None
    rows = field.rows()[::-1]
    floor = max((y + 1 for y, row in enumerate(rows) if "." not in row), default=0)
    queue = "".join(piece.name for piece in (field.piece, *outlook.queue))
    hold = situation.held.name if situation.held else ""
    if not situation.can_hold:  # there is no word for that, but holding a twin comes to the same
        hold = queue[0]
    board = tuple(map(lettered, rows[floor:]))
    return Position(board, queue, hold, outlook.combo, bool(situation.back_to_back)), floor


def _lifted(move: Move, floor: int) -> Cells:
    return tuple((x, y + floor) for x, y in move.location.cells)


def _playable(suggested: list[Any], situation: Situation, floor: int) -> tuple[int, Move, Placement]:
    """The first legal move, with its rank and how to play it. Engines differ on spins, so cells alone decide."""
    ways: dict[Cells, list[Placement]] = {}
    for placement in situation.moves():
        ways.setdefault(tuple(sorted(placement.cells)), []).append(placement)
    moves, fault = [], ""
    for rank, entry in enumerate(suggested):
        try:
            move = msgspec.convert(entry, Move)
        except msgspec.ValidationError as error:
            fault = fault or f"answered nonsense for a move: {plain(str(error))[:150]}"
            continue
        moves.append((rank, move))
        if found := ways.get(_lifted(move, floor)):
            spun = move.spin != "none"
            best = min(found, key=lambda way: (way.hold, spin_of(way) != move.spin, bool(way.spin) != spun))
            return rank, move, best
    for rank, move in moves:
        cells = _lifted(move, floor)
        # An engine knows nothing of gravity. Where that has shut the way, the piece lands as near as it can.
        if ways and _reached_from_spawn(situation, move.location.type, cells):
            return rank, move, ways[min(ways, key=lambda other: _distance(cells, other))][0]
        place = move.location
        fault = (
            fault
            or f"suggested no legal move: {place.type} {place.orientation} at {quoted((place.x, place.y))}"
        )
    raise EngineError(fault)


def _reached_from_spawn(situation: Situation, kind: str, cells: Cells) -> bool:
    field = situation.field.copy()
    swapped = situation.held or situation.outlook.queue[0]
    for piece in (field.piece, swapped if situation.can_hold else None):
        if piece is not None and piece.name == kind and field.spawn(piece):
            return any(tuple(sorted(placement.cells)) == cells for placement in placements(field))
    return False


def _distance(cells: Cells, others: Cells) -> int:
    return sum(abs(x - a) + abs(y - b) for (x, y), (a, b) in zip(cells, others, strict=True))
