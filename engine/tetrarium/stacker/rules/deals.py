"""Randomizers stated as numbers. Each is callable, and goes in `Randomizer.deal`.

A deal names pieces by their letters, and ignores any that the match does not have.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ...core.errors import quoted
from ...core.specs import require_whole
from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ...kernels.random import Random
from .tables import Declared

MAX_COPIES = 4
MAX_HISTORY = 16
MAX_WEIGHT = 1_000_000
WEIGHT_UNIT = 1 << 24  # a `WeightDeal` counts in fixed point


@dataclass(frozen=True)
class Draw:
    """What a `Randomizer` is handed each time that it deals a piece."""

    pieces: Mapping[str, Piece]  # those of the match, by name
    random: Random  # the only chance that it may use; every seat's starts alike
    memory: dict[
        str, Any
    ]  # empty at first, and kept between draws: numbers, text, and lists and dicts of them
    field: Field  # a copy of the seat's


@dataclass(frozen=True)
class BagDeal(Declared):
    """Deals every piece `copies` times in a random order, and then starts again.

    >>> Randomizer("fourteen", BagDeal(copies=2)).validate()
    """

    copies: int = 1

    def validate(self) -> None:
        require_whole("copies", self.copies, 1, MAX_COPIES)

    def __call__(self, draw: Draw) -> str:
        bag: list[str] = draw.memory.get("bag") or list(draw.pieces) * self.copies
        draw.memory["bag"] = bag
        return bag.pop(draw.random.below(len(bag)))


@dataclass(frozen=True)
class HistoryDeal(Declared):
    """Draws up to `tries` times for a piece that is not among the last few, and keeps the last draw if none is.

    With no history, every piece is as likely each time.

    >>> Randomizer("four-back", HistoryDeal("ZZZZ", tries=4, first="IJLT")).validate()
    """

    history: str = ""  # the pieces that count as just dealt at the start; it keeps this length
    tries: int = 1
    _: KW_ONLY
    first: str = ""  # the first piece is one of these

    def validate(self) -> None:
        _require_names("history", self.history, MAX_HISTORY)
        require_whole("tries", self.tries, 1, 100)
        _require_names("first", self.first)

    def __call__(self, draw: Draw) -> str:
        opening, history = not draw.memory, draw.memory.get("history", self.history)
        names = _among(draw, self.first if opening else "")
        for _ in range(self.tries):
            dealt = names[draw.random.below(len(names))]
            if dealt not in history:
                break
        draw.memory["history"] = (history + dealt)[1:]
        return dealt


@dataclass(frozen=True)
class OddsDeal(Declared):
    """Deals each piece by odds that depend on the piece before it.

    `after[last][next]` is a weight, and one that is not given is `usual`. The first piece is as likely any.

    >>> no_repeats = OddsDeal({name: {name: 0} for name in "IJLOSTZ"})
    """

    after: Mapping[str, Mapping[str, int]]
    usual: int = 1

    def validate(self) -> None:
        require_whole("usual", self.usual, 0, MAX_WEIGHT)
        if not (isinstance(self.after, Mapping) and all(isinstance(v, Mapping) for v in self.after.values())):
            raise TypeError(f'after must be written like {{"T": {{"Z": 2}}}}, not {quoted(self.after)}')
        for last, weights in self.after.items():
            _require_names("after", last, 1)
            for name, weight in weights.items():
                _require_names(f"after[{quoted(last)}]", name, 1)
                require_whole(f"after[{quoted(last)}][{quoted(name)}]", weight, 0, MAX_WEIGHT)

    def __call__(self, draw: Draw) -> str:
        odds = self.after.get(draw.memory.get("last", ""), {})
        weights = {name: odds.get(name, self.usual) for name in draw.pieces}
        if not (draw.memory and any(weights.values())):
            weights = dict.fromkeys(weights, 1)
        ticket = draw.random.below(sum(weights.values()))
        for name, weight in weights.items():
            ticket -= weight
            if ticket < 0:
                draw.memory["last"] = name
                break
        return name


@dataclass(frozen=True)
class WeightDeal(Declared):
    """Deals the heaviest piece, where weights build up by chance until their piece is dealt.

    For each deal every weight is multiplied by `kept`, and gains a random amount from 0 to 1. The heaviest is
    dealt, and multiplied by `dealt`. Both are fractions below 1, given as pairs.

    >>> Randomizer("seldom-twice", WeightDeal(kept=(1, 2), dealt=(1, 4), not_first="SZ")).validate()
    """

    kept: tuple[int, int]
    dealt: tuple[int, int]
    _: KW_ONLY
    only: str = ""  # deals just these
    not_first: str = ""  # the first deal is repeated until it is none of these

    def validate(self) -> None:
        for name, fraction in (("kept", self.kept), ("dealt", self.dealt)):
            if not isinstance(fraction, tuple | list) or len(fraction) != 2:
                raise TypeError(f"{name} must be a pair such as (1, 2), not {quoted(fraction)}")
            require_whole(f"{name}[1]", fraction[1], 1, 100)
            require_whole(f"{name}[0]", fraction[0], 0, fraction[1] - 1)
        _require_names("only", self.only)
        _require_names("not_first", self.not_first)

    def __call__(self, draw: Draw) -> str:
        names, weights = _among(draw, self.only), draw.memory
        unwanted = "" if weights or set(self.not_first).issuperset(names) else self.not_first
        while True:
            for name in names:
                weights[name] = weights.get(name, 0) * self.kept[0] // self.kept[1]
                weights[name] += draw.random.below(WEIGHT_UNIT)
            heaviest = max(names, key=weights.__getitem__)
            weights[heaviest] = weights[heaviest] * self.dealt[0] // self.dealt[1]
            if heaviest not in unwanted:
                return heaviest


def _among(draw: Draw, names: str) -> list[str]:
    """Those of the match's pieces that are named, in the match's order; all of them if none is."""
    return [name for name in draw.pieces if name in names] or list(draw.pieces)


def _require_names(field: str, names: object, most: int = 62) -> None:
    if not (isinstance(names, str) and len(names) <= most and names.isascii() and (names + "x").isalnum()):
        wanted = "one piece's name" if most == 1 else f'up to {most} pieces\' names, such as "SZ"'
        raise ValueError(f"{field} must hold {wanted}, not {quoted(names)}")
