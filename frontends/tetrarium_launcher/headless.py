"""`tetrarium simulate` and `tetrarium perft`, which put falling-block rules to the test."""

import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

import click

from tetrarium.core.errors import InputError, unknown
from tetrarium.files.text import read_text
from tetrarium.stacker.notation.fumen import board_rows
from tetrarium.stacker.rules.ruleset import compile_pieces

from .session import Session, json_option, pass_session, print_json

_LARGEST_SCENARIO = 5_000_000


@click.command()
@click.argument("file", type=Path)
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
@pass_session
def simulate(session: Session, file: Path) -> None:
    """Play a scenario file, and print what happened as JSON."""
    from tetrarium.files.documents import convert, parse_toml_or_json
    from tetrarium.tools import scenario

    document = parse_toml_or_json(read_text(file, _LARGEST_SCENARIO), str(file))
    catalog = session.catalog
    try:
        with redirect_stdout(sys.stderr):
            report = scenario.simulate(
                catalog, convert(document, scenario.Scenario, seats=scenario.ScenarioSeat)
            )
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    print_json(report)


@click.command()
@click.argument("queue")
@click.option("--rotation", default="cultris", metavar="ID", help="The rotation system; cultris by default.")
@click.option("--pieces", default="tetrominoes", metavar="ID", help="The piece set; tetrominoes by default.")
@click.option(
    "--board", default="", metavar="ROWS", help='A fumen, or rows from the top joined by "/"; "." is empty.'
)
@click.option("--width", default=10, metavar="N", help="Columns; 10 by default.")
@json_option
@pass_session
def perft(
    session: Session, queue: str, rotation: str, pieces: str, board: str, width: int, as_json: bool
) -> None:
    """Count the ways to place a queue of pieces, such as IOLJSZ."""
    import tetrarium

    catalog = session.catalog
    try:
        field = tetrarium.Field(width)
    except (ValueError, OverflowError) as error:
        raise InputError(
            f"--width: {error if isinstance(error, ValueError) else 'it is out of range'}"
        ) from None
    known = compile_pieces(
        catalog.get(tetrarium.PieceSet, pieces), catalog.get(tetrarium.RotationSystem, rotation), width
    )
    names = [name if name in known else name.upper() for name in queue]
    for name in names:
        if name not in known:
            raise unknown("piece", name, known)
    began = time.perf_counter()
    try:
        field.load(board_rows(board))
        nodes = tetrarium.perft(field, [known[name] for name in names])
    except ValueError as error:
        raise InputError(str(error)) from None
    seconds = time.perf_counter() - began
    if as_json:
        print_json({"nodes": nodes, "seconds": seconds})
    else:
        print(f"{nodes:,} nodes in {seconds:.3f} s: {nodes / seconds / 1e6:,.1f} million a second")
