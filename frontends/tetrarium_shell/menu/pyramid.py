"""A group of modes that unlock one another, as a pyramid."""

from collections.abc import Sequence

from tetrarium.core.game import Mode
from tetrarium.views.screen import Close, Command, Page, Play, Point, Request, Screen, ScreenInput
from tetrarium.views.widgets import Graph, Heading, Node, Text, Tone, Widget

from ..context import Context


class PyramidScreen(Screen):
    def __init__(self, context: Context, title: str, modes: Sequence[Mode]) -> None:
        self._context = context
        self._title = title
        heights: dict[str, int] = {}
        for mode in modes:
            heights[mode.id] = max((heights.get(each, -1) for each in mode.requires), default=-1) + 1
        self._tiers = [
            [m for m in modes if heights[m.id] == tier] for tier in range(max(heights.values()) + 1)
        ]
        self._modes = [mode for tier in self._tiers for mode in tier]
        self._tier_of = [heights[mode.id] for mode in self._modes]
        self._selected = 0

    def view(self) -> Page:
        beaten, mode = self._context.archive.beaten(), self._modes[self._selected]
        indices = {each.id: index for index, each in enumerate(self._modes)}

        def node(each: Mode) -> Node:
            children = tuple(indices[required] for required in each.requires if required in indices)
            if each.id in beaten:
                return Node("won", Tone.GOOD, children)
            if beaten.issuperset(each.requires):
                return Node(str(indices[each.id] + 1), Tone.PLAIN, children)
            return Node("·", Tone.QUIET, children)

        widgets: tuple[Widget, ...] = (
            Heading(f"{self._title}: {len(beaten & indices.keys())} of {len(indices)} won"),
            Graph(tuple(tuple(map(node, tier)) for tier in self._tiers), self._selected),
            Heading(mode.title, Tone.PLAIN),
            Text(mode.description, centred=True, lines=2),
            self._status(mode, mode.id in beaten),
        )
        return Page(widgets, (("←→↑↓", "choose"), ("Enter", "play"), ("Esc", "back")), width=80)

    def _status(self, mode: Mode, won: bool) -> Text:
        if advice := self._context.lock_on(mode):
            return Text(f"Locked: {advice}.", Tone.WARNING, centred=True, lines=1)
        best = self._context.archive.best(mode.id)
        words = ("Won." if won else "Not won yet.") + (f" Your best: {best.headline}" if best else "")
        return Text(words, Tone.GOOD if won else Tone.QUIET, centred=True, lines=1)

    def handle(self, given: ScreenInput) -> Request | None:
        mode = self._modes[self._selected]
        if isinstance(given, Point):
            self._selected = given.index
        elif given in (Command.LEFT, Command.RIGHT):
            self._selected = (self._selected + (1 if given is Command.RIGHT else -1)) % len(self._modes)
        elif given in (Command.UP, Command.DOWN):
            height = self._tier_of[self._selected]
            tier = self._tiers[height]
            other = self._tiers[
                max(0, min(len(self._tiers) - 1, height + (1 if given is Command.UP else -1)))
            ]
            self._selected = self._modes.index(other[tier.index(mode) * len(other) // len(tier)])
        elif given is Command.ACCEPT and not self._context.lock_on(mode):
            return Play(mode.id)
        return Close() if given is Command.BACK else None
