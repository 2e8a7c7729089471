"""A presenter says how one machine's games look and sound, and which keys play them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from ..core.catalog import Catalog
from ..core.errors import InputError, quoted, unknown
from ..core.game import Mode, Result
from ..core.machine import Machine, machine_of
from ..core.names import bare_id
from ..core.specs import Spec
from .display import Display
from .key_names import BINDABLE_KEYS
from .sounds import Cue
from .widgets import Table, Widget


class Binding(NamedTuple):
    """An action that a player can take, with the keys that it has until they choose others.

    >>> Binding("left", "Slide left", ["left", "a", "pad_left"]).keys
    ['left', 'a', 'pad_left']
    """

    action: str  # lower-case words joined by underscores; its name in settings.toml
    label: str  # what the help and the Settings screen call it
    keys: Sequence[str]  # named as in settings.toml, gamepad buttons too


@dataclass(frozen=True)
class Presenter(Spec):
    """How one machine's games look and sound, and which keys play them.

    Subclass it, give it `bindings` and `widgets`, and list an instance in `tetrarium_presenters` with the id of
    its Machine. One instance serves every game and replay, so it must keep no state: a Display may.
    """

    kind = "presenter"

    bindings: ClassVar[Sequence[Binding]] = ()
    """The game's actions. Esc always pauses, and R restarts unless an action has that key."""
    repeating_actions: ClassVar[Collection[str]] = ()
    """Those that are given again and again while their key is held, in a game in real time."""
    view_actions: ClassVar[Collection[str]] = ()
    """Those that go to `Display.look`, and never to the game."""

    def validate(self) -> None:
        """Raises if a binding is wrong, or if there is neither a method `widgets` nor `new_display`."""
        super().validate()
        if type(self).widgets is Presenter.widgets and type(self).new_display is Presenter.new_display:
            raise TypeError("it must be a subclass of Presenter with a method `widgets`")
        if not (isinstance(self.bindings, Sequence) and all(isinstance(b, Binding) for b in self.bindings)):
            raise TypeError(f"bindings must be a list of Binding, not {quoted(self.bindings)}")
        actions = [binding.action for binding in self.bindings]
        for action, label, keys in self.bindings:
            if not (isinstance(action, str) and re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", action)):
                raise ValueError(f"an action is lower-case words joined by underscores, not {quoted(action)}")
            if actions.count(action) > 1:
                raise ValueError(f"action {action} has two bindings")
            if not (isinstance(label, str) and label.isprintable()):
                raise ValueError(f"the label of {action} must be one line of text, not {quoted(label)}")
            if not isinstance(keys, list | tuple):
                raise TypeError(f"the keys of {action} must be a list, not {quoted(keys)}")
            for key in keys:
                if key not in BINDABLE_KEYS:
                    raise ValueError(f"action {action}: {unknown('key', str(key), BINDABLE_KEYS)}")
        for name in ("repeating_actions", "view_actions"):
            for action in getattr(self, name):
                if action not in actions:
                    raise ValueError(f"{name}: {unknown('action', str(action), actions)}")

    def input_for(self, action: str, pressed: bool) -> Any:
        """The game's input for an action's key going down or up, or None for no input.

        By default a press gives the action's name. Where a terminal cannot report releases, each press is
        followed at once by its release.
        """
        return action if pressed else None

    def widgets(self, view: Any) -> Sequence[Widget]:
        """What to draw, from top to bottom, for what the game's `view` returned. It must change nothing.

        A presenter with a Display need not write this: it then gives a fresh display's first page.
        """
        from .frames import Room  # every command loads this file, and few of them draw

        keys = {action: next(iter(keys), "") for action, _, keys in self.bindings}
        if (display := self.new_display(keys, False)) is None:
            raise NotImplementedError("a presenter must have a method `widgets`, or a Display")
        return display.page(view, Room(80, 24), 0).widgets

    def new_display(self, keys: Mapping[str, str], effects: bool) -> Display | None:
        """A Display, made with these arguments, to show one game in place of `widgets`. By default there is none."""
        return None

    def cues(self, events: Sequence[Any]) -> Iterable[Cue]:
        """The sounds of the events that the game has just returned. By default there are none."""
        return ()

    def help(self) -> Mapping[str, Sequence[Widget]]:
        """Pages of help by their titles. They follow the page of keys, which is made for you."""
        return {}

    def summary(self, result: Result) -> str:
        """A sentence or two on how a game came out, for the results screen and for `tetrarium run`."""
        return f"{result.reason}." * bool(result.reason)

    def table(self, result: Result) -> Table | None:
        """More of a result's figures, to stand under the summary; None if there are no more."""
        return None

    def scores(self, records: Sequence[Any]) -> Table:
        """The table that `Host.print_scores` prints of a mode's best games.

        Each record has an `outcome`, a `headline`, a `seed`, the time when it was `played` and its `stats` as
        JSON, all as text.
        """
        rows = tuple(
            (str(rank), record.outcome, record.headline, record.played[:10], record.seed)
            for rank, record in enumerate(records, 1)
        )
        return Table(("#", "Outcome", "Result", "Date", "Seed"), rows, wide=1)


def presenter_of(catalog: Catalog, mode: Mode) -> Presenter:
    """Raises InputError if the mode's machine has none."""
    machine = machine_of(catalog, mode)
    own = catalog.find(Presenter, catalog.full_name(machine))
    for presenter in (own,) if own else catalog.all(Presenter):
        meant = catalog.seen_by(presenter).find(Machine, bare_id(presenter.id))
        if meant is not None and catalog.full_name(meant) == catalog.full_name(machine):
            return presenter
    raise InputError(
        f"{catalog.culprit(machine)} has no presenter, so only `tetrarium run` can play {mode.id}"
    )
