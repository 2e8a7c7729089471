"""What every environment asks of its caller."""

import operator
from typing import Any

from tetrarium.core.errors import InputError, quoted, unknown

METADATA: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 20}


class ActionError(InputError, ValueError):
    """An action is not in the action space."""


def action_number(action: Any, count: int) -> int:
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < count:
        raise ActionError(f"an action is a whole number from 0 to {count - 1}, not {quoted(action)}")
    return number


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise unknown("render_mode", mode, METADATA["render_modes"])
    return mode
