"""A fumen string as a run of numbers: found in whatever was pasted, read with its place, and written."""

import re
import string
from itertools import islice

from ...core.errors import InputError, quoted

LONGEST_TEXT = 2_000_000  # characters
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_VALUES = bytes.maketrans(_DIGITS.encode(), bytes(range(64)))
_MARK = re.compile(r"[vmd]([0-9]{3})(?:@|%40)", re.IGNORECASE)
# Editors break a string with "?"; mail and chat add line ends and unseen marks; an address may escape any of it.
_FILLER = r"[?\s\xad\u200b-\u200f\u2060\ufeff]|%3[Ff]|%20|%0[AaDd]"
_DIGIT = r"[A-Za-z0-9+/]|%2[BbFf]"
_BODY = re.compile(rf"(?:[A-Za-z0-9+/]++|{_DIGIT}|{_FILLER})*+")
# More of the address, or what closes a quotation, a link or a sentence.
_ENDING = re.compile(r"""[&#]|[\s"'`>)\].,;!’\u201d]*+\Z""")
_FIRST_BREAK, _BREAKS = 42, 47


def is_fumen(text: str) -> bool:
    """Whether a text is meant as a fumen string or an address with one, as against rows of a board."""
    return _MARK.search(text) is not None


class DigitReader:
    """Hands out the numbers in a string. Each is in base 64, lowest digit first."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_TEXT:
            raise InputError(f"the fumen is too long: the limit is {LONGEST_TEXT:,} characters")
        mark = _MARK.search(text)
        if mark is None:
            raise InputError(f'fumen, position 1: it must start with "v115@", not {quoted(text.strip(), 20)}')
        self.version = int(mark[1])
        if self.version not in (110, 115):
            raise InputError(
                f"fumen, position {mark.start() + 1}: the version must be 115 or 110, not {mark[1]}"
            )
        body = _BODY.match(text, mark.end())
        assert body is not None
        if not _ENDING.match(text, body.end()):
            raise InputError(
                f"fumen, position {body.end() + 1}: {quoted(text[body.end()])} cannot be in a fumen, "
                'which has only letters, digits, "+", "/" and "?"'
            )
        digits = re.sub("%2[Bb]", "+", re.sub("%2[Ff]", "/", re.sub(_FILLER, "", body[0])))
        self._body, self._values = body, digits.encode().translate(_VALUES)
        self._last = self._next = 0

    @property
    def done(self) -> bool:
        return self._next == len(self._values)

    def take(self, digits: int) -> int:
        self._last, self._next = self._next, self._next + digits
        if self._next > len(self._values):
            self._last = len(self._values)
            raise self.fault("it ends in the middle of a page; copy the whole string")
        number = 0
        for value in reversed(self._values[self._last : self._next]):
            number = number * 64 + value
        return number

    def fault(self, words: str) -> InputError:
        """The error for the number that was last taken, with its place in the text as it was given, from 1."""
        body = self._body
        marks = re.compile(f"({_DIGIT})|{_FILLER}").finditer(body.string, *body.span())
        places = (mark.start() for mark in marks if mark[1])
        place = next(islice(places, self._last, None), body.start() + len(body[0].rstrip()))
        return InputError(f"fumen, position {place + 1}: {words}")


def digits_of(number: int, digits: int) -> str:
    return "".join(_DIGITS[number >> 6 * place & 63] for place in range(digits))


def finished(digits: str) -> str:
    """The whole string, broken where the editors break it."""
    later = (digits[start : start + _BREAKS] for start in range(_FIRST_BREAK, len(digits), _BREAKS))
    text = "v115@" + "?".join([digits[:_FIRST_BREAK], *later])
    if len(text) > LONGEST_TEXT:
        raise InputError(f"the fumen would be too long: the limit is {LONGEST_TEXT:,} characters")
    return text
