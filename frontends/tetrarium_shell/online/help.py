"""What "?" shows in a room."""

from tetrarium.views.widgets import Legend, Text, Tone

from ..screens.help import HelpScreen

_KEYS = (
    ("Enter", "On your row: ready, or not"),
    ("↑↓ Enter", "On another row: mute, or remove if you are the host"),
    ("←→", "Choose a team; while you watch, another board"),
    ("Type", "Chat, then Enter to send"),
    ("Esc", "Only watch, start now, or leave"),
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
