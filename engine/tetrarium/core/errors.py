"""The errors that users are shown, and help with wording them."""

import os
from collections.abc import Iterable

from .characters import spelt_out, without_invisibles

# Windows' numbers for the commonest network faults, in the words that other systems use for them.
_WINDOWS_FAULTS = {
    number: words
    for words, numbers in {
        "Address already in use": (10048,),
        "Cannot assign requested address": (1214, 10049),
        "Connection refused": (1225, 10061),
        "Connection reset by peer": (64, 10054),
        "Connection timed out": (121, 10060),
        "Name or service not known": (11001,),
        "Network is unreachable": (1231, 10051),
        "No route to host": (1232, 10065),
        "Permission denied": (10013,),
        "Software caused connection abort": (1236, 10053),
    }.items()
    for number in numbers
}
_FIRST_WINSOCK_NUMBER = 10_000


class TetrariumError(Exception):
    """A failure whose message tells the user all that they need."""


class InputError(TetrariumError):
    """Something that the user typed or wrote is wrong.

    Raise it with one line that says what is wrong and what would be right, and pass their value through `quoted`.
    The command line prints the message with no traceback, and exits with status 2.
    """


class PluginError(TetrariumError):
    """A plugin's code raised or returned nonsense. What it raised is the `__cause__`."""


def quoted(value: object, limit: int = 60) -> str:
    """A user's value, made safe for a one-line message.

    It is cut to `limit` characters, and control characters are spelt out. Text gets quotation marks.

    >>> print("the width must be a number, not", quoted("wide"))
    the width must be a number, not "wide"
    >>> print(quoted("a" * 100, limit=8))
    "aaaaa..."
    """
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number of more than 60 digits"
    text = plain(str(value)[: limit + 1])
    if without_invisibles(
        text
    ).isascii():  # no script or emoji needs them here, so they are the likely mistake
        text = text.encode("ascii", "backslashreplace").decode()
    text = text if len(text) <= limit else text[: limit - 3] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def plain(text: str) -> str:
    """Text that cannot steer a terminal."""
    return spelt_out(text)


def os_reason(error: BaseException) -> str:
    """Why a file or socket operation failed, as one plain phrase with no number and no path.

    An error that is no OSError gives its own message, so one `except` clause can serve several kinds.

    >>> os_reason(FileNotFoundError(2, "No such file or directory", "saves/a.save"))
    'No such file or directory'
    """
    words = str(error)
    if isinstance(error, OSError):
        words, number = error.strerror or words, error.errno if isinstance(error.errno, int) else 0
        # Windows' errno is a rough guess from its own number: a refused connection is "Invalid argument".
        if windows := getattr(error, "winerror", None) or (number >= _FIRST_WINSOCK_NUMBER and number):
            words = _WINDOWS_FAULTS.get(windows, words.rstrip(". "))
        elif number > 0 and type(error).__module__ == "builtins":  # ssl and socket have numbers of their own
            words = os.strerror(number)  # asyncio's text says only that the call failed
    return plain(words or type(error).__name__)


def near_matches(name: str, known: Iterable[str]) -> list[str]:
    from difflib import get_close_matches

    return get_close_matches(name[:100].lower(), list(known), n=3)


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, with the likeliest corrections."""
    names = list(known)
    if close := near_matches(str(name), names):
        advice = f"did you mean {either(close)}?"
    elif not names:
        advice = "there are none"
    else:
        advice = f"choose from {', '.join(names[:20])}{', ...' if len(names) > 20 else ''}"
    return InputError(f"unknown {what} {quoted(name)}; {advice}")


def either(words: Iterable[str], joint: str = "or") -> str:
    *rest, last = words
    return f"{', '.join(rest)} {joint} {last}" if rest else last
