"""The positions that the player has saved in the training room."""

from pathlib import Path

import msgspec

from ..core.errors import InputError, os_reason
from ..files.text import read_text
from ..files.writing import write_whole

FORMAT_VERSION = 1
_LARGEST_FILE = 5_000_000


class SavedPosition(msgspec.Struct, frozen=True):
    options: dict[str, str] = {}  # of the mode, as `-o` takes them
    board: tuple[str, ...] = ()  # top row first
    queue: str = ""  # the falling piece first
    hold: str = ""


class _Version(msgspec.Struct):
    version: int = FORMAT_VERSION


class _File(_Version):
    positions: dict[str, SavedPosition] = {}  # by name


class Positions:
    """The file is read afresh each time, so that two running copies keep each other's changes.

    Each method raises InputError if it cannot be read or written. A damaged or newer one is left as it is.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def all(self) -> dict[str, SavedPosition]:
        if not self._path.exists():
            return {}
        text = read_text(self._path, _LARGEST_FILE)
        try:
            if msgspec.json.decode(text, type=_Version).version > FORMAT_VERSION:
                raise InputError(f"{self._path} is from a newer Tetrarium")
            return msgspec.json.decode(text, type=_File).positions
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"{self._path} is damaged: {error}") from None

    def save(self, name: str, position: SavedPosition) -> None:
        self._write(self.all() | {name: position})

    def delete(self, name: str) -> None:
        self._write({each: position for each, position in self.all().items() if each != name})

    def _write(self, positions: dict[str, SavedPosition]) -> None:
        data = msgspec.json.format(msgspec.json.encode(_File(positions=positions))) + b"\n"
        if len(data) > _LARGEST_FILE:
            raise InputError(f"{self._path} is full: delete some setups first")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self._path, data)
        except OSError as error:
            raise InputError(f"{self._path} cannot be written: {os_reason(error)}") from None
