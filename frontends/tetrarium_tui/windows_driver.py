"""Textual's Windows driver with key releases, in the terminals there that speak kitty's protocol."""

from codecs import getincrementaldecoder
from ctypes import byref, wintypes
from functools import partial
from typing import Any

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from .keyboard import NEGOTIATION
from .reading import Reader

_KEY, _RESIZE = 1, 4  # kinds of input record
_MOST_RECORDS = 1024
_LEFT_ALT, _ALT_AND_CTRL = 2, 15  # bits of a key's state
# By virtual key: Escape, the Page keys, End, Home and the arrows.
_SEQUENCES = {27: "\x1b"} | {
    33 + index: f"\x1b[{code}" for index, code in enumerate(("5~", "6~", "F", "H", "D", "A", "C", "B"))
}


class _Console(win32.EventMonitor):
    """Reads the console's input records, whose characters are the terminal's own sequences."""

    def __init__(self, reader: Reader, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._reader = reader

    def run(self) -> None:
        console = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
        records, count = (win32.INPUT_RECORD * _MOST_RECORDS)(), wintypes.DWORD()
        decode = getincrementaldecoder("utf-16-le")("replace").decode  # an emoji comes in two records
        while not self.exit_event.is_set():
            if win32.wait_for_handles([console], round(self._reader.patience * 1000)) is None:
                self._reader.idle()
                continue
            if not win32.KERNEL32.ReadConsoleInputW(console, byref(records), _MOST_RECORDS, byref(count)):
                self._reader.hang_up()
                return
            text = ""
            for record in records[: count.value]:
                if record.EventType == _RESIZE:
                    size = record.Event.WindowBufferSizeEvent.dwSize
                    self.on_size_change(size.X, size.Y)
                elif record.EventType == _KEY:
                    text += _character_of(record.Event.KeyEvent)
            self._reader.feed(decode(text.encode("utf-16-le", "surrogatepass")))


def _character_of(key: Any) -> str:
    """What a terminal would send. An old console, or Wine's, reports keys and not sequences whatever it is asked."""
    character = str(key.uChar.UnicodeChar).strip("\0")
    if not key.bKeyDown or (key.dwControlKeyState and not key.wVirtualKeyCode):  # as Textual does
        return ""
    if not character:
        return _SEQUENCES.get(key.wVirtualKeyCode, "")
    return f"\x1b{character}" if key.dwControlKeyState & _ALT_AND_CTRL == _LEFT_ALT else character


class WindowsGameDriver(WindowsDriver):
    def start_application_mode(self) -> None:
        self._reader = Reader(self.process_message)
        # Textual has no other way to choose what reads the console.
        usual = win32.EventMonitor
        win32.EventMonitor = partial(_Console, self._reader)  # type: ignore[assignment, misc]
        try:
            super().start_application_mode()
        finally:
            win32.EventMonitor = usual  # type: ignore[misc]
        self.write(NEGOTIATION)

    def disable_input(self) -> None:
        self._reader.end_releases(self.write)
        super().disable_input()
