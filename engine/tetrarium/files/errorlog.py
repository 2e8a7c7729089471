"""The log that holds the tracebacks that users are spared."""

import time
import traceback
from contextlib import suppress

from ..core.errors import os_reason
from .folders import log_file
from .writing import move

_LARGEST_LOG = 1_000_000


def logged(error: BaseException, message: str = "") -> str:
    """Logs an error's traceback, and returns its message with where to find that."""
    path, message = log_file(), message or str(error)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            with suppress(OSError):  # a viewer may hold it open; it is then put aside next time
                move(path, path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {message}\n")
            log.writelines([*traceback.format_exception(error), "\n"])
    except OSError as failure:
        return f"{message} (could not write {path}: {os_reason(failure)})"
    return f"{message} (details in {path})"
