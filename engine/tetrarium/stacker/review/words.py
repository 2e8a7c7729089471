"""A review's findings as sentences, for the command and the screen alike."""

from ..rules.finesse import spelt
from ..rules.inputs import Action
from .combos import place_in_words
from .report import Grade, ReviewedPiece

PLURALS = {
    Grade.BEST: "best",
    Grade.GOOD: "good",
    Grade.INACCURACY: "inaccuracies",
    Grade.MISTAKE: "mistakes",
    Grade.BLUNDER: "blunders",
}


def verdict_on(piece: ReviewedPiece) -> str:
    played = place_in_words(piece.piece, piece.cells)
    if piece.grade is Grade.BEST:
        return f"{played} is the best move."
    better = place_in_words(piece.best_piece, piece.best)
    if better == played:
        better = "the same columns, placed another way"
    return f"{played} {piece.why or 'is sound'}. {'Better' if piece.why else 'The bot likes'}: {better}."


def finesse_of(piece: ReviewedPiece) -> str:
    """Nothing, unless there were shorter keys."""
    if piece.shorter is None:
        return ""
    keys = f"{piece.keys} key{'s' * (piece.keys != 1)}"
    return f"{keys} for {piece.fewest_keys}: {spelt(map(Action, piece.shorter))}."
