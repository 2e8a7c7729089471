"""Runs a part round after round, taking the builds in turn so that a busy spell slows them alike."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .figures import Figure
from .samples import BenchError, Sample, Terms

ROOT = Path(__file__).resolve().parent.parent
_RUN_WORKER = (
    f"import sys; sys.path.append({str(ROOT)!r}); from bench.worker import main; main(*sys.argv[1:])"
)


def worker_command(python: str, part: str, terms: Terms) -> list[str]:
    return [python, "-P", "-c", _RUN_WORKER, part, json.dumps(terms)]


def run_part(part: str, terms: Terms, pythons: Sequence[str], rounds: int) -> list[dict[str, Figure]]:
    """Each build's figures, by name. A fresh process for each round brings memory layout into the spread."""
    builds: list[dict[str, Figure]] = [{} for _ in pythons]
    turns = list(zip(pythons, builds, strict=True))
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
