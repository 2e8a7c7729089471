"""Which characters belong in a line of a user's text, by Unicode's own properties.

`str.isprintable` refuses much ordinary writing: every space but ASCII's, the joiners of Persian and of emoji,
and whatever is newer than Python's tables. It serves here only as a quick yes, since `regex` is slow to import.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern

# Controls, line breaks, whatever turns the direction of text, and code points that stand for nothing. The code
# points that are kept for future emoji have their property already.
_STEERING = (
    r"[\p{Cc}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{Bidi_Control}[\p{Cf}&&\p{Deprecated}]\ufff9-\ufffb"
    r"[\p{Cn}--\p{Extended_Pictographic}]]"
)
_INVISIBLE = r"\p{Default_Ignorable_Code_Point}"
# Letters and symbols that take room and show nothing. Only the Hangul fillers have a property that says so.
_BLANK = (
    rf"[[\p{{L}}&&{_INVISIBLE}]\N{{BRAILLE PATTERN BLANK}}\N{{MUSICAL SYMBOL NULL NOTEHEAD}}"
    r"\N{OBJECT REPLACEMENT CHARACTER}\U00013441\U00013442]"
)
# Hints for breaking and ordering lines. Joiners, a flag's tags and Mongolian's separator change a glyph, so they stay.
_HINT = rf"[[\p{{Cf}}&&{_INVISIBLE}]--[\p{{Join_Control}}\p{{Emoji_Component}}\p{{Mongolian}}]]"
_GLYPH = r"[\p{L}\p{N}\p{P}\p{S}\p{Extended_Pictographic}]"


@cache
def _pattern(source: str) -> Pattern[str]:
    import regex

    return regex.compile(source, regex.VERSION1)


def is_plain(text: str) -> bool:
    """Whether text is one line that can neither steer a terminal nor turn its neighbours round."""
    return text.isprintable() or not (text.isascii() or _pattern(_STEERING).search(text))


def spelt_out(text: str) -> str:
    r"""Text with an escape, such as `\x1b`, for each character that is not plain."""
    return text if is_plain(text) else "".join(c if is_plain(c) else ascii(c)[1:-1] for c in text)


def length(text: str) -> int:
    """How many characters a reader sees: a letter with its accents is one, and so is a whole emoji sequence."""
    return len(text) if text.isascii() else len(_pattern(r"\X").findall(text))


def without_invisibles(text: str) -> str:
    """Text less its joiners, variation selectors, fillers and whatever else has no glyph of its own."""
    return text if text.isascii() else _pattern(f"{_INVISIBLE}|{_BLANK}").sub("", text)


def without_hints(text: str) -> str:
    """Text less the zero-width spaces, soft hyphens and the like that come unseen with a paste."""
    return text if text.isprintable() else _pattern(_HINT).sub("", text)


def has_glyph(text: str) -> bool:
    """Whether there is a letter, digit, sign or emoji in a plain line, and not only spaces, joiners and accents."""
    return bool(text.strip() if text.isascii() else _pattern(_GLYPH).search(text))


def first_blank(text: str) -> str | None:
    """The first letter or symbol that is drawn as nothing, such as the Hangul filler."""
    found = None if text.isascii() else _pattern(_BLANK).search(text)
    return found[0] if found else None
