"""A presenter says how one machine's games look and sound, and which keys play them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from ..core.catalog import Catalog
from ..core.errors import InputError
from ..core.game import Mode, Result
from ..core.machine import Machine, machine_of
from ..core.names import bare_id
from ..core.specs import Spec
from .widgets import Table, Widget


class Binding(NamedTuple):
    """An action that a player can take, and its default keys, named as in the settings: "left", "z", "pad_a"."""

    action: str
    label: str
    keys: Sequence[str]


@dataclass(frozen=True)
class Presenter(Spec):
    """Subclass this, and list an instance whose id is that of its Machine. It keeps no state."""

    kind = "presenter"

    bindings: ClassVar[Sequence[Binding]] = ()

    def input_for(self, action: str, pressed: bool) -> Any:
        """The game's input for an action's key going down or up; None for no input."""
        return action if pressed else None

    def widgets(self, view: Any) -> Sequence[Widget]:
        """What to draw for a game's view, from top to bottom."""
        raise NotImplementedError("a presenter must have a method `widgets`")

    def cues(self, events: Sequence[Any]) -> Iterable[Any]:
        """The sounds of a game's events."""
        return ()

    def help(self) -> Mapping[str, Sequence[Widget]]:
        """Pages of help by their titles, to follow the page of keys."""
        return {}

    def summary(self, result: Result) -> str:
        """A sentence or two on how a game came out."""
        return f"{result.reason}." * bool(result.reason)

    def table(self, result: Result) -> Table | None:
        """More of a result's figures."""
        return None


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
