"""The ways to play."""

from tetrarium import LastStanding, StackerMode

GROUP = "Cultris II"

MODES = (
    StackerMode(
        "free-for-all",
        "Free for all",
        group=GROUP,
        description="Keep clearing lines before the combo timer runs out, and bury the bots. The last one alive wins.",
        settings={"opponents": 3, "opponent_bot": "greedy"},
        parts=[LastStanding()],
    ),
    StackerMode(
        "teams",
        "Teams",
        group=GROUP,
        description="Your attacks spare your team-mates. The last team with anyone alive wins.",
        settings={"opponents": 3, "opponent_bot": "greedy", "teams": 2},
        parts=[LastStanding()],
    ),
    StackerMode(
        "practice",
        "Practice",
        group=GROUP,
        description="Just you and the combo timer, until you top out.",
    ),
)
