"""Random pieces that seldom repeat: each has a weight that builds up until it is dealt."""

from collections.abc import Sequence

from tetrarium import Draw, Randomizer

_ONE = 1 << 24  # weights are in fixed point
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


RANDOMIZER = Randomizer("cultris", deal, description="Random, but a recent piece is less likely.")
