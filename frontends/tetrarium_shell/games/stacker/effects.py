"""What flashes, shakes and flies in a round. Effects only dress views: nothing waits for them."""

import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tetrarium.stacker.rules.events import ComboEnd, Event, Exit, Garbage, Lock, Win
from tetrarium.stacker.sim.referee import Attack
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.widgets import RGB, Banner, Board, Shot, Standing, Tone

from ...context import Context
from ...look.dressed import Title
from ...look.theme import combo_heat
from .backdrop import BackdropEffects
from .board_effects import BoardEffects, EffectClock

_FLIGHT, _POP = 420, 450  # ms
_COARSE_TICK = 100  # ms by which the fuse burns in a terminal
_BURST = 1.5  # the progress at which a shot has gone
_MOST_SHOTS = 24
_MOST_SHOTS_AMONG_OTHERS = 6
_COMBO_WORTH_A_TITLE = 5


class Effects:
    """An effect begins at the first frame after its cause, and runs on the frontend's clock."""

    def __init__(self, context: Context) -> None:
        self._scheme = context.scheme
        self._clock = EffectClock(
            context.preferences["general.effects"], context.preferences["general.motion"]
        )
        self._fresh: deque[Event | Attack] = deque(maxlen=128)
        self._boards: dict[int, BoardEffects] = defaultdict(lambda: BoardEffects(self._clock))
        self._backdrop = BackdropEffects(self._clock)
        self._feats: dict[int, Lock] = {}  # that wait for their seat's view, which names them
        self._credits: dict[int, str] = {}  # whom each seat has just knocked out
        # Each with the time at which it began.
        self._shots: list[tuple[int, Attack]] = []
        self._blows: deque[tuple[int, Attack]] = deque()  # attacks on their way to a player
        self._banners: dict[int, tuple[int, Banner]] = {}

    @property
    def running(self) -> bool:
        """Whether anything would change in another frame, even if the round stood still."""
        now = self._clock.now
        return (
            bool(self._shots or self._blows)
            or self._backdrop.running
            or any(now < board.busy_until for board in self._boards.values())
        )

    def notice(self, events: Iterable[Event], attacks: Iterable[Attack]) -> None:
        self._fresh.extend(event for event in events if isinstance(event, Lock | Garbage | ComboEnd | Exit))
        self._fresh.extend(attacks)

    def advance(self, now: int, foremost: Collection[int], room: Room) -> None:
        """Begins the effects of what has been noticed. `foremost` are the players' seats."""
        self._clock.now, self._clock.smooth = now, room.smooth
        self._shots = [shot for shot in self._shots if now - shot[0] < _FLIGHT * _BURST]
        while self._fresh:
            if isinstance(cause := self._fresh.popleft(), Attack):
                self._launch(cause, foremost)
            else:
                self._begin(cause, cause.seat in foremost)
        while self._credits:
            seat, victim = self._credits.popitem()
            self._boards[seat].announce(Title(("K.O.",), victim, self._scheme.on_well(self._scheme.good)))
        while self._blows and now - self._blows[0][0] >= _FLIGHT * self._clock.motion:
            _, (sender, target, lines) = self._blows.popleft()
            self._boards[target].strike(lines, from_the_left=sender in foremost and sender < target)
            if lines > 2:
                self._backdrop.ripple(target, 3, min(1, 0.14 * lines), self._scheme.bad)

    def _launch(self, attack: Attack, foremost: Collection[int]) -> None:
        clock, own = self._clock, attack.sender in foremost or attack.target in foremost
        if clock.motion and len(self._shots) < (_MOST_SHOTS if own else _MOST_SHOTS_AMONG_OTHERS):
            self._shots.append((clock.now, attack))
        if attack.target in foremost:
            self._blows.append((clock.now, attack))

    def _begin(self, event: Event, own: bool) -> None:
        seat, scheme = event.seat, self._scheme
        board = self._boards[seat]
        match event:
            case Lock():
                board.lock(event, own)
                if own and event.lines:
                    self._feats[seat] = event
            case Garbage():
                board.rise()
            case ComboEnd() if own and event.combo >= _COMBO_WORTH_A_TITLE:
                board.announce(
                    Title(("Combo", str(event.combo)), "", scheme.heat_colour(combo_heat(event.combo)))
                )
            case Win():
                self.win(seat)
            case Exit():
                board.beat()
                self._backdrop.ripple(seat, None, 1 if own else 0.5, scheme.bad)
                if not own:
                    board.announce(Title(("K.O.",), "", scheme.on_well(scheme.bad)))

    def credit(self, seat: int, victim: str) -> None:
        """That seat has knocked somebody out."""
        self._credits[seat] = victim

    def start(self, seat: int) -> None:
        """The countdown has ended."""
        self._backdrop.ripple(seat, None, 1, self._scheme.accent)

    def win(self, seat: int) -> None:
        self._boards[seat].win()
        self._backdrop.ripple(seat, None, 1.3, self._scheme.good)

    def dressed(self, seat: int, view: SeatView) -> SeatView:
        """The view of a seat that is shown large."""
        effects, board, timer, callout = self._boards[seat], view.board, view.combo, view.callout
        if lock := self._feats.pop(seat, None):
            self._acclaim(lock, view)
        if pulse := effects.pulse:
            timer = replace(timer, pulse=pulse)
        if board.standing is Standing.IN_DANGER:
            callout = (("Danger", Tone.BAD), *callout)
        board = effects.dressed(board, clearing=view.delay == "clear")
        if timer.count and timer.left and board.standing in (Standing.SAFE, Standing.IN_DANGER):
            tick = 1 if self._clock.smooth else _COARSE_TICK
            board = replace(board, timer=replace(timer, left=math.ceil(timer.left / tick) * tick))
        return replace(view, board=board, combo=timer, callout=callout)

    def dressed_other(self, seat: int, board: Board) -> Board:
        """The board of any other seat. In a large room nothing has happened to most of them."""
        effects = self._boards.get(seat)
        return board if effects is None else effects.dressed(board)

    def _acclaim(self, lock: Lock, view: SeatView) -> None:
        """Every clear sends out a ripple, and a big one is named as the view's callout names it."""
        colour, heat = self._colour_of(lock, view.board), combo_heat(view.board.combo)
        big = lock.lines >= 3 or lock.perfect or bool(lock.spin or lock.chain)
        strength = 1.3 if lock.perfect else min(1, 0.2 + 0.12 * lock.lines + 0.35 * big + 0.5 * heat)
        self._backdrop.ripple(lock.seat, min(lock.rows, default=0), strength, colour)
        if big and (names := tuple(text for text, tone in view.callout if tone is Tone.ACCENT)):
            run = f"Back to back ×{lock.back_to_back}" * bool(lock.hard and lock.back_to_back)
            self._boards[lock.seat].announce(Title(names[:2], run, colour))

    def _colour_of(self, lock: Lock, board: Board) -> RGB:
        scheme = self._scheme
        if lock.perfect:
            return scheme.on_well(scheme.warning)
        if lock.spin:
            return dict(board.palette).get(lock.piece, scheme.accent)
        return scheme.heat_colour(combo_heat(board.combo))

    def popped(self, seat: int, banner: Banner | None) -> Banner | None:
        """A banner springs out as it appears."""
        clock = self._clock
        if banner is None or not (clock.smooth and clock.motion):
            return banner
        if seat not in self._banners or self._banners[seat][1] != banner:
            self._banners[seat] = clock.now, banner
        return replace(banner, pop=clock.left(self._banners[seat][0], _POP))

    def around(self, placed: list[Placed], foremost: Collection[int], room: Room) -> list[Placed]:
        """The layout, with the backdrop behind it and the shots in front."""
        boards = {each.widget.seat: each for each in placed if isinstance(each.widget, Board)}
        return [
            *self._backdrop.lay_out(boards, foremost, room),
            *placed,
            *self._flying(boards, foremost, room),
        ]

    def _flying(
        self, boards: dict[int | None, Placed], foremost: Collection[int], room: Room
    ) -> list[Placed]:
        """Shots fly between the boards that are shown, and never over a player's own."""
        kept_clear = [boards[seat].rect for seat in foremost if seat in boards]
        flying = []
        for began, (sender, target, lines) in self._shots:
            if sender not in boards or target not in boards:
                continue
            start = _muzzle(boards[sender].rect, boards[target].rect, sender in foremost)
            end = _muzzle(boards[target].rect, boards[sender].rect, target in foremost)
            tone = Tone.BAD if target in foremost else Tone.ACCENT if sender in foremost else Tone.WARNING
            shot = Shot(start, end, (self._clock.now - began) / _FLIGHT, lines, tone)
            x, y = map(math.floor, shot.point_at(shot.progress))
            head = Rect(x - 1, y, 2, 1)
            if not head.overlaps_any(kept_clear) and 0 <= y < room.rows - 1:
                start, end = (start[0] - head.x, start[1] - y), (end[0] - head.x, end[1] - y)
                flying.append(Placed(head, replace(shot, start=start, end=end)))
        return flying


def _muzzle(board: Rect, towards: Rect, outside: bool) -> tuple[float, float]:
    """Where shots leave a board, and strike it: low in its middle, or just outside the wall that faces the other."""
    x = board.x + board.width / 2
    if outside:
        x += (board.width / 2 + 1) * (1 if towards.x > board.x else -1)
    return x, board.y + 0.78 * board.height
