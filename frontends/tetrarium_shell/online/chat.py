"""Chat: the line that is being typed, and the latest line as it shows under a board."""

from functools import lru_cache

from tetrarium.core.options import CODE_POINTS_A_CHARACTER
from tetrarium.online.client.session import ChatLine, Client
from tetrarium.online.protocol.limits import LONGEST_CHAT
from tetrarium.online.protocol.messages import Say
from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.screen import Command, ScreenInput, Typed
from tetrarium.views.text import letters_of, tail, without_last
from tetrarium.views.widgets import Text, Tone

from ..layout.page import wrapped
from .words import DROPPED, spoken

DRAFT_HINTS = ("Enter", "send"), ("Esc", "cancel")
# ms for which a line of chat takes the footer's place; a long one, for each of its rows in turn
_CHAT_TIME = 5000


def _sendable(text: str) -> str:
    """As many whole letters as a line of chat may have."""
    most = LONGEST_CHAT * CODE_POINTS_A_CHARACTER
    letters = letters_of(text[: most + 1])
    return "".join(letters[: min(LONGEST_CHAT, len(letters) - (len(text) > most))])


class Draft:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.text = ""

    def handle(self, given: ScreenInput) -> bool:
        """True if the input was the draft's."""
        if isinstance(given, Typed):
            self.text = _sendable((self.text + given.text).lstrip())
        elif self.text and given is Command.ERASE:
            self.text = without_last(self.text)
        elif self.text and given in (Command.ACCEPT, Command.BACK):
            if given is Command.ACCEPT:
                self._client.send(Say(self.text))
            self.text = ""
        else:
            return False
        return True

    def view(self, width: int) -> Text:
        if not self.text:
            return Text("Type to chat.", Tone.QUIET, lines=1)
        return Text(f"> {tail(self.text, max(1, width - 4))}_", Tone.ACCENT, lines=1)


@lru_cache(maxsize=1)  # it is asked for in every frame
def _rows_of(line: ChatLine, width: int) -> list[str]:
    return wrapped(spoken(line), width)


def news_row(client: Client, room: Room, now: int, draft: Draft | None = None) -> Placed | None:
    """What takes the footer's place under a board, if anything does."""
    width, latest = int(room.columns * room.letters), client.chat()[-1:]
    rows = _rows_of(latest[0], width)[max(0, now - latest[0].time) // _CHAT_TIME :] if latest else []
    if client.reconnecting:
        words, tone = DROPPED, Tone.BAD
    elif draft and draft.text:
        words, tone = draft.view(width).text, Tone.ACCENT
    elif rows:
        words, tone = rows[0], Tone.PLAIN if latest[0].name else Tone.WARNING
    else:
        return None
    return Placed(
        Rect(0, room.rows - 1, room.columns, 1), Text(wrapped(words, width, 1)[0], tone, centred=True)
    )
