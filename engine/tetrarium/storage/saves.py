"""A save of a game of turns: its replay so far, and its machine's shortcut to the end of that."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import filelock
from msgspec import Raw, Struct

from ..core.catalog import Catalog
from ..core.errors import InputError, os_reason
from ..core.game import Game, Mode
from ..core.machine import machine_of
from ..core.names import file_stem
from ..files.sealing import Format, seal, unseal
from ..files.text import read_bytes
from ..files.writing import delete, write_whole
from .replays import decode_replay, encode_replay, game_of

FORMAT = Format("save", b"TETRARIUM SAVE", version=1, largest=64_000_000)


class _Save(Struct, forbid_unknown_fields=True):
    replay: Raw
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

    def load(self, installed: Catalog) -> Game | None:
        if not os.path.lexists(self.path):
            return None
        data = read_bytes(self.path, FORMAT.largest)
        try:
            save = unseal(FORMAT, data, _Save)
            return game_of(decode_replay(bytes(save.replay), installed), save.snapshot)
        except InputError as error:
            raise InputError(
                f"cannot resume {self.path}: {error}. It is kept; move it away to start afresh"
            ) from None

    def save(self, game: Game) -> None:
        """A write that has not begun yet gives way to this newer one."""
        if self._writing is not None:
            self._writing.cancel()
        save = _Save(Raw(encode_replay(game, digest="")), machine_of(game.catalog, game.mode).shortcut(game))
        self._writing = self._writer.submit(self._write, save)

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
