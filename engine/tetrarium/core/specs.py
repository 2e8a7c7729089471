"""What every plugin's offering has in common."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from .errors import PluginError, quoted
from .options import Option

ID_PATTERN = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
MAX_ID_LENGTH = 64


@dataclass(frozen=True)
class Spec:
    """Something that a hook lists.

    Raise `revision` whenever play changes, and keep listing the old one, so that replays still play.
    A rule's functions receive the values of its `options` as keyword arguments.
    """

    kind: ClassVar[str]

    id: str  # lower-case words joined by hyphens, unique among the plugin's specs of this kind
    _: KW_ONLY
    description: str = ""  # a sentence for menus and lists
    revision: int = 1
    options: tuple[Option, ...] = ()

    def validate(self) -> None:
        """Raises ValueError, TypeError or InputError if the spec cannot work."""
        if not (isinstance(self.id, str) and ID_PATTERN.fullmatch(self.id) and len(self.id) <= MAX_ID_LENGTH):
            raise ValueError(f"an id must be lower-case words joined by hyphens, not {quoted(self.id)}")
        require_whole("revision", self.revision, 1, 1_000_000)
        require_text("description", self.description)
        for option in self.options:
            if not isinstance(option, Option):
                raise TypeError(f"options must hold options such as Whole or Choice, not {quoted(option)}")
            option.parse(option.default)


def require_whole(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}")


def require_text(name: str, value: object) -> None:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be text, not {quoted(value)}")


def require_function(name: str, value: object) -> None:
    if not callable(value):
        raise TypeError(f"{name} must be a function, not {quoted(value)}")


def guarded(
    culprit: str,
    function: Callable[..., Any],
    expected: str = "",
    accept: Callable[[Any], bool] = lambda result: True,
) -> Callable[..., Any]:
    """Wraps a plugin's function so that a failure, or a result that is not `expected`, names the culprit."""

    def call(*arguments: object) -> Any:
        try:
            result = function(*arguments)
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(f"{culprit} failed: {describe(error)}") from error
        if not accept(result):
            raise PluginError(f"{culprit} must return {expected}, not {quoted(result)}")
        return result

    return call


def describe(error: BaseException) -> str:
    message = " ".join(str(error).split())[:300]
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
