"""Describes a seat for the frontends."""

from msgspec.structs import replace

from ...core.timers import NEVER
from ...views.arena import SeatView
from ...views.widgets import Board, Counter, Palette, Pieces, Standing, Timer, Tone, clock
from ..rules.events import Lock, Win
from ..rules.stats import live_bpm, plain_number
from ..rules.tables import AttackTable
from .clearing import cells_while_clearing
from .seat import Seat

_CALLOUT_TIME = 1500
_SOON = 500
_SMALL_BOARD_PERIOD = 250
_CLEAR_NAMES = ("", "Single", "Double", "Triple", "Quad", "Quint")


class SeatViewer:
    """Keeps the board's view between changes, as most boards in a large room stand still in most frames."""

    def __init__(self, seat: Seat, palette: Palette | None = None, ghost: bool = True) -> None:
        self._seat = seat
        self._palette = palette or seat.rules.palette
        self._ghost = ghost
        self._key: object = None
        self._board: Board
        self._filtered: tuple[object, Board] | None = None
        self._queues: dict[str, tuple[object, Pieces]] = {}  # by label, each with what it was made of

    def view(self, now: int) -> SeatView:
        seat = self._seat
        rules, stats, combo, queue = seat.rules, seat.stats, seat.combo, seat.piece_queue
        if seat.ended_at is not None:
            now = min(now, seat.ended_at)
        # Parts read the seat's clock, which a seat with nothing due has not needed to move.
        seat.catch_up(now)
        counters = [
            Counter("Time", clock(max(0, now - seat.start))),
            Counter("BPM", str(live_bpm(stats.recent, now))),
            Counter("Lines", str(stats.lines)),
        ]
        if rules.attack.id != "none":
            counters += [Counter("Sent", str(stats.sent)), Counter("Blocked", str(stats.blocked))]
        if isinstance(table := rules.attack.lines, AttackTable) and table.surge_from:
            surge = table.surge(seat.hard_run, now)
            counters.append(Counter("Surge", str(surge), Tone.ACCENT if surge else Tone.PLAIN))
        if rules.scoring.points is not None:
            counters.append(Counter("Score", f"{plain_number(stats.score):,}"))
        if not seat.level_is_set and (rules.start_level or rules.progression.id != "ten-lines"):
            counters.append(Counter("Level", str(seat.level)))
        left = combo.time_left(now)
        waits = seat.playing and seat.entry_at != NEVER
        timed = rules.combo.gain is not None
        view = SeatView(
            board=self._plain_board(now),
            queue=self._pieces("Next", queue.queue, rules.previews),
            hold=self._pieces("Hold", queue.held, 1, not queue.may_hold) if rules.hold else None,
            combo=Timer("Combo", combo.counter, left if timed else None, combo.longest),
            counters=tuple(counters),
            callout=_callout(seat.last_clear, now),
            actions=rules.actions,
            delay=("clear" if seat.clearing else "entry") * waits,
            delay_left=max(0, seat.entry_at - now) * waits,
        )
        for show, control in seat.part_methods("show"):
            view = show(control, view)
        return view

    def board(self, now: int) -> Board:
        """The board alone, for a seat that is drawn small."""
        if not self._seat.part_methods("show"):
            return self._plain_board(now)
        key = self._seat.steps, now // _SMALL_BOARD_PERIOD
        if self._filtered is None or key != self._filtered[0]:
            self._filtered = key, self.view(now).board
        return self._filtered[1]

    def _plain_board(self, now: int) -> Board:
        seat = self._seat
        key = seat.steps, seat.next_rise - now <= _SOON
        if key != self._key:
            self._key, self._board = key, _board_of(seat, self._palette, self._ghost, rising=key[1])
        if (clearing := seat.clearing) is None or not seat.playing:
            return self._board
        cells = cells_while_clearing(seat.rules, clearing, now)
        return replace(self._board, cells=cells[: len(self._board.cells)])

    def _pieces(self, label: str, names: str, slots: int, spent: bool = False) -> Pieces:
        rules, turns = self._seat.rules, self._seat.spawn_turns
        key, known = (names, slots, spent, rules, turns), self._queues.get(label)
        if known is not None and known[0] == key:
            return known[1]
        poses = {name: piece.poses[turns.get(name, 0)] for name, piece in rules.pieces.items()}
        pieces = Pieces(
            label,
            tuple((name, poses[name]) for name in names),
            slots=slots,
            slot_width=max(x for pose in poses.values() for x, _ in pose) + 1,
            slot_height=max(y for pose in poses.values() for _, y in pose) + 1,
            palette=self._palette,
            spent=spent,
        )
        self._queues[label] = key, pieces
        return pieces


def _board_of(seat: Seat, palette: Palette, with_ghost: bool, rising: bool) -> Board:
    field, rules = seat.field, seat.rules
    piece = () if field.piece is None else field.cells
    ghost = () if field.piece is None or not with_ghost else field.landing.cells
    if seat.blocked:
        rotation, left, bottom = seat.spawn_position(seat.blocked, 0)
        piece = tuple(
            (left + x, bottom + y) for x, y in rules.pieces[seat.blocked].poses[rotation] if bottom + y >= 0
        )
    # Garbage can lift the piece above the spawn zone; the view then follows it.
    base = max(0, max((y for _, y in piece), default=0) + 1 - rules.shown_rows)
    skyline = rules.visible_rows - seat.spawn_drop
    if seat.exit is not None:
        standing = Standing.WON if isinstance(seat.exit, Win) else Standing.OUT
    else:
        standing = Standing.IN_DANGER if field.top + seat.pending > skyline - 4 else Standing.SAFE
    return Board(
        width=rules.width,
        height=rules.shown_rows,
        skyline=skyline - base,
        cells=field.to_bytes()[base * rules.width : (base + rules.shown_rows) * rules.width],
        changes=field.changes,
        palette=palette,
        kind=seat.blocked if field.piece is None else field.piece.name,
        piece=tuple((x, y - base) for x, y in piece),
        ghost=tuple((x, y - base) for x, y in ghost if y >= base),
        pending=seat.pending,
        rising=rising,
        name=seat.setup.name,
        team=seat.setup.team,
        combo=seat.combo.counter,
        standing=standing,
        seat=seat.index,
    )


def _callout(clear: Lock | None, now: int) -> tuple[tuple[str, Tone], ...]:
    if clear is None or now - clear.t > _CALLOUT_TIME:
        return ()
    lines = min(len(clear.rows), len(_CLEAR_NAMES) - 1)
    said = (
        (clear.spin, Tone.ACCENT),
        (
            "All clear" if clear.perfect else _CLEAR_NAMES[lines] * (lines > 1 or bool(clear.spin)),
            Tone.ACCENT,
        ),
        (f"Chain of {len(clear.chain) + 1}" * bool(clear.chain), Tone.ACCENT),
        (f"{clear.blocked} blocked" * bool(clear.blocked), Tone.GOOD),
        (f"{clear.attack - clear.blocked} sent" * (clear.attack > clear.blocked), Tone.GOOD),
    )
    return tuple(line for line in said if line[0])
