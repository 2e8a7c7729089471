"""Copies the memories that plugins keep in a game."""

from decimal import Decimal
from typing import Any, NoReturn

import msgspec


def plain_copy(memory: dict[str, Any]) -> dict[str, Any]:
    """Decimals stay as they are, since a memory has no types to read text back by."""
    return msgspec.to_builtins(memory, builtin_types=[Decimal], enc_hook=_refuse) if memory else {}


def _refuse(value: object) -> NoReturn:
    raise TypeError(f"a memory may hold only plain data, not {type(value).__name__}")
