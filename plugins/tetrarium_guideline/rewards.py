"""What clears, spins and combos earn: points, and lines of attack."""

from decimal import Decimal

from tetrarium import AttackRule, AttackTable, ScoreTable, ScoringRule

from .srs import MINI

# Lists go by the number of lines cleared. "*" is a T-spin, or any spin of another plugin's.
POINTS = ScoreTable(
    (0, 100, 300, 500, 800, 1200),
    spins={MINI: (100, 200, 400), "*": (400, 800, 1200, 1600)},
    back_to_back=Decimal("1.5"),
    perfect=(0, 800, 1200, 1800, 2000),
    combo=50,
    by_level=True,
    soft_drop=1,
    hard_drop=2,
)
LINES_SENT = AttackTable(
    (0, 0, 1, 2, 4, 5),
    spins={MINI: (0, 0, 1), "*": (0, 2, 4, 6)},
    back_to_back={1: 1},
    combo={3: 1, 5: 2, 7: 3, 9: 4, 12: 5},
    perfect=10,
)

SCORING = ScoringRule("guideline", POINTS, description="Clears, spins, back-to-backs, combos and drops.")
ATTACK = AttackRule(
    "guideline", LINES_SENT, description="Four lines at once, spins and back-to-backs send most."
)
