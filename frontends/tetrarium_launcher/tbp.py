"""`tetrarium tbp`."""

import sys
from contextlib import redirect_stdout

import click

from .session import Session, pass_session, warn


@click.command()
@click.option("--bot", default="expert", metavar="NAME", help="Who plays; expert by default.")
@pass_session
def tbp(session: Session, bot: str) -> None:
    """Offer a bot to another program, by the Tetris Bot Protocol on stdin and stdout."""
    from tetrarium.files.text import read_lines
    from tetrarium.tools.tbp.guest import Guest
    from tetrarium.tools.tbp.messages import LONGEST_LINE

    output = sys.stdout.buffer

    def send(line: bytes) -> None:
        output.write(line)
        output.flush()

    with redirect_stdout(sys.stderr):  # what plugins print
        Guest(session.catalog, bot, send).serve(read_lines(sys.stdin.buffer, LONGEST_LINE, "stdin"), warn)
