"""Turns the state of play into plain data, and back."""

from decimal import Decimal
from typing import Any

import msgspec

from ...kernels.random import Random


def plain_copy(state: object) -> Any:
    """Decimals stay as they are, since a part's memory has no types to read text back by."""
    return msgspec.to_builtins(state, builtin_types=[Decimal], enc_hook=_random_to_plain)


def _random_to_plain(value: object) -> int:
    if not isinstance(value, Random):
        raise TypeError(f"a memory may hold only plain data, not {type(value).__name__}")
    return value.state


def random_from_plain(kind: type, state: int) -> Random:
    return Random(state)
