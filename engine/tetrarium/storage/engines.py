"""An outside engine's name and command, as the user writes them after `--engine` or under `[engines]`."""

import os
import re
import shlex
import sys

from ..core.errors import InputError, quoted

Command = tuple[str, ...]  # a program and its arguments


def read_engine(name: str, command: object) -> tuple[str, Command]:
    """The name in lower case, and the command in words. Text is split as a shell would, but none ever runs it."""
    name = name.strip().lower()
    if len(name) > 64 or not re.fullmatch(r"[a-z0-9]+([-_.][a-z0-9]+)*", name):
        raise InputError(
            f"an engine's name must be letters and digits, such as cold-clear, not {quoted(name)}"
        )
    try:
        words = _split(command) if isinstance(command, str) else command
    except ValueError as error:
        raise InputError(f"engine {name}: {str(error).lower()} in {quoted(command)}") from None
    if not (
        isinstance(words, list)
        and words
        and words[0]
        and all(isinstance(word, str) and "\0" not in word for word in words)
    ):
        raise InputError(
            f"engine {name} must be a command, as text or a list of words, not {quoted(command)}"
        )
    return name, tuple(os.path.expanduser(word) for word in words)  # noqa: PTH111  (Path would tidy every word)


def _split(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # a backslash is part of a path there
    return list(words)
