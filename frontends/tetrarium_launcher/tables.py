"""Prints tables for people to read."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tetrarium.errors import plain

from .session import print_json

if TYPE_CHECKING:
    from tetrarium.roguelike.setup import RunResult
    from tetrarium.stacker.result import Result


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(name, overflow="fold") for name in columns), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(plain(str(cell))) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 1000  # a row a line, for grep
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def print_result(result: "Result | RunResult", as_json: bool) -> None:
    from tetrarium.roguelike.setup import RunResult
    from tetrarium_shell.results import run_summary, summary, table_of

    if as_json:
        print_json(result)
    elif isinstance(result, RunResult):
        print(plain(f"{result.outcome.capitalize()}. {run_summary(result)} Seed {result.seed}."))
    else:
        print(plain(f"{result.outcome.capitalize()}. {summary(result)} Seed {result.seed}."))
        table = table_of(result)
        print_table(table.columns, table.rows)
