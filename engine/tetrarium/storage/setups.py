"""The options that each mode was last started with, so that its start screen can offer them again."""

from contextlib import suppress
from pathlib import Path

import msgspec

from ..core.errors import InputError, os_reason
from ..files.text import read_text
from ..files.writing import write_whole

FORMAT_VERSION = 1
_LARGEST_FILE = 1_000_000


class _File(msgspec.Struct):
    version: int = FORMAT_VERSION
    modes: dict[str, dict[str, str]] = {}  # by full name: the options that differ from the mode's own


class Setups:
    """The file is read afresh each time, so that two running copies keep each other's changes."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def last(self, mode: str) -> dict[str, str]:
        """The options that differed from the mode's own, as text. There are none if the file cannot be read."""
        with suppress(InputError, OSError):
            return self._read().modes.get(mode, {})
        return {}

    def remember(self, mode: str, options: dict[str, str]) -> str | None:
        """Returns a warning if they could not be stored. A damaged or newer file is left as it is."""
        try:
            stored = self._read()
            if stored.modes.get(mode, {}) != options:
                stored.modes = {name: each for name, each in (stored.modes | {mode: options}).items() if each}
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(self._path, msgspec.json.format(msgspec.json.encode(stored)) + b"\n")
        except (InputError, OSError) as error:
            return f"Your setup was not remembered in {self._path}: {os_reason(error)}"
        return None

    def _read(self) -> _File:
        if not self._path.exists():
            return _File()
        try:
            stored = msgspec.json.decode(read_text(self._path, _LARGEST_FILE), type=_File)
        except (ValueError, RecursionError):
            raise InputError("it is damaged; delete it to start afresh") from None
        if stored.version > FORMAT_VERSION:
            raise InputError("it is from a newer Tetrarium")
        return stored
