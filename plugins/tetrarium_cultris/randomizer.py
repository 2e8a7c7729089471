"""Random pieces that seldom repeat: each has a weight that builds up until it is dealt."""

from collections.abc import Sequence

from tetrarium import Draw, Randomizer, Weights, best_placement

_ONE = 1 << 24  # weights are in fixed point
_FIT = Weights(landing_height=-1, row_transitions=-1, column_transitions=-1, holes=-4, wells=-1)
_BAD_OPENERS = {"S", "Z"}


def heaviest(draw: Draw, names: Sequence[str]) -> str:
    weights = draw.memory
    for name in names:
        weights[name] = weights.get(name, 0) // 2 + draw.random.below(_ONE)
    dealt = max(names, key=weights.__getitem__)
    weights[dealt] = weights[dealt] * 2 // 7
    return dealt


def deal(draw: Draw) -> str:
    names = list(draw.pieces)
    opening = not draw.memory and not _BAD_OPENERS.issuperset(names)
    dealt = heaviest(draw, names)
    while opening and dealt in _BAD_OPENERS:
        dealt = heaviest(draw, names)
    return dealt


def deal_spitefully(draw: Draw) -> str:
    """Ranks the pieces by their best place on the board: the worst comes half the time, the next a quarter."""

    def worth(name: str) -> int:
        return best_placement(draw.field, _FIT).value if draw.field.spawn(draw.pieces[name]) else 0

    *ranked, best = sorted(draw.pieces, key=worth)
    return next((name for name in ranked if draw.random.below(2)), best)


def deal_snakes(draw: Draw) -> str:
    return heaviest(draw, [name for name in draw.pieces if name in _BAD_OPENERS] or list(draw.pieces))


SPITEFUL = Randomizer(
    "spiteful", deal_spitefully, description="Favours the piece that suits your board least."
)
SNAKES = Randomizer("snakes", deal_snakes, description="Nothing but S and Z.")
RANDOMIZER = Randomizer("cultris", deal, description="Random, but a recent piece is less likely.")
