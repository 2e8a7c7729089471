"""Installs a Python package, with what it needs, into a folder of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import InvalidVersion, Version

from ..core.errors import InputError, TetrariumError, quoted
from ..core.names import same_name
from .marker import PROJECT

_ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz")
_NOT_SOURCE = shutil.ignore_patterns(".venv", "venv", ".tox", "__pycache__", "*.egg-info", "node_modules")
# Which lines of pip's output say why it failed.
_CAUSE = re.compile(r"^(\S*(error|exception)|fatal):| depends on |^The user requested", re.IGNORECASE)
_NO_CAUSE = re.compile("subprocess-exited|ResolutionImpossible")


def install_package(what: str, folder: Path, editable: bool) -> str:
    """`what` is a project's folder, a wheel, a git URL or a package's name. Returns the package's name."""
    path, target = Path(what).expanduser(), ("--no-deps", "--target", str(folder))
    if editable:
        _pip(what, *target, "--editable", str(path.absolute()))
    elif os.path.isdir(path):  # noqa: PTH112 - this one never raises
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:  # a build leaves litter
            copy = shutil.copytree(
                path, Path(scratch, "source"), ignore=_NOT_SOURCE, ignore_dangling_symlinks=True
            )
            _pip(what, *target, str(copy))
    else:
        _pip(what, *target, str(path.absolute()) if os.path.isfile(path) else _requirement_for(what))  # noqa: PTH113
    (package,) = metadata.distributions(path=[str(folder)])
    if same_name(package.name) == PROJECT or not package.entry_points.select(group=PROJECT):
        raise InputError(f'{package.name} is not a plugin: it needs an entry point in the group "{PROJECT}"')
    _install_needs(package, folder)
    return package.name


def _requirement_for(what: str) -> str:
    if scp_style := re.fullmatch(r"(git@[^:/]+):(.+)", what):
        return f"git+ssh://{scp_style[1]}/{scp_style[2]}"
    if re.match(r"[a-z+]+://", what):
        return what if what.startswith("git+") or urlsplit(what).path.endswith(_ARCHIVES) else f"git+{what}"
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


def _install_needs(package: metadata.Distribution, folder: Path) -> None:
    """Adds what pip finds missing. What Tetrarium's own environment has is imported first, so it is pinned."""
    here: dict[str, Version] = {}
    for each in metadata.distributions():
        with suppress(InvalidVersion, TypeError):  # someone else's damaged metadata
            here.setdefault(same_name(each.name), Version(each.version))
    needs = [
        need
        for need in map(Requirement, package.requires or ())
        if need.marker is None or need.marker.evaluate({"extra": ""})
    ]
    for need in needs:
        if version := here.get(same_name(need.name)):
            need.url = None
            if not need.specifier.contains(version, prereleases=True):
                raise InputError(f"{package.name} needs {need}, but the version here is {version}")
    if all(same_name(need.name) == PROJECT for need in needs):
        return
    what = f"{', '.join(str(need) for need in needs if same_name(need.name) != PROJECT)} for {package.name}"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        pins, report, added = (Path(scratch, name) for name in ("pins.txt", "report.json", "added"))
        lines = [f"{name}=={version}" for name, version in here.items() if name != same_name(package.name)]
        pins.write_text("\n".join([*lines, _stand_in(package, Path(scratch))]), encoding="utf-8")
        _pip(what, "--dry-run", "--report", str(report), "--constraint", str(pins), *map(str, needs))
        missing = [
            _exactly(item)
            for item in json.loads(report.read_bytes())["install"]
            if same_name(item["metadata"]["name"]) not in (PROJECT, same_name(package.name))
        ]
        if missing:
            _pip(what, "--no-deps", "--target", str(added), *missing)
            # pip itself would skip a namespace package's folder that is there already.
            shutil.copytree(added, folder, dirs_exist_ok=True)


def _exactly(item: dict[str, Any]) -> str:
    """The requirement that installs one item of pip's report."""
    name, origin = item["metadata"]["name"], item["download_info"]
    if not item["is_direct"]:
        return f"{name}=={item['metadata']['version']}"
    vcs, inside = origin.get("vcs_info"), origin.get("subdirectory")
    url = f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}" if vcs else origin["url"]
    return f"{name} @ {url}" + f"#subdirectory={inside}" * bool(inside)


def _stand_in(package: metadata.Distribution, folder: Path) -> str:
    """A constraint that has pip take an empty wheel for a package, and so never ask an index for its name."""
    stem = f"{same_name(package.name).replace('-', '_')}-{package.version}"
    path = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        facts = f"Metadata-Version: 2.1\nName: {package.name}\nVersion: {package.version}\n"
        wheel.writestr(f"{stem}.dist-info/METADATA", facts)
        wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{stem}.dist-info/RECORD", "")
    return f"{package.name} @ {path.as_uri()}"


def _pip(what: str, *arguments: str) -> None:
    """On an index, Tetrarium's name may be anyone's: neither pip nor a build that it starts looks there."""
    flags = "--no-input", "--no-user", "--disable-pip-version-check"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        ourselves = Path(scratch, "ourselves.txt")
        ourselves.write_text(_stand_in(metadata.distribution(PROJECT), Path(scratch)), encoding="utf-8")
        constraints = {
            variable: f"{os.environ.get(variable, '')} {ourselves.as_uri()}".strip()
            for variable in ("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT")
        }
        done = subprocess.run(
            [sys.executable, "-m", "pip", "install", *flags, *arguments],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            env=os.environ | constraints, text=True, errors="replace", check=False,
        )  # fmt: skip
    if done.returncode:
        lines = [line.strip() for line in done.stdout.splitlines() if line.strip()]
        causes = [line for line in lines if _CAUSE.search(line) and not _NO_CAUSE.search(line)] or lines[-1:]
        raise TetrariumError(f"pip could not install {what}: {'; '.join(causes[:4])[:500]}")
