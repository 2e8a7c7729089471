"""What "?" shows in a room."""

from tetrarium.views.widgets import Legend, Text, Tone

from ..screens.help import HelpScreen

_KEYS = (
    ("Enter", "Ready, on your own name"),
    ("Space", "Warm up on a board"),
    ("↑↓ Enter", "Mute or remove another"),
    ("←→", "Team, or board to watch"),
    ("Type", "Chat; Enter sends it"),
    ("Esc", "Settings, the host's choices"),
)
_ROUNDS = (
    "A round starts when all are ready, or 15 seconds after most are. It cannot be paused, and goes on behind "
    "this help. If you come late, you watch it and can play the next."
)
_SCORES = (
    "You get a point for each seat that is placed below you. Rounds between people also move your rating, and "
    "bots that join are rated among themselves. In a room that plays matches, the first to so many wins takes one."
)


def room_help() -> HelpScreen:
    return HelpScreen(
        "Online", {"In a room": (Legend(_KEYS),), "Rounds": (Text(_ROUNDS), Text(_SCORES, Tone.QUIET))}
    )
