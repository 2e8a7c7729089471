"""The tutorial's lessons."""

from typing import NamedTuple

RUBBLE = "#"


class Lesson(NamedTuple):
    """A well with a gap in it, and the piece that fills the gap.

    The layers are drawn from the top down, each as a piece is: "/" ends a row, and a space ends a slice of the
    fourth axis. The text names a key by its action, in braces.
    """

    title: str
    piece: str
    layers: tuple[str, ...]
    text: str

    @property
    def floor(self) -> tuple[int, int, int]:
        slices = self.layers[0].split()
        rows = slices[0].split("/")
        return len(rows[0]), len(rows), len(slices)

    @property
    def cells(self) -> str:
        """From the floor up."""
        return "".join(reversed(self.layers)).replace("/", "").replace(" ", "")


LESSONS = (
    Lesson(
        "2D: shift and drop",
        "2",
        ("###..",),
        "A full layer clears. Shift the piece with {left} and {right} until its ghost fills the gap, and drop it "
        "with {drop}.",
    ),
    Lesson(
        "2D: turn",
        "V",
        ("#..##", "##.##"),
        "A flat well has one plane to turn in. Roll the piece with {roll_left} and {roll_right} until it fits.",
    ),
    Lesson(
        "3D: depth",
        "2",
        ("###/###/#..",),
        "Now the well has depth: three flat wells, one behind another. A layer must be full in all of them. "
        "{forward} and {back} shift forward and back.",
    ),
    Lesson(
        "3D: spin",
        "3",
        (".##/.##/.##",),
        "This gap runs from front to back. {spin_left} and {spin_right} spin the piece like a plate on a table.",
    ),
    Lesson(
        "3D: tip",
        "T",
        ("##./##./##.", "###/##./###"),
        "{tip_forward} and {tip_back} tip the piece, which makes three planes. If you lose track, "
        "{next_orientation} steps through every way that it can lie.",
    ),
    Lesson(
        "4D: ana and kata",
        "V",
        ("###/###/### ###/..#/.##",),
        "Add depth once more: two solid wells, side by side along a fourth axis. {ana} shifts ana and {kata} "
        "kata. A layer must be full in both.",
    ),
    Lesson(
        "4D: in both wells",
        "2",
        ("###/##./### ###/##./###",),
        "The same cell in the two wells is a pair of neighbours. {right_to_kata} turns the piece's right side to "
        "kata, so that it lies in both.",
    ),
    Lesson(
        "4D: more planes",
        "O",
        ("###/###/.## ###/###/.##", "###/###/.## ###/###/.##"),
        "Each old axis makes a plane with the new one. {right_to_kata} turns the right side to kata, "
        "{back_to_kata} the back and {top_to_kata} the top. Stand the square up in both wells.",
    ),
    Lesson(
        "4D: the mirror",
        "Z",
        ("..#/.##/### #.#/###/###",),
        "A screw is left-handed or right-handed in 3D, but a turn through the fourth axis makes one the other. "
        "So there are just seven pieces of four cells. Lay this one in a single layer.",
    ),
)
