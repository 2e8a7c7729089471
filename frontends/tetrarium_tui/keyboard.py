"""Reads keys from a terminal, with presses, releases and physical keys where it speaks kitty's protocol."""

import re
from dataclasses import dataclass

from tetrarium.stacker.inputs import Stroke
from tetrarium_shell.keys import KeyEvent, key_for_character

INTERRUPT = "ctrl+c"
# Asks for all five of the protocol's enhancements, then for which of them are on, then for the device
# attributes, which every terminal answers: an answer to that alone means that it has no such protocol.
NEGOTIATION = "\x1b[=31;1u\x1b[?u\x1b[c"

_SEQUENCE = re.compile(
    r"\x1b\[(?:\?(?P<flags>\d{1,3})u|\?[\d;]*(?P<attributes>c)"
    r"|(?P<codes>[\d:]{0,30})(?:;(?P<modifiers>\d{0,4})(?::(?P<event>\d))?)?(?:;(?P<text>[\d:]{0,80}))?"
    r"(?P<final>[u~ABCDEFHPQS]))"
)
_UNFINISHED = re.compile(r"\x1b(\[\??[\d:;]{0,120})?\Z")
_REPORTS_RELEASES = 2
_CONTROL = 4
_PASTE_MARKS = ("200", "201")
_NAMES = {
    "1A": "up", "1B": "down", "1C": "right", "1D": "left", "1H": "home", "1F": "end",
    "2~": "insert", "3~": "delete", "5~": "page_up", "6~": "page_down",
    "9u": "tab", "13u": "enter", "27u": "escape", "127u": "backspace", "57414u": "enter",
    "57441u": "left_shift", "57442u": "left_ctrl", "57443u": "left_alt",
    "57447u": "right_shift", "57448u": "right_ctrl", "57449u": "right_alt",
    **{f"{57399 + digit}u": f"num_{digit}" for digit in range(10)},
    # The same keys with Num Lock off.
    **{f"{57417 + index}u": f"num_{digit}" for index, digit in enumerate("468293710")},
    "57427u": "num_5", "1E": "num_5",
}  # fmt: skip
_TEXTUAL_NAMES = {"pageup": "page_up", "pagedown": "page_down"}


@dataclass(frozen=True)
class Negotiated:
    releases: bool


class KeyDecoder:
    """Picks key reports out of a terminal's input, and leaves the rest as text for Textual's parser."""

    def __init__(self) -> None:
        self._releases = False
        self._held = ""

    @property
    def waiting(self) -> bool:
        """Whether a lone escape has come, which `flush` takes as the Escape key if nothing follows soon."""
        return self._held == "\x1b" and not self._releases

    def flush(self, time: int) -> list[KeyEvent]:
        self._held = ""
        return [KeyEvent("escape", Stroke.TAP, time)]

    def feed(self, data: str, time: int) -> list[KeyEvent | Negotiated | str]:
        data, self._held = self._held + data, ""
        if unfinished := _UNFINISHED.search(data):
            data, self._held = data[: unfinished.start()], unfinished[0]
        found: list[KeyEvent | Negotiated | str] = []
        position = 0
        for report in _SEQUENCE.finditer(data):
            if report["final"] and (not self._releases or report["codes"] in _PASTE_MARKS):
                continue
            found.append(data[position : report.start()])
            position = report.end()
            if report["flags"]:
                self._releases = bool(int(report["flags"]) & _REPORTS_RELEASES)
            elif report["attributes"]:
                found.append(Negotiated(self._releases))
            else:
                found.append(_key_event(report, time))
        return [item for item in (*found, data[position:]) if item != ""]


def _key_event(report: re.Match[str], time: int) -> KeyEvent:
    code, _, base = (*report["codes"].split(":"), "", "")[:3]
    physical = base or code or "1"
    name = _NAMES.get(physical + report["final"])
    if name is None:
        name = key_for_character(_character(physical)) if report["final"] == "u" else ""
    stroke = Stroke.RELEASE if report["event"] == "3" else Stroke.PRESS
    if stroke is Stroke.PRESS and (int(report["modifiers"] or 1) - 1) & _CONTROL and "99" in (code, physical):
        return KeyEvent(INTERRUPT, Stroke.TAP, time)
    text = "".join(_character(point) for point in (report["text"] or "").split(":") if point)
    # A repeat is passed on as text alone: after a change of focus it would look like a new press.
    return (
        KeyEvent("", Stroke.TAP, time, text) if report["event"] == "2" else KeyEvent(name, stroke, time, text)
    )


def _character(point: str) -> str:
    return chr(int(point)) if int(point) < 0x110000 else ""


def tap_for(key: str, character: str | None, time: int) -> KeyEvent:
    """A key as Textual names it."""
    if character and character.isprintable():
        return KeyEvent(key_for_character(character), Stroke.TAP, time, character)
    name = key if key == INTERRUPT else key.rpartition("+")[2]
    return KeyEvent(_TEXTUAL_NAMES.get(name, name), Stroke.TAP, time)
