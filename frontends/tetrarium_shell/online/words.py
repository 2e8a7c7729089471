"""Wording that the online screens share."""

from collections.abc import Sequence

from tetrarium.core.errors import either
from tetrarium.online.client.session import ChatLine

DROPPED = "The connection dropped. Trying again…"


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + "." * (not message.endswith((".", "?")))


def spoken(line: ChatLine) -> str:
    return f"{line.name}: {line.text}" if line.name else f"({sentence(line.text)})"


def invitation(urls: Sequence[str]) -> str:
    return f"You are hosting. Others join at {either(urls[:3])}"
