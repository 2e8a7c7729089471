"""Loads plugins one at a time, so that a broken one is reported and harms no other."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass, field
from enum import StrEnum

from ..core.catalog import Catalog, PackSpecs
from ..core.errors import InputError, TetrariumError, plain, unknown
from ..core.game import Mode
from ..core.machine import machine_of
from ..core.names import RESERVED_PREFIX, is_reserved, same_name
from ..core.specs import Spec, describe
from ..files.folders import plugins_folder
from .garbage_collection import postpone_collection
from .places import place_of_error, place_of_spec
from .sources import Source, built_in_sources, environment_sources, folder_sources
from .switches import Switches


class Status(StrEnum):
    OK = "ok"
    BROKEN = "broken"
    DISABLED = "disabled"


@dataclass
class Plugin:
    source: Source
    status: Status = Status.OK
    error: str | None = None
    specs: list[Spec] = field(default_factory=list)

    def fail(self, cause: str) -> None:
        self.status, self.error, self.specs = Status.BROKEN, plain(cause), []

    def provides(self) -> dict[str, list[str]]:
        """The ids of its specs, by kind."""
        ids: dict[str, dict[str, None]] = {}
        for spec in self.specs:
            ids.setdefault(spec.kind, {})[spec.id] = None
        return {kind: list(each) for kind, each in ids.items()}

    def summary(self) -> str:
        kinds = self.provides().items()
        return "; ".join(
            f"{len(ids)} {kind}s" if len(ids) > 4 else f"{kind} {', '.join(ids)}" for kind, ids in kinds
        )


@dataclass(frozen=True)
class Installation:
    catalog: Catalog
    plugins: Sequence[Plugin]
    safe_mode: bool = False

    def warnings(self) -> list[str]:
        return [f"plugin {plain(p.source.name)} is broken: {p.error}" for p in self.plugins if p.error]


def third_party_sources() -> list[Source]:
    return [*environment_sources(), *folder_sources(plugins_folder())]


def find_source(name: str) -> Source:
    sources = [*built_in_sources(), *third_party_sources()]
    # Of two with one name the last is found: it is the one that was refused, and can be removed.
    for source in reversed(sources):
        if same_name(source.name) == same_name(name):
            return source
    raise unknown("plugin", name, [source.name for source in sources])


def load_plugins(third_party: bool = True) -> Installation:
    postpone_collection()
    loaded = load_sources([*built_in_sources(), *(third_party_sources() if third_party else ())])
    return Installation(loaded.catalog, loaded.plugins, safe_mode=not third_party)


def load_sources(sources: Iterable[Source], switches: Switches | None = None) -> Installation:
    switches = switches or Switches(plugins_folder())
    plugins: list[Plugin] = []
    names = set()
    for source in sources:
        plugins.append(plugin := Plugin(source))
        if source.built_in:
            plugin.specs = source.load()
        elif switches.is_disabled(source):
            plugin.status = Status.DISABLED
        elif same_name(source.name) in names:
            plugin.fail(f"another plugin has the name of {source.path}")
        elif is_reserved(source.name):
            plugin.fail(f'names that start with "{RESERVED_PREFIX}" are kept for built-in plugins: rename it')
        else:
            _load_third_party(plugin, switches)
        names.add(same_name(source.name))
    return Installation(_merge(plugins), plugins)


def _load_third_party(plugin: Plugin, switches: Switches) -> None:
    source = plugin.source
    if not source.is_pack and switches.failed_to_load(source):
        plugin.fail(
            f"it hung or crashed when last loaded; `tetrarium plugins enable {source.name}` tries again"
        )
        return
    try:
        # What a plugin prints must not end up in JSON output.
        with nullcontext() if source.is_pack else switches.loading(source), redirect_stdout(sys.stderr):
            plugin.specs = source.load()
    except TetrariumError as error:
        plugin.fail(str(error))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        plugin.fail(describe(error) + place_of_error(error))


def _merge(plugins: Sequence[Plugin]) -> Catalog:
    """Dropping a plugin whose modes cannot start may strand another's, so this repeats until none is dropped."""
    while True:
        catalog = Catalog()
        for plugin in plugins:
            if plugin.status is not Status.OK:
                continue
            try:
                catalog.add(plain(plugin.source.name), plugin.specs)
                if isinstance(plugin.specs, PackSpecs):
                    catalog.pack_texts[plain(plugin.source.name)] = plugin.specs.text
            except InputError as error:
                plugin.fail(str(error))
        added = [plugin for plugin in plugins if not plugin.source.built_in and plugin.specs]
        for check in (_bases_are_found, _modes_start):
            if not all([check(catalog, plugin) for plugin in added]):  # noqa: C419
                break
        else:
            return catalog


def _bases_are_found(catalog: Catalog, plugin: Plugin) -> bool:
    try:
        catalog.derive(plain(plugin.source.name))
    except InputError as error:
        plugin.fail(str(error))
    return plugin.error is None


def _modes_start(catalog: Catalog, plugin: Plugin) -> bool:
    for mode in catalog.offered_by(plain(plugin.source.name)):
        if isinstance(mode, Mode) and mode.machine:
            try:
                for required in mode.requires:
                    catalog.used_by(mode, Mode, required)
                machine_of(catalog, mode).check(catalog, mode)
            except Exception as error:
                cause = str(error) if isinstance(error, TetrariumError) else describe(error)
                place = place_of_spec(mode, plugin.source.path)
                where = f"{plugin.source.path.name}: " if plugin.source.is_pack and plugin.source.path else ""
                plugin.fail(f"{where}modes.{mode.id}: {cause.removeprefix(mode.id + ': ')}{place}")
                return False
    return True
