"""What clears, spins and combos earn: points, and lines of attack."""

from tetrarium import AttackRule, Lock, ScoringRule

from .srs import MINI, T_SPIN

# By the number of lines cleared.
POINTS = {"": (0, 100, 300, 500, 800, 1200), MINI: (100, 200, 400), T_SPIN: (400, 800, 1200, 1600)}
PERFECT_POINTS = (0, 800, 1200, 1800, 2000)
LINES_SENT = {"": (0, 0, 1, 2, 4, 5), MINI: (0, 0, 1), T_SPIN: (0, 2, 4, 6)}
# By the combo counter.
COMBO_LINES = (0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)


def entry(table: tuple[int, ...], index: int) -> int:
    return table[min(index, len(table) - 1)]


def for_clear(tables: dict[str, tuple[int, ...]], lock: Lock) -> int:
    """Another plugin's spin counts as a T-spin."""
    return entry(tables.get(lock.spin, tables[T_SPIN]), lock.lines)


def back_to_back(lock: Lock) -> bool:
    """Whether this clear and the one before were both hard ones: four lines or a spin."""
    return all(clear and clear.lines and (clear.lines >= 4 or clear.spin) for clear in (lock, lock.previous))


def points(lock: Lock) -> int:
    clear = for_clear(POINTS, lock) * (3 if back_to_back(lock) else 2) // 2
    bonus = 50 * max(0, lock.combo - 1) + entry(PERFECT_POINTS, lock.lines) * lock.perfect
    return (clear + bonus) * (lock.level + 1) + lock.soft_dropped + 2 * lock.hard_dropped


def attack(lock: Lock) -> int:
    return (
        for_clear(LINES_SENT, lock) + back_to_back(lock) + entry(COMBO_LINES, lock.combo) + 10 * lock.perfect
    )


SCORING = ScoringRule("guideline", points, description="Clears, spins, back-to-backs, combos and drops.")
ATTACK = AttackRule("guideline", attack, description="Four lines at once, spins and back-to-backs send most.")
