"""The ways to play."""

from functools import partial

from tetrarium import (
    ClearLines,
    Countback,
    Dig,
    Harmless,
    Invisible,
    LastStanding,
    OnlyQuads,
    ReachCombo,
    StackerMode,
    Survive,
)

from .pressure import RisingTide, SlowestLink

GROUP = "Cultris II"

MODES = (
    StackerMode(
        "free-for-all",
        "Free for all",
        group=GROUP,
        description="Keep clearing lines before the combo timer runs out, and bury the bots. The last one alive wins.",
        settings={"opponents": 3, "opponent_bot": "greedy"},
        parts=[LastStanding()],
        best="sent",
    ),
    StackerMode(
        "teams",
        "Teams",
        group=GROUP,
        description="Your attacks spare your team-mates. The last team with anyone alive wins.",
        settings={"opponents": 3, "opponent_bot": "greedy", "teams": 2},
        parts=[LastStanding()],
        best="sent",
    ),
    StackerMode(
        "practice",
        "Practice",
        group=GROUP,
        description="Just you and the combo timer, until you top out.",
        best="max_combo",
    ),
    StackerMode(
        "cheese",
        "Cheese",
        group=GROUP,
        description="Dig through nine rows of garbage: alone against the clock, or in a race with opponents.",
        settings={"opponents": 0, "opponent_bot": "greedy", "attack": "none"},
        parts=[Dig(), Countback(120_000)],
        aim="digging",
        best="fastest",
    ),
    StackerMode(
        "survivor",
        "Survivor",
        group=GROUP,
        description="Garbage rises faster and faster. Last as long as you can, or longer than your opponents.",
        settings={"opponents": 0, "opponent_bot": "greedy", "attack": "none", "garbage": "instant"},
        parts=[RisingTide(), LastStanding()],
        aim="digging",
        best="longest",
    ),
    StackerMode(
        "slowest-link",
        "Slowest link",
        group=GROUP,
        description="Whoever is placing pieces most slowly gets the garbage.",
        settings={"opponents": 3, "opponent_bot": "greedy", "attack": "none", "garbage": "instant"},
        parts=[SlowestLink(), LastStanding()],
        aim="digging",
        best="longest",
    ),
)

record_mode = partial(StackerMode, group="Cultris II records", best="fastest")

RECORD_MODES = (
    record_mode(
        "maserati",
        "Maserati",
        description="Clear 40 lines as fast as you can.",
        parts=[ClearLines(40)],
        aim="survival",
    ),
    record_mode(
        "microfortnight",
        "Microfortnight",
        description="Send as many lines as you can in a minute.",
        parts=[Survive(60_000)],
        best="sent",
    ),
    record_mode("ten", "Ten", description="Reach a combo of ten as fast as you can.", parts=[ReachCombo(10)]),
    record_mode(
        "clewett",
        "Clewett",
        description="Clear four lines at a time, as often as you can. Any smaller clear ends it.",
        parts=[OnlyQuads()],
        aim="quads",
        best="score",
    ),
    record_mode(
        "quickstart",
        "Quickstart",
        description="Bury a bot that never hits back, as fast as you can.",
        settings={"opponents": 1, "opponent_bot": "casual"},
        parts=[LastStanding()],
        opponent_parts=[Harmless()],
        aim="combos",
    ),
    record_mode(
        "shi-tai-ye",
        "Shi Tai Ye",
        description="Clear as many lines as you can with a stack that you cannot see.",
        parts=[Invisible()],
        aim="survival",
        best="lines",
    ),
)
