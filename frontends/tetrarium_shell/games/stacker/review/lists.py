"""A review's findings as lists, each row of which leads to a piece."""

from typing import NamedTuple

from tetrarium.stacker.review.report import Review, ReviewedPiece
from tetrarium.stacker.review.words import finesse_of, verdict_on
from tetrarium.stacker.rules.finesse import spelt
from tetrarium.stacker.rules.inputs import Action
from tetrarium.views.widgets import Cells, clock


class Row(NamedTuple):
    piece: int  # its index
    cells: tuple[str, ...]
    words: str  # shown while it is selected
    advice: tuple[str, Cells] | None = None  # a piece and its cells, to show in place of the bot's move


class Findings(NamedTuple):
    title: str
    columns: tuple[str, ...]  # the last is the wide one
    rows: list[Row]
    if_none: str


def lists_of(review: Review, start: int) -> list[Findings]:
    def lead(at: int) -> tuple[str, ...]:
        return str(at + 1), clock(review.pieces[at].t - start, 1)

    def graded(at: int) -> Row:
        piece = review.pieces[at]
        grade = f"{piece.piece} {piece.grade}{f': {piece.why}' * bool(piece.why)}"
        return Row(at, (*lead(at), grade), f"{verdict_on(piece)} {finesse_of(piece)}")

    def wasteful(at: int, piece: ReviewedPiece) -> Row:
        shorter, pressed = (spelt(map(Action, keys)) for keys in (piece.shorter or (), piece.pressed))
        cells = *lead(at), f"{piece.keys}/{piece.fewest_keys}", f"{piece.piece} {shorter}"
        return Row(at, cells, f"Shorter: {shorter}.\nYou pressed: {pressed}.")

    pieces, columns = list(enumerate(review.pieces)), ("Piece", "Time", "Grade")
    combos = [
        Row(
            each.piece,
            (str(each.length), clock(each.end - start, 1), each.ended),
            f"{each.ended} {each.remedy}",
            each.clearing,
        )
        for each in review.combos
    ]
    return [
        Findings(
            "Moments", columns, [graded(at) for at in review.moments], "No piece cost much. Well played."
        ),
        Findings("Pieces", columns, [graded(at) for at, _ in pieces], "No piece was placed."),
        Findings(
            "Finesse",
            ("Piece", "Time", "Keys", "Shorter"),
            [wasteful(at, piece) for at, piece in pieces if piece.shorter is not None],
            "No key was wasted.",
        ),
        Findings("Combos", ("Combo", "Time", "Why it ended"), combos, "There was no combo."),
    ]
