"""The names of players and rooms, and the rooms' passwords."""

import secrets
import unicodedata

from ...core.characters import first_blank, has_glyph, without_hints, without_invisibles
from ...core.errors import InputError
from ...core.options import Words
from .limits import LONGEST_NAME, LONGEST_PASSWORD

PASSWORD = Words("password", "", LONGEST_PASSWORD, help="others need it to come in")


def checked_name(text: str, what: str = "name") -> str:
    """The name as it is shown, with single plain spaces. Every name that a server may have stored passes."""
    name = " ".join(without_hints(Words(what, "", LONGEST_NAME).parse(text)).split())
    if not has_glyph(name):
        raise InputError(f"{what} must not be empty")
    return name


def checked_new_name(text: str, what: str = "name") -> str:
    """As `checked_name`, for a name that nobody has yet: no part of it may look blank."""
    name = checked_name(text, what)
    if blank := first_blank(name):
        raise InputError(f"{what} must not have U+{ord(blank):04X} in it, which looks blank")
    return name


def passing_name(stem: str) -> str:
    """For one who gave no name, and may share a server with others who gave none."""
    return f"{stem[: LONGEST_NAME - 6]} {10_000 + secrets.randbelow(90_000)}"


def key_of(name: str) -> str:
    """Names that differ only in case or width are one name. Servers store this, so it never changes."""
    return unicodedata.normalize("NFKC", name).casefold()


def look_of(name: str) -> str:
    """What names share if they differ at most in case, width and characters that cannot be seen."""
    return " ".join(key_of(without_invisibles(name)).split())
