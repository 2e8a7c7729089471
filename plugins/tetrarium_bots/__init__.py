"""The bots that neither hold nor spin, from weakest to strongest. Skill is separate from pace."""

from functools import partial

from tetrarium import Bot, hookimpl

from . import combo, simple


@hookimpl
def tetrarium_bots() -> list[Bot]:
    return [
        Bot("idle", lambda situation: None, description="Presses nothing."),
        Bot(
            "rookie",
            partial(simple.careless, slips=22),
            description="A beginner's partner: it often misplaces a piece.",
        ),
        Bot("casual", partial(simple.careless, slips=6), description="Tidy, with a slip now and then."),
        Bot("greedy", simple.greedy, description="Never slips, but has no eye for combos."),
        Bot(
            "skilled",
            partial(combo.choose, budget=300),
            description="Builds combos, looking one piece ahead.",
        ),
        Bot(
            "combo",
            partial(combo.choose, budget=3000),
            description="Builds combos, blocks and digs.",
        ),
    ]
