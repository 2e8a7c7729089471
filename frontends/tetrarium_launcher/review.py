"""`tetrarium review`, which grades a replay's placements, keys and combos."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from tetrarium.core.errors import plain
from tetrarium.stacker.review.report import Review
from tetrarium.stacker.review.words import PLURALS, finesse_of, verdict_on
from tetrarium.views.widgets import clock

from .session import Session, engine_options, json_option, pass_session, print_json
from .tables import print_table

_MOST_FINESSE_ROWS = 10


@click.command()
@click.argument("replay", type=Path)
@click.option("--seat", type=int, metavar="N", help="Whose pieces, from 0; by default the player's.")
@click.option(
    "--bot", metavar="NAME", help="Whose moves count as best; by default --engine's, or else expert's."
)
@engine_options
@json_option
@pass_session
def review(session: Session, replay: Path, seat: int | None, bot: str | None, as_json: bool) -> None:
    """Grade a replay's placements, keys and combos. To go through them on a board, press V in `replay`."""
    from rich.console import Console
    from rich.progress import Progress

    from tetrarium.stacker.review.reviewer import SEARCH
    from tetrarium.tools.reviewing import reviewer_of

    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with redirect_stdout(sys.stderr):  # what plugins print
        catalog = session.catalog
        session.preferences()
        flagged = [flag.partition("=")[0].strip() for flag in session.engine_flags]
        reviewer = reviewer_of(replay, catalog, seat, bot or next(iter(flagged), SEARCH))
        with bar:
            task = bar.add_task("Pieces", total=reviewer.total)
            for _ in reviewer.working():
                bar.advance(task)
    (print_json if as_json else _print_review)(reviewer.review())


def _print_review(review: Review) -> None:
    pieces = review.pieces
    if not pieces:
        print(plain(f"{review.name} placed no piece."))
        return
    print(plain(f"{review.name} in {review.mode}: {review.accuracy:.0f}% accuracy against {review.bot}."))
    counts = ", ".join(f"{PLURALS[grade]} {count}" for grade, count in review.grades.items())
    print(f"Pieces {len(pieces)}: {counts}. Finesse faults {review.finesse_faults}.")
    moments = [
        (at + 1, clock(pieces[at].t, 1), pieces[at].grade, verdict_on(pieces[at])) for at in review.moments
    ]
    combos = [(each.length, clock(each.end, 1), f"{each.ended} {each.remedy}") for each in review.combos]
    wasteful = sorted(enumerate(pieces), key=lambda each: each[1].fewest_keys - each[1].keys)
    faults = [
        (at + 1, clock(piece.t, 1), f"{piece.piece}, {finesse_of(piece)}")
        for at, piece in wasteful[: min(_MOST_FINESSE_ROWS, review.finesse_faults)]
    ]
    for columns, rows in (
        (("Piece", "Time", "Grade", "The moments that cost most"), moments),
        (("Combo", "Time", "Why it ended"), combos),
        (("Piece", "Time", "The most wasted keys"), faults),
    ):
        if rows:
            print()
            print_table(columns, rows)
