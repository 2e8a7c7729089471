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

    def view(self, now: int) -> SeatView:
        seat = self._seat
        state, rules, stats = seat.state, seat.rules, seat.state.stats
        if state.ended_at is not None:
            now = min(now, state.ended_at)
        # Parts read the seat's clock, which a seat with nothing due has not needed to move.
        if now < seat.deadline:
            state.now = max(state.now, now)
        counters = [
            Counter("Time", clock(max(0, now - seat.start))),
            Counter("BPM", str(live_bpm(stats.recent, now))),
            Counter("Lines", str(stats.lines)),
        ]
        if rules.attack.id != "none":
            counters += [Counter("Sent", str(stats.sent)), Counter("Blocked", str(stats.blocked))]
        if isinstance(table := rules.attack.lines, AttackTable) and table.surge_from:
            surge = table.surge(state.hard_run, now)
            counters.append(Counter("Surge", str(surge), Tone.ACCENT if surge else Tone.PLAIN))
        if rules.scoring.points is not None:
            counters.append(Counter("Score", f"{plain_number(stats.score):,}"))
        if state.level is None and (rules.start_level or rules.progression.id != "ten-lines"):
            counters.append(Counter("Level", str(seat.level)))
        left = state.combo.time_left(now)
        waits = seat.playing and state.entry_at != NEVER
        timed = rules.combo.gain is not None
        view = SeatView(
            board=self._plain_board(now),
            queue=self._pieces("Next", state.piece_queue.queue[: rules.previews], rules.previews),
            hold=self._pieces("Hold", state.piece_queue.held, 1, not state.piece_queue.may_hold)
            if rules.hold
            else None,
            combo=Timer("Combo", state.combo.counter, left if timed else None, state.combo.longest),
            counters=tuple(counters),
            callout=_callout(state.last_clear, now),
            actions=rules.actions,
            delay=("clear" if state.clearing else "entry") * waits,
            delay_left=max(0, state.entry_at - now) * waits,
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
        pending = seat.state.pending
        key = seat.steps, pending.next_rise() - now <= _SOON
        if key != self._key:
            self._key, self._board = key, _board_of(seat, self._palette, self._ghost, rising=key[1])
        if seat.state.clearing is None or not seat.playing:
            return self._board
        cells = cells_while_clearing(seat.rules, seat.state.clearing, now)
        return replace(self._board, cells=cells[: len(self._board.cells)])

    def _pieces(self, label: str, names: str, slots: int, spent: bool = False) -> Pieces:
        rules, turns = self._seat.rules, self._seat.spawn_turns
        poses = {name: piece.poses[turns.get(name, 0)] for name, piece in rules.pieces.items()}
        return Pieces(
            label,
            tuple((name, poses[name]) for name in names),
            slots=slots,
            slot_width=max(x for pose in poses.values() for x, _ in pose) + 1,
            slot_height=max(y for pose in poses.values() for _, y in pose) + 1,
            palette=self._palette,
            spent=spent,
        )


def _board_of(seat: Seat, palette: Palette, with_ghost: bool, rising: bool) -> Board:
    field, rules, state = seat.field, seat.rules, seat.state
    piece = () if field.piece is None else field.cells
    ghost = () if field.piece is None or not with_ghost else field.landing.cells
    if state.blocked:
        rotation, left, bottom = seat.spawn_position(state.blocked, 0)
        piece = tuple(
            (left + x, bottom + y) for x, y in rules.pieces[state.blocked].poses[rotation] if bottom + y >= 0
        )
    # Garbage can lift the piece above the spawn zone; the view then follows it.
    base = max(0, max((y for _, y in piece), default=0) + 1 - rules.shown_rows)
    skyline = rules.visible_rows - state.spawn_drop
    if state.exit is not None:
        standing = Standing.WON if isinstance(state.exit, Win) else Standing.OUT
    else:
        standing = Standing.IN_DANGER if field.top + state.pending.lines > skyline - 4 else Standing.SAFE
    return Board(
        width=rules.width,
        height=rules.shown_rows,
        skyline=skyline - base,
        cells=field.to_bytes()[base * rules.width : (base + rules.shown_rows) * rules.width],
        changes=field.changes,
        palette=palette,
        kind=state.blocked if field.piece is None else field.piece.name,
        piece=tuple((x, y - base) for x, y in piece),
        ghost=tuple((x, y - base) for x, y in ghost if y >= base),
        pending=state.pending.lines,
        rising=rising,
        name=seat.setup.name,
        team=seat.setup.team,
        combo=state.combo.counter,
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
