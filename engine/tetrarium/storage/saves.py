"""A roguelike's save: its replay so far, and a snapshot to resume from."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import filelock
from msgspec import Struct

from ..core.catalog import Catalog
from ..core.errors import InputError, os_reason
from ..core.game import Mode
from ..core.names import file_stem
from ..files.sealing import Format, seal, unseal
from ..files.text import read_bytes
from ..files.writing import delete, write_whole
from ..roguelike.run import Run
from ..roguelike.setup import MACHINE_REVISION
from .replays import RunReplay, pinned_catalog, run_replay_of

FORMAT = Format("save", b"TETRARIUM SAVE", version=1, largest=64_000_000)


class _Save(Struct, forbid_unknown_fields=True):
    replay: RunReplay
    snapshot: bytes


def slot_name(folder: Path, catalog: Catalog, mode: Mode) -> str:
    """The mode's full name; or its bare id, if that is for ever its own or the first release left a save under it."""
    if catalog.inherits_bare_id(mode) and (
        catalog.is_built_in(mode) or os.path.lexists(folder / f"{mode.id}.save")
    ):
        return mode.id
    return file_stem(catalog.full_name(mode))


class SaveSlot:
    """Held by one running copy at a time. Writing happens on a thread, so that no key waits for the disk."""

    def __init__(self, folder: Path, name: str) -> None:
        self.path = folder / f"{name}.save"
        self.problem = ""  # with the last write
        self._lock = filelock.FileLock(folder / f".{name}.lock", timeout=0)
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except filelock.Timeout:
            raise InputError(f"another running copy is playing {self.path}") from None
        except OSError as error:
            self._note(error)

    def load(self, installed: Catalog) -> Run | None:
        if not os.path.lexists(self.path):
            return None
        data = read_bytes(self.path, FORMAT.largest)
        try:
            save = unseal(FORMAT, data, _Save)
            if save.replay.machine_revision > MACHINE_REVISION:
                raise InputError("it is from a newer Tetrarium")
            catalog = pinned_catalog(installed, save.replay.specs)
            run = Run(catalog, save.replay.setup, save.snapshot, save.replay.machine_revision)
        except InputError as error:
            raise InputError(
                f"cannot resume {self.path}: {error}. It is kept; move it away to start afresh"
            ) from None
        run.log[:] = save.replay.moves
        return run

    def save(self, run: Run) -> None:
        """A write that has not begun yet gives way to this newer one."""
        if self._writing is not None:
            self._writing.cancel()
        self._writing = self._writer.submit(self._write, _Save(run_replay_of(run, digest=""), run.snapshot()))

    def wait(self) -> None:
        """Returns when the last write has ended, so that `problem` is up to date."""
        if self._writing is not None:
            self._writing.result()

    def delete(self) -> None:
        self._writer.submit(self._delete).result()

    def close(self) -> None:
        self._writer.shutdown()
        with suppress(OSError):
            self._lock.release()

    def _write(self, save: _Save) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.path, seal(FORMAT, save))
            self.problem = ""
        except (OSError, InputError) as error:
            self._note(error)

    def _delete(self) -> None:
        try:
            delete(self.path)
        except OSError as error:
            self._note(error)

    def _note(self, error: Exception) -> None:
        self.problem = (
            f"Cannot save to {self.path}: {os_reason(error) if isinstance(error, OSError) else error}"
        )
