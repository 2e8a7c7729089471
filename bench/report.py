"""Figures as a table, and as JSON with the machine and versions."""

import json
import os
import platform
import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from .figures import Figure, verdict
from .samples import Terms

_DESCRIBE = """
import importlib.metadata, json, platform, tetrarium
names = "tetrarium", "Cython", "numpy", "msgspec", "textual", "arcade", "pyglet"
versions = {each.name: each.version for each in importlib.metadata.distributions() if each.name in names}
print(json.dumps([tetrarium.__path__[0], {"python": platform.python_version(), **versions}]))
"""


def print_heading(comparing: bool) -> None:
    print(f"{'':64}{'median':>10} {'':12}{'spread':>6}" + f"{'against':>11}{'change':>8}" * comparing)


def print_part(part: str, figures: Mapping[str, Figure], others: Mapping[str, Figure]) -> None:
    print(part)
    for name, figure in figures.items():
        spread = "" if figure.spread is None else f"{figure.spread:.0%}"
        line = f"  {name:62}{_rounded(figure.median):>10} {figure.unit:12}{spread:>6}"
        if (old := others.get(name)) and old.median:
            line += (
                f"{_rounded(old.median):>11}{figure.median / old.median - 1:>+8.0%}  {verdict(figure, old)}"
            )
        print(line.rstrip(), flush=True)


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def write_json(path: Path, terms: Terms, pythons: Sequence[str], builds: Sequence[Sequence[Figure]]) -> None:
    document = {
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "machine": {"processor": _processor(), "cores": os.cpu_count(), "system": platform.platform()},
        "quick": terms.quick,
        "builds": [
            _describe(python)
            | {"figures": [asdict(f) | {"median": f.median, "spread": f.spread} for f in figures]}
            for python, figures in zip(pythons, builds, strict=True)
        ],
    }
    path.write_text(json.dumps(document, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def _describe(python: str) -> dict[str, object]:
    folder, versions = json.loads(subprocess.check_output([python, "-P", "-c", _DESCRIBE]))
    try:
        command = ["git", "-C", folder, "describe", "--always", "--dirty"]
        commit = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):  # installed from a wheel
        commit = None
    return {"commit": commit, "versions": versions}
