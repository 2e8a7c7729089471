"""Elo ratings with intervals, and the sequential test that ends a match, from the results of duels.

Two games on one seed, with sides swapped, tend to go the same way. Both measures therefore take such a pair
as one observation, as Fishtest does for chess openings.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Z = 1.96  # 95 % confidence
_ELO = 400 / math.log(10)  # for each unit of log odds
_WIDEST = 12  # log odds: how far an interval is followed
_FALSE_WINNER, _MISSED_WINNER = 0.05, 0.05
_Array = NDArray[np.float64]


class Bout(NamedTuple):
    """What two contestants played on one seed: one game or two."""

    first: int
    second: int
    points: float  # the first's: 1 for a win, and a half for a draw
    games: int


class Rating(NamedTuple):
    elo: float
    low: float
    high: float


def ratings(contestants: int, bouts: Sequence[Bout]) -> list[Rating]:
    """The likeliest Bradley–Terry ratings that average 0, with 95 % intervals from the profile likelihood.

    Each contestant is granted one draw, shared among the others, so that a clean sweep has a finite rating.
    """
    points = (1 - np.eye(contestants)) / (2 * contestants - 2)  # each row's against each column's
    for bout in bouts:
        points[bout.first, bout.second] += bout.points
        points[bout.second, bout.first] += bout.games - bout.points
    best = _fitted(points, np.zeros(contestants), None)
    least = _likelihood(points, best) - Z**2 / 2 * _dispersion(bouts, _chances(best))

    def bound(index: int, direction: int) -> float:
        away = direction * (contestants * np.eye(contestants)[index] - 1) / (contestants - 1)
        distance = _last_where(
            lambda far: _likelihood(points, _fitted(points, best + far * away, index)) > least, 0, _WIDEST, 18
        )
        return float(best[index] + direction * distance)

    return [
        Rating(*(round(_ELO * odds, 1) + 0.0 for odds in (float(best[i]), bound(i, -1), bound(i, 1))))
        for i in range(contestants)
    ]


def _chances(strengths: _Array) -> _Array:
    return np.asarray(1 / (1 + np.exp(strengths - strengths[:, None])))


def _likelihood(points: _Array, strengths: _Array) -> float:
    return float((points * np.log(_chances(strengths))).sum())


def _fitted(points: _Array, strengths: _Array, pinned: int | None) -> _Array:
    """Newton's method from `strengths`, by steps that keep their sum, and the pinned one, as they are."""
    count, games = len(points), points + points.T
    kept = np.array([np.ones(count), *([] if pinned is None else [np.eye(count)[pinned]])])
    system = np.block([[np.zeros_like(points), kept.T], [kept, np.zeros((len(kept), len(kept)))]])
    for _ in range(100):
        chances = _chances(strengths)
        weights = games * chances * chances.T
        system[:count, :count] = np.diag(weights.sum(1)) - weights
        slope = np.append((points - games * chances).sum(1), np.zeros(len(kept)))
        step = np.linalg.solve(system, slope)[:count]
        longest = np.abs(step).max()
        strengths = strengths + step / max(1, longest)  # far from the top, a full step overshoots
        if longest < 1e-4:
            break
    return strengths


def _dispersion(bouts: Iterable[Bout], chances: _Array) -> float:
    """How many times more the bouts vary than independent games would; at least 1."""
    found = expected = 0.0
    for (first, second, points, games), count in Counter(bouts).items():
        chance = chances[first, second]
        found += count * (points - games * chance) ** 2
        expected += count * games * chance * (1 - chance)
    return max(1, found / expected) if expected else 1


def _last_where(holds: Callable[[float], bool], low: float, high: float, halvings: int) -> float:
    for _ in range(halvings):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


class SequentialTest(Struct):
    """Tells, after as few games as it can, whether one of two bots is the stronger.

    It is two generalised sequential probability ratio tests of "they are equal", against "the first is `margin`
    Elo stronger" and against "the second is". Equal bots get a winner about one time in twenty, and a lead
    of `margin` is missed about as often.
    """

    first: str
    second: str
    margin: int
    verdict: Literal["first", "second", "even", "undecided"] = "undecided"
    games: int = 0
    pairs: list[int] = []  # how many gave the first 0, ½, 1, 1½ and 2 points
    llr: tuple[float, float] = (0, 0)  # the log likelihood ratios for the first's lead, and the second's
    bounds: tuple[float, float] = (
        round(math.log(_MISSED_WINNER / (1 - _FALSE_WINNER / 2)), 3),
        round(math.log((1 - _MISSED_WINNER) / (_FALSE_WINNER / 2)), 3),
    )

    def __post_init__(self) -> None:
        self.pairs = self.pairs or [0] * 5

    @property
    def decided(self) -> bool:
        return self.verdict != "undecided"

    def add(self, points: float) -> None:
        """Takes the first's points from the two games on one seed."""
        self.games += 2
        self.pairs[round(2 * points)] += 1
        lead, equal = 1 / (1 + math.exp(-self.margin / _ELO)), self._likelihood(0.5)
        # A lead that has been ruled out stays so.
        first, second = (
            ratio if ratio <= self.bounds[0] else round(self._likelihood(share) - equal, 3)
            for ratio, share in zip(self.llr, (lead, 1 - lead), strict=True)
        )
        self.llr = first, second
        if max(self.llr) >= self.bounds[1]:
            self.verdict = "first" if first > second else "second"
        elif max(self.llr) <= self.bounds[0]:
            self.verdict = "even"

    def _likelihood(self, share: float) -> float:
        """The log likelihood, up to a constant, of the likeliest odds that give the first this share of points."""
        gaps = [(count + 1e-3, index / 4 - share) for index, count in enumerate(self.pairs)]
        tilt = _last_where(
            lambda t: sum(count * gap / (1 + t * gap) for count, gap in gaps) > 0,
            -1 / (1 - share),
            1 / share,
            36,
        )
        return -sum(count * math.log1p(tilt * gap) for count, gap in gaps)
