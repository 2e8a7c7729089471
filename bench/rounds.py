"""Runs a part round after round, taking the builds in turn so that a busy spell slows them alike."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from .figures import Figure
from .samples import BenchError, Sample, Terms

ROOT = Path(__file__).resolve().parent.parent
_RUN_WORKER = "import sys; sys.path.append(sys.argv[1]); from bench.worker import main; main(*sys.argv[2:])"
_PRINT_CHECKOUT = """
import importlib.metadata, json, urllib.parse, urllib.request
url = json.loads(importlib.metadata.distribution("tetrarium").read_text("direct_url.json") or "{}").get("url", "")
print(urllib.request.url2pathname(urllib.parse.urlsplit(url).path))
"""


@cache
def checkout_of(python: str) -> Path:
    """Where the benchmarks that suit a Python's build are: in the checkout that it was installed from, or here.

    They reach into private modules, which move between releases.
    """
    if python != sys.executable:
        done = subprocess.run(
            [python, "-P", "-c", _PRINT_CHECKOUT], capture_output=True, text=True, check=False
        )
        if (folder := done.stdout.strip()) and Path(folder, "bench", "worker.py").is_file():
            return Path(folder)
    return ROOT


def worker_command(python: str, part: str, terms: Terms) -> list[str]:
    """Another checkout is told only whether to be quick: it may not know the peers, and one run of them is enough."""
    checkout = checkout_of(python)
    told = terms if checkout == ROOT else [terms.quick]
    return [python, "-P", "-c", _RUN_WORKER, str(checkout), part, json.dumps(told)]


def run_part(part: str, terms: Terms, pythons: Sequence[str], rounds: int) -> list[dict[str, Figure]]:
    """Each build's figures, by name. A fresh process for each round brings memory layout into the spread."""
    builds: list[dict[str, Figure]] = [{} for _ in pythons]
    turns = [
        (python, figures)
        for python, figures in zip(pythons, builds, strict=True)
        if (
            checkout_of(python) / "bench" / "parts" / f"{part}.py"
        ).exists()  # an older build may lack the part
    ]
    for _ in range(rounds):
        for python, figures in turns:
            for name, value, unit, better in _one_round(python, part, terms):
                figures.setdefault(name, Figure(part, name, unit, better)).values.append(value)
        turns.reverse()
    return builds


def _one_round(python: str, part: str, terms: Terms) -> list[Sample]:
    # An installed program has its bytecode, and so must a checkout that is to start as one does.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = worker_command(python, part, terms)
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BenchError(f"{part}: {done.stderr.strip() or f'exit status {done.returncode}'}")
    return [Sample(*sample) for sample in json.loads(done.stdout)]
