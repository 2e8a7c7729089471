"""Writes the profile that `tetrarium bench --profile` asks for."""

import cProfile
import os
import pstats
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from tetrarium.core.errors import InputError, TetrariumError, os_reason, plain

_SAMPLES_A_SECOND = 200
_FUNCTIONS_SHOWN = 15
# py-spy must stop a process to read its native frames, and cannot read them at all on macOS.
WITH_KERNELS = () if sys.platform == "darwin" else ("--native",)


def write_profile(path: Path, work: Callable[[], object], arguments: Sequence[str]) -> None:
    """`arguments` make the command line do the same work, for a profiler that watches from outside."""
    try:
        if path.suffix.lower() == ".svg":
            write_flame_graph(path, [sys.executable, "-m", "tetrarium_launcher", *arguments])
        else:
            _write_statistics(path, work)
    except OSError as error:
        raise InputError(f"cannot write {path}: {os_reason(error)}") from None
    print(plain(f"Wrote {path}."))


def write_flame_graph(path: Path, command: Sequence[str], sampling: Sequence[str] = WITH_KERNELS) -> None:
    """Samples a Python process with py-spy."""
    spy = shutil.which("py-spy", path=sysconfig.get_path("scripts")) or shutil.which("py-spy")
    if spy is None:
        raise TetrariumError("a flame graph needs py-spy; a FILE that does not end in .svg gets cProfile's")
    environment = dict(os.environ)
    if sys.platform == "win32" and command[0] == sys.executable:
        # A virtual environment's python.exe only launches the real one, which this variable tells of it.
        environment["__PYVENV_LAUNCHER__"] = sys.executable
        command = [getattr(sys, "_base_executable", sys.executable), *command[1:]]
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder, "graph.svg")
        flags = ["--rate", str(_SAMPLES_A_SECOND), "--function", *sampling]
        done = subprocess.run(
            [spy, "record", "--output", graph, *flags, "--", *command],
            capture_output=True, text=True, errors="replace", check=False, env=environment,
        )  # fmt: skip
        # Its exit status says nothing: it often fails to wait for a child that has already gone.
        if not (graph.exists() and graph.stat().st_size):
            raise TetrariumError(f"py-spy failed: {' '.join(done.stderr.split()[:60])}")
        shutil.copyfile(graph, path)


def _write_statistics(path: Path, work: Callable[[], object]) -> None:
    profile = cProfile.Profile()
    profile.runcall(work)
    profile.dump_stats(path)
    pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(_FUNCTIONS_SHOWN)
