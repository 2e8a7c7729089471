"""Writes a file whole or not at all, and clears away what a killed writer left."""

import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
SCRATCH_PREFIX = ".tetrarium-"  # of every temporary file or folder that we put beside others
_SCRATCH = re.compile(re.escape(SCRATCH_PREFIX) + r"\w{8}(\.part)?")
_OLDER_SCRATCH = re.compile(r"\.\w{8}\.part|\.installing-\w{8}")  # as version 0.1 named them
_ABANDONED_AFTER = 3600  # seconds; a younger one may belong to a copy that is running
_PATIENCE = 2  # seconds


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """Whatever fails or is killed, and whenever, the file holds either its old bytes or the new ones."""
    path = path.resolve()  # a link keeps pointing where it did
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(data)
        return
    remove_leftovers(path.parent)
    handle, name = tempfile.mkstemp(prefix=SCRATCH_PREFIX, suffix=".part", dir=path.parent)
    scratch = Path(name)
    try:
        try:
            with os.fdopen(handle, "wb", closefd=False) as file:
                file.write(data)
            _sync(handle)
        finally:
            os.close(handle)  # Windows neither renames nor deletes an open file
        scratch.chmod(path.stat().st_mode if path.exists() else 0o600 if private else 0o644)
        move(scratch, path)
    except BaseException:
        with suppress(OSError):
            delete(scratch)
        raise
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def move(path: Path, target: Path) -> Path:
    """Renames a file or folder, in place of any file at `target`, and returns `target`."""
    return _patiently(lambda: path.replace(target))


def delete(path: Path) -> None:
    """Deletes a file, or a folder with all that is in it. It need not exist."""
    with suppress(FileNotFoundError):
        _patiently(lambda: _delete(path))


def remove_leftovers(folder: Path, own: bool = False) -> None:
    """Deletes our abandoned temporary files. Only in a folder of our `own` are the older names surely ours."""
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208 - a Path for each of thousands of replays is slow
            if name[0] == "." and (_SCRATCH.fullmatch(name) or (own and _OLDER_SCRATCH.fullmatch(name))):
                with suppress(OSError):
                    if time.time() - (folder / name).lstat().st_mtime > _ABANDONED_AFTER:
                        _delete(folder / name)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()


def _patiently(action: Callable[[], T]) -> T:
    """Windows refuses to rename or delete what another program has open, as virus scanners briefly do."""
    with suppress(PermissionError):
        return action()
    import tenacity  # only now: it takes longer to import than a file takes to write

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(PermissionError),
        wait=tenacity.wait_exponential(multiplier=0.01, max=0.25),
        stop=tenacity.stop_after_delay(_PATIENCE),
        reraise=True,
    )(action)


def _sync(handle: int) -> None:
    if sys.platform == "darwin":  # there, fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system offers it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)
