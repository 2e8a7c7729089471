"""Every spec that the loaded plugins offer, found by its kind and its name."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

from .errors import InputError, either, plain, quoted, unknown
from .names import bare_id, is_reserved, released_owner, same_name
from .specs import Spec

S = TypeVar("S", bound=Spec)
_Key = tuple[str, str]  # a kind and a bare id
MOST_BASES = 16  # one upon another


class Pin(NamedTuple):
    """Names one revision of one spec. `id` is the full name; a file keeps the plugin beside the bare id."""

    kind: str
    id: str
    revision: int


class PackSpecs(list[Spec]):
    """A pack's specs, with the text that they were read from."""

    text = ""


@dataclass(frozen=True, kw_only=True)
class Derived(Spec):
    """Stands for a spec that extends another of its kind, until `Catalog.derive` has found that one."""

    kind: str  # type: ignore[misc]
    base: str
    extend: Callable[[Any, "Catalog"], Spec]  # from the base, and the catalog as the base's plugin means it
    place: str  # where it is written, for messages


class Catalog:
    """Every spec that the loaded plugins offer. Only `get`, `find`, `all` and `ids` are public.

    A name is `plugin:id`, or a bare id, which means the spec that holds it.

    Of the specs with one id, the holder is a built-in of the first release, or else the first installed
    plugin's, or else a later built-in. A spec is handed out with the shortest name that finds it as its
    `id`, so that `catalog.get(kind, spec.id)` always gives it back. Files store its `full_name`.
    """

    def __init__(self) -> None:
        # The inner dicts are replaced, never changed, so that copies can share them.
        self._offers: dict[_Key, dict[str, dict[int, Spec]]] = {}  # by plugin, holder first, and revision
        self._pins: dict[_Key, dict[str, set[int]]] | None = None  # in a recorded game
        self._user = ""  # the plugin whose own specs come first
        self._plugins: dict[str, str] = {}  # each one's name as it is spelt
        self._listed: dict[str, dict[str, Spec]] = {}  # a cache, by kind and name
        self._views: dict[str, Catalog] = {}  # a cache, by user
        self.pack_texts: dict[str, str] = {}  # of the plugins that are rule packs, for replays to carry

    def add(self, owner: str, specs: Iterable[Spec]) -> None:
        """Adds all of a plugin's specs, or none of them if it lists one twice."""
        plugin = same_name(owner)
        added: dict[_Key, dict[int, Spec]] = {}
        for spec in specs:
            revisions = added.setdefault((spec.kind, spec.id), {})
            if spec.revision in revisions:
                raise InputError(f'{spec.kind} "{spec.id}" is offered twice by {owner}')
            revisions[spec.revision] = own = copy.copy(spec)
            vars(own)["_plugin"] = plugin
        for key, revisions in added.items():
            offers = {**self._offers.get(key, {}), plugin: revisions}
            self._offers[key] = _ranked(key, offers) if len(offers) > 1 else offers
        self._plugins[plugin] = owner
        self._listed, self._views = {}, {}

    def carry(self, owner: str, text: str, specs: Iterable[Spec]) -> None:
        """Adds the rule pack of a replay or a room, ahead of installed plugins. It never replaces code."""
        plugin, specs = same_name(owner), list(specs)
        code = [] if self._plugins.get(plugin) in self.pack_texts else self.offered_by(owner)
        if is_reserved(owner) or set(map(_key_of, code)) & set(map(_key_of, specs)):
            raise InputError(f"the rule pack {owner} has the name of a plugin that is code")
        self.add(owner, specs)
        self.pack_texts[owner] = text
        for key in ((spec.kind, spec.id) for spec in specs):
            self._offers[key] = _ranked(key, {plugin: {}} | self._offers[key])

    def derive(self, owner: str) -> None:
        """Makes the specs of a plugin that have a base, once all plugins are added and any pins are set.

        Raises InputError if a base is unknown, leads back to itself, or cannot be changed as is asked.
        """
        waiting = [spec for spec in self.offered_by(owner) if isinstance(spec, Derived)]
        if self._pins is not None:  # a recorded game does not need the bases of what it never used
            waiting = [spec for spec in waiting if same_name(owner) in self._pins.get(_key_of(spec), ())]
        if waiting:
            try:
                for spec in waiting:
                    self._derived(spec, ())
            finally:
                self._listed, self._views = {}, {}

    def _derived(self, spec: Spec, heirs: Sequence[Spec]) -> Spec:
        key, plugin = _key_of(spec), self._plugin_of(spec)
        spec = self._offers[key][plugin][spec.revision]  # it may have been made on the way to another
        if not isinstance(spec, Derived):
            return spec
        chain = [*heirs, spec]
        if any(heir is spec for heir in heirs):
            circle = " → ".join(each.id for each in chain)
            raise InputError(f"{cast('Derived', chain[0]).place}.base leads round in a circle: {circle}")
        base = self._derived(self._base_of(spec), chain) if len(heirs) < MOST_BASES else None
        if base is None or len(bases := (pin_of(base), *_bases_of(base))) > MOST_BASES:
            place = cast("Derived", chain[0]).place
            raise InputError(f"{place}.base: at most {MOST_BASES} bases may stand one upon another")
        made = spec.extend(base, self.seen_by(base))
        vars(made).update(_plugin=plugin, _bases=bases)
        self._offers[key] = self._offers[key] | {plugin: self._offers[key][plugin] | {spec.revision: made}}
        return made

    def _base_of(self, spec: Derived) -> Spec:
        """A spec that is named after its base means the other one."""
        named, colon, base_id = spec.base.lower().rpartition(":")
        key, user = (spec.kind, base_id), self._plugin_of(spec)
        offers = (self._pins or {}).get(key, {}), self._offers.get(key, {})
        for revisions in offers:
            plugins = [plugin for plugin in revisions if (key, plugin) != (_key_of(spec), user)]
            for plugin in [same_name(named)] if colon else [user, *plugins]:
                if plugin in plugins:
                    return self._offers[key][plugin][max(revisions[plugin])]
        others = [each for each in self._by_name(spec.kind).values() if pin_of(each) != pin_of(spec)]
        known = [self.full_name(each) if colon else each.id for each in others]
        raise InputError(f"{spec.place}.base: {unknown(spec.kind, spec.base, known)}")

    def all(self, kind: type[S]) -> list[S]:
        """Every spec of a kind, such as `Mode`."""
        return cast("list[S]", list(self._by_name(kind.kind).values()))

    def ids(self, kind: type[Spec]) -> tuple[str, ...]:
        """The shortest name of each spec of a kind."""
        return tuple(self._by_name(kind.kind))

    def find(self, kind: type[S], name: str) -> S | None:
        """The spec of a kind that has a name, or None."""
        plugin, colon, spec_id = name.lower().rpartition(":")
        shortest = self._shortest((kind.kind, spec_id), same_name(plugin)) if colon else spec_id
        return cast("S | None", self._by_name(kind.kind).get(shortest))

    def get(self, kind: type[S], name: str) -> S:
        """As `find`, but raises InputError with the likeliest corrections."""
        spec = self.find(kind, name)
        if spec is None:
            if ":" not in name:
                raise unknown(kind.kind, name, self.ids(kind))
            known = [self.full_name(each) for each in self.all(kind)]
            namesakes = [each for each in known if bare_id(each) == bare_id(name.lower())]
            if namesakes:
                raise InputError(f"unknown {kind.kind} {quoted(name)}; did you mean {either(namesakes)}?")
            raise unknown(kind.kind, name, known)
        return spec

    def __iter__(self) -> Iterator[Spec]:
        for kind in dict.fromkeys(kind for kind, _ in self._offers):
            yield from self._by_name(kind).values()

    def every_revision(self, kind: type[S]) -> list[S]:
        """The specs of a kind as their plugins declared them, old revisions included."""
        found = [offers for (offered, _), offers in self._offers.items() if offered == kind.kind]
        return [cast("S", spec) for offers in found for each in offers.values() for spec in each.values()]

    def offered_by(self, owner: str) -> list[Spec]:
        """A plugin's specs as it declared them, old revisions included."""
        plugin = same_name(owner)
        return [spec for offers in self._offers.values() for spec in offers.get(plugin, {}).values()]

    def owner(self, spec: Spec) -> str:
        """The name of the plugin that offers a spec."""
        return self._plugins[self._plugin_of(spec)]

    def name(self, spec: Spec) -> str:
        """The shortest name that finds a spec here. The spec may come from another catalog."""
        return self._shortest(_key_of(spec), self._plugin_of(spec))

    def full_name(self, spec: Spec) -> str:
        """`plugin:id`, which stays the same whatever else is installed."""
        return f"{self._plugin_of(spec)}:{bare_id(spec.id)}"

    def culprit(self, spec: Spec) -> str:
        """How an error names a spec."""
        return f'{spec.kind} "{bare_id(spec.id)}" of plugin {self.owner(spec)}'

    def is_built_in(self, spec: Spec) -> bool:
        return is_reserved(self._plugin_of(spec))

    def is_later_built_in(self, spec: Spec) -> bool:
        """Whether it is built in and came after the first release, so that it yields its id."""
        return self.is_built_in(spec) and released_owner(*_key_of(spec)) != self._plugin_of(spec)

    def heir(self, kind: type[S], spec_id: str) -> S | None:
        """The spec that a file of the first release means by a bare id."""
        spec = self.find(kind, spec_id)
        return None if spec is None or self.is_later_built_in(spec) else spec

    def inherits_bare_id(self, spec: Spec) -> bool:
        """Whether the records and saves that the first release kept under the bare id are this spec's."""
        return ":" not in self.name(spec) and not self.is_later_built_in(spec)

    def notes(self, owner: str) -> list[str]:
        """A sentence for each of a plugin's specs whose bare id means another plugin's."""
        plugin = same_name(owner)
        return [
            f'{kind} "{spec_id}" yields its id to {self._plugins[holder]}, and is {plugin}:{spec_id}'
            for (kind, spec_id), offers in self._offers.items()
            if plugin in offers and (holder := self._holder((kind, spec_id))) not in (plugin, None)
        ]

    def seen_by(self, user: Spec) -> "Catalog":
        """The catalog as a spec's plugin means it: that plugin's own specs hold their bare ids."""
        plugin = self._plugin_of(user)
        if plugin not in self._views:
            view = self.copy()
            view._user = plugin
            shared = (key for key, offers in self._offers.items() if len(offers) > 1)
            differs = any(view._holder(key) != self._holder(key) for key in shared)
            self._views[plugin] = view if differs else self  # whose lists are already made
        return self._views[plugin]

    def name_for(self, user: Spec, kind: type[Spec], name: str) -> str:
        """What a spec's plugin means by a name, as this catalog names it. An unknown name stays as it is."""
        meant = self.seen_by(user).find(kind, name)
        return name if meant is None else self.name(meant)

    def used_by(self, user: Spec, kind: type[S], name: str) -> S:
        """What a spec's plugin means by a name, with the id that it was declared with."""
        meant = self.seen_by(user).get(kind, name)
        return cast("S", self._offers[_key_of(meant)][self._plugin_of(meant)][meant.revision])

    def copy(self) -> "Catalog":
        twin = Catalog()
        twin._offers, twin._plugins = dict(self._offers), dict(self._plugins)
        twin._pins, twin._user = self._pins, self._user
        twin.pack_texts = dict(self.pack_texts)
        return twin

    def recorded(self, pins: Iterable[Pin]) -> list[tuple[Pin, str]]:
        """Pins as a file keeps them: each with its bare id and its plugin, and an id's holder first.

        The bases of the pinned specs are among them, as they too decide play.
        """
        pins = dict.fromkeys(each for pin in pins for each in (pin, *self._bases_under(pin)))
        entries = [(pin._replace(id=bare_id(pin.id)), pin.id.rpartition(":")[0]) for pin in pins]
        entries.sort(key=lambda entry: self._holder(entry[0][:2]) != entry[1])
        return [(pin, self._plugins[plugin]) for pin, plugin in entries]

    def _bases_under(self, pin: Pin) -> tuple[Pin, ...]:
        plugin, _, spec_id = pin.id.rpartition(":")
        return _bases_of(self._offers[pin.kind, spec_id][plugin][pin.revision])

    def pinned(self, recorded: Iterable[tuple[Pin, str]]) -> "Catalog":
        """A copy in which names find what they found in a recorded game, in the revisions that it used."""
        twin = self.copy()
        twin._pins = {}
        for (kind, spec_id, revision), owner in recorded:
            plugin = same_name(owner)
            if revision not in self._offers.get((kind, spec_id), {}).get(plugin, ()):
                raise InputError(
                    f"it needs the plugin {plain(owner[:80])}: "
                    f"no plugin offers revision {revision} of {plain(kind[:80])} {quoted(f'{plugin}:{spec_id}')}"
                )
            twin._pins.setdefault((kind, spec_id), {}).setdefault(plugin, set()).add(revision)
        return twin

    def in_force(self, spec: S) -> S:
        """The revision to play of a spec that a mode holds itself, and does not look up by name."""
        key, plugin = _key_of(spec), self._plugin_of(spec)
        if self._pins is None:
            return spec
        # The first release pinned no such spec, and its built-ins were all at revision 1.
        unpinned = {1 if self.is_built_in(spec) else spec.revision}
        pinned = self._pins.get(key, {}).get(plugin, unpinned)
        return spec if spec.revision in pinned else cast("S", self._offers[key][plugin][max(pinned)])

    def _plugin_of(self, spec: Spec) -> str:
        """A spec that never was in a catalog is taken for the holder of its id."""
        return vars(spec).get("_plugin") or next(iter(self._offers[_key_of(spec)]))

    def _holder(self, key: _Key) -> str | None:
        plugins = (self._pins or {}).get(key) or self._offers.get(key, {})
        return self._user if self._user in plugins else next(iter(plugins), None)

    def _shortest(self, key: _Key, plugin: str) -> str:
        return key[1] if self._holder(key) == plugin else f"{plugin}:{key[1]}"

    def _by_name(self, kind: str) -> dict[str, Spec]:
        if kind not in self._listed:
            named = [
                self._named(key, plugin)
                for key in self._offers
                if key[0] == kind
                for plugin in self._offers[key]
            ]
            self._listed[kind] = {spec.id: spec for spec in named}
        return self._listed[kind]

    def _named(self, key: _Key, plugin: str) -> Spec:
        """The revision in force, with its own name and the names of those that it requires as they are here."""
        revisions = self._offers[key][plugin]
        spec = revisions[max((self._pins or {}).get(key, {}).get(plugin) or revisions)]
        names: dict[str, object] = {"id": self._shortest(key, plugin)}
        if requires := getattr(spec, "requires", ()):
            names["requires"] = tuple(self._required(spec.kind, name, plugin) for name in requires)
        if any(getattr(spec, field) != value for field, value in names.items()):
            spec = copy.copy(spec)
            vars(spec).update(names)
        return spec

    def _required(self, kind: str, name: str, user: str) -> str:
        plugin, colon, spec_id = name.lower().rpartition(":")
        meant = same_name(plugin) if colon else user
        return (
            self._shortest((kind, spec_id), meant) if meant in self._offers.get((kind, spec_id), ()) else name
        )


def _key_of(spec: Spec) -> _Key:
    return spec.kind, bare_id(spec.id)


def _bases_of(spec: Spec) -> tuple[Pin, ...]:
    return cast("tuple[Pin, ...]", vars(spec).get("_bases", ()))


def _ranked(key: _Key, offers: dict[str, dict[int, Spec]]) -> dict[str, dict[int, Spec]]:
    order = sorted(offers, key=lambda plugin: (plugin != released_owner(*key), is_reserved(plugin)))
    return {plugin: offers[plugin] for plugin in order}


def pin_of(spec: Spec) -> Pin:
    """The pin of a spec that a catalog has handed out."""
    return Pin(spec.kind, f"{vars(spec)['_plugin']}:{bare_id(spec.id)}", spec.revision)
