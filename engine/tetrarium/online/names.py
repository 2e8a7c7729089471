"""The names of players and rooms."""

import secrets
import unicodedata

from ..errors import InputError
from ..options import Words
from .limits import LONGEST_NAME


def checked_name(text: str, what: str = "name") -> str:
    name = " ".join(Words(what, "", LONGEST_NAME).parse(text).split())
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise InputError(f"{what} must not be empty")
    return name


def passing_name(stem: str) -> str:
    """For one who gave no name, and may share a server with others who gave none."""
    return f"{stem[: LONGEST_NAME - 6]} {10_000 + secrets.randbelow(90_000)}"


def key_of(name: str) -> str:
    """Names that differ only in case or width are one name."""
    return unicodedata.normalize("NFKC", name).casefold()
