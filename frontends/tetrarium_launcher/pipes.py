"""Tells when whoever was reading our output has gone."""

import errno
import sys


def is_closed_pipe(error: Exception) -> bool:
    """On Windows, writing to one raises a bare EINVAL: with no file's name, and no Windows error code."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and getattr(error, "winerror", None) is None
    return isinstance(error, BrokenPipeError)
