"""What "?" shows in a room."""

from tetrarium.views.widgets import Legend, Text, Tone

from ..screens.help import HelpScreen

_KEYS = (
    ("Enter", "Ready, on your own row"),
    ("↑↓ Enter", "Mute or remove another"),
    ("←→", "Team, or board to watch"),
    ("Type", "Chat; Enter sends it"),
    ("Esc", "Watch, start or leave"),
)
_ROUNDS = (
    "A round starts when all are ready, or 15 seconds after most are. It cannot be paused, and goes on behind "
    "this help. If you come late, you watch it and can play the next."
)
_SCORES = (
    "You get a point for each seat that is placed below you. Rounds between people also move your rating."
)


def room_help() -> HelpScreen:
    return HelpScreen(
        "Online", {"In a room": (Legend(_KEYS),), "Rounds": (Text(_ROUNDS), Text(_SCORES, Tone.QUIET))}
    )
