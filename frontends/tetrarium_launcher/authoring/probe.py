"""Loads and tries a plugin in a process of its own, so that one that hangs or crashes takes only that with it."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import TetrariumError, plain
from tetrarium.core.names import same_name
from tetrarium.core.specs import Spec, describe
from tetrarium.files.folders import plugins_folder
from tetrarium.plugins.loader import load_sources, third_party_sources
from tetrarium.plugins.packs.checking import fault_in_pack
from tetrarium.plugins.places import place_of_code, place_of_error, place_of_spec
from tetrarium.plugins.sources import Source, built_in_sources, source_at
from tetrarium.plugins.switches import Switches

_LOADING_SECONDS = 20
_TRIAL_SECONDS = 120


class Finding(msgspec.Struct):
    subject: str
    problem: str = ""
    digest: str | None = None  # of the game that it was tried in


class Probe(msgspec.Struct):
    error: str | None  # why the plugin does not load
    summary: str = ""
    findings: list[Finding] = msgspec.field(default_factory=list)


def probe(source: Source, play: bool, hash_seed: int = 1) -> Probe:
    limit = _TRIAL_SECONDS if play else _LOADING_SECONDS
    with tempfile.TemporaryDirectory() as scratch:
        answer = Path(scratch, "answer.json")
        arguments = [str(answer), source.name, str(source.path or ""), "play" * play]
        try:
            done = subprocess.run(
                [sys.executable, "-P", "-m", __name__, *arguments],
                env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=limit,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return Probe(f"it hangs: there was no answer in {limit} seconds")
        if not answer.exists():
            return Probe(f"it crashes the interpreter, with status {done.returncode}")
        return msgspec.json.decode(answer.read_bytes(), type=Probe)


def _examine(name: str, path: str, play: bool, scratch: Path) -> Probe:
    """The plugin is loaded after the other working ones, whose rules it may name."""
    switches = Switches(plugins_folder())
    sources = [*built_in_sources(), *third_party_sources()]
    namesakes = [source for source in sources if same_name(source.name) == same_name(name)]
    candidate = source_at(Path(path)) if path else namesakes[-1]
    assert candidate is not None
    others = [
        source
        for source in sources
        if source.built_in
        or not (source in namesakes or switches.is_disabled(source) or switches.failed_to_load(source))
    ]
    installation = load_sources(others if candidate in others else [*others, candidate], Switches(scratch))
    plugin = next(plugin for plugin in installation.plugins if plugin.source is candidate)
    result = Probe(plugin.error, plugin.summary())
    if plugin.error is None:
        result.error = fault_in_pack(installation.catalog, plain(candidate.name))
    if play and result.error is None:
        catalog = installation.catalog
        specs = catalog.offered_by(plain(candidate.name))
        causes: dict[str, str] = {}
        result.findings = [_finding(catalog, spec, candidate, causes) for spec in specs]
    return result


def _finding(catalog: Catalog, spec: Spec, source: Source, causes: dict[str, str]) -> Finding:
    """`causes` has the first subject that met each fault, so that it is told once."""
    from tetrarium.tools.inspection import mistakes_in
    from tetrarium.views.presenter import Presenter

    from .trials import try_spec

    revision = f", revision {spec.revision}" if spec.revision > 1 else ""
    finding = Finding(f"{spec.kind} {spec.id}{revision}", "; ".join(mistakes_in(catalog, spec)))
    try:
        finding.digest = None if finding.problem else try_spec(catalog, spec)
    except Exception as error:
        cause = str(error) if isinstance(error, TetrariumError) else describe(error)
        place = place_of_error(error)
        for presenter in catalog.all(Presenter):
            if cause.startswith(catalog.culprit(presenter)):
                place = place or place_of_code(type(presenter))
        if cause in causes and spec.kind in ("machine", "presenter"):
            finding.problem = f"as {causes[cause]}"
        elif re.search(r", line \d+\)$", cause):
            finding.problem = cause
        else:
            finding.problem = cause + (place or place_of_spec(spec, source.path))
        causes.setdefault(cause, finding.subject)
    return finding


if __name__ == "__main__":
    _answer = Path(sys.argv[1])
    _answer.write_bytes(
        msgspec.json.encode(_examine(sys.argv[2], sys.argv[3], bool(sys.argv[4]), _answer.parent))
    )
    os._exit(0)  # whatever threads the plugin has started
