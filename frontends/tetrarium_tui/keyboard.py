"""Reads keys from a terminal, with presses, releases and physical keys where it speaks kitty's protocol."""

import re
from dataclasses import dataclass

from tetrarium.core.characters import is_plain
from tetrarium.views.frames import KeyEvent
from tetrarium.views.key_names import key_for_character
from tetrarium.views.strokes import Stroke

# Asks which of the protocol's enhancements are on, then for the device attributes, which every terminal
# answers: an answer to that alone means that it has no such protocol.
_QUESTIONS = "\x1b[?u\x1b[c"
NEGOTIATION = "\x1b[=31;1u" + _QUESTIONS  # all five of them
FAREWELL = "\x1b[=0;1u" + _QUESTIONS  # none; no release comes after its answer

_LONGEST_REPORT = 60_000  # characters, which hold a phrase of some 10,000; a longer one is dropped
# A control sequence, whole or broken off (the Linux console's F1 to F5 have a second bracket); or Alt with a
# character; or Escape by itself. Those that start with "O" are left to Textual.
_SEQUENCE = re.compile(r"\x1b(?:\[(?:\[[A-E]?|[ -?]*[@-Z\\-~]?)|(?!O)[^\0-\x1f\x7f]?)")
_UNFINISHED = re.compile(r"\x1b(\[(\[|[ -?]*))?")
_REPORT = re.compile(
    r"\x1b\[(?:\?(?P<flags>[0-9]{1,3})u|\?[0-9;]*(?P<attributes>c)"
    r"|(?P<codes>[0-9:]{0,30})(?:;(?P<modifiers>[0-9]{0,4})(?::(?P<event>[0-9]))?)?(?:;(?P<text>[0-9:]*))?"
    r"(?P<final>[u~ABCDEFHPQS]))"
)
# Focus, Shift+Tab, rxvt's shifted arrows, pastes, the mouse, modes and sizes.
_TEXTUALS_OWN = re.compile(
    r"\x1b\[(?:[IOZabcd]|20[01]~|<[0-9]+;-?[0-9]+;-?[0-9]+[Mm]|\?[0-9]+;[0-9]\$y|48(;[1-9][0-9]*(:[0-9:]*)?){2}(;[0-9]+){2}t)"
)
_TEXTUALS_LONGEST = 32  # it types out a longer sequence
_REPORTS_RELEASES = 2
_MODIFIER_BITS = {"shift": 1, "alt": 2 | 32, "ctrl": 4, "super": 8 | 16}  # with Meta and Hyper
_PRIVATE_USE = range(0xE000, 0xF900)  # where the protocol numbers the keys that type nothing
_NAMES = {
    "1A": "up", "1B": "down", "1C": "right", "1D": "left", "1H": "home", "1F": "end",
    "2~": "insert", "3~": "delete", "5~": "page_up", "6~": "page_down",
    "1~": "home", "4~": "end", "7~": "home", "8~": "end",
    "9u": "tab", "13u": "enter", "27u": "escape", "127u": "backspace", "57414u": "enter", "57358u": "caps_lock",
    "57441u": "left_shift", "57442u": "left_ctrl", "57443u": "left_alt", "57444u": "left_super",
    "57447u": "right_shift", "57448u": "right_ctrl", "57449u": "right_alt", "57450u": "right_super",
    "57453u": "right_alt",  # AltGr
    **{f"{57399 + digit}u": f"num_{digit}" for digit in range(10)},
    "57409u": "num_decimal", "57410u": "num_divide", "57411u": "num_multiply", "57412u": "num_subtract",
    "57413u": "num_add", "57415u": "num_equal", "57416u": "num_decimal",
    # The same keys with Num Lock off.
    **{f"{57417 + index}u": f"num_{digit}" for index, digit in enumerate("468293710")},
    "57426u": "num_decimal", "57427u": "num_5", "57427~": "num_5", "1E": "num_5",
}  # fmt: skip
_TEXTUAL_NAMES = {"pageup": "page_up", "pagedown": "page_down"}
_TEXTUAL_MODIFIERS = {"meta": "alt", "hyper": "super"}


@dataclass(frozen=True)
class Negotiated:
    releases: bool


class KeyDecoder:
    """Picks key reports out of a terminal's input, and leaves the rest as text for Textual's parser.

    A control sequence that neither knows is dropped, since Textual would type it out.
    """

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
        if unfinished := _UNFINISHED.fullmatch(data, max(0, data.rfind("\x1b"))):
            # Enough of a long one is kept to know it for too long when it ends.
            data, self._held = data[: unfinished.start()], unfinished[0][:_LONGEST_REPORT]
        found: list[KeyEvent | Negotiated | str] = []
        position = 0
        for sequence in _SEQUENCE.finditer(data):
            found += data[position : sequence.start()], self._read(sequence[0], time)
            position = sequence.end()
        return [item for item in (*found, data[position:]) if item != ""]

    def _read(self, sequence: str, time: int) -> KeyEvent | Negotiated | str:
        if sequence == "\x1b":
            return KeyEvent("escape", Stroke.TAP, time)
        if sequence[1] != "[":
            return KeyEvent(key_for_character(sequence[1]), Stroke.TAP, time, modifiers=frozenset({"alt"}))
        if len(sequence) <= _TEXTUALS_LONGEST and _TEXTUALS_OWN.fullmatch(sequence):
            return sequence
        report = _REPORT.fullmatch(sequence) if len(sequence) <= _LONGEST_REPORT else None
        if report is None:
            return ""
        if report["flags"]:
            self._releases = bool(int(report["flags"]) & _REPORTS_RELEASES)
            return ""
        if report["attributes"]:
            return Negotiated(self._releases)
        event = _key_event(report, time)
        if not self._releases:
            return "" if event.stroke is Stroke.RELEASE else event._replace(stroke=Stroke.TAP)
        return event


def _key_event(report: re.Match[str], time: int) -> KeyEvent:
    code, _, base = (*report["codes"].split(":"), "", "")[:3]
    # A key that types nothing goes by its meaning, so that a Caps Lock made into Escape is Escape.
    name = _NAMES.get((code or "1") + report["final"], "")
    if not name and report["final"] == "u":
        character = _character(base or code)
        name = key_for_character(character) if character and ord(character) not in _PRIVATE_USE else ""
    text = "".join(map(_character, (report["text"] or "").split(":")))
    if report["event"] == "2":  # as text alone: after a change of focus a repeat would look like a new press
        return KeyEvent("", Stroke.TAP, time, text)
    if report["event"] == "3":
        return KeyEvent(name, Stroke.RELEASE, time)
    bits = max(0, int(report["modifiers"] or 1) - 1)
    modifiers = frozenset(kind for kind, mask in _MODIFIER_BITS.items() if bits & mask)
    letter = _character(code) if modifiers - {"shift"} else ""
    return KeyEvent(name, Stroke.PRESS, time, text, modifiers, letter if "a" <= letter <= "z" else "")


def _character(point: str) -> str:
    """Nothing for a number that is no character, or a control."""
    number = int(point) if 0 < len(point) <= 7 else 0
    return chr(number) if 32 <= number < 0x110000 and not 0xD800 <= number < 0xE000 else ""


def tap_for(key: str, character: str | None, time: int) -> KeyEvent:
    """A key as Textual names it, such as "ctrl+left"."""
    *held, name = key.split("+")
    modifiers = frozenset(_TEXTUAL_MODIFIERS.get(each, each) for each in held).intersection(_MODIFIER_BITS)
    if character and is_plain(character):
        shift = {"shift"} if character.isupper() else set()
        return KeyEvent(key_for_character(character), Stroke.TAP, time, character, modifiers | shift)
    return KeyEvent(_TEXTUAL_NAMES.get(name, name), Stroke.TAP, time, modifiers=modifiers)
