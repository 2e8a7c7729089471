"""Random pieces that seldom repeat: each has a weight that builds up until it is dealt."""

from tetrarium import Draw, Randomizer, WeightDeal, Weights, best_placement

_FIT = Weights(landing_height=-1, row_transitions=-1, column_transitions=-1, holes=-4, wells=-1)
_KEPT, _DEALT = (1, 2), (2, 7)


def deal_spitefully(draw: Draw) -> str:
    """Ranks the pieces by their best place on the board: the worst comes half the time, the next a quarter."""

    def worth(name: str) -> int:
        return best_placement(draw.field, _FIT).value if draw.field.spawn(draw.pieces[name]) else 0

    *ranked, best = sorted(draw.pieces, key=worth)
    return next((name for name in ranked if draw.random.below(2)), best)


SPITEFUL = Randomizer(
    "spiteful", deal_spitefully, description="Favours the piece that suits your board least."
)
SNAKES = Randomizer("snakes", WeightDeal(_KEPT, _DEALT, only="SZ"), description="Nothing but S and Z.")
RANDOMIZER = Randomizer(
    "cultris",
    WeightDeal(_KEPT, _DEALT, not_first="SZ"),
    description="Random, but a recent piece is less likely.",
)
