"""The ways to play."""

from functools import partial

from tetrarium import ClearLines, LastStanding, Levels, StackerMode, Survive

from .rules import GROUP

guideline_mode = partial(StackerMode, preset="guideline", group=GROUP)

MODES = (
    guideline_mode(
        "marathon",
        "Marathon",
        description="Clear 150 lines. Every ten bring a level: faster pieces, and more points.",
        settings={"gravity": "guideline"},
        parts=[Levels(), ClearLines(150)],
    ),
    guideline_mode(
        "sprint",
        "Sprint",
        description="Clear 40 lines as fast as you can.",
        parts=[ClearLines(40)],
        best="fastest",
    ),
    guideline_mode(
        "ultra",
        "Ultra",
        description="Score as much as you can in two minutes.",
        parts=[Survive(120_000)],
    ),
    guideline_mode(
        "guideline-versus",
        "Versus",
        description="Bury the bot with four-line clears, T-spins and combos.",
        settings={"attack": "guideline", "opponents": 1, "opponent_bot": "greedy"},
        parts=[LastStanding()],
    ),
)
