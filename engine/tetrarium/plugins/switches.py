"""Which plugins are not to be loaded: those that the player disabled, and those that hung or crashed."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from ..core.names import same_name
from ..files.writing import delete
from .sources import Source

if TYPE_CHECKING:
    from filelock import BaseFileLock

_HANG_SECONDS = 10  # an import that another running copy began this long ago has hung
_PATIENCE_SECONDS = 1  # Ctrl-C after this long is taken to mean the same


class Switches:
    """Marker files in a folder of their own. A loading marker is locked for as long as its process lives."""

    def __init__(self, plugins_folder: Path) -> None:
        self._folder = plugins_folder / ".state"

    def is_disabled(self, source: Source) -> bool:
        return os.path.exists(self._marker(source, "disabled"))  # noqa: PTH110 - this one never raises

    def disable(self, source: Source) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._marker(source, "disabled").touch()

    def reset(self, source: Source) -> None:
        for marker in self._markers(source, ""):
            delete(marker)

    def failed_to_load(self, source: Source) -> bool:
        """Whether an earlier import never finished. Changing a plugin's file gives it another try."""
        for marker in self._markers(source, "loading-"):
            with suppress(OSError):
                began = marker.stat().st_mtime
                if marker.suffix == ".lock":
                    continue
                if source.path is not None and source.path.stat().st_mtime > began:
                    delete(marker)
                elif time.time() - began > _HANG_SECONDS or (_is_abandoned(marker) and marker.exists()):
                    return True
        return False

    @contextmanager
    def loading(self, source: Source) -> Iterator[None]:
        marker = self._marker(source, f"loading-{os.getpid()}")
        lock, began, hung = _lock_of(marker), time.monotonic(), False
        with suppress(OSError):  # in a read-only folder, plugins load unguarded
            self._folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
            marker.touch()
        try:
            yield
        except KeyboardInterrupt:
            hung = time.monotonic() - began > _PATIENCE_SECONDS
            raise
        finally:
            with suppress(OSError):
                if not hung:
                    delete(marker)
                lock.release()
                delete(Path(lock.lock_file))
                self._folder.rmdir()

    def _marker(self, source: Source, state: str) -> Path:
        return self._folder / f"{quote(same_name(source.name), safe='')[:180]}@{state}"

    def _markers(self, source: Source, state: str) -> list[Path]:
        start = self._marker(source, state).name
        try:
            return [path for path in self._folder.iterdir() if path.name.startswith(start)]
        except OSError:
            return []


class WorkerSwitches(Switches):
    """For a pool's worker, which leaves no loading markers.

    A pool kills its workers when one of them fails, and a plugin that was loading just then is not to blame.
    """

    @contextmanager
    def loading(self, source: Source) -> Iterator[None]:
        yield


def _lock_of(marker: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(f"{marker}.lock", timeout=0)


def _is_abandoned(marker: Path) -> bool:
    try:
        with _lock_of(marker):
            return True
    except TimeoutError:
        return False
