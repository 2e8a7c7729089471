"""Timed combos, and the attacks that they make."""

from typing import NamedTuple

from tetrarium import AttackRule, ComboRule, Lock


class Step(NamedTuple):
    base: int  # ms
    bonus: int  # ms for each line cleared
    lines: int  # sent


STEPS = (
    Step(2400, 1200, 0),
    Step(1100, 600, 1),
    Step(400, 300, 1),
    Step(50, 200, 1),
    Step(-160, 120, 2),
    Step(-330, 90, 2),
    Step(-470, 70, 3),
    Step(-600, 50, 5),
    Step(-720, 40, 7),
    Step(-830, 35, 9),
    Step(-940, 30, 11),
    Step(-1050, 25, 11),
    Step(-1160, 20, 11),
    Step(-1260, 20, 11),
)


def step(counter: int) -> Step:
    beyond = counter - len(STEPS)
    return STEPS[counter - 1] if beyond <= 0 else STEPS[-1]._replace(base=STEPS[-1].base - 100 * beyond)


def time_gained(counter: int, lines: int) -> int:
    return step(counter).base + lines * step(counter).bonus


def growth(time: int, counter: int) -> int:
    """Combos send more as a round goes on, which is what ends it."""
    if time < 60_000:
        return 0
    return (counter >= 5) + (time - 60_000) // 90_000


def attack(lock: Lock) -> int:
    return lock.lines - 1 + step(lock.combo).lines + growth(lock.t, lock.combo)


COMBO = ComboRule(
    "cultris",
    time_gained,
    penalty=400,
    description="Runs on a timer: clears add time, other locks cost 0.4 s.",
)
ATTACK = AttackRule(
    "cultris", attack, description="A line for each cleared past the first, plus the combo's."
)

LONG_COMBO = ComboRule(
    "long",
    lambda counter, lines: 4 * time_gained(counter, lines) + 1500,
    penalty=400,
    description="The Cultris timer, but over four times as generous.",
)
HEAVY_ATTACK = AttackRule(
    "heavy",
    lambda lock: min(1000, 3 * (lock.combo - 1) + 2 * (lock.lines - 1)),
    description="Three lines for each combo step and two for each line, past the first.",
)
