"""Every spec that the loaded plugins offer, found by kind and id."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar, cast

from .errors import InputError, quoted, unknown
from .specs import Spec

S = TypeVar("S", bound=Spec)


class Pin(NamedTuple):
    """Names one revision of one spec."""

    kind: str
    id: str
    revision: int


class Catalog:
    def __init__(self) -> None:
        self._revisions: dict[tuple[str, str], dict[int, Spec]] = {}
        self._current: dict[str, dict[str, Spec]] = {}
        self._owners: dict[tuple[str, str], str] = {}
        self.pack_texts: dict[str, str] = {}  # of the plugins that are rule packs, for replays to carry

    def add(self, owner: str, specs: Iterable[Spec]) -> None:
        """Adds all of a plugin's specs, or none of them if one repeats an id."""
        specs = list(specs)
        seen = set()
        for spec in specs:
            rival = owner if pin_of(spec) in seen else self._owners.get((spec.kind, spec.id))
            if rival is not None:
                raise InputError(f'{spec.kind} "{spec.id}" is offered by both {rival} and {owner}')
            seen.add(pin_of(spec))
        for spec in specs:
            self._put(owner, spec)

    def carry(self, owner: str, text: str, specs: Iterable[Spec]) -> None:
        """Adds a replay's rule pack. It stands in for what installed packs offer, but never for code."""
        for spec in specs:
            rival = self._owners.get((spec.kind, spec.id))
            if rival is not None and rival not in self.pack_texts:
                raise InputError(
                    f'{spec.kind} "{spec.id}" is offered by both {rival} and the rule pack {owner}'
                )
            self._put(owner, spec)
            self.pack_texts[owner] = text

    def _put(self, owner: str, spec: Spec) -> None:
        key = spec.kind, spec.id
        revisions = self._revisions[key] = {**self._revisions.get(key, {}), spec.revision: spec}
        self._current.setdefault(spec.kind, {})[spec.id] = revisions[max(revisions)]
        self._owners[key] = owner

    def all(self, kind: type[S]) -> list[S]:
        return cast("list[S]", list(self._current.get(kind.kind, {}).values()))

    def ids(self, kind: type[Spec]) -> tuple[str, ...]:
        return tuple(self._current.get(kind.kind, {}))

    def get(self, kind: type[S], spec_id: str) -> S:
        spec = self._current.get(kind.kind, {}).get(spec_id.lower())
        if spec is None:
            raise unknown(kind.kind, spec_id, self.ids(kind))
        return cast("S", spec)

    def owner(self, spec: Spec | Pin) -> str:
        """The name of the plugin that offers a spec."""
        return self._owners[spec.kind, spec.id]

    def culprit(self, spec: Spec) -> str:
        """How an error names a spec."""
        return f'{spec.kind} "{spec.id}" of plugin {self.owner(spec)}'

    def __iter__(self) -> Iterator[Spec]:
        for specs in self._current.values():
            yield from specs.values()

    def copy(self) -> "Catalog":
        twin = Catalog()
        twin._revisions = dict(self._revisions)
        twin._current = {kind: dict(specs) for kind, specs in self._current.items()}
        twin._owners = dict(self._owners)
        twin.pack_texts = dict(self.pack_texts)
        return twin

    def pinned(self, pins: Iterable[Pin]) -> "Catalog":
        """A copy in which these revisions, and not the newest, are the ones found."""
        twin = self.copy()
        for kind, spec_id, revision in pins:
            spec = self._revisions.get((kind, spec_id), {}).get(revision)
            if spec is None:
                raise InputError(f"no plugin offers revision {revision} of {kind} {quoted(spec_id)}")
            twin._current[kind][spec_id] = spec
        return twin


def pin_of(spec: Spec) -> Pin:
    return Pin(spec.kind, spec.id, spec.revision)
