"""Timed combos, and the attacks that they make."""

from typing import NamedTuple

from tetrarium import AttackRule, AttackTable, ComboRule, ComboTable, Ramp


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


# No combo's timer lasts anywhere near this far.
BY_COUNTER = {counter: step(counter) for counter in range(1, 101)}


def timer(times: int = 1, plus: int = 0) -> ComboTable:
    return ComboTable(
        {counter: times * each.base + plus for counter, each in BY_COUNTER.items()},
        {counter: times * each.bonus for counter, each in enumerate(STEPS, 1)},
    )


LINES_SENT = AttackTable(
    (0, 0, 1, 2, 3, 4),
    combo={counter: each.lines for counter, each in enumerate(STEPS, 1)},
    # Combos send more as a round goes on, which is what ends it.
    ramp=Ramp(1, every=90_000, after=60_000),
    ramp_combo={5: 1},
)

COMBO = ComboRule(
    "cultris",
    timer(),
    penalty=400,
    description="Runs on a timer: clears add time, other locks cost 0.4 s.",
)
ATTACK = AttackRule(
    "cultris", LINES_SENT, description="A line for each cleared past the first, plus the combo's."
)

LONG_COMBO = ComboRule(
    "long",
    timer(times=4, plus=1500),
    penalty=400,
    description="The Cultris timer, but over four times as generous.",
)
HEAVY_ATTACK = AttackRule(
    "heavy",
    AttackTable((0, 0, 2, 4, 6, 8), combo=(0, *range(0, 1000, 3), 1000)),
    description="Three lines for each combo step and two for each line, past the first.",
)
