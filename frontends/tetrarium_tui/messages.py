"""What our driver tells the app."""

from textual.message import Message

from tetrarium.views.frames import KeyEvent

from .keyboard import Negotiated


class Keyboard(Message):
    def __init__(self, report: KeyEvent | Negotiated) -> None:
        super().__init__()
        self.report = report
