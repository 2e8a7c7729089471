"""What stands over the training room: its menu, its questions and the saved setups."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial

from tetrarium.core.errors import InputError, quoted
from tetrarium.stacker.notation.fumen_text import LONGEST_TEXT
from tetrarium.stacker.training.position import Position
from tetrarium.stacker.training.room import LONGEST_QUEUE
from tetrarium.storage.positions import Positions, SavedPosition
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.text import without_last
from tetrarium.views.widgets import Heading, Item, Menu, Text, Tone, Widget

_SHOWN = 200  # characters of an answer's end, more than fit
_PIECES = re.compile(r"(?:\[([^\]]*)\])?([^\[\]]*)")


class Question(Screen):
    """One line to type or paste. `answer` takes it, or raises InputError to ask again."""

    takes_text = True

    def __init__(
        self, title: str, label: str, advice: str, answer: Callable[[str], None], cancel: Callable[[], None]
    ) -> None:
        self._title, self._label, self._advice = title, label, advice
        self._answer, self._cancel = answer, cancel
        self._text = self._problem = ""

    @property
    def typing(self) -> bool:
        """Whether "?" is part of the answer, and no call for help."""
        return bool(self._text)

    def view(self) -> Page:
        line = Menu((Item(self._label, self._text[-_SHOWN:], editing=True, typed=True),), 0)
        remark = Text(self._problem or self._advice, Tone.BAD if self._problem else Tone.QUIET, lines=3)
        return Page((Heading(self._title), line, remark), (("Enter", "done"), ("Esc", "cancel")), 60)

    def handle(self, given: ScreenInput) -> None:
        if isinstance(given, Typed):
            self._text, self._problem = (self._text + given.text)[:LONGEST_TEXT], ""
        elif given is Command.ERASE:  # a long paste that was refused goes whole
            self._text = "" if self._problem and len(self._text) > 40 else without_last(self._text)
            self._problem = ""
        elif given is Command.BACK or (given is Command.ACCEPT and not self._text.strip()):
            self._cancel()
        elif given is Command.ACCEPT:
            try:
                self._answer(self._text)
            except InputError as error:
                self._problem = str(error)


class PiecesQuestion(Question):
    typing = False


def with_pieces(position: Position, text: str, names: Collection[str]) -> Position:
    """Reads such as "[T] IOL", or a quiz's "#Q=[T](I)OL". A hold or a queue that is not given stays as it is."""
    letters = re.sub(r"[\s,()]", "", text.strip().removeprefix("#Q="))
    if len(letters) > LONGEST_QUEUE:
        raise InputError(f"a queue has at most {LONGEST_QUEUE:,} pieces")
    found = _PIECES.fullmatch("".join(each if each in names else each.upper() for each in letters))
    if found is None:
        raise InputError(f"the hold comes first, in square brackets, as in [T]IOL; not {quoted(text)}")
    return position._replace(
        hold=position.hold if found[1] is None else found[1], queue=found[2] or position.queue
    )


class RoomMenu(MenuScreen):
    """Every tool, for a gamepad, and for a screen too narrow for the panel."""

    width = 34
    hints = ("↑↓", "choose"), ("Enter", "select"), ("Esc", "resume")

    def __init__(
        self, rows: Sequence[Entry], resume: Callable[[], None], reopened: Callable[[], None]
    ) -> None:
        self._rows, self._resume, self._reopened = rows, resume, reopened

    def above(self) -> list[Widget]:
        return [Heading("Training room")]

    def entries(self) -> Sequence[Entry]:
        return self._rows

    def back(self) -> None:
        self._resume()

    def reopened(self) -> None:
        self._reopened()


class FumenScreen(Screen):
    """A terminal may ignore a request to set the clipboard, and does not say so."""

    def __init__(self, fumen: str, done: Callable[[], None]) -> None:
        self._fumen, self._done = fumen, done

    def view(self) -> Page:
        advice = "If your terminal keeps programs from the clipboard, select it here with Shift held."
        widgets = Heading("Copied"), Text(self._fumen), Text(advice, Tone.QUIET)
        return Page(widgets, (("Esc", "back"),), 76)

    def handle(self, given: ScreenInput) -> None:
        if given in (Command.ACCEPT, Command.BACK):
            self._done()


class SetupsScreen(MenuScreen):
    width = 56
    hints = ("↑↓", "choose"), ("Enter", "select"), ("Backspace", "delete"), ("Esc", "back")

    def __init__(
        self,
        store: Positions,
        save: Callable[[], None],
        load: Callable[[str, SavedPosition], None],
        done: Callable[[], None],
    ) -> None:
        self._store, self._save, self._load, self._done = store, save, load, done
        self._saved = store.all()
        self._doomed: str | None = None  # the one that a second Backspace deletes

    def above(self) -> list[Widget]:
        return [Heading("Setups")]

    def entries(self) -> list[Entry]:
        about = "Keeps the board, the pieces and the rules under a name."
        rows = [self._entry(name, saved) for name, saved in self._saved.items()]
        return [Entry("Save this position", self._save, about, tone=Tone.GOOD), *rows]

    def _entry(self, name: str, saved: SavedPosition) -> Entry:
        load = partial(self._load, name, saved)
        if name == self._doomed:
            return Entry(name, load, "Backspace again deletes it.", "delete?", Tone.BAD)
        about = f"{len(saved.board)} rows high. Pieces: {f'[{saved.hold}]' * bool(saved.hold)}{saved.queue}"
        return Entry(name, load, about, saved.options.get("preset", ""))

    def handle(self, given: ScreenInput) -> Request | None:
        doomed, self._doomed = self._doomed, None
        if given is Command.ERASE and self.selected:
            self._doomed = list(self._saved)[self.selected - 1]
            if self._doomed == doomed:
                self._store.delete(self._doomed)
                self._saved, self.selected = self._store.all(), 0
        return super().handle(given)

    def back(self) -> None:
        self._done()
