"""Installs a Python package, with what it needs, into a folder of its own."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from ..errors import InputError, TetrariumError, quoted
from .hooks import PROJECT
from .sources import same_name

_ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz")
_NOT_SOURCE = shutil.ignore_patterns(".venv", "venv", ".tox", "__pycache__", "*.egg-info", "node_modules")


def install_package(what: str, folder: Path, editable: bool) -> str:
    """`what` is a project's folder, a wheel, a git URL or a package's name. Returns the package's name."""
    path = Path(what).expanduser()
    if editable:
        _pip(what, folder, "--editable", str(path.absolute()))
    elif os.path.isdir(path):  # noqa: PTH112 - this one never raises
        with tempfile.TemporaryDirectory() as scratch:  # a build leaves litter where it runs
            copy = shutil.copytree(
                path, Path(scratch, "source"), ignore=_NOT_SOURCE, ignore_dangling_symlinks=True
            )
            _pip(what, folder, str(copy))
    else:
        _pip(what, folder, str(path.absolute()) if os.path.isfile(path) else _requirement_for(what))  # noqa: PTH113
    (package,) = metadata.distributions(path=[str(folder)])
    if same_name(package.name) == PROJECT or not package.entry_points.select(group=PROJECT):
        raise InputError(f'{package.name} is not a plugin: it needs an entry point in the group "{PROJECT}"')
    _install_needs(package, frozenset(), folder, set())
    return package.name


def _requirement_for(what: str) -> str:
    if scp_style := re.fullmatch(r"(git@[^:/]+):(.+)", what):
        return f"git+ssh://{scp_style[1]}/{scp_style[2]}"
    if re.match(r"[a-z+]+://", what):
        return what if what.startswith("git+") or what.endswith(_ARCHIVES) else f"git+{what}"
    try:
        requirement = Requirement(what)
    except InvalidRequirement:
        raise InputError(
            f"there is no file or folder {quoted(what, 200)}, and that is no package's name"
        ) from None
    if what.lower().endswith((".py", ".toml", *_ARCHIVES)) and not requirement.url:
        raise InputError(f"there is no file {quoted(what, 200)}")
    if same_name(requirement.name) == PROJECT:
        raise InputError(f"{PROJECT} is this program, not a plugin")
    return what


def _install_needs(
    package: metadata.Distribution,
    extras: frozenset[str],
    folder: Path,
    seen: set[tuple[str, frozenset[str]]],
) -> None:
    """pip is not left to do this: it would look for Tetrarium itself on the index, where it is not ours."""
    for need in map(Requirement, package.requires or ()):
        if need.marker and not any(need.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            continue
        found = _installed(need.name, folder)
        if found is None:
            _pip(
                str(need), folder, f"{need.name} @ {need.url}" if need.url else f"{need.name}{need.specifier}"
            )
            found = _installed(need.name, folder)
        if found is None or not need.specifier.contains(found.version, prereleases=True):
            raise InputError(
                f"{package.name} needs {need}, but the version here is {found and found.version}"
            )
        key = same_name(need.name), frozenset(need.extras)
        if key not in seen and key[0] != PROJECT:
            seen.add(key)
            _install_needs(found, key[1], folder, seen)


def _installed(name: str, folder: Path) -> metadata.Distribution | None:
    return next(iter(metadata.distributions(name=name, path=[*sys.path, str(folder)])), None)


def _pip(what: str, folder: Path, *arguments: str) -> None:
    command = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-input",
        "--disable-pip-version-check",
    ]
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        done = subprocess.run(
            [*command, "--no-user", "--target", scratch, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
        if done.returncode:
            lines = [line.strip() for line in done.stdout.splitlines() if line.strip()]
            causes = [line for line in lines if re.match(r"(\S*(error|exception)|fatal):", line, re.I)]
            causes = [line for line in causes if "subprocess-exited" not in line] or lines[-1:]
            raise TetrariumError(f"pip could not install {what}: {' '.join(causes[:2])[:500]}")
        # pip itself would skip a namespace package's folder that is there already.
        shutil.copytree(scratch, folder, dirs_exist_ok=True)
