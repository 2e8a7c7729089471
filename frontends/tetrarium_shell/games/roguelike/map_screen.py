"""The map of the rooms seen so far. Four dimensions will not lie flat, so it is a tree of the ways from here."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from tetrarium.roguelike.knowledge import Knowledge
from tetrarium.roguelike.level import GOLD, Fixture
from tetrarium.roguelike.rooms import Exit, Passage, Room, rooms_of
from tetrarium.roguelike.things import Move
from tetrarium.roguelike.view import FIXTURE_TOKENS, offset_in_words
from tetrarium.views.screen import Command, Page, Point, Request, Screen, ScreenInput, Typed
from tetrarium.views.trees import Branch, Tree
from tetrarium.views.widgets import Heading, Text, Tone

_PAGE = 10  # rows
_FEW, _DEPTH = 24, 3  # a tree of more places than a few is unfolded only so many exits at a time
_KEY = Text(
    "?  not explored   $  gold   @  the portal   \\  a lever   ~  water   ›  more", Tone.QUIET, centred=True
)
_LANDMARKS = Fixture.PORTAL, Fixture.LEVER


@dataclass(eq=False)
class _Place:
    room: Room | None  # None beyond an exit through which nothing has been seen
    way_in: Exit | None
    parent: "_Place | None"
    onward: list["_Place"] = field(default_factory=list)
    unfolded: bool = False  # what lies onward is shown

    def unfold(self, depth: int) -> None:
        self.unfolded = True
        for each in self.onward if depth > 1 else ():
            each.unfold(depth - 1)

    @property
    def entered(self) -> bool:
        return self.room is not None and self.room.entered


def _places(rooms: list[Room]) -> list[_Place]:
    """Each room hangs from the one that leads to it by the fewest exits, locked doors last. The nearest come first."""
    home, reached = _Place(rooms[0], None, None), {0}
    places = [home]
    waiting, locked = deque((home, each) for each in rooms[0].exits), deque[tuple[_Place, Exit]]()
    while waiting or locked:
        place, way = (waiting or locked).popleft()
        if way.room not in reached:
            room = None if way.room is None else rooms[way.room]
            places.append(beyond := _Place(room, way, place))
            if room is not None and way.room is not None:
                reached.add(way.room)
                for each in room.exits:
                    (locked if each.passage is Passage.LOCKED_DOOR else waiting).append((beyond, each))
    # A drop leads away from these, and no way back is known yet.
    cut_off = (room for index, room in enumerate(rooms) if room.entered and index not in reached)
    places += [_Place(room, None, home) for room in cut_off]
    for place in places:
        if place.parent:
            place.parent.onward.append(place)
    return places


def _in_rows(home: _Place) -> Iterator[tuple[_Place, int | None, int, int]]:
    """Each place with the index of its parent, its column and its row. A first child shares its parent's row."""
    stack: list[tuple[_Place, int | None, int]] = [(home, None, 0)]
    index = row = 0
    while stack:
        place, parent, column = stack.pop()
        yield place, parent, column, row
        onward = sorted(place.onward, key=lambda each: (each.way_in is None, each.way_in and each.way_in.way))
        onward = onward if place.unfolded else []
        stack += [(each, index, column + 1) for each in reversed(onward)]
        index, row = index + 1, row + (not onward)


def _link(way: Exit | None) -> str:
    if way is None:
        return ""
    if way.passage in (Passage.DROP, Passage.LOCKED_DOOR):
        return way.passage.value.split()[0]
    return way.way.name.lower()


class MapScreen(Screen):
    def __init__(
        self,
        known: Knowledge,
        keys: str,
        closing_key: str,
        travel: Callable[[list[int]], None],
        done: Callable[[], None],
    ) -> None:
        self._known, self._keys, self._closing_key, self._travel, self._done = (
            known,
            keys,
            closing_key,
            travel,
            done,
        )
        self._rooms = rooms_of(known)
        level, owners = known.level, np.full(known.level.tiles.size, -1, np.int32)
        for index, room in enumerate(self._rooms):
            owners[room.cells] = index
        self._contents: dict[int | None, list[str]] = {}
        landmarks = ((cell, each) for cell, each in level.fixtures.items() if each in _LANDMARKS)
        for cell, thing in (*((cell, GOLD) for cell in level.holding(GOLD)), *landmarks):
            self._contents.setdefault(owners.item(cell), []).append(thing)
        self._numbers = {id(room): index for index, room in enumerate(self._rooms)}
        self._all = _places(self._rooms)
        self._unexplored = [place for place in self._all if not place.entered]
        # Unfolded, a large tree would have its nearest rooms pages apart.
        self._all[0].unfold(_DEPTH if len(self._all) > _FEW else _FEW)
        self._show(self._all[0])

    def _show(self, chosen: _Place) -> None:
        """Selects a place, and unfolds the way to it."""
        above = chosen.parent
        while above:
            above.unfolded, above = True, above.parent
        rows = list(_in_rows(self._all[0]))
        self._places = [place for place, *_ in rows]
        self._branches = tuple(self._branch(*row) for row in rows)
        self._selected = self._places.index(chosen)

    def _things_in(self, place: _Place) -> list[str]:
        return self._contents.get(self._numbers.get(id(place.room)), [])

    def _branch(self, place: _Place, parent: int | None, column: int, row: int) -> Branch:
        things, way = self._things_in(place), place.way_in
        gold = things.count(GOLD)
        signs = "$" * bool(gold) + str(gold) * (gold > 1)
        signs += "".join(FIXTURE_TOKENS[each].glyph for each in _LANDMARKS if each in things)
        signs += "~" * (place.room is not None and place.room.flooded)
        signs += "›" * (bool(place.onward) and not place.unfolded)
        name = "You" if parent is None else place.room.name if place.room and place.entered else "?"
        tone = Tone.ACCENT if parent is None else Tone.WARNING if things else Tone.PLAIN
        risky = way is not None and way.passage in (Passage.DROP, Passage.LOCKED_DOOR)
        return Branch(
            f"{name} {signs}".strip(),
            tone if place.entered or parent is None else Tone.GOOD,
            column,
            row,
            parent,
            _link(way) if way else "cut off",
            Tone.BAD if risky or way is None else Tone.QUIET,
        )

    def _about(self, place: _Place) -> tuple[str, str]:
        """What it is and holds, and then its exits."""
        level, things, room = self._known.level, self._things_in(place), place.room
        holds = [f"{things.count(GOLD)} gold"] * (GOLD in things)
        holds += [f"the {each}" for each in _LANDMARKS if each in things]
        holds += ["water"] * (room is not None and room.flooded)
        what = room.name if room and room.entered else "Not explored yet"
        what += f", with {', '.join(holds)}" * bool(holds)
        if place is self._places[0]:
            what += ". You are here."
        elif place.way_in is None:
            what += ". You know no way back to it."
        else:
            offset = offset_in_words(
                level.point(self._known.cell), level.point(place.way_in.cell), self._keys
            )
            what += f". Its {place.way_in.passage}: {offset}."
        exits = [
            f"{each.passage}{f' {each.way.name.lower()}' * (each.passage is not Passage.DROP)} to "
            + (
                self._rooms[each.room].name
                if each.room is not None and self._rooms[each.room].entered
                else "?"
            )
            for each in (room.exits if room and room.entered else ())
        ]
        return what, f"Exits: {', '.join(exits)}." * bool(exits)

    def view(self) -> Page:
        what, exits = self._about(self._places[self._selected])
        seen, left = len(self._all) - len(self._unexplored), len(self._unexplored)
        title = f"Map: {seen} room{'s' * (seen != 1)} entered, {left} to explore"
        hints = ("←→↑↓", "choose"), ("Enter", "travel there"), ("Space", "next unexplored"), ("Esc", "back")
        tree = Tree(self._branches, self._selected)
        return Page((Heading(title), tree, Text(f"{what}\n{exits}", lines=3), _KEY), hints, width=200)

    def handle(self, given: ScreenInput) -> Request | None:
        own, place = self._branches[self._selected], self._places[self._selected]
        match given:
            case Point(index) if index < len(self._branches):
                self._selected = index
            case Command.LEFT:
                self._selected = own.parent or 0
            case Command.RIGHT if place.onward:
                if not place.unfolded:
                    place.unfold(_DEPTH)
                    self._show(place)
                self._selected += 1
            case Command.UP | Command.PAGE_UP:
                self._select_row(own.row - (1 if given is Command.UP else _PAGE), own.column)
            case Command.DOWN | Command.PAGE_DOWN:
                self._select_row(own.row + (1 if given is Command.DOWN else _PAGE), own.column)
            case Typed(" ") if order := self._unexplored:
                self._show(order[(order.index(place) + 1) % len(order) if place in order else 0])
            case Command.ACCEPT if self._selected:
                self._travel(self._goals(place))
            case Command.ACCEPT | Command.BACK | Typed(self._closing_key):
                self._done()
        return None

    def _select_row(self, row: int, column: int) -> None:
        def distance(index: int) -> tuple[int, int]:
            return abs(self._branches[index].row - row), abs(self._branches[index].column - column)

        self._selected = min(range(len(self._branches)), key=distance)

    def _goals(self, place: _Place) -> list[int]:
        """The room or, if no way into it is known, its exit or the place before that."""
        inside, way = place.room.cells.tolist() if place.room else [], place.way_in
        if way is None or (inside and self._known.move_towards(inside) is not None) or place.entered:
            return inside
        terrain = self._known._memory.terrain
        before = terrain.neighbour(way.cell, way.way ^ 1)
        rim = [terrain.neighbour(before, each) for each in range(Move.ANA, Move.WAIT)]
        choices = [way.cell], [before], rim
        return next(
            (goals for goals in choices if self._known.move_towards(goals) is not None), inside or rim
        )
