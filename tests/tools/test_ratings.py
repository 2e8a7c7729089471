import math
import random
from collections import Counter
from itertools import combinations

import pytest

from tetrarium.tools.ratings import Bout, SequentialTest, ratings


def chance(lead):
    return 1 / (1 + 10 ** (-lead / 400))


def singles(first, second, wins, losses):
    return [Bout(first, second, 1, 1)] * wins + [Bout(first, second, 0, 1)] * losses


def test_two_ratings_are_half_the_lead_each_way_with_the_usual_interval():
    better, worse = ratings(2, singles(0, 1, 750, 250))
    margin = 1.96 * 400 / math.log(10) / math.sqrt(1000 * 0.75 * 0.25) / 2
    assert better == pytest.approx((95.4, 95.4 - margin, 95.4 + margin), abs=0.4)
    assert worse == (-better.elo, -better.high, -better.low)


def test_a_ladder_is_recovered():
    true = (-300, 0, 100, 200)
    wins = {(a, b): round(2000 * chance(true[a] - true[b])) for a, b in combinations(range(4), 2)}
    found = ratings(4, [bout for pair, won in wins.items() for bout in singles(*pair, won, 2000 - won)])
    assert [rating.elo for rating in found] == pytest.approx(true, abs=1.5)


def test_clean_sweeps_have_finite_ratings_in_order():
    top, middle, bottom = ratings(3, [Bout(a, b, 2, 2) for a, b in combinations(range(3), 2)] * 5000)
    assert bottom.high < middle.low < middle.high < top.low < top.elo < top.high < 5000


def test_games_that_go_the_same_way_on_a_seed_count_for_less():
    paired = ratings(2, [Bout(0, 1, 2, 2), Bout(0, 1, 0, 2)] * 100)
    assert paired[0].high == pytest.approx(ratings(2, singles(0, 1, 100, 100))[0].high, abs=0.2)


@pytest.mark.parametrize(("lead", "verdict"), [(0, "even"), (200, "first"), (-200, "second")])
def test_the_sequential_test_seldom_errs(lead, verdict):
    dice, verdicts = random.Random(1), Counter()
    for _ in range(30):
        test = SequentialTest("a", "b", 200)
        while not test.decided:
            test.add(sum(dice.random() < chance(lead) for _ in range(2)))
        verdicts[test.verdict] += 1
    assert verdicts[verdict] >= 26
