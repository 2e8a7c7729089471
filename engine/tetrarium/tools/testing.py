"""For plugin authors' tests."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec

from ..core.catalog import Catalog
from ..files.documents import convert
from ..plugins.collect import collect_specs
from ..plugins.loader import load_plugins
from ..plugins.packs import read_pack
from . import scenario as scenarios


def simulate(scenario: Mapping[str, Any], plugins: Iterable[object] = ()) -> dict[str, Any]:
    """Plays a scenario and returns what `tetrarium simulate` would print.

    Only the built-in plugins are loaded, and `plugins`: modules, or the paths of rule packs.
    """
    catalog = catalog_of(plugins)
    report = scenarios.simulate(
        catalog, convert(msgspec.to_builtins(scenario), scenarios.Scenario, seats=scenarios.ScenarioSeat)
    )
    plain: dict[str, Any] = msgspec.to_builtins(report, builtin_types=[Decimal])
    return plain


def catalog_of(plugins: Iterable[object]) -> Catalog:
    """The built-in plugins, and these modules or paths of rule packs."""
    catalog, packs = load_plugins(third_party=False).catalog, []
    for plugin in plugins:
        if isinstance(plugin, str | Path):
            catalog.add(Path(plugin).stem, read_pack(Path(plugin)))
            packs.append(Path(plugin).stem)
        else:
            catalog.add(getattr(plugin, "__name__", "under test"), collect_specs(plugin))
    for name in packs:
        catalog.derive(name)
    return catalog
