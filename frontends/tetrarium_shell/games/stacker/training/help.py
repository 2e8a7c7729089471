"""The training room's pages of help."""

from collections.abc import Mapping, Sequence

from tetrarium.views.widgets import Legend, Text, Tone, Widget

_ABOUT = (
    "Nothing here is recorded. After an undo or a change, the clock waits for your next key. "
    "A frozen combo timer still gains and loses what each lock makes it. "
    "The hint is outlined in white, and the rest of the plan in the pieces' colours. "
    "The digits send an attack of that many lines."
)
_MOUSE = (
    "Drag on the board to paint, at any time. Begin on a block, or use the right button, to rub out. "
    "A grey stroke in the shape of a piece takes its colour."
)
_CURSOR_KEYS = (
    ("←→↑↓", "Move the cursor"),
    ("Space", "Paint or rub out; hold to draw"),
    ("I O T…", "That colour, and move right"),
    ("G", "Grey, and move right"),
    (".", "Empty, and move right"),
    ("Enter", "A row with its hole here"),
    ("Esc", "Back to play"),
)


def training_pages(tools: Sequence[tuple[str, str]]) -> Mapping[str, Sequence[Widget]]:
    """`tools` are each one's key and name."""
    return {
        "Training": (Legend(tuple(tools)), Text(_ABOUT, Tone.QUIET)),
        "Painting": (Text(_MOUSE), Text("Or paint with a cursor:"), Legend(_CURSOR_KEYS)),
    }
