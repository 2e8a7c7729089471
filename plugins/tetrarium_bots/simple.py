"""Bots that look at one piece."""

from tetrarium import Placement, Situation, Weights, best_placement

DELLACHERIE = Weights(
    landing_height=-1, eroded_cells=1, row_transitions=-1, column_transitions=-1, holes=-4, wells=-1
)
# Keeps the top low and level, and is blind to the holes that this covers.
HASTY = Weights(landing_height=-8, row_transitions=-1)


def greedy(situation: Situation) -> Placement:
    return best_placement(situation.field, DELLACHERIE).placement


def careless(situation: Situation, slips: int) -> Placement:
    """`slips` is the percentage of pieces that are placed in haste."""
    return best_placement(
        situation.field, HASTY if situation.random.below(100) < slips else DELLACHERIE
    ).placement
