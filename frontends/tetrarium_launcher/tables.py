"""Prints tables for people to read."""

from collections.abc import Collection, Iterable, Sequence

from tetrarium.core.errors import InputError, plain
from tetrarium.core.game import Game
from tetrarium.views.presenter import Presenter
from tetrarium_shell.games.presenters import presenter_for

from .session import print_json

_PIPED_WIDTH = 120
_LONGEST_WORD = 64


def print_table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], whole: Collection[str] = ()
) -> None:
    """Fits the terminal, or a page if piped. There, for grep, no word is broken and no `whole` column wraps."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    console = Console(emoji=False)
    texts = [[plain(str(cell)) for cell in row] for row in rows]
    table = Table(*(Column(name, overflow="fold") for name in columns), box=None, pad_edge=False)
    for row in texts:
        table.add_row(*map(Text, row))
    if not console.is_terminal:
        widths = [
            _narrowest(name, [row[at] for row in texts], name in whole) for at, name in enumerate(columns)
        ]
        for column, width in zip(table.columns, widths, strict=True):
            column.min_width = width
        console.width = max(_PIPED_WIDTH, sum(widths) + 2 * len(widths))
    with console.capture() as captured:
        console.print(table, crop=False)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def _narrowest(heading: str, cells: Sequence[str], whole: bool) -> int:
    from rich.cells import cell_len

    if whole:
        return max(map(cell_len, [heading, *cells]))
    return min(_LONGEST_WORD, max(map(cell_len, [heading, *" ".join(cells).split()])))


def print_result(game: Game, as_json: bool) -> None:
    result = game.result()
    if as_json:
        print_json(result)
        return
    try:
        presenter: Presenter = presenter_for(game.catalog, game.mode)
    except InputError:  # bots need none
        presenter = Presenter("plain")
    sentences = f"{result.outcome.capitalize()}.", presenter.summary(result), f"Seed {result.seed}."
    print(plain(" ".join(filter(None, sentences))))
    if table := presenter.table(result):
        print_table(table.columns, table.rows)
