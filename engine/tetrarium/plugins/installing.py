"""Puts plugins into the player's plugins folder and takes them out, whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..core.errors import InputError
from ..core.names import same_name
from ..files.folders import plugins_folder
from ..files.writing import SCRATCH_PREFIX, delete, move, remove_leftovers
from .sources import LINK_SUFFIX, Source, built_in_sources, folder_sources
from .switches import Switches


def is_single_file(what: str) -> bool:
    return Path(what).suffix.lower() in (".py", ".toml") and os.path.isfile(what)  # noqa: PTH113 - never raises


def stage(what: str, scratch: Path, editable: bool = False) -> Path:
    """Makes in `scratch` what would stand in the plugins folder, and returns its path."""
    path = Path(what).expanduser()
    if path.name.lower() == "pyproject.toml":
        path = path.absolute().parent
    if is_single_file(str(path)):
        if path.name.startswith((".", "_")):
            raise InputError(f'a plugin\'s name cannot start with "{path.name[0]}": rename {path.name}')
        if not editable:
            return Path(shutil.copyfile(path, scratch / path.name))
        link = scratch / (path.stem + LINK_SUFFIX)
        link.write_text(str(path.resolve()), encoding="utf-8")
        return link
    if editable and not path.is_dir():
        raise InputError(f"--editable takes a folder, a .py file or a rule pack, and {what} is none of them")
    if os.path.isdir(path) and not any((path / name).exists() for name in ("pyproject.toml", "setup.py")):  # noqa: PTH112
        raise InputError(f"{what} has no pyproject.toml; `tetrarium plugins new` makes a folder that has")
    from .packages import install_package

    folder = scratch / ".package"
    name = install_package(str(path) if os.path.exists(path) else what, folder, editable)  # noqa: PTH110
    return move(folder, scratch / same_name(name))


@contextmanager
def scratch_beside_plugins() -> Iterator[Path]:
    """A hidden folder from which a rename reaches the plugins folder. Folders made only for it go with it."""
    folder = plugins_folder()
    made = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    remove_leftovers(folder, own=True)
    scratch = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX, dir=folder))
    try:
        yield scratch
    finally:
        with suppress(OSError):  # such as a library that a running copy has loaded; a later start deletes it
            delete(scratch)
        for each in made:
            with suppress(OSError):
                each.rmdir()


def adopt(staged: Source) -> None:
    """Moves a staged plugin in, in place of any of the same name."""
    assert staged.path is not None
    if any(same_name(source.name) == same_name(staged.name) for source in built_in_sources()):
        raise InputError(f"{staged.name} is the name of a built-in plugin: give yours another")
    folder, moved = plugins_folder(), []
    try:
        for old in folder_sources(folder):
            if old.path is not None and same_name(old.name) == same_name(staged.name):
                moved.append((old.path, move(old.path, staged.path.with_name(f".old-{old.path.name}"))))
        move(staged.path, folder / staged.path.name)
    except BaseException:
        for home, aside in moved:
            move(aside, home)
        raise
    Switches(folder).reset(staged)


def remove(source: Source) -> None:
    if source.path is None:
        how = (
            "is built in"
            if source.built_in
            else "was installed beside Tetrarium; uninstall it there, or disable it"
        )
        raise InputError(f"{source.name} {how}")
    with scratch_beside_plugins() as scratch:
        move(source.path, scratch / source.path.name)
    Switches(plugins_folder()).reset(source)
