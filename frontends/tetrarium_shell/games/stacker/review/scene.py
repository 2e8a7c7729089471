"""Works a review out with its progress shown, and then lets the player go through it."""

from functools import lru_cache

from msgspec.structs import replace

from tetrarium.stacker.review.placings import raised
from tetrarium.stacker.review.report import Review
from tetrarium.stacker.review.reviewer import Reviewer
from tetrarium.stacker.review.tape import Tape
from tetrarium.stacker.review.weighing import counted
from tetrarium.stacker.review.words import PLURALS
from tetrarium.stacker.sim.match import Match
from tetrarium.tools.reviewing import THREADS
from tetrarium.views import frames
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Frame, KeyEvent, Placed, Room
from tetrarium.views.screen import Close, Command, Page, Point, Request, ScreenInput
from tetrarium.views.selection import moved_selection
from tetrarium.views.strokes import Stroke
from tetrarium.views.timeline import Timeline
from tetrarium.views.widgets import Board, Cells, Heading, Meter, Table, Tabs, Text, Tone, clock

from ....context import Context
from ....input.bindings import COMMANDS
from ....layout.dragging import Drag
from ....layout.frame import footer
from ....layout.page import page_frame
from ....layout.pointing import inputs_at
from ....scene import Scene
from ...starting import scene_of_playback
from ...viewer import share_under
from ..graphs import GRADE_LOOKS, faults_of, highlights_of, marks_of, tracks_of
from ..rounds import playback_of
from ..viewer import viewer_of
from .layout import Column, lay_out_review
from .lists import Row, lists_of

_SLICE = 100  # ms of work between frames
_REPEAT_DELAY, _REPEAT_INTERVAL = 350, 50
_LEAD_IN = 2000  # ms before a piece appears, from which it is watched
_ALL_PIECES = 1  # among the lists
_HINTS = (
    ("↑↓", "choose"),
    ("←→", "list"),
    ("T", "train here"),
    ("W", "watch"),
    ("Space", "bot's move"),
    ("Esc", "back"),
    (",.", "piece before, after"),
)


class ReviewScene(Scene):
    def __init__(self, context: Context, tape: Tape, seat: int) -> None:
        self._context, self._tape, self._seat = context, tape, seat
        self._reviewer = Reviewer(tape, seat, THREADS)
        self._work, self._done = self._reviewer.working(), 0
        self.review: Review | None = None
        self._match_at = lru_cache(maxsize=2)(self._played_to)
        self._shows_best = False
        self._repeat: tuple[KeyEvent, int] | None = None  # a key that is held, and when it next counts
        self._placed: list[Placed] = []

    def close(self) -> None:
        self._work.close()

    def _work_a_while(self) -> None:
        until = frames.now() + _SLICE
        for self._done in self._work:  # noqa: B020 - the count is all that it gives
            if frames.now() >= until:
                return
        course, review = self._reviewer.course, self._reviewer.review()
        self.review, self._lists = review, lists_of(review, self._tape.first.start)
        self._graph = Timeline(tracks_of(course), marks_of(course, highlights_of(course) + faults_of(review)))
        self._list = 0 if review.moments else _ALL_PIECES
        self._selections = [0] * len(self._lists)

    def _played_to(self, piece: int) -> Match:
        return self._tape.at(*self._reviewer.seen[piece])

    @property
    def _row(self) -> Row | None:
        rows = self._lists[self._list].rows
        return rows[self._selections[self._list]] if rows else None

    def _show_piece(self, piece: int) -> None:
        last = len(self._lists[_ALL_PIECES].rows) - 1
        self._list, self._selections[_ALL_PIECES] = _ALL_PIECES, max(0, min(last, piece))

    def key(self, event: KeyEvent) -> Request | None:
        self._repeat = None if event.key else self._repeat  # the keyboard's own repeats have no key
        if event.stroke is Stroke.RELEASE:
            return None
        name, command = event.key, COMMANDS.get(event.key)
        if command is Command.BACK:
            return Close()
        if self.review is None:
            return None
        row = self._row
        if name in ("space", "pad_y"):
            self._shows_best = not self._shows_best
        elif row and name in ("t", "pad_x"):
            from ..training.scene import scene_from

            match, (_, better) = self._match_at(row.piece), self._better(self.review, row)
            self._context.scenes.append(scene_from(self._context, match, self._seat, better))
        elif row and (name == "w" or command is Command.ACCEPT):
            scene = scene_of_playback(self._context, playback_of(self._tape))
            scene.show(self._reviewer.seen[row.piece][0] - _LEAD_IN, self._seat, faults_of(self.review))
            self._context.scenes.append(scene)
        elif command or name in ("comma", "period"):
            self._move(event)
            self._repeat = (event, event.time + _REPEAT_DELAY) if event.stroke is Stroke.PRESS else None
        return None

    def _move(self, event: KeyEvent) -> None:
        if event.key in COMMANDS:
            self._navigate(Command.RIGHT if event.key == "tab" else COMMANDS[event.key])
        elif row := self._row:
            self._show_piece(row.piece + (1 if event.key == "period" else -1))

    def _navigate(self, given: ScreenInput) -> None:
        if given in (Command.LEFT, Command.RIGHT):
            self._list = (self._list + (1 if given is Command.RIGHT else -1)) % len(self._lists)
        else:
            rows = range(len(self._lists[self._list].rows))
            self._selections[self._list] = moved_selection(self._selections[self._list], given, rows)

    def release_keys(self, now: int) -> None:
        self._repeat = None

    def pause(self, now: int) -> None:
        self._repeat = None

    def point(self, x: float, y: float, click: bool) -> bool:
        inputs = inputs_at(self._placed, x, y, click) if click else ()
        for given in inputs:
            if isinstance(given, Point) or given is Command.RIGHT:
                self._navigate(given)
        return bool(inputs)

    def drag(self, drag: Drag) -> bool:
        if (share := share_under(self._placed, drag)) is None or not (self.review and self.review.pieces):
            return False
        pieces, course = self.review.pieces, self._reviewer.course
        self._show_piece(min(range(len(pieces)), key=lambda at: abs(course.share(pieces[at].t) - share)))
        return True

    def frame(self, room: Room, now: int) -> Frame:
        if self.review is None:
            self._work_a_while()
        if (review := self.review) is None:
            meter = Meter.counting("Pieces", self._done, self._reviewer.total)
            return page_frame(
                Page((Heading("Reviewing"), meter), (("Esc", "stop"),), 40), room, animated=True
            )
        if self._repeat is not None and self._repeat[1] <= now:
            self._repeat = self._repeat[0], now + _REPEAT_INTERVAL
            self._move(self._repeat[0])
        row = self._row
        match = self._match_at(row.piece) if row else self._tape.first
        view = viewer_of(self._context, match.seats[self._seat]).view(match.time)
        # The stack as it really was, where a mode hides or mirrors it.
        board = replace(view.board, cells=match.seats[self._seat].field.to_bytes()[: len(view.board.cells)])
        board = self._board(review, row, board) if row else board
        self._placed = lay_out_review(board, self._column(review, view), room)
        hints = [hint for hint in _HINTS if row or hint[0] in ("←→", "Esc")]
        return Frame([*self._placed, footer(room, tuple(hints))], False, self._repeat and self._repeat[1])

    def _better(self, review: Review, row: Row) -> tuple[str, Cells]:
        """The piece and the cells of the move that a row advises, on the board as the player saw it."""
        piece = review.pieces[row.piece]
        return row.advice or (piece.best_piece, raised(piece.best, -self._reviewer.rises[row.piece]))

    def _board(self, review: Review, row: Row, board: Board) -> Board:
        """The player's move is drawn as the piece, and the better one as its ghost."""
        piece, risen = review.pieces[row.piece], self._reviewer.rises[row.piece]
        kind, better = self._better(review, row)
        if self._shows_best:
            return replace(board, kind=kind, piece=better, ghost=(), name="The bot's move")
        own, name = raised(piece.cells, -risen), f"{row.piece + 1}: {piece.grade}"
        return replace(board, kind=piece.piece, piece=own, ghost=better, name=name)

    def _column(self, review: Review, view: SeatView) -> Column:
        findings, row, graph = self._lists[self._list], self._row, self._graph
        top = Heading(f"Review of {review.name}"), _tally(review)
        tabs = Tabs(tuple(each.title for each in self._lists), self._list)
        if row is None:
            return Column([*top, graph, tabs], Text(findings.if_none, Tone.QUIET, centred=True), [])
        piece = review.pieces[row.piece]
        cursor, time = self._reviewer.course.share(piece.t), clock(piece.t - self._tape.first.start, 1)
        rows, selected = tuple(each.cells for each in findings.rows), self._selections[self._list]
        return Column(
            [*top, replace(graph, cursor=cursor, label=time), tabs],
            Table(findings.columns, rows, selected, wide=len(findings.columns) - 1),
            [
                Text(row.words, GRADE_LOOKS[piece.grade][1], lines=3),
                Text(
                    f"{_supplies(view)}.\nThe move played is solid, and the bot's is faint.",
                    Tone.QUIET,
                    lines=2,
                ),
            ],
        )


def _tally(review: Review) -> Text:
    counts = [f"{count} {grade if count == 1 else PLURALS[grade]}" for grade, count in review.grades.items()]
    finesse = counted(review.finesse_faults, "finesse fault")
    lines = (f"{review.accuracy:.0f}% accuracy", *counts[:2], finesse), counts[2:]
    return Text("\n".join(map(", ".join, lines)), centred=True, lines=2)


def _supplies(view: SeatView) -> str:
    """What the player had to work with, beside the board."""
    facts = {
        "Piece": view.board.kind,
        "hold": "".join(name for name, _ in view.hold.pieces) if view.hold else "",
        "next": "".join(name for name, _ in view.queue.pieces),
        "combo": f"{view.combo.count} {view.combo.caption}".strip() * bool(view.combo.count),
        "incoming": str(view.board.pending or ""),
    }
    return ", ".join(f"{label} {value}" for label, value in facts.items() if value)
