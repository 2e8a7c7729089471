"""A tree that grows from left to right, such as a map of the ways from one room."""

from collections.abc import Iterator

from msgspec import Struct

from .tones import Tone

LABEL_WIDTH, PITCH = 10, 21  # in units: of a branch's label, and from one column to the next


class Branch(Struct, frozen=True):
    label: str
    tone: Tone
    column: int
    row: int
    parent: int | None  # by index
    link: str  # the words on the line from its parent
    link_tone: Tone


class Tree(Struct, frozen=True):
    """Parents come before their children, and a first child is in its parent's row."""

    branches: tuple[Branch, ...]
    selected: int

    @property
    def size(self) -> tuple[int, int]:
        """In units."""
        return max(each.column for each in self.branches) * PITCH + LABEL_WIDTH, self.branches[-1].row + 1

    def places(self, width: int, height: int) -> Iterator[tuple[int, Branch, int, int, int]]:
        """Each branch with its index, where its label starts and its parent's row, in a view of this size.

        The view turns by whole pages to keep the selection in it, so that nothing moves under the mouse.
        """
        own, (whole_width, rows) = self.branches[self.selected], self.size
        columns = max(1, (width - LABEL_WIDTH) // PITCH + 1)
        left = (
            0
            if own.column < columns
            else min(own.column // columns * columns * PITCH - (PITCH - LABEL_WIDTH), whole_width - width)
        )
        # A small tree has a blank row between its own, and stands in the middle.
        left -= max(0, width - whole_width) // 2
        spacing = 1 + (2 * rows - 1 <= height)
        top = (
            min(own.row // height * height, rows - height)
            if rows > height
            else (spacing * (rows - 1) + 1 - height) // 2
        )
        for index, each in enumerate(self.branches):
            x, y = each.column * PITCH - left, spacing * each.row - top
            above = y if each.parent is None else spacing * self.branches[each.parent].row - top
            if y >= 0 and above < height and -LABEL_WIDTH < x < width + PITCH - LABEL_WIDTH:
                yield index, each, x, y, above

    def way_to_selected(self) -> set[int]:
        way, index = {self.selected}, self.branches[self.selected].parent
        while index is not None:
            way.add(index)
            index = self.branches[index].parent
        return way
