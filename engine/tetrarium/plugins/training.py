"""The built-in plugin with the training room and the drills."""

from ..core.game import Mode
from ..stacker.rules.mode import StackerMode
from ..stacker.training.drills import Digging, Drill, Finesse, PerfectClears, TSpins, well_drill
from ..stacker.training.mode import Arrange, TrainingMode
from .marker import hookimpl

_GROUP = "Training"
_DRILL_RULES = {
    "gravity": 0,
    "previews": 5,
    "hold": False,
    "combo": "streak",
    "attack": "none",
    "scoring": "none",
}


def _drill(
    name: str, title: str, about: str, part: Drill, preset: str = "cultris", **settings: object
) -> Mode:
    return StackerMode(
        f"drill-{name}",
        title,
        description=about,
        group=_GROUP,
        preset=preset,
        settings=_DRILL_RULES | settings,
        parts=[part],
        adjustable=["rotation", "drill"],
        best="fastest",
    )


@hookimpl
def tetrarium_modes() -> list[Mode]:
    return [
        TrainingMode(
            "training",
            "Training room",
            description="Undo, paint a board, set the pieces, freeze the combo timer and ask the bot.",
            group=_GROUP,
            parts=[Arrange()],
            best="max_combo",
        ),
        _drill(
            "finesse",
            "Finesse",
            "Put each piece on its outline with the fewest keys. A held key counts once.",
            Finesse(30),
            previews=0,
        ),
        *(
            _drill(
                f"{wide}-wide",
                f"{word}-wide combos",
                f"Clear a line with every piece, in a well {word.lower()} columns wide.",
                well_drill(wide)(3),
            )
            for wide, word in ((2, "Two"), (3, "Three"), (4, "Four"))
        ),
        _drill("digging", "Digging", "Clear all the garbage before the pieces run out.", Digging(5)),
        _drill(
            "t-spins", "T-spins", "Finish the slot, then spin the T in for two lines.", TSpins(8), "guideline"
        ),
        _drill(
            "perfect-clears",
            "Perfect clears",
            "Empty the board with the pieces that you are given.",
            PerfectClears(6),
            "guideline",
        ),
    ]
