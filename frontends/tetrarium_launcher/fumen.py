"""`tetrarium fumen`, which reads and writes the diagrams that players share."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from tetrarium.core.errors import InputError
from tetrarium.files.text import decode, read_text
from tetrarium.stacker.notation.fumen import read_fumen, write_fumen
from tetrarium.stacker.notation.fumen_text import LONGEST_TEXT

from .session import Session, pass_session, print_json


@click.group()
def fumen() -> None:
    """Read and write fumen diagrams."""


@fumen.command("decode")
@click.argument("text")
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
def decode_command(text: str) -> None:
    """Print a diagram's pages as JSON. TEXT is a fumen string, an address with one, or - for stdin."""
    print_json({"pages": read_fumen(_read_stdin(4 * LONGEST_TEXT) if text == "-" else text)})


@fumen.command()
@click.argument("file", type=Path)
def encode(file: Path) -> None:
    """Print the fumen string for pages in JSON, as `decode` prints them. FILE may be - for stdin."""
    from tetrarium.tools.diagrams import LARGEST_JSON, pages_from_json

    piped = str(file) == "-"
    text = _read_stdin(LARGEST_JSON) if piped else read_text(file, LARGEST_JSON)
    try:
        print(write_fumen(pages_from_json(text)))
    except InputError as error:
        raise InputError(f"{'stdin' if piped else file}: {error}") from None


@fumen.command()
@click.argument("replay", type=Path)
@click.option("--seat", type=int, metavar="N", help="Whose pieces, from 0; by default the player's.")
@pass_session
def export(session: Session, replay: Path, seat: int | None) -> None:
    """Print a replay as a fumen string, with a page for each piece."""
    from tetrarium.tools.diagrams import pages_of_replay

    with redirect_stdout(sys.stderr):  # what plugins print
        pages = pages_of_replay(replay, session.catalog, seat)
    print(write_fumen(pages))


def _read_stdin(limit: int) -> str:
    data = sys.stdin.buffer.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"stdin is too large: the limit is {limit // 1000:,} kB")
    return decode(data, "stdin")
