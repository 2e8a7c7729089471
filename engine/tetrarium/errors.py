"""The errors that users are shown, and help with wording them."""

from collections.abc import Iterable


class TetrariumError(Exception):
    """A failure whose message tells the user all that they need."""


class InputError(TetrariumError):
    """Something that the user typed or wrote is wrong."""


class PluginError(TetrariumError):
    """A plugin's code raised or returned nonsense. What it raised is the `__cause__`."""


def quoted(value: object, limit: int = 60) -> str:
    """A user's value for a one-line message: cut short, and with control characters spelt out."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number of more than 60 digits"
    text = plain(str(value)[: limit + 1])
    text = text if len(text) <= limit else text[: limit - 3] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def plain(text: str) -> str:
    """Text that cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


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
