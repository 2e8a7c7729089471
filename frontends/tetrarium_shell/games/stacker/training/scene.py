"""The training room: a board to play on, and a panel of tools beside it."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tetrarium.core.game import fresh_seed
from tetrarium.stacker.rules.inputs import Action
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.training.marks import BRIGHT, marked
from tetrarium.stacker.training.opening import open_room, room_from
from tetrarium.stacker.training.room import Room as TrainingRoom
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Frame, KeyEvent, Placed, Rect, Room
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Close, Command, Play, Request, Screen
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Banner, Board, Cells, Item, Menu, Text, Tone

from ....context import Context
from ....input.bindings import COMMANDS, PAUSE_KEYS, RESTART_KEYS, keyboard_labels
from ....layout.dragging import Drag
from ....layout.frame import TooSmallError, footer
from ....layout.page import page_frame, size_of
from ....scene import Scene
from ....screens.help import how_to_play
from ....screens.pause import settings_entry
from ...stopwatch import Stopwatch
from ..help import board_hints, help_pages
from ..keys import TRAINING_BINDINGS, TRAINING_KEYS
from ..settings import controls_of, seats_of
from ..viewer import RoundViewer
from .help import training_pages
from .painter import EMPTY, GREY, Painter, cell_at
from .screens import FumenScreen, Question, RoomMenu
from .tools import Tools

_PANEL = 24  # columns
_WIDEST_ARENA = 66  # beside the panel, so that the two stay together in a wide room
_NEWS_LINES = 4
_LABELS = {binding.action: binding.label for binding in TRAINING_BINDINGS} | {"restart": "Restart"}
_STEPS = {Command.LEFT: (-1, 0), Command.RIGHT: (1, 0), Command.UP: (0, 1), Command.DOWN: (0, -1)}
_PEN_KEYS = "space", "pad_a"
_REPEAT_DELAY, _REPEAT_INTERVAL = 250, 60
_CURSOR_HINTS = ("←→↑↓", "move"), ("Space", "paint"), ("Enter", "row"), ("I O T…", "colour"), ("Esc", "play")


def scene_for(context: Context, request: Play) -> Scene:
    seed = fresh_seed() if request.seed is None else request.seed
    room = open_room(context.catalog, request.options, seed, seats_of(context.preferences, 1)[0])
    usual = room.match.mode.resolve_options(context.catalog, {"preset": room.match.setup.options["preset"]})
    return TrainingScene(context, room, falls=usual["gravity"] != room.match.setup.options["gravity"])


def scene_from(context: Context, match: Match, seat: int, advice: Cells = ()) -> Scene:
    """Opens a seat of another game, as it stands. The first hint is the `advice`, if that is a move."""
    return TrainingScene(context, room_from(match, seat, seats_of(context.preferences, 1)[0], advice))


class TrainingScene(Scene):
    def __init__(self, context: Context, room: TrainingRoom, falls: bool = False) -> None:
        self._context = context
        self._tools = Tools(context, self)
        self.painting = self.smooth = False
        self._placed: list[Placed] = []
        self._pointed: int | None = None  # the panel's row under the mouse
        self._repeat: tuple[KeyEvent, int] | None = None  # a key that is held, and when it next counts
        self._read_keys()
        self.room = room
        room.falls = falls
        self.enter(room)

    def enter(self, room: TrainingRoom) -> None:
        """Gravity is kept where a piece has no other way to lock."""
        rules = room.seat.rules
        room.falls = self.room.falls or Action.HARD_DROP not in rules.actions or rules.handling.firm_drop
        room.frozen = self.room.frozen
        self.room, self.match, self.painter = room, room.match, Painter(room)
        self._viewer = RoundViewer(self._context, room.match.seats, [0], lambda _: room.match.time)
        self.changed()

    def _read_keys(self) -> None:
        preferences = self._context.preferences
        self._controls = controls_of(preferences)
        keys = {**preferences.section(TRAINING_KEYS), "restart": preferences["keys.restart"]}
        taken = self._controls.keys
        self._tool_keys = {tool: [key for key in own if key not in taken] for tool, own in keys.items()}
        self._tool_of = {key: tool for tool, own in self._tool_keys.items() for key in own}
        self._tool_of[RESTART_KEYS[0]] = "restart"

    def _follow_settings(self) -> None:
        self._read_keys()
        self._viewer.follow_settings()
        player, before = seats_of(self._context.preferences, 1)[0], self.room.seat.setup
        if (player.handling, player.spawn_turns) != (before.handling, before.spawn_turns):
            self.room.position()  # which comes to a moment with a piece
            self.enter(room_from(self.match, 0, player))

    # The clock

    def changed(self) -> None:
        """The room has jumped, so its clock waits for a key."""
        self._stopwatch, self._running = Stopwatch(self.match.time), False
        for key in self._controls.release_all():
            self.room.send(self.match.time, key)
        self._viewer.follow_settings()  # which ends the effects

    def run(self) -> None:
        self._running = True

    def _advance(self, now: int) -> None:
        if self._running:
            self._stopwatch.start(now)
            self._viewer.notice(self.room.advance(self._stopwatch.read(now)), ())

    def release_keys(self, now: int) -> None:
        self._repeat = None
        self.painter.end()
        for key in self._controls.release_all():
            self.room.send(self._stopwatch.read(now), key)

    def pause(self, now: int) -> None:
        self.release_keys(now)
        self.changed()

    # Keys

    @property
    def game_keys(self) -> frozenset[str]:
        return frozenset() if self.painting else self._controls.keys

    @property
    def typing(self) -> bool:
        return isinstance(self.screen, Question) and self.screen.typing

    def key(self, event: KeyEvent) -> Request | None:
        if self._repeat is not None and event.key:
            self._repeat = None
        if self.painting and self._cursor_key(event):
            return None
        if event.key in self.game_keys:
            if key := self._controls.translate(event):
                self._running, self._tools.news = True, ""
                self._advance(event.time)
                self._viewer.notice(self.room.send(self.match.time, key), ())
        elif event.stroke is Stroke.RELEASE:
            pass
        elif event.key in PAUSE_KEYS:
            self.pause(event.time)
            self.screen = self._menu()
        elif tool := self._tool_of.get(event.key):
            if tool in ("undo", "redo", "bot"):
                self._hold_down(event)
            self._use(tool)
        elif event.key in tuple("123456789"):
            self._tools.attack(int(event.key))
        return None

    def _hold_down(self, event: KeyEvent) -> None:
        if event.stroke is Stroke.PRESS:
            self._repeat = event, event.time + _REPEAT_DELAY

    def _cursor_key(self, event: KeyEvent) -> bool:
        """Whether the key means something to the cursor."""
        painter, letter = self.painter, (event.latin or event.text or event.key).upper()
        if event.key in _PEN_KEYS:
            if event.stroke is not Stroke.RELEASE:
                painter.begin(painter.cursor)
            if event.stroke is not Stroke.PRESS:
                painter.end()
        elif event.stroke is Stroke.RELEASE or not event.key:
            return False
        elif event.key != "tab" and (command := COMMANDS.get(event.key)) in _STEPS:
            painter.move(*_STEPS[command])
            self._hold_down(event)
        elif event.key in ("enter", "pad_x"):
            painter.fill_row()
        elif event.key in (*PAUSE_KEYS, "pad_b"):
            painter.end()
            self.painting = False
        elif letter in self.room.seat.rules.pieces:
            painter.write(letter)
        elif letter == "G" or event.key in ("period", "delete"):
            painter.write(GREY if letter == "G" else EMPTY)
        else:
            return False
        self.changed()
        return True

    def _use(self, name: str) -> None:
        self.painter.end()
        self._tools.news = ""
        if tool := self._tools.all().get(name):
            tool.use()
        if self.screen is not None:
            self.changed()

    @property
    def takes_paste(self) -> bool:
        return self.screen is None

    def paste(self, text: str) -> None:
        self._tools.paste(text)

    def _labelled(self) -> list[tuple[str, str]]:
        """Each tool's key and name."""
        return [
            (
                "1-9" if name == "attack" else "".join(keyboard_labels(self._tool_keys[name])[:1]),
                _LABELS[name],
            )
            for name in self._tools.all()
        ]

    def _menu(self) -> Screen:
        def chosen(name: str) -> None:
            self.resume()
            self._use(name)

        tools = [
            Entry(_LABELS[name], partial(chosen, name), value=tool.state)
            for name, tool in self._tools.all().items()
        ]
        settings = settings_entry(self._context.settings_screen)
        rows = [Entry("Resume", self.resume), Entry("Leave", Close), settings, Entry("Tools"), *tools]
        return RoomMenu(rows, self.resume, self._follow_settings)

    def help(self) -> Screen:
        return how_to_play({**training_pages(self._labelled()), **help_pages(self._context)})

    # The mouse

    def drag(self, drag: Drag) -> bool:
        board = next((each for each in self._placed if isinstance(each.widget, Board)), None)
        if board is None:
            return False
        middle = 0 if self.smooth else 0.5  # a terminal gives the corner of a character
        cell, painter = cell_at(board, drag.at[0] + middle, drag.at[1] + middle), self.painter
        if painter.in_stroke:
            painter.extend(cell)
        elif drag.at == drag.start and not (drag.moved or drag.ended) and painter.covers(cell):
            painter.begin(cell, erase=drag.secondary)
        else:
            return False
        if drag.ended:
            painter.end()
        self.changed()
        return True

    def point(self, x: float, y: float, click: bool) -> bool:
        panels = (each.rect for each in self._placed if isinstance(each.widget, Menu))
        before, self._pointed = self._pointed, next((int(y) - r.y for r in panels if r.contains(x, y)), None)
        if click and self._pointed is not None:
            self._use(list(self._tools.all())[self._pointed])
        return click or self._pointed != before

    # Drawing

    def frame(self, room: Room, now: int) -> Frame:
        self.smooth = room.smooth
        if self.screen is None:
            if self._repeat is not None and self._repeat[1] <= now:
                event = self._repeat[0]
                self.key(event)
                self._repeat = event, now + _REPEAT_INTERVAL
            self._advance(now)
        self._placed = placed = self._lay_out(room, now)
        if self.screen is not None:
            # A fumen stands alone, so that selecting it takes nothing else along.
            return page_frame(
                self.screen.view(), room, None if isinstance(self.screen, FumenScreen) else placed
            )
        running = self._running and not self.match.over
        wakes = [
            self._repeat and self._repeat[1],
            self._stopwatch.when(self.match.deadline) if running else None,
        ]
        wake = min((each for each in wakes if each is not None), default=None)
        return Frame([*placed, footer(room, self._hints())], running or self._viewer.lively, wake)

    def _lay_out(self, room: Room, now: int) -> list[Placed]:
        """The panel goes if the board would be smaller for it."""
        banner = None if self.room.seat.playing else Banner("Out", Tone.BAD)
        arena = partial(self._viewer.lay_out, now=now, banners=[banner], amend=self._with_marks)
        rules, panel = self.room.seat.rules, self._panel()
        scale = 2 if not room.smooth and room.rows >= 2 * rules.shown_rows + 2 else 1
        least = 2 * scale * rules.width + 28
        width = min(room.columns - _PANEL, max(_WIDEST_ARENA, least + 12))
        if width >= least and room.rows > len(panel.items) + _NEWS_LINES + 1:
            with suppress(TooSmallError):
                left = (room.columns - width - _PANEL) // 2
                placed = [
                    each._replace(rect=each.rect._replace(x=each.rect.x + left))
                    for each in arena(room._replace(columns=width))
                ]
                top = (room.rows - len(panel.items) - _NEWS_LINES - 2) // 2
                rect = Rect(left + width, top, _PANEL - 1, len(panel.items))
                news = size_of(Text(self._news(), Tone.WARNING, lines=_NEWS_LINES), room, rect.width - 2)
                below = news.rect._replace(x=rect.x + 2, y=top + rect.height + 1)
                return [*placed, Placed(rect, panel), news._replace(rect=below)]
        return arena(room)

    def _panel(self) -> Menu:
        tools = self._tools.all().values()
        items = tuple(
            Item(
                f"{label} ({key})" if key else label,
                tool.state,
                tone=Tone.ACCENT if tool.active else Tone.PLAIN,
            )
            for (key, label), tool in zip(self._labelled(), tools, strict=True)
        )
        return Menu(items, self._pointed)

    def _news(self) -> str:
        if not self.room.seat.playing:
            return (
                "Undo, and try another way." if self.room.undoable else "This board leaves the piece no room."
            )
        if self._tools.hints != "off" and not self.painting and (hint := self.room.hint()):
            names = [name for name, _ in hint.plan[: 1 if self._tools.hints == "move" else None]]
            first = " ".join(
                filter(None, ("Hold, then" * hint.move.hold, hint.move.spin or "".join(names[:1])))
            )
            return self._tools.news or f"Bot: {', '.join([first, *names[1:]])}"
        waits = not self._running and (self.room.falls or self.room.seat.combo.counter) and not self.painting
        return self._tools.news or "The clock waits for your next key." * bool(waits)

    def _with_marks(self, view: SeatView) -> SeatView:
        marks: dict[tuple[int, int], str] = {}
        if self.painting:
            marks[self.painter.cursor] = BRIGHT
            view = view.with_board(ghost=())
        elif self._tools.hints != "off" and not self.painter.in_stroke and (hint := self.room.hint()):
            for name, cells in hint.plan[1:] if self._tools.hints == "plan" else ():
                marks |= dict.fromkeys(cells, name)
            marks |= dict.fromkeys(hint.move.cells, BRIGHT)
        return replace(view, board=marked(view.board, marks)) if marks else view

    def _hints(self) -> tuple[tuple[str, str], ...]:
        if self.painting:
            return _CURSOR_HINTS
        keys, rules = self._context.preferences.section("keys"), self.room.seat.rules
        return board_hints(keys, rules, self._context.taps_only, ("Esc", "menu"), ("?", "help"))
