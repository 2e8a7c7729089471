"""The default keys of falling blocks."""

from tetrarium.views.presenter import Binding

BINDINGS = (
    Binding("left", "Move left", ("left", "pad_left")),
    Binding("right", "Move right", ("right", "pad_right")),
    Binding("soft_drop", "Soft drop", ("down", "pad_down")),
    Binding("hard_drop", "Hard drop", ("space", "pad_up")),
    Binding("cw", "Turn clockwise", ("up", "x", "pad_b")),
    Binding("ccw", "Turn anticlockwise", ("z", "pad_a")),
    Binding("half", "Half turn", ("a", "pad_y")),
    Binding("hold", "Hold", ("c", "pad_leftshoulder")),
    Binding("wall_left", "Slide to the left wall", ("comma",)),
    Binding("wall_right", "Slide to the right wall", ("period",)),
)

TRAINING_KEYS = (
    "training_keys"  # their section of the settings. A key that also steers the piece only does that.
)
TRAINING_BINDINGS = (
    Binding("undo", "Undo", ("u", "backspace", "pad_x")),
    Binding("redo", "Redo", ("y", "pad_rightshoulder")),
    Binding("hint", "Hint", ("h",)),
    Binding("bot", "Bot's move", ("b",)),
    Binding("freeze", "Timer", ("f",)),
    Binding("gravity", "Gravity", ("v",)),
    Binding("row", "Garbage row", ("g",)),
    Binding("attack", "Attack", ()),
    Binding("paint", "Paint", ("e",)),
    Binding("brush", "Brush", ("tab",)),
    Binding("pieces", "Queue, hold", ("q",)),
    Binding("new", "New board", ("n",)),
    Binding("copy", "Copy fumen", ("k",)),
    Binding("paste", "Paste fumen", ("p",)),
    Binding("setups", "Setups", ("s",)),
)


def _one_side(keys: str, pad: str) -> list[Binding]:
    """Keys in the order of the default bindings, with a gamepad's buttons as there."""
    return [
        usual._replace(
            keys=(key, *(each.replace("pad", pad) for each in usual.keys if each.startswith("pad_")))
        )
        for usual, key in zip(BINDINGS, keys.split(), strict=True)
    ]


# By the start of the names of each player's settings.
SPLIT_BINDINGS = {
    "left_player.": _one_side("a d s w g f h t q e", "pad"),
    "right_player.": _one_side("left right down up period comma m l j k", "pad2"),
}
