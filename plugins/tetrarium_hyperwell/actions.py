"""The game's inputs, by name."""

SHIFTS = "left", "right", "forward", "back", "ana", "kata"
DOWN, DROP = "down", "drop"
# A pair for each plane. The first three planes are those of three dimensions.
TURNS = (
    "spin_left", "spin_right", "roll_left", "roll_right", "tip_forward", "tip_back",
    "right_to_ana", "right_to_kata", "back_to_ana", "back_to_kata", "top_to_ana", "top_to_kata",
)  # fmt: skip
SWAP_VIEW = "swap_view"  # the display takes it, and the game never hears of it
CYCLES = "next_orientation", "previous_orientation"
STEPS = *SHIFTS, DOWN, *TURNS, *CYCLES  # all that move a piece without locking it, as the kernel numbers them
NUMBERS = {name: number for number, name in enumerate(STEPS)}


def route_of(steps: list[int]) -> str:
    """The kernel's actions and then a drop, as one input."""
    return " ".join([*(STEPS[step] for step in steps), DROP])
