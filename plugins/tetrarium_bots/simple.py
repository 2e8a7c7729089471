"""Bots that look at one piece."""

from tetrarium import Outlook, Placement, Situation, Weights

from .variety import own_choice

# In hundreds, so that `own_choice` can shade them finely.
DELLACHERIE = Weights(
    landing_height=-100,
    eroded_cells=100,
    row_transitions=-100,
    column_transitions=-100,
    holes=-400,
    wells=-100,
)
# Keeps the top low and level, and is blind to the holes that this covers.
HASTY = Weights(landing_height=-800, row_transitions=-100)
_BLIND = Outlook()


def greedy(situation: Situation) -> Placement:
    return own_choice(situation, DELLACHERIE, _BLIND)


def careless(situation: Situation, slips: int) -> Placement:
    """`slips` is the percentage of pieces that are placed in haste."""
    return own_choice(situation, HASTY if situation.random.below(100) < slips else DELLACHERIE, _BLIND)
