"""A game's log that can be kept and gone back to in the same short time, however long it is."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from .game import LogEntry

_PAGE = 256  # entries


class Log(Sequence[LogEntry]):
    """Pages that are full never change, so a copy shares them."""

    def __init__(self, pages: tuple[list[LogEntry], ...] = (), rest: Sequence[LogEntry] = ()) -> None:
        self._pages, self._rest = pages, list(rest)

    def append(self, entry: LogEntry) -> None:
        self._rest.append(entry)
        if len(self._rest) == _PAGE:
            self._pages, self._rest = (*self._pages, self._rest), []

    def copy(self) -> "Log":
        return Log(self._pages, self._rest)

    def __len__(self) -> int:
        return _PAGE * len(self._pages) + len(self._rest)

    def __iter__(self) -> Iterator[LogEntry]:
        return chain(*self._pages, self._rest)

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        page, line = divmod(chosen, _PAGE)
        return (self._pages[page] if page < len(self._pages) else self._rest)[line]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return repr(list(self))
