"""A sliding puzzle: a game that is neither falling blocks nor a roguelike.

tetrarium plugins install plugins/examples/tetrarium-sliding
tetrarium play sliding -o side=3
"""

from functools import cache
from typing import NamedTuple

import tetrarium as t

GAP = 0
# For each way that a tile can slide, where that tile is from the gap: columns to the right, and rows down.
SLIDES = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}


class View(NamedTuple):
    side: int
    tiles: tuple[int, ...]  # row by row; tile 1 belongs in place 0
    moves: int


def slides(side, gap):
    """Each slide that can be made, with the place of the tile that it moves."""
    row, column = divmod(gap, side)
    return {
        name: gap + right + side * down
        for name, (right, down) in SLIDES.items()
        if 0 <= column + right < side and 0 <= row + down < side
    }


class Puzzle(t.BasicGame):
    """Its state is the list of tiles, and its inputs are the names of slides."""

    def begin(self):
        """Half of all orders cannot be solved, so this shuffles by making slides, which can be undone."""
        self.state = self.solved()
        while self.state == self.solved():
            for _ in range(20 * len(self.state) + self.random(2)):
                moves = self.moves()
                self.slide(moves[self.random(len(moves))])
        return self.state

    def solved(self):
        return [*range(1, self.options["side"] ** 2), GAP]

    def moves(self):
        return list(slides(self.options["side"], self.state.index(GAP)))

    def slide(self, name):
        """Returns whether the tile has come home."""
        tiles, gap = self.state, self.state.index(GAP)
        place = slides(self.options["side"], gap)[name]
        tiles[gap], tiles[place] = tiles[place], GAP
        return tiles[gap] == gap + 1

    def play(self, given):
        if given not in self.moves():
            return None
        event = "home" if self.slide(given) else "slid"
        if self.state == self.solved():
            self.end(t.Outcome.WON, f"Solved in {self.time + 1} moves")
        return [event]

    def view(self):
        return View(self.options["side"], tuple(self.state), self.time)


class PuzzlePresenter(t.Presenter):
    bindings = (
        t.Binding("left", "Slide left", ["left", "a", "pad_left"]),
        t.Binding("right", "Slide right", ["right", "d", "pad_right"]),
        t.Binding("up", "Slide up", ["up", "w", "pad_up"]),
        t.Binding("down", "Slide down", ["down", "s", "pad_down"]),
    )

    def widgets(self, view):
        cells = [
            t.Cell()
            if tile == GAP
            else t.Cell(str(tile), t.Tone.GOOD if tile == place + 1 else t.Tone.ACCENT)
            for place, tile in enumerate(view.tiles)
        ]
        home = sum(tile == place + 1 for place, tile in enumerate(view.tiles))
        return [
            t.Grid([cells[start : start + view.side] for start in range(0, len(cells), view.side)]),
            t.Meter.counting("In place", home, len(cells) - 1),
            t.Counter("Moves", str(view.moves)),
        ]

    def cues(self, events):
        return [t.Cue(t.Sound.GOLD if event == "home" else t.Sound.STEP) for event in events]

    def help(self):
        advice = (
            "Finish the top row first, then the next, and leave them alone. Bring a row's last two tiles in "
            "together. Do the last two rows a column at a time, from the left."
        )
        return {"Advice": [t.Text(advice)]}


def stages(side):
    """The places in the order that the help advises, in groups that must be filled together."""
    for row in range(side - 2):
        *singles, last_but_one, last = range(row * side, (row + 1) * side)
        yield from ((place,) for place in singles)
        yield last_but_one, last
    *columns, corner, _ = range((side - 2) * side, (side - 1) * side)
    yield from ((place, place + side) for place in columns)
    yield corner, corner + 1, corner + side


@cache
def distances(side, homes, finished):
    """The fewest slides that take a group of tiles home, by the places of the gap and of each of those tiles."""
    found = {(gap, *homes): 0 for gap in range(side**2) if gap not in homes + finished}
    queue = list(found)
    for places in queue:  # it grows as it is read: a search in breadth, back from the goal
        for place in slides(side, places[0]).values():
            if place not in finished and (after := moved(places, place)) not in found:
                found[after] = found[places] + 1
                queue.append(after)
    return found


def moved(places, place):
    """The places of the gap and of some tiles, once whatever is at `place` has slid into the gap."""
    gap, *tiles = places
    return place, *(gap if each == place else each for each in tiles)


def solver(view):
    """The slide that brings the first unfinished group nearest to home."""
    finished = ()
    for homes in stages(view.side):
        places = view.tiles.index(GAP), *(view.tiles.index(home + 1) for home in homes)
        if places[1:] != homes:
            break
        finished += homes
    known = distances(view.side, homes, finished)
    options = {name: moved(places, place) for name, place in slides(view.side, places[0]).items()}
    return min((known[after], name) for name, after in options.items() if after in known)[1]


@t.hookimpl
def tetrarium_machines():
    return [t.Machine("sliding", Puzzle, bots={"solver": solver})]


@t.hookimpl
def tetrarium_presenters():
    return [PuzzlePresenter("sliding")]


@t.hookimpl
def tetrarium_modes():
    side = t.Whole("side", 4, 3, 6, help="tiles along each edge")
    about = "Slide tiles into the gap until they are in order, in as few moves as you can."
    return [t.Mode("sliding", "Sliding puzzle", machine="sliding", description=about, options=(side,))]
