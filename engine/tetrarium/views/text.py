"""Measures, cuts and wraps text by the columns that it takes on a screen.

A letter here is what a reader sees as one (a grapheme cluster): "é" with its accent apart, a flag, or a joined
emoji. It takes one column or two, and is never divided.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

# Latin, and the signs of our own screens: one column each. They need no tables, which take 30 ms to load.
_SIMPLE = re.compile(r"[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027‹›←-↓−\u2500-\u25fc]*")
_WORDS = re.compile(r" +|[^ ]+?(?:(?<=\w\w)-(?=[^\W\d]{2})|(?= )|\Z)", re.DOTALL)


def letters_of(text: str) -> list[str]:
    if _SIMPLE.fullmatch(text):
        return list(text)
    import regex

    return regex.findall(r"\X", text)


@lru_cache(maxsize=4096)
def letter_width(letter: str) -> int:
    """0, 1 or 2 columns."""
    if _SIMPLE.fullmatch(letter):
        return 1
    from rich.cells import cell_len

    return min(2, cell_len(letter))


def width_of(text: str) -> int:
    return len(text) if _SIMPLE.fullmatch(text) else sum(map(letter_width, letters_of(text)))


def head(text: str, width: int) -> str:
    """As much of its start as fits this many columns."""
    return "".join(_fitting(letters_of(text), width))


def tail(text: str, width: int) -> str:
    """As much of its end as fits this many columns."""
    return "".join(reversed(_fitting(reversed(letters_of(text)), width)))


def without_last(text: str) -> str:
    """What Backspace leaves."""
    return "".join(letters_of(text)[:-1])


def wrap(text: str, width: int) -> list[str]:
    """One line as several, broken at spaces and hyphens, and anywhere in a word too long for a line."""
    lines, used = [""], 0
    for word in _WORDS.findall(text):
        for piece in [word] if width_of(word) <= width or word[0] == " " else letters_of(word):
            size = width_of(piece)
            if used and used + size > width and piece.strip(" "):
                lines.append("")
                used = 0
            lines[-1] += piece
            used += size
    return [line.rstrip(" ") for line in lines]


def _fitting(letters: Iterable[str], width: int) -> list[str]:
    kept = []
    for letter in letters:
        width -= letter_width(letter)
        if width < 0:
            break
        kept.append(letter)
    return kept
