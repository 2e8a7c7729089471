"""The bots that come with Tetrarium."""

from tetrarium import Bot, Placement, Situation, best_placement, hookimpl


def greedy(situation: Situation) -> Placement:
    """Pierre Dellacherie's weights."""
    return best_placement(
        situation.field,
        landing_height=-1,
        eroded_cells=1,
        row_transitions=-1,
        column_transitions=-1,
        holes=-4,
        wells=-1,
    )


@hookimpl
def tetrarium_bots() -> list[Bot]:
    return [
        Bot(
            "greedy", greedy, description="Keeps its stack low, one piece at a time, with no eye for combos."
        ),
        Bot("idle", lambda situation: None, description="Presses nothing."),
    ]
