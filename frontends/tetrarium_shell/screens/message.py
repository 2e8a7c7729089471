"""Tells the player something that went wrong."""

from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput
from tetrarium.views.widgets import Heading, Text, Tone


class MessageScreen(Screen):
    def __init__(self, title: str, message: str) -> None:
        self._widgets = Heading(title, Tone.BAD), Text(message[:700], centred=True)

    def view(self) -> Page:
        return Page(self._widgets, (("Enter", "back"),), width=76)

    def handle(self, given: ScreenInput) -> Request | None:
        return Close() if given in (Command.ACCEPT, Command.BACK) else None
