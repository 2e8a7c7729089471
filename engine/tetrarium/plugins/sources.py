"""Finds plugins, without running any of their code."""

import re
import site
import sys
import types
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path

from ..core.errors import InputError
from ..core.names import RESERVED_PREFIX, same_name
from ..core.specs import Spec
from ..files.text import read_text
from .collect import collect_specs
from .marker import PROJECT

LINK_SUFFIX = ".link"  # a file that holds the path of a plugin that is being edited elsewhere
_LARGEST_SCRIPT = 5_000_000


@dataclass(frozen=True)
class Source:
    name: str
    version: str
    load: Callable[[], list[Spec]]
    built_in: bool = False
    path: Path | None = None  # in the plugins folder, if that is where it is installed
    is_pack: bool = False


def built_in_sources() -> list[Source]:
    """Those of the first release come first, as menus and lists follow this order."""
    distribution = metadata.distribution(PROJECT)
    listed = distribution.entry_points.select(group=PROJECT)
    entries = sorted(listed, key=lambda entry: entry.name.startswith(RESERVED_PREFIX))
    version = distribution.version
    return [Source(entry.name, version, partial(_load_entries, [entry]), built_in=True) for entry in entries]


def environment_sources() -> list[Source]:
    """Plugins that are installed beside Tetrarium itself."""
    found = {source.name: source for source in _packages(metadata.distributions())}
    return [source for name, source in sorted(found.items()) if same_name(name) != PROJECT]


def folder_sources(folder: Path) -> list[Source]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    return [source for path in paths if not path.name.startswith((".", "_")) and (source := source_at(path))]


def source_at(path: Path) -> Source | None:
    """The plugin that a script, a rule pack, a link or an installed package's folder is."""
    suffix = path.suffix.lower()
    if path.is_dir():
        packages = _packages(metadata.distributions(path=[str(path)]))
        own = [source for source in packages if same_name(source.name) == same_name(path.name)]
        if not own:
            return Source(path.name, "", partial(_refuse_folder, path), path=path)
        return Source(own[0].name, own[0].version, partial(_load_folder, path, own[0].load), path=path)
    if suffix in (".py", ".toml", LINK_SUFFIX):
        return Source(path.stem, "", partial(_load_file, path), path=path, is_pack=suffix == ".toml")
    return None


def _packages(distributions: Iterable[metadata.Distribution]) -> list[Source]:
    return [
        Source(distribution.name, distribution.version, partial(_load_entries, entries))
        for distribution in distributions
        if (entries := _entries_of(distribution))
    ]


def _entries_of(distribution: metadata.Distribution) -> list[metadata.EntryPoint]:
    try:
        return list(distribution.entry_points.select(group=PROJECT))
    except (ValueError, TypeError, OSError):  # someone else's damaged metadata
        return []


def _load_entries(entries: Iterable[metadata.EntryPoint]) -> list[Spec]:
    return [spec for entry in entries for spec in collect_specs(entry.load())]


def _load_folder(folder: Path, load: Callable[[], list[Spec]]) -> list[Spec]:
    site.addsitedir(str(folder))  # at the end of the path, so that it cannot replace what we depend on
    return load()


def _refuse_folder(folder: Path) -> list[Spec]:
    raise InputError(
        f"{folder} is not an installed plugin; move it away, then use `tetrarium plugins install`"
    )


def _load_file(path: Path) -> list[Spec]:
    if path.suffix.lower() == LINK_SUFFIX:
        path = Path(read_text(path, 10_000).strip())
    if path.suffix.lower() == ".toml":
        from .packs import read_pack  # most players have no pack, and need not wait for TOML

        return read_pack(path)
    module = types.ModuleType(f"tetrarium_script_{re.sub(r'[^A-Za-z0-9]', '_', path.stem)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    exec(compile(read_text(path, _LARGEST_SCRIPT), str(path), "exec"), module.__dict__)
    return collect_specs(module)
