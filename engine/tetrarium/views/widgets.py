"""The closed vocabulary of things to draw. Each frontend has one painter for each."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Annotated, Self, TypeVar

import msgspec
from msgspec import Meta, Struct

from .backdrop import Backdrop
from .headline import Headline as Headline
from .slices import Slices, Specimens
from .text import width_of
from .timeline import Timeline
from .tones import HexColour
from .tones import Tone as Tone
from .trees import Tree
from .voxels import Voxels

_View = TypeVar("_View", bound=Struct)
_Level = Annotated[int, Meta(ge=0, le=255)]
RGB = tuple[_Level, _Level, _Level]
Cells = tuple[tuple[int, int], ...]
Palette = tuple[tuple[str, RGB], ...]  # each piece's colour, by its name

GHOST = 0x80  # set on a cell's kind in `Board.composed`


def rgb(colour: str) -> RGB:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def clock(milliseconds: int, decimals: int = 0) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes}:{rest // 1000:02}" + (f".{rest % 1000:03}"[: decimals + 1] if decimals else "")


class Standing(Enum):
    """How a board's player is doing, which its frame shows."""

    SAFE = auto()
    IN_DANGER = auto()
    OUT = auto()
    WON = auto()


class Text(Struct, frozen=True):
    """A paragraph, wrapped to fit. It is never read as markup."""

    text: str
    tone: Tone = Tone.PLAIN
    centred: bool = False
    lines: int = 0  # keep exactly this many, so that what follows does not jump about as the text changes


class Heading(Struct, frozen=True):
    """A title on one line."""

    text: str
    tone: Tone = Tone.ACCENT


class Rule(Struct, frozen=True):
    """A line that names what is below it."""

    text: str


class Banner(Struct, frozen=True):
    """A few words, or a number, as large as they can be shown."""

    text: str
    tone: Tone = Tone.ACCENT
    pop: float = 0  # from 1 down, as it springs out


class Callout(Struct, frozen=True):
    """A word or two on what has just happened."""

    text: str
    tone: Tone = Tone.ACCENT


class Tabs(Struct, frozen=True):
    """The names of a screen's pages, which left and right turn."""

    labels: tuple[str, ...]
    selected: int


class Legend(Struct, frozen=True):
    """Keys, and what each does, in columns that are read downwards."""

    keys: tuple[tuple[str, str], ...]


class Logo(Struct, frozen=True):
    """The product's name, built of blocks."""


class Item(Struct, frozen=True):
    label: str
    value: str = ""
    heading: bool = False  # names the items below it, and cannot be selected
    adjustable: bool = False  # left and right change its value
    editing: bool = False
    tone: Tone = Tone.PLAIN
    typed: bool = False  # its value can be typed


class Menu(Struct, frozen=True):
    """A list that scrolls to keep its selection in view."""

    items: tuple[Item, ...]
    selected: int | None = None
    more_above: bool = False
    more_below: bool = False
    grand: bool = False  # it is the main menu, whose plain items are games
    bare: bool = False  # it stands on a panel, and needs no surface of its own


class Table(Struct, frozen=True):
    """The column named by `wide` is aligned left, the rest right. The last columns go if room is short."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    selected: int | None = None
    wide: int = 0

    def widths(self) -> list[int]:
        """The characters that each column needs for its longest text."""
        return [max(width_of(row[i]) for row in (self.columns, *self.rows)) for i in range(len(self.columns))]


class Counter(Struct, frozen=True):
    """A label and its value on one line, such as `Counter("Moves", "12")`."""

    label: str
    value: str
    tone: Tone = Tone.PLAIN


class Figures(Struct, frozen=True):
    """A few counters, large and side by side."""

    counters: tuple[Counter, ...]


class Meter(Struct, frozen=True):
    """Progress: `value` in words, and `filled` out of `full` as a bar."""

    label: str
    value: str
    filled: int
    full: int
    tone: Tone = Tone.GOOD

    @classmethod
    def counting(cls, label: str, count: int, goal: int) -> Self:
        """A meter that fills as a count nears its goal, and reads such as "3/10"."""
        return cls(label, f"{min(count, goal)}/{goal}", count, goal)

    @classmethod
    def countdown(cls, label: str, time: int, limit: int, tone: Tone = Tone.GOOD) -> Self:
        """A meter that empties as `time` nears `limit`, both in ms, and reads as a clock."""
        left = max(0, limit - time)
        return cls(label, clock(left + 999), -(-left // 100), -(-limit // 100), tone)

    @property
    def fraction(self) -> float:
        """How full the bar is, from 0 to 1."""
        return max(0.0, min(1.0, self.filled / max(1, self.full)))


class Timer(Struct, frozen=True):
    """A count, with the time that it has left out of `full` ms if it is timed."""

    label: str
    count: int
    left: int | None
    full: int
    pulse: float = 0  # from 1 down, after the count has risen

    @property
    def fraction(self) -> float:
        """The share of its time that is left, from 0 to 1."""
        return float(self.count > 0) if self.left is None else min(1.0, self.left / max(1, self.full))

    @property
    def tone(self) -> Tone:
        """Its colour, which warns as time runs out."""
        if not self.count:
            return Tone.QUIET
        if self.left is None or self.left > 2000:
            return Tone.ACCENT
        return Tone.WARNING if self.left > 1000 else Tone.BAD

    @property
    def caption(self) -> str:
        """The time left, such as "2.3 s"; empty unless it is running."""
        return f"{self.left / 1000:.1f} s" if self.count and self.left is not None else ""


class Pieces(Struct, frozen=True):
    """A queue or a hold box: each piece's name and cells, in slots whose size is given in cells."""

    label: str
    pieces: tuple[tuple[str, Cells], ...]
    slots: int
    slot_width: int
    slot_height: int
    palette: Palette
    spent: bool = False  # cannot be used just now
    across: bool = False  # the slots stand side by side


class Trail(Struct, frozen=True):
    """The way that a piece came in a hard drop."""

    kind: str
    cells: Cells  # where it landed
    rows: int
    strength: float  # from 1 down

    def columns(self) -> dict[int, int]:
        """The lowest row of the trail in each column."""
        return {x: y + 1 for x, y in sorted(self.cells)}


class Board(Struct, frozen=True):
    """`cells` holds a kind for each cell, as a Field does, row by row from the bottom."""

    width: int
    height: int
    skyline: int  # the rows from here up are the spawn zone
    cells: bytes
    changes: int
    palette: Palette
    kind: str = ""  # of the falling piece
    piece: Cells = ()
    ghost: Cells = ()
    pending: int = 0
    rising: bool = False  # a pending line is about to
    name: str = ""
    team: int | None = None
    combo: int = 0
    standing: Standing = Standing.SAFE
    seat: int | None = None
    timer: Timer | None = None  # of a running combo, on a board that is shown large
    # Effects. Each strength falls from 1 to 0.
    cleared: tuple[int, ...] = ()  # rows that have just gone
    flash: float = 0  # how brightly they still show
    sparks: float = 0  # what is left of the flight of their sparks
    trail: Trail | None = None
    jolt: float = 0  # in cells, downwards
    alarm: float = 0  # it throbs in danger, and flares when garbage comes

    def __post_init__(self) -> None:
        if not (
            0 < self.width <= 32 and 0 < self.height <= 40 and len(self.cells) == self.width * self.height
        ):
            raise ValueError("a board is at most 32 by 40, with a byte for each cell")
        if len(self.kind) > 1 or not self.kind.isascii():
            raise ValueError("a piece's kind is one ASCII character")

    def composed(self) -> bytes:
        """The cells with the ghost and the piece laid over them."""
        if not self.kind:
            return self.cells
        cells = bytearray(self.cells)
        for kind, where in ((ord(self.kind) | GHOST, self.ghost), (ord(self.kind), self.piece)):
            for x, y in where:
                if 0 <= x < self.width and 0 <= y < self.height:
                    cells[y * self.width + x] = kind
        return bytes(cells)


class Cell(Struct, frozen=True):
    """One square of a Grid: a tile in a colour, or an empty place if it has none. Either may show a short text."""

    text: Annotated[str, Meta(max_length=16)] = ""
    colour: Tone | HexColour | None = None  # a Tone, or such as "#40c0ff"


class Grid(Struct, frozen=True):
    """Rows of square cells from the top down, drawn as large as the other widgets leave room for.

    It has at most 64 rows and 64 columns. The smallest terminal has room for 38 columns, and for 22 rows less two
    for each other widget. Where the kinds of tile matter, give them texts too: not every player sees colours.

    >>> Grid([[Cell("1", Tone.GOOD), Cell()], [Cell("2", "#40c0ff"), Cell("3", Tone.BAD)]]).size
    (2, 2)
    """

    rows: Sequence[Sequence[Cell]]

    def __post_init__(self) -> None:
        lengths = set(map(len, self.rows))
        if not (len(lengths) == 1 and len(self.rows) <= 64 and 0 < lengths.pop() <= 64):
            raise ValueError("a grid has 1 to 64 rows, all with the same number of cells, from 1 to 64")

    @property
    def size(self) -> tuple[int, int]:
        """Its numbers of columns and of rows."""
        return len(self.rows[0]), len(self.rows)


class Shot(Struct, frozen=True):
    """An attack in flight. Its ends are in units from the widget's corner. Past a `progress` of 1 it bursts."""

    start: tuple[float, float]
    end: tuple[float, float]
    progress: float
    lines: int
    tone: Tone

    def point_at(self, progress: float) -> tuple[float, float]:
        """It is lobbed, and gathers speed."""
        (x, y), (to_x, to_y), share = self.start, self.end, max(0.0, min(1.0, progress)) ** 1.4
        lob = share * (1 - share) * min(14, 4 + abs(to_x - x) / 3)
        return x + (to_x - x) * share, y + (to_y - y) * share - lob


class Emblem(Struct, frozen=True):
    """A faint tesseract, turned through the fourth dimension by an angle."""

    angle: float


class Node(Struct, frozen=True):
    label: str
    tone: Tone
    children: tuple[int, ...] = ()  # the nodes that it stands on, by index


class Graph(Struct, frozen=True):
    """Tiers of nodes, from the bottom up. Indices count along each tier in turn."""

    tiers: tuple[tuple[Node, ...], ...]
    selected: int | None = None

    def places(self) -> list[tuple[Node, float, int]]:
        """Each node with its middle as a share of the width, and its tier counted from the top."""
        return [
            (node, (index + 0.5) / len(tier), len(self.tiers) - 1 - height)
            for height, tier in enumerate(self.tiers)
            for index, node in enumerate(tier)
        ]


class Hints(Struct, frozen=True):
    """Keys, and what each does."""

    keys: tuple[tuple[str, str], ...]
    left_out: tuple[tuple[str, str], ...] = ()  # for want of room


class Panel(Struct, frozen=True):
    """A surface that hides what is under it, for other widgets to stand on."""

    modal: bool = True  # all else waits for it, and may be dimmed


Widget = (
    Text
    | Heading
    | Rule
    | Banner
    | Headline
    | Callout
    | Tabs
    | Legend
    | Logo
    | Emblem
    | Backdrop
    | Figures
    | Shot
    | Specimens
    | Menu
    | Table
    | Counter
    | Meter
    | Timer
    | Pieces
    | Board
    | Grid
    | Voxels
    | Slices
    | Graph
    | Tree
    | Timeline
    | Hints
    | Panel
)


def checked(view: _View) -> _View:
    """A copy of a view that a plugin made. Raises TypeError or ValueError unless each field has its declared type."""
    return msgspec.convert(
        msgspec.to_builtins(view, builtin_types=[bytes]), type(view), builtin_types=[bytes]
    )


def is_well_formed(view: Struct) -> bool:
    """Whether a view that a plugin made can be drawn."""
    try:
        return isinstance(checked(view), Struct)
    except (TypeError, ValueError):
        return False
