"""What each tool of the training room does, and how it stands."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from tetrarium.core.errors import InputError, quoted
from tetrarium.core.game import fresh_seed
from tetrarium.core.options import Words
from tetrarium.files.folders import data_folder
from tetrarium.stacker.training.opening import open_room, rules_of
from tetrarium.stacker.training.position import Position, read_position, write_position
from tetrarium.stacker.training.room import Room
from tetrarium.storage.positions import Positions, SavedPosition
from tetrarium.views.screen import Screen

from ....context import Context
from .painter import GREY, Painter
from .screens import FumenScreen, PiecesQuestion, Question, SetupsScreen, with_pieces

HINTS = ("off", "move", "plan")
_NAME = Words("the name", "", 30)
_USUAL_ATTACK = 4


class Tool(NamedTuple):
    use: Callable[[], None]
    state: str = ""  # a word beside its name
    active: bool = False


class Host(Protocol):
    """The scene, as its tools know it."""

    screen: Screen | None
    room: Room
    painter: Painter
    painting: bool  # with the cursor
    smooth: bool  # it is in a window

    def enter(self, room: Room) -> None: ...
    def resume(self) -> None: ...
    def changed(self) -> None: ...
    def run(self) -> None: ...


class Tools:
    def __init__(self, context: Context, host: Host) -> None:
        self._context, self._host = context, host
        self._store = Positions(data_folder() / "positions.json")
        self.hints = HINTS[0]
        self.news = ""  # of the last thing that was done

    def all(self) -> dict[str, Tool]:
        """By the names of their keys' settings. Those that the rules have no use for are left out."""
        host, room = self._host, self._host.room
        brush = host.painter.brush
        tools = {
            "undo": Tool(partial(self._do, room.undo), str(room.undoable or "")),
            "redo": Tool(partial(self._do, room.redo), str(room.redoable or "")),
            "restart": Tool(partial(self._do, room.restart)),
            "hint": Tool(self._next_hints, self.hints, self.hints != HINTS[0]),
            "bot": Tool(partial(self._do, room.play_hint)),
            "freeze": Tool(self._freeze, "frozen" if room.frozen else "runs", room.frozen),
            "gravity": Tool(self._gravity, "on" if room.falls else "off", room.falls),
            "row": Tool(partial(self._do, room.raise_row)),
            "attack": Tool(partial(self.attack, _USUAL_ATTACK)),
            "paint": Tool(self._paint, "on" * host.painting, host.painting),
            "brush": Tool(host.painter.next_brush, "grey" if brush == GREY else brush, brush != GREY),
            "pieces": Tool(self._ask_pieces),
            "new": Tool(partial(self._do, partial(room.arrange, Position()))),
            "copy": Tool(self._copy),
            "paste": Tool(self._ask_fumen),
            "setups": Tool(self._list_setups),
        }
        if room.seat.rules.combo.gain is None:
            del tools["freeze"]
        return tools

    def _do(self, change: Callable[[], None]) -> None:
        change()
        self._host.changed()

    def _next_hints(self) -> None:
        self.hints = HINTS[(HINTS.index(self.hints) + 1) % len(HINTS)]

    def _freeze(self) -> None:
        self._host.room.frozen ^= True

    def _gravity(self) -> None:
        self._host.room.falls ^= True

    def _paint(self) -> None:
        self._host.painting ^= True
        self._host.changed()

    def attack(self, lines: int) -> None:
        self._host.room.attack(lines)
        self._host.changed()
        self._host.run()

    def _ask(self, title: str, label: str, advice: str, answer: Callable[[str], None]) -> None:
        self._host.screen = Question(title, label, advice, answer, self._host.resume)

    def _ask_pieces(self) -> None:
        _, queue, hold = self._host.room.position()
        now = f"{f'[{hold}]' * bool(hold)}{queue[:20]}"
        advice = (
            f"The falling piece first, as in IOL. [T]IOL holds a T too, and [] empties the hold. Now: {now}"
        )
        self._host.screen = PiecesQuestion(
            "Queue and hold", "Pieces", advice, self._set_pieces, self._host.resume
        )

    def _set_pieces(self, text: str) -> None:
        room = self._host.room
        self._arrange(with_pieces(room.position(), text, room.seat.rules.pieces), afresh=False)

    def _arrange(self, position: Position, afresh: bool = True, rules: dict[str, str] | None = None) -> None:
        """Under other rules it takes a new room, as it does for a held piece where there is no hold."""
        host, room = self._host, self._host.room
        present = rules_of(room)
        wanted = present if rules is None else rules
        if position.hold and rules is None and not room.seat.rules.hold:
            wanted = present | {"hold": "on"}
        if wanted != present:
            catalog = room.match.catalog if rules is None else self._context.catalog
            room = open_room(catalog, wanted, fresh_seed(), room.seat.setup)
        room.arrange(position, afresh)
        if room is not host.room:
            host.enter(room)
        host.resume()
        host.changed()

    def _copy(self) -> None:
        self._context.copied = fumen = write_position(self._host.room.position())
        self._host.changed()
        self.news = "Copied as a fumen."
        if not self._host.smooth:
            self._host.screen = FumenScreen(fumen, self._host.resume)

    def _ask_fumen(self) -> None:
        advice = "Paste a fumen, or an address with one. Pasting straight onto the board works too."
        self._ask("Paste a fumen", "Fumen", advice, self.paste)

    def paste(self, text: str) -> None:
        self._arrange(read_position(text))
        self.news = "Pasted."

    def _list_setups(self) -> None:
        advice = "What to call it in the list of setups."
        ask_name = partial(self._ask, "Save this position", "Name", advice, self._save)
        self._host.screen = SetupsScreen(self._store, ask_name, self._load, self._host.resume)

    def _save(self, text: str) -> None:
        name, room = _NAME.parse(text), self._host.room
        if name in self._store.all():
            raise InputError(
                f"there is a setup called {quoted(name)}: choose another name, or delete that one"
            )
        self._store.save(name, SavedPosition(rules_of(room), *room.position()))
        self._host.resume()
        self._host.changed()
        self.news = f"Saved as {name}."

    def _load(self, name: str, saved: SavedPosition) -> None:
        try:
            self._arrange(Position(saved.board, saved.queue, saved.hold), rules=saved.options)
        except InputError as error:
            raise InputError(f"The setup {quoted(name)} cannot be opened: {error}") from None
        self.news = name
