"""Fumen's pages from the JSON that people write, and from a replay."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ..core.catalog import Catalog
from ..core.errors import InputError, plain, quoted
from ..files.documents import convert
from ..stacker.notation.fumen import HEIGHT, MOST_PAGES, Page, PagePiece, on_board
from ..stacker.notation.tetrominoes import KINDS, WIDTH, centres, lettered
from ..stacker.rules.events import Garbage, Lock
from ..stacker.sim.match import Match
from ..storage.playback import Playback
from ..storage.replays import open_replay, verify_replay

LARGEST_JSON = 40_000_000  # bytes


class _Document(Struct):
    pages: list[Any]


def pages_from_json(text: str) -> list[Page]:
    """Reads what `fumen decode` prints. A board may also be drawn as in a scenario, with "#" for garbage."""
    try:
        document = msgspec.json.decode(text)
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    except ValueError as error:
        place = re.search(r"byte (\d+)", str(error))
        line = text.encode().count(b"\n", 0, int(place[1]) if place else None) + 1
        raise InputError(
            f'line {line}: it must be JSON such as {{"pages": [...]}}: {plain(str(error))}'
        ) from None
    tables = convert(document, _Document).pages
    if len(tables) > MOST_PAGES:
        raise InputError(f"pages may hold at most {MOST_PAGES:,}, not {len(tables):,}")
    return [_tidied(convert(table, Page, f"pages[{number}]")) for number, table in enumerate(tables)]


def _tidied(page: Page) -> Page:
    board = tuple(
        row.strip().upper().replace("#", "G").replace("X", "G").replace("_", ".") for row in page.board
    )
    return Page(
        board, page.piece and PagePiece(page.piece.kind.strip().upper(), page.piece.cells), page.comment
    )


def pages_of_replay(path: Path, catalog: Catalog, seat: int | None) -> list[Page]:
    """A page for each piece that a seat placed; by default the seat of the player whose replay it is."""
    match = verify_replay(path, catalog)
    if not isinstance(match, Match):
        raise InputError(f"{path} is not a game of falling blocks, so fumen cannot show it")
    seat = match.setup.viewpoint if seat is None else seat
    if not 0 <= seat < len(match.seats):
        raise InputError(f"--seat must be from 0 to {len(match.seats) - 1} for {path}, not {quoted(seat)}")
    if match.rules.width != WIDTH:
        raise InputError(f"fumen's board is {WIDTH} wide, but {path} has width={match.rules.width}")
    pieces = match.result().seats[seat].pieces
    if not 1 <= pieces <= MOST_PAGES:
        raise InputError(
            f"a fumen has 1 to {MOST_PAGES:,} pages, but seat {seat} of {path} placed {pieces:,} pieces"
        )
    return [_page(rows, lock) for rows, lock in _locks(open_replay(path, catalog), seat)]


def _locks(playback: Playback, seat: int) -> Iterator[tuple[list[str], Lock]]:
    """Each lock, with the rows as they were just before it, lowest first."""
    match, time = playback.game, playback.game.time
    assert isinstance(match, Match)
    while time < playback.end:
        time = min(playback.end, max(time + 1, min(playback.next_input, match.deadline)))
        rows = match.seats[seat].field.rows()[::-1]
        for event in playback.seek(time):  # several things may happen in one millisecond
            if isinstance(event, Garbage) and event.seat == seat:
                rows = ["".join("." if x == event.hole else "G" for x in range(WIDTH)), *rows]
            elif isinstance(event, Lock) and event.seat == seat:
                yield rows, event
                rows = _after(rows, event)


def _after(rows: list[str], lock: Lock) -> list[str]:
    rows = rows + ["." * WIDTH] * (1 + max(y for _, y in lock.cells) - len(rows))
    for x, y in lock.cells:
        rows[y] = rows[y][:x] + lock.piece + rows[y][x + 1 :]
    return [row for y, row in enumerate(rows) if y not in lock.rows]


def _page(rows: list[str], lock: Lock) -> Page:
    board = tuple(lettered(row) for row in reversed(rows[:HEIGHT]))
    kind = next((kind for kind in KINDS if centres(kind, lock.cells)), None)
    if kind is None:
        raise InputError(f"fumen has only the seven tetrominoes, and the piece {quoted(lock.piece)} is none")
    if not on_board(lock.cells):
        return Page(board, None, f"{kind} locks above row {HEIGHT}")
    return Page(board, PagePiece(kind, lock.cells))
