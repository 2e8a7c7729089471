"""A plugin that is being written: loads it from where it lies, and again whenever its files have changed."""

import importlib
import importlib.util
import linecache
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from importlib import metadata
from itertools import islice
from pathlib import Path
from typing import Any

from ..core.errors import InputError, plain, quoted
from ..core.names import same_name
from ..core.specs import Spec
from ..files.documents import parse_toml
from ..files.folders import plugins_folder
from ..files.text import read_text
from .collect import collect_specs
from .loader import Installation, load_sources, third_party_sources
from .marker import PROJECT
from .packs.checking import fault_in_pack
from .sources import Source, built_in_sources, source_at
from .switches import Switches

_PROJECT_FILE = "pyproject.toml"
_SUFFIXES = ".py", ".toml"
_NOT_SOURCE = frozenset(("__pycache__", "build", "dist", "node_modules", "venv"))
_MOST_FILES = 2000
_LARGEST_PROJECT_FILE = 1_000_000


class WatchedPlugin:
    """A script, a rule pack, a package or a project's folder. It stands in for an installed plugin of its name.

    Raises InputError if the path is none of these.
    """

    def __init__(self, path: Path, third_party: bool = True) -> None:
        self.path = _root_of(path.expanduser().absolute())
        self._built_in = [_loaded_once(source) for source in built_in_sources()]
        self._others = [_loaded_once(source) for source in third_party_sources()] if third_party else []
        self._loaded = self._seen = self._marks()
        if len(self._seen) > _MOST_FILES:
            raise InputError(f"{path} has more than {_MOST_FILES:,} files to watch: name one plugin's folder")

    def has_changed(self) -> bool:
        """Whether the files differ from those last loaded, and have stood still since the call before.

        An editor may take several steps to save, such as moving the old file away before the new one is there.
        """
        before, self._seen = self._seen, self._marks()
        return before == self._seen != self._loaded

    def load(self) -> tuple[Installation, str | None]:
        """Every plugin, with this one as it now is; and what is wrong with it, if it is broken."""
        self._loaded = self._seen = self._marks()
        linecache.checkcache()
        own = self._source()
        others = [source for source in self._others if same_name(source.name) != same_name(own.name)]
        # It comes first, so that a bare id means its spec.
        loaded = load_sources([*self._built_in, own, *others], _AlwaysOn(own))
        error = next(plugin.error for plugin in loaded.plugins if plugin.source is own)
        return loaded, error or fault_in_pack(loaded.catalog, plain(own.name))

    def _source(self) -> Source:
        if self.path.suffix.lower() in _SUFFIXES and not self.path.is_dir():
            source = source_at(self.path)
            assert source is not None
            return source
        name = self.path.name
        with suppress(InputError):  # loading it will say so
            name = _project_in(self.path)[0]
        return Source(name, "", partial(_import_afresh, self.path))

    def _marks(self) -> dict[str, tuple[int, int, int]]:
        marks = {}
        for file in islice(_files_in(self.path), _MOST_FILES + 1):
            with suppress(OSError):
                facts = file.stat()
                marks[str(file)] = facts.st_mtime_ns, facts.st_size, facts.st_ino
        return marks


class _AlwaysOn(Switches):
    """The watched plugin loads even if its installed copy is disabled, or has hung."""

    def __init__(self, watched: Source) -> None:
        super().__init__(plugins_folder())
        self._watched = watched

    def is_disabled(self, source: Source) -> bool:
        return source is not self._watched and super().is_disabled(source)

    def failed_to_load(self, source: Source) -> bool:
        return source is not self._watched and super().failed_to_load(source)


def _loaded_once(source: Source) -> Source:
    return replace(source, load=cache(source.load))


def _root_of(path: Path) -> Path:
    """A module that belongs to a package or a project cannot be loaded alone, so it stands for that."""
    if not os.path.exists(path):  # noqa: PTH110 - this one never raises
        raise InputError(f"there is no file or folder {quoted(str(path), 200)} to watch")
    path = path.resolve() if path.is_dir() else path
    if path.name.lower() == _PROJECT_FILE:
        return path.parent
    if not (_is_package(path) or (path / _PROJECT_FILE).is_file() or path.suffix.lower() in _SUFFIXES):
        raise InputError(
            f"--watch takes a .py file, a rule pack, or a folder with {_PROJECT_FILE} or __init__.py, "
            f"and {path} is none of them"
        )
    if path.suffix.lower() == ".toml" or (path / _PROJECT_FILE).is_file():
        return path
    while _is_package(path.parent):
        path = path.parent
    project = path.parent.parent if path.parent.name == "src" else path.parent
    with suppress(InputError):
        if path.stem in _packages_of(_project_in(project)[1]):
            return project
    return path


def _is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


def _files_in(path: Path) -> Iterator[Path]:
    """Editors' hidden, backup and lock files are left out."""
    if not path.is_dir():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_SOURCE]
        yield from (Path(folder, name) for name in names if name[0] != "." and name.endswith(_SUFFIXES))


def _project_in(folder: Path) -> tuple[str, Sequence[str]]:
    """The name of a project, and its entry points."""
    file = folder / _PROJECT_FILE
    table: Any = parse_toml(read_text(file, _LARGEST_PROJECT_FILE), file.name)
    with suppress(KeyError, TypeError, AttributeError):
        if same_name(table["project"]["name"]) == PROJECT:
            raise InputError(f"{folder} is this program, not a plugin")
        if entries := [*map(str, table["project"]["entry-points"][PROJECT].values())]:
            return str(table["project"]["name"]), entries
    raise InputError(
        f"{file.name} must have a project.name, and a module in [project.entry-points.{PROJECT}]"
    )


def _packages_of(entries: Sequence[str]) -> set[str]:
    """The top-level modules that entry points name."""
    return {entry.partition(":")[0].split(".")[0].strip() for entry in entries}


def _import_afresh(folder: Path) -> list[Spec]:
    if _is_package(folder) and not (folder / _PROJECT_FILE).exists():
        entries: Sequence[str] = [folder.name]
        roots = [folder.parent]
    else:
        entries, roots = _project_in(folder)[1], [folder / "src", folder]
    sources = {file for file in islice(_files_in(folder), _MOST_FILES) if file.suffix == ".py"}
    for file in sources:  # Python would miss a second save within one second
        with suppress(OSError):
            Path(importlib.util.cache_from_source(str(file))).unlink()
    tops = _packages_of(entries)
    for name, module in list(sys.modules.items()):
        if (
            name.partition(".")[0] in tops
            or Path(getattr(module, "__dict__", {}).get("__file__") or "") in sources
        ):
            del sys.modules[name]
    sys.path[:] = dict.fromkeys([*map(str, roots), *sys.path])
    importlib.invalidate_caches()
    return [
        spec for entry in entries for spec in collect_specs(metadata.EntryPoint("", entry, PROJECT).load())
    ]
