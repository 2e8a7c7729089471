"""Keys, sounds, help and results."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import tetrarium as t

from .actions import CYCLES, DOWN, SHIFTS, SWAP_VIEW, TURNS

_SOUNDS = {
    **dict.fromkeys((*SHIFTS, DOWN), t.Sound.SHIFT),
    **dict.fromkeys((*TURNS, *CYCLES), t.Sound.TURN),
}


class WellPresenter(t.Presenter):
    # The shifts have Tetraworld's keys. The turns are in pairs: on the left those of 3D, and beside them those of 4D.
    bindings = (
        t.Binding("left", "Shift left", ("left", "j", "num_4", "pad_left")),
        t.Binding("right", "Shift right", ("right", "k", "num_6", "pad_right")),
        t.Binding("forward", "Shift forward", ("up", "o", "num_8", "pad_up")),
        t.Binding("back", "Shift back", ("down", "n", "num_2", "pad_down")),
        t.Binding("ana", "Shift ana", ("h", "num_7", "pad_leftshoulder")),
        t.Binding("kata", "Shift kata", ("l", "num_1", "pad_rightshoulder")),
        t.Binding("down", "Down one layer", ("m", "num_3", "pad_y")),
        t.Binding("drop", "Drop", ("space", "num_5", "pad_a")),
        t.Binding("next_orientation", "Next orientation", ("i", "num_9", "pad_b")),
        t.Binding("previous_orientation", "Previous orientation", ("u", "pad_x")),
        t.Binding(SWAP_VIEW, "Swap axes", ("tab", "pad_rightstick")),
        t.Binding("roll_left", "Roll left", ("z",)),
        t.Binding("roll_right", "Roll right", ("x",)),
        t.Binding("spin_left", "Spin left", ("a",)),
        t.Binding("spin_right", "Spin right", ("s",)),
        t.Binding("tip_forward", "Tip forward", ("q",)),
        t.Binding("tip_back", "Tip back", ("w",)),
        t.Binding("right_to_ana", "Turn right side to ana", ("c",)),
        t.Binding("right_to_kata", "Turn right side to kata", ("v",)),
        t.Binding("back_to_ana", "Turn back to ana", ("d",)),
        t.Binding("back_to_kata", "Turn back to kata", ("f",)),
        t.Binding("top_to_ana", "Turn top to ana", ("e",)),
        t.Binding("top_to_kata", "Turn top to kata", ("r",)),
    )
    repeating_actions = *SHIFTS, DOWN, *CYCLES
    view_actions = (SWAP_VIEW,)

    def new_display(self, keys: Mapping[str, str], effects: bool) -> t.Display:
        from .display import WellDisplay

        return WellDisplay(keys, effects)

    def cues(self, events: Sequence[Any]) -> Iterable[t.Cue]:
        for event in events:
            if isinstance(event, str):
                yield t.Cue(_SOUNDS.get(event, t.Sound.BACK))  # or else it is a miss in the tutorial
                continue
            yield t.Cue(t.Sound.DROP if event.dropped else t.Sound.LOCK)
            if event.layers:
                yield t.Cue(t.Sound.BIG_CLEAR if len(event.layers) > 1 else t.Sound.CLEAR, event.combo - 1)
            if event.new_level:
                yield t.Cue(t.Sound.PORTAL)

    def help(self) -> Mapping[str, Sequence[t.Widget]]:
        return {title: [t.Text(paragraph) for paragraph in page] for title, page in _HELP.items()}

    def summary(self, result: Any) -> str:
        layers, pieces = (
            f"{count:,} {thing}{'s' * (count != 1)}"
            for count, thing in ((result.layers, "layer"), (result.pieces, "piece"))
        )
        return f"{super().summary(result)} {layers} cleared with {pieces}.".strip()

    def table(self, result: Any) -> t.Table | None:
        if not result.score:
            return None
        clock = f"{result.time // 60_000}:{result.time // 1000 % 60:02}"
        figures = clock, f"{result.score:,}", str(result.level), str(result.layers), str(result.pieces)
        return t.Table(("Time", "Score", "Level", "Layers", "Pieces"), (figures,))


_HELP = {
    "The well": (
        "The floor has three dimensions: left and right, forward and back, and ana and kata. The well is shown as "
        "slices side by side, with ana to the left. The cell at the same place in the next slice is as near as the "
        "one beside you, so a piece may lie in two slices and still be whole.",
        "A layer clears when it is full in every slice. A dot is a cell that its layer still lacks. A red x is one "
        "that is covered: clear what is above it, or slide a piece in from the side.",
        "The ghost shows where the piece will land. So does the map from above, whose numbers are the stack's heights.",
    ),
    "Turning": (
        "A piece turns in a plane, and four axes make six. Roll, spin and tip are the turns that you know. The other "
        "three send the piece's right side, its back or its top along the fourth axis.",
        "You need none of them: Next orientation steps through every way that the piece fits, the flattest first. "
        "A piece that has no room to turn is kicked up to two cells.",
        "A line of four is longer than the usual floor, so there it can only stand up.",
    ),
    "Advice": (
        "Finish the lowest layer first, and keep the stack flat. With three ways to spread out, nearly every piece has "
        "a place where it covers nothing.",
        "One to four layers at once earn 100, 300, 500 or 800 points, times one more than the level. Every four layers "
        "bring a level: larger pieces at first, and then faster ones.",
        "Start with the tutorial. Then turn gravity off to think in peace, or advice on to see what the bot would do.",
    ),
}
