"""The score table as the scoring rule of a real game."""

from decimal import Decimal

from tetrarium import Lock, Number, Numbers, ScoringRule

from .calculation import HIGHEST_LEVEL, MOST_LINES, USUAL_FACTOR, USUAL_TABLE, calculate

TABLE_OPTION = Numbers(
    "table", tuple(map(Decimal, USUAL_TABLE.split(","))), help="base points for 0 to 4 lines"
)
FACTOR_OPTION = Number(
    "factor", Decimal(USUAL_FACTOR), above=True, help="multiplies four lines after four lines"
)


def points(lock: Lock, table: tuple[Decimal, ...], factor: Decimal, combo: Decimal) -> Decimal:
    after_tetris = lock.previous is not None and lock.previous.lines == 4
    level, bonus = min(lock.level, HIGHEST_LEVEL), combo * max(0, lock.combo - 1)
    return calculate(lock.lines, level, table, after_tetris, factor, bonus).totalCallerModelPoints


RULE = ScoringRule(
    "score-table",
    points,
    max_lines=MOST_LINES,
    description="Your own table, times the level. No spins, drops or all clears.",
    options=(
        TABLE_OPTION,
        FACTOR_OPTION,
        Number("combo", Decimal(0), help="points for each combo step after the first"),
    ),
)
