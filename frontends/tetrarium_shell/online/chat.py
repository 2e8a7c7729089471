"""The line of chat that is being typed."""

from tetrarium.core.options import CODE_POINTS_A_CHARACTER
from tetrarium.online.client.session import Client
from tetrarium.online.protocol.limits import LONGEST_CHAT
from tetrarium.online.protocol.messages import Say
from tetrarium.views.screen import Command, ScreenInput, Typed
from tetrarium.views.text import letters_of, tail, without_last
from tetrarium.views.widgets import Text, Tone

DRAFT_HINTS = ("Enter", "send"), ("Esc", "cancel")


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
