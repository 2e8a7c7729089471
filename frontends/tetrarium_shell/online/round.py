"""An online round, played or watched. It goes on whatever covers it."""

from collections.abc import Callable

from msgspec.structs import replace

from tetrarium.online.client.round import ClientRound
from tetrarium.online.client.session import Client
from tetrarium.online.protocol.limits import COUNTDOWN
from tetrarium.online.protocol.messages import Resign
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Frame, KeyEvent, Placed, Room
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Request, Typed
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Banner, Board, Heading, Tone, Widget

from ..context import Context
from ..games.results import VERDICTS
from ..games.stacker.help import play_hints
from ..games.stacker.series import with_score, with_wins
from ..games.stacker.settings import controls_of
from ..games.stacker.tips import with_tip
from ..games.stacker.viewer import RoundViewer
from ..input.bindings import COMMANDS, PAUSE_KEYS
from ..layout.frame import footer
from ..layout.page import lay_out_page
from ..scene import Scene
from .chat import Draft, news_row

_MOURNING = 1500  # ms after the player is out in which stray keys do no harm


class RoundScene(Scene):
    def __init__(self, context: Context, client: Client, round: ClientRound) -> None:
        self._context = context
        self._client = client
        self._round, self.match = round, round.match
        self._bindings = context.preferences.section("keys")
        self._controls = controls_of(context.preferences)
        self._viewer = RoundViewer(context, round.seats, [round.seat or 0], round.clock_of)
        self._draft = Draft(client)
        round.take_happenings()  # those from before anyone looked
        self._corrections = round.corrections
        self._played_at: int | None = None  # when the player was last seen playing

    @property
    def typing(self) -> bool:
        return bool(self._draft.text)

    @property
    def game_keys(self) -> frozenset[str]:
        return self._controls.keys if self._round.playing else frozenset()

    @property
    def takes_text(self) -> bool:
        return not self._round.playing

    def key(self, event: KeyEvent) -> Request | None:
        pressed = event.stroke is not Stroke.RELEASE
        if self._round.playing and event.key in self._controls.keys:
            if key := self._controls.translate(event):
                self._round.press(key, event.time)
        elif pressed and self._looking_on(event.time):
            return self._onlookers_key(event)
        elif pressed and event.key in PAUSE_KEYS and self._round.playing:
            self.release_keys(event.time)
            self.screen = _RoundMenu(self._client, self.resume)
        return None

    def _looking_on(self, now: int) -> bool:
        return not self._round.playing and (self._played_at is None or now > self._played_at + _MOURNING)

    def _onlookers_key(self, event: KeyEvent) -> Request | None:
        typed = Typed(event.text) if event.text else None
        given = COMMANDS.get(event.key) or typed
        if given is not None and self._draft.handle(given):
            return None
        if event.key in ("tab", "right", "pad_right", "left", "pad_left"):
            self._look_at_next(-1 if event.key.endswith("left") else 1)
        return Close() if event.key in PAUSE_KEYS else None

    def _look_at_next(self, step: int) -> None:
        seats, shown = self._round.seats, self._viewer.foremost[0]
        order = [(shown + step * turn) % len(seats) for turn in range(1, len(seats) + 1)]
        self._viewer.foremost = [next((seat for seat in order if seats[seat].playing), order[0])]

    def release_keys(self, now: int) -> None:
        for key in self._controls.release_all():
            self._round.press(key, now)

    pause = release_keys

    def tick(self, now: int) -> int | None:
        round = self._round
        if round.playing:
            self._played_at = now
        else:
            self.screen = None
        if round.corrections != self._corrections:  # the server has let go of every key
            self._corrections = round.corrections
            for key in self._controls.held():
                round.press(key, now)
        self._viewer.notice(*round.take_happenings())
        return None

    def frame(self, room: Room, now: int) -> Frame:
        placed = self._viewer.lay_out(room, now, [self._banner(now)], self._amended)
        placed = with_wins(list(map(self._marked, placed)), self._round.series, self.match.setup.seats)
        if self.screen is not None:
            placed += lay_out_page(self.screen.view(), room, boxed=True)
        else:
            placed.append(news_row(self._client, room, now, self._draft) or footer(room, self._hints()))
        return Frame(placed, animated=True, wake=self._round.due())

    def _marked(self, placed: Placed) -> Placed:
        if isinstance(board := placed.widget, Board) and board.seat in self._round.guest_bots:
            return placed._replace(widget=replace(board, name=f"{board.name} (bot)"))
        return placed

    def _amended(self, view: SeatView) -> SeatView:
        view = with_score(view, self._round.series, self.match.setup.seats)
        return with_tip(self._context, view) if self._round.playing else view

    def _banner(self, now: int) -> Banner | None:
        round, shown = self._round, self._viewer.foremost[0]
        if self.screen is not None:
            return None
        if round.clock(now) < 0:
            return Banner(str(min(COUNTDOWN // 1000, -(round.clock(now) // 1000))))
        if round.over:
            return Banner(*VERDICTS[round.match.referee.outcome(shown)]) if shown == round.seat else None
        return None if round.seats[shown].playing else Banner("Out", Tone.BAD)

    def _hints(self) -> tuple[tuple[str, str], ...]:
        if not self._round.playing:
            return ("←→", "watch another"), ("Type", "chat"), ("Esc", "room")
        hints = play_hints(self._bindings, self._round.match.rules, self._context.taps_only)
        ping = [(f"{self._client.ping} ms", "ping")] * (self._client.ping is not None)
        return *(
            (key, "menu" if key == "Esc" else meaning) for key, meaning in hints if meaning != "restart"
        ), *ping


class _RoundMenu(MenuScreen):
    width = 26
    hints = ("↑↓", "choose"), ("Enter", "select"), ("Esc", "resume")

    def __init__(self, client: Client, resume: Callable[[], None]) -> None:
        self._client = client
        self._resume = resume

    def above(self) -> list[Widget]:
        return [Heading("The round goes on")]

    def entries(self) -> list[Entry]:
        client = self._client
        return [
            Entry("Resume", self._resume),
            Entry("Give up", lambda: client.send(Resign())),
            Entry("Leave the room", client.leave),
        ]

    def back(self) -> None:
        self._resume()
